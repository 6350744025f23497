/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A stable likelihood gives up on far rows, so it can have a hill for each set of rows that lie
 * near a plane, and many small ones if its peak is sharp. The thresholds on the starts come from
 * bench/model-study.c. */
#include "config.h"

#include "regression_search.h"

#include "error.h"
#include "optim/quadratic.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TO_DRAW = 24, /* factors; with more, hardly any random rows are free of outliers */
    DRAWS = 48,
    MANY_ROWS = 600
};

/* In units of the response's spread: under this, the residuals are rounding errors. */
static const double LEAST_SCALE = 1e-14;

/* Stock returns have about half of this. */
static const double SOME_DOUBT = 0.12;

stable_form scl_regression_form(const stable_model *model)
{
    return scl_model_holds(model, STABLE_LOC) ? model->form : STABLE_S0;
}

static stable_status likelihood(void *user, scl_want want, scl_point *point)
{
    scl_regression *r = user;
    const scl_columns columns = r->design.columns;
    const size_t n = columns.n, size = r->search.n;
    const double inverse = exp(-point->x[STABLE_SCALE]);
    double *z = r->errors.z;
    scl_design_residuals(&r->design, point->x + STABLE_LOC, z);
    for (size_t t = 0; t < n; t++)
        z[t] *= inverse;
    SCL_TRY(scl_errors_score(&r->errors, want, point));
    point->value -= (double)n * point->x[STABLE_SCALE];
    point->gradient[STABLE_SCALE] = -(double)n - scl_inner(n, z, r->errors.slope);
    for (size_t j = 0; j < columns.count; j++)
        point->gradient[STABLE_LOC + j] =
            -inverse * scl_inner(n, scl_column(columns, j), r->errors.slope);
    if (want == SCL_WANT_NO_MATRIX)
        return STABLE_OK;
    scl_errors_inform(&r->errors, columns, (scl_columns){n, 1, r->ones}, size, point->matrix);
    scl_mirror(size, point->matrix);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            point->matrix[i * size + j] *=
                (i < STABLE_LOC ? 1 : -inverse) * (j < STABLE_LOC ? 1 : -inverse);
    return STABLE_OK;
}

/* With a share p of the rows fitted exactly, the likelihood grows without bound as the scale falls
 * if alpha < p / (1 - p). Any plane meets as many rows as it has factors. */
static stable_status check_spike(void *user, const double *x)
{
    scl_regression *r = user;
    const size_t n = r->design.columns.n;
    if (r->search.held[STABLE_SCALE])
        return STABLE_OK;
    scl_design_residuals(&r->design, x + STABLE_LOC, r->errors.z);
    double exact = 0;
    for (size_t t = 0; t < n; t++)
        if (fabs(r->errors.z[t]) < 1e-5 * r->spread)
            exact += r->design.weights ? r->design.weights[t] : 1;
    const bool on_floor =
        !r->search.held[STABLE_ALPHA] && x[STABLE_ALPHA] <= r->search.lower[STABLE_ALPHA];
    if (!on_floor && x[STABLE_SCALE] > r->search.lower[STABLE_SCALE] &&
        (x[STABLE_ALPHA] == 2 || x[STABLE_ALPHA] * ((double)n - exact) > exact))
        return STABLE_OK;
    return scl_fail(
        STABLE_ERR_SPIKE,
        "the search collapsed onto rows that the regressors fit exactly, where the "
        "likelihood has no bound; hold alpha, or use more rows, fewer regressors or fewer ties");
}

/* The law of the robust fit's residuals, as a plain series. */
static stable_status fit_law(scl_regression *r, stable_method method, stable_estimate *estimate)
{
    scl_run *run = r->design.run;
    const stable_model *model = run->model;
    const size_t n = r->design.columns.n;
    const double fixed[SCL_LAW_SIZE] = {model->parameters[STABLE_ALPHA].fixed,
                                        model->parameters[STABLE_BETA].fixed,
                                        model->parameters[STABLE_SCALE].fixed / r->design.unit,
                                        scl_model_holds(model, STABLE_LOC) ? 0 : (double)NAN};
    stable_fitter *fitter;
    SCL_TRY(stable_fitter_create(&run->ctx, method, &fitter));
    stable_status status = stable_fitter_set_form(fitter, r->errors.form);
    for (int i = 0; i < SCL_LAW_SIZE && status == STABLE_OK; i++)
        status = stable_fitter_set_fixed(fitter, (stable_param)i, fixed[i]);
    if (status == STABLE_OK)
        status = stable_fitter_set_weights(fitter, n, r->design.weights);
    if (status == STABLE_OK)
        status = stable_fitter_run(fitter, n, r->robust.residuals, estimate);
    stable_fitter_destroy(fitter);
    return status;
}

/* Climbs from the robust fit u, if its residuals' own law comes within `margin` of the best. */
static stable_status climb_from(scl_regression *r, const double *u, stable_method method,
                                double margin)
{
    scl_model_search *search = &r->search;
    double *start = search->start;
    stable_estimate estimate;
    const stable_status status = fit_law(r, method, &estimate);
    stable_params law = {1.3, 0, r->robust.spread, 0, STABLE_S0, 0};
    if (status == STABLE_OK && estimate.loglik < search->best.top.value - margin)
        return STABLE_OK;
    if (status == STABLE_OK)
        law = estimate.params;
    else if (!scl_data_to_blame(status))
        return status;
    const double values[] = {law.alpha, law.beta, log(law.scale)};
    for (size_t i = 0; i < STABLE_LOC; i++)
        start[i] = search->held[i] ? start[i] : values[i];
    memcpy(start + STABLE_LOC, u, r->design.columns.count * sizeof *u);
    if (law.loc != 0)
        start[STABLE_LOC] += law.loc * r->design.mixing[0];
    double value;
    if (r->design.doubt > SOME_DOUBT) /* far rows take many steps, which need no new law */
        SCL_TRY(scl_model_search_roughly(search, &value));
    return scl_model_search_climb(search);
}

/* Quantiles give a law for a fraction of the cost of the plain series' search, which is needed only
 * where a law can have several hills: with few rows, a sharp peak, or near a bound. */
static stable_status first_climb(scl_regression *r)
{
    const scl_model_search *search = &r->search;
    if (r->design.columns.n >= MANY_ROWS) {
        SCL_TRY(climb_from(r, r->first, STABLE_FIT_MCCULLOCH, HUGE_VAL));
        const double *x = search->best.x;
        if (scl_model_search_found(search) && x[STABLE_ALPHA] > 1 && x[STABLE_ALPHA] < 2 &&
            fabs(x[STABLE_BETA]) < 1)
            return STABLE_OK;
    }
    return climb_from(r, r->first, STABLE_FIT_MLE, HUGE_VAL);
}

/* The root mean square of the difference between two fits. */
static double distance(scl_regression *r, const double *u, const double *v)
{
    const scl_columns columns = r->design.columns;
    double *apart = r->tried + columns.count, *z = r->errors.z;
    for (size_t j = 0; j < columns.count; j++)
        apart[j] = u[j] - v[j];
    scl_fill(columns.n, z, 0);
    scl_subtract(columns, apart, 0, columns.n, z);
    return sqrt(scl_inner(columns.n, z, z) / (double)columns.n);
}

/* Refines another start, and climbs from it unless it is near one that has been climbed. */
static stable_status try_plane(scl_regression *r, scl_loss loss, double *u)
{
    const scl_model_search *search = &r->search;
    const scl_columns columns = r->design.columns;
    SCL_TRY(scl_robust_refine(&r->robust, loss, r->design.weights, u));
    const double near = 0.3 * fmin(r->robust.spread, r->spread);
    if (scl_model_search_found(search) &&
        (distance(r, u, search->best.x + STABLE_LOC) < near || distance(r, u, r->first) < near))
        return STABLE_OK;
    return climb_from(r, u, STABLE_FIT_MLE,
                      20 + 2 * (double)columns.count + 0.02 * (double)columns.n);
}

/* The first start doubts rows that lie far out. These trust them all, or only a few at random. */
static stable_status other_planes(scl_regression *r)
{
    const size_t m = r->design.columns.count;
    double *u = r->tried, *drawn = u + m, least = HUGE_VAL;
    memcpy(u, r->first, m * sizeof *u);
    if (r->design.columns.n < MANY_ROWS || r->design.doubt > SOME_DOUBT) {
        SCL_TRY(scl_robust_refine(&r->robust, SCL_SQUARES, r->design.weights, u));
        SCL_TRY(try_plane(r, SCL_CONVEX, u));
    }
    for (uint64_t k = 0; m <= MOST_TO_DRAW && k < DRAWS; k++) {
        memcpy(drawn, r->first, m * sizeof *u);
        scl_robust_through_rows(&r->robust, k, drawn);
        const double misfit = scl_robust_misfit(&r->robust, drawn, r->spread);
        if (misfit < least) {
            least = misfit;
            memcpy(u, drawn, m * sizeof *u);
        }
    }
    return least < HUGE_VAL ? try_plane(r, SCL_CAUCHY, u) : STABLE_OK;
}

/* A row that outweighs the rest in some direction has a narrow hill of its own. This tilts the best
 * plane through each such row that it misses, unless that costs the others too much. */
static stable_status far_rows(scl_regression *r)
{
    scl_model_search *search = &r->search;
    const scl_columns columns = r->design.columns;
    const size_t m = columns.count;
    if (!scl_model_search_found(search) || m > MOST_TO_DRAW || r->design.doubt <= SOME_DOUBT)
        return STABLE_OK;
    for (size_t t = 0, tried = 0; t < columns.n && tried < DRAWS; t++) {
        double row[MOST_TO_DRAW];
        for (size_t j = 0; j < m; j++)
            row[j] = scl_column(columns, j)[t];
        const double square = scl_dot(m, row, row), leverage = square / (double)columns.n;
        if (leverage < 0.2)
            continue;
        const double miss = r->design.y[t] - scl_dot(m, row, search->best.x + STABLE_LOC);
        const double z = miss * exp(-search->best.x[STABLE_SCALE]);
        if (fabs(z) < 1 || z * z / (4 * leverage) > 30) /* about the others' loss of log L */
            continue;
        scl_model_search_recall(search);
        for (size_t j = 0; j < m; j++)
            search->start[STABLE_LOC + j] += miss * row[j] / square;
        SCL_TRY(scl_model_search_challenge(search, 1.5));
        tried++;
    }
    return STABLE_OK;
}

/* The number of rows for each factor that lie within the law's peak, roughly. */
static double rows_in_peak(const scl_regression *r)
{
    const double alpha = r->search.best.x[STABLE_ALPHA];
    const double share = scl_peak_width(alpha) * tgamma(1 + 1 / alpha) / 1.25; /* 1 at alpha = 2 */
    return share * share * (double)r->design.columns.n / (double)r->design.columns.count;
}

/* With few rows in the peak, the hill has bumps. Starts around the best look for a higher one. */
static stable_status shake(scl_regression *r)
{
    scl_model_search *search = &r->search;
    const size_t m = r->design.columns.count, n = r->design.columns.n;
    if (!scl_model_search_found(search) || m > MOST_TO_DRAW || rows_in_peak(r) > 20)
        return STABLE_OK;
    const bool jagged = rows_in_peak(r) < 6;
    const uint64_t patience = jagged ? 96 : 24;
    for (uint64_t k = 0, last = 0; k < last + patience && k < 8 * patience; k++) {
        const double before = search->best.top.value;
        scl_model_search_recall(search);
        double *u = search->start + STABLE_LOC;
        const double size =
            exp(search->start[STABLE_SCALE]) * (double)(2 << k % 3) / sqrt((double)n);
        for (size_t j = 0; j < m; j++)
            u[j] += size * scl_jitter(k << 16 | j);
        if (jagged && k % 2 == 0 && !search->held[STABLE_ALPHA] && !search->held[STABLE_SCALE]) {
            const double shift = scl_jitter(k << 16 | m) / sqrt((double)n); /* about an error */
            search->start[STABLE_ALPHA] += shift;
            search->start[STABLE_SCALE] += 2 * shift;
            if (!search->held[STABLE_BETA])
                search->start[STABLE_BETA] += 3 * scl_jitter(k << 16 | (m + 1)) / sqrt((double)n);
        }
        if (k % 4 == 3)
            scl_robust_through_rows(&r->robust, DRAWS + k, u);
        SCL_TRY(scl_model_search_challenge(search, 1.5));
        last = search->best.top.value > before ? k : last;
    }
    return STABLE_OK;
}

/* With few rows for each factor, a robust fit meets so many of them that it starts in a spike. */
static stable_status climb_from_squares(scl_regression *r)
{
    scl_model_search *search = &r->search;
    double *u = search->start + STABLE_LOC;
    scl_fill(r->design.columns.count, u, 0);
    SCL_TRY(scl_robust_refine(&r->robust, SCL_SQUARES, r->design.weights, u));
    const double law[] = {1.98, 0, log(r->robust.spread)};
    for (size_t i = 0; i < STABLE_LOC; i++)
        search->start[i] = search->held[i] ? search->start[i] : law[i];
    return scl_model_search_climb(search);
}

static stable_status begin(scl_regression *r, scl_run *run, const scl_rows *rows)
{
    const stable_model *model = run->model;
    const scl_design *design = &r->design;
    scl_model_search *search = &r->search;
    SCL_TRY(scl_design_begin(&r->design, run, rows));
    const size_t n = design->columns.n, m = design->columns.count;
    SCL_TRY(scl_robust_begin(&r->robust, design));
    SCL_TRY(scl_errors_begin(&r->errors, run, n, design->weights, scl_regression_form(model)));
    SCL_TRY(scl_model_search_begin(search, &r->errors, STABLE_LOC + m));
    r->ones = scl_columns_allocate(n + 3 * m, 1);
    if (!r->ones)
        return scl_fail_memory("a regression's data");
    scl_fill(n, r->ones, 1);
    r->first = r->ones + n;
    r->tried = r->first + m;
    search->objective = likelihood;
    search->check_spike = check_spike;
    search->user = r;
    search->factor = design->mean_weight;
    search->offset = -(double)n * log(design->unit);
    search->held[STABLE_SCALE] = scl_model_holds(model, STABLE_SCALE);
    search->start[STABLE_SCALE] =
        log(scl_model_held_or(model, STABLE_SCALE, design->unit) / design->unit);
    search->lower[STABLE_SCALE] = log(LEAST_SCALE);
    /* A climb that gets this near the alpha of check_spike() does not come back. */
    if (!search->held[STABLE_SCALE])
        search->lower[STABLE_ALPHA] = fmin(fmax(1.25 * (double)m / (double)(n - m), 0.1), 1.9);
    return STABLE_OK;
}

stable_status scl_regression_search(scl_regression *r, scl_run *run, const scl_rows *rows)
{
    scl_model_search *search = &r->search;
    SCL_TRY(begin(r, run, rows));
    SCL_TRY(scl_robust_refine(&r->robust, SCL_CONVEX, r->design.trust, r->first));
    SCL_TRY(scl_robust_refine(&r->robust, SCL_CAUCHY, r->design.trust, r->first));
    if (r->robust.spread <= LEAST_SCALE * (1 + fabs(r->design.centre) / r->design.unit / 16))
        return scl_fail(STABLE_ERR_DATA,
                        "the regressors fit most rows exactly, so there is no error to fit");
    r->spread = r->robust.spread;
    scl_fill(r->design.columns.count, search->reach + STABLE_LOC, r->spread);
    SCL_TRY(first_climb(r));
    if (r->design.columns.count > 0) {
        SCL_TRY(other_planes(r));
        SCL_TRY(far_rows(r));
        SCL_TRY(shake(r));
    }
    if (!scl_model_search_found(search))
        SCL_TRY(climb_from_squares(r));
    if (!scl_model_search_found(search))
        return STABLE_OK;
    SCL_TRY(scl_model_search_other_laws(search));
    if (search->best.x[STABLE_ALPHA] < 0.5 && !search->held[STABLE_SCALE] &&
        isnan(search->best.top.covariance[STABLE_SCALE * (search->n + 1)]))
        return scl_fail(STABLE_ERR_NO_CONVERGENCE,
                        "at alpha %.2g the likelihood has a needle for each row, and the search "
                        "found no maximum among them",
                        search->best.x[STABLE_ALPHA]);
    return STABLE_OK;
}

void scl_regression_end(scl_regression *r)
{
    free(r->ones);
    scl_model_search_end(&r->search);
    scl_errors_end(&r->errors);
    scl_robust_end(&r->robust);
    scl_design_end(&r->design);
}
