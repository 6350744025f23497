/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The fit of one series: its units, its starts and its report. The thresholds on the starts come
 * from bench/model-study.c. */
#include "config.h"

#include "error.h"
#include "garch_likelihood.h"
#include "kinks.h"

#include <string.h>

/* In units of the series' spread. */
static const double LEAST_OMEGA = 1e-30;
static const double MOST_PARTIAL = 1 - 1e-9;

/* In log L: how much a hill may gain when alpha and beta are freed. */
static const double MARGIN = 1.5;

typedef struct {
    const stable_model *model;
    scl_garch_likelihood l;
    scl_model_search search;
    size_t a; /* its place */
    double centre, unit;
} fitting;

/* In the search's units. */
static double standard(const fitting *f, size_t i, double value)
{
    return i == STABLE_SCALE ? value / f->unit
           : i == STABLE_LOC ? (value - f->centre) / f->unit
                             : value;
}

static void propose(fitting *f, size_t i, double value)
{
    if (i < f->model->size && !f->search.held[i])
        f->search.start[i] = value;
}

static stable_status standardize(fitting *f, const double *data)
{
    const size_t n = f->l.n;
    f->centre = scl_rough_median(n, data);
    size_t tied = 0;
    for (size_t t = 0; t < n; t++)
        tied += data[t] == f->centre;
    if (2 * tied > n)
        return scl_fail(STABLE_ERR_DATA,
                        "%zu of the %zu values are %.6g; with over half of them equal, the "
                        "likelihood has no maximum",
                        tied, n, f->centre);
    f->unit = scl_rough_spread(n, data, f->centre, 0.5 + 0.5 * (double)tied / (double)n);
    for (size_t t = 0; t < n; t++)
        f->l.x[t] = standard(f, STABLE_LOC, data[t]);
    f->search.offset = -(double)n * log(f->unit);
    return STABLE_OK;
}

static stable_status set_bounds(fitting *f)
{
    scl_model_search *search = &f->search;
    for (size_t i = STABLE_SCALE; i < search->n; i++) {
        const scl_parameter *parameter = &f->model->parameters[i];
        search->held[i] = scl_model_holds(f->model, i);
        search->start[i] = search->held[i] ? standard(f, i, parameter->fixed) : i == STABLE_SCALE;
        search->lower[i] = i == STABLE_SCALE ? LEAST_OMEGA : parameter->range.least;
        search->upper[i] = parameter->range.most;
        search->reach[i] = i <= STABLE_LOC ? 0.5 : i == f->a || i == f->a + 1 ? 0.15 : 0.3;
    }
    for (int which = 0; which < 2; which++) {
        size_t place;
        const scl_polynomial polynomial = scl_garch_polynomial(f->model, which, &place);
        for (size_t i = place; i < place + polynomial.order; i++) {
            if (f->l.partial[which])
                search->lower[i] = -MOST_PARTIAL, search->upper[i] = MOST_PARTIAL;
            else
                search->start[i] = f->model->parameters[i].fixed;
        }
        if (!scl_arma_complete(polynomial, search->start + place))
            return scl_fail(STABLE_ERR_ARGUMENT, "the held %s coefficients allow no %s model",
                            which ? "MA" : "AR", which ? "invertible" : "stationary");
    }
    return STABLE_OK;
}

/* Starts the scale's equation at b, with `share` of the scale's level coming from the errors. */
static void propose_scales(fitting *f, double b, double share)
{
    const scl_garch_likelihood *l = &f->l;
    double logs;
    if (!scl_garch_likelihood_visit(&f->l, f->search.start, &logs))
        return;
    const double size = 1.3; /* about the mean of |z|, without its far tail */
    const double level = scl_rough_spread(l->n, l->e, 0, 0.5);
    b = f->a < f->model->size ? scl_model_held_or(f->model, f->a + 1, b) : 0;
    propose(f, f->a + 1, b);
    propose(f, f->a, share * (1 - b) / size);
    propose(f, STABLE_SCALE, (1 - share) * (1 - b) * level);
}

/* About two standard errors of the mean, so that many kinks share in any curvature. */
static double rounding_at(fitting *f, const double *x)
{
    double logs, precision = 0;
    if (!scl_garch_likelihood_visit(&f->l, x, &logs))
        return f->l.rounding;
    for (size_t t = 0; t < f->l.n; t++)
        precision += 1 / (f->l.s[t] * f->l.s[t]);
    return fmax(3 / sqrt(precision), DBL_MIN);
}

/* A series with a calm stretch has scales far under those of the start, and needs a finer one. */
static stable_status climb_and_sharpen(fitting *f)
{
    scl_model_search *search = &f->search;
    f->l.rounding = rounding_at(f, search->start);
    search->finish = scl_kinks_finish;
    for (int round = 0;; round++) {
        SCL_TRY(scl_model_search_climb(search));
        const double finer =
            scl_model_search_found(search) ? rounding_at(f, search->best.x) : HUGE_VAL;
        if (finer > f->l.rounding / 2 || round == 10)
            return STABLE_OK;
        f->l.rounding = finer;
        scl_model_search_recall(search);
        search->best.top.value = search->hill.top.value = -HUGE_VAL;
    }
}

/* The mean equation is fitted first, under a constant scale. */
static stable_status first_climb(fitting *f)
{
    scl_model_search *search = &f->search;

    if (f->a > SCL_LAW_SIZE) {
        bool held[SCL_GARCH_MOST];
        memcpy(held, search->held, search->n * sizeof *held);
        for (size_t i = f->a; i < search->n; i++)
            search->held[i] = true;
        double value;
        const stable_status status = scl_model_search_roughly(search, &value);
        memcpy(search->held, held, search->n * sizeof *held);
        SCL_TRY(status);
    }
    if (f->a == search->n)
        return scl_model_search_climb(search);
    propose_scales(f, 0.88, 0.7);
    return climb_and_sharpen(f);
}

/* Where the scale moves little, its equation has hills at several lengths of memory. */
static stable_status other_scales(fitting *f)
{
    static const double starts[][2] = {{0, 0.1},     {0.5, 0.2},   {0.8, 0.3}, {0.95, 0.4},
                                       {0.985, 0.6}, {0.997, 0.9}, {0.99, 0},  {0.9995, 0}};
    scl_model_search *search = &f->search;
    const size_t n = search->n, a = f->a;
    if (a == n)
        return STABLE_OK;
    const double *x = search->best.x, *covariance = search->best.top.covariance;
    const bool clear =
        scl_model_search_found(search) && x[a] * x[a] > 4 * 4 * covariance[a * n + a];
    const size_t sides = a + 2 < n && !search->held[a + 2] ? 2 : 1;
    for (size_t k = 0; !clear && k < sides * sizeof starts / sizeof *starts; k++) {
        scl_model_search_recall(search);
        propose_scales(f, starts[k / sides][0], starts[k / sides][1]);
        propose(f, a + 2, k % 2 ? -0.8 : 0.8);
        SCL_TRY(scl_model_search_challenge(search, MARGIN));
    }
    return STABLE_OK;
}

/* An AR root and an MA root that nearly cancel make a hill almost anywhere, and most of all near
 * the unit circle. So the two polynomials start equal. */
static stable_status other_means(fitting *f)
{
    static const double roots[] = {0.99, -0.99, 0.93, -0.93, 0.7, -0.7, 0};
    const size_t p = f->model->ar, q = f->model->ma, common = p < q ? p : q;
    const size_t count = sizeof roots / sizeof *roots;
    if (common == 0 || !f->l.partial[0] || !f->l.partial[1])
        return STABLE_OK;
    for (size_t k = 0; k < (common > 1 ? 4 * count : count); k++) {
        scl_model_search_recall(&f->search);
        double *ar = f->search.start + SCL_LAW_SIZE, *ma = ar + p;
        scl_fill(p + q, ar, 0);
        if (k < count) {
            ar[0] = roots[k];
        } else { /* a pair of roots, at one of many frequencies */
            ar[0] = cos(M_PI * ((double)(k - count) + 0.5) / (3 * (double)count));
            ar[1] = -0.93;
        }
        for (size_t i = 0; i < common; i++)
            ma[i] = -ar[i];
        SCL_TRY(scl_model_search_challenge(&f->search, MARGIN));
    }
    return STABLE_OK;
}

/* As omega falls to 0, a run of equal values takes the scale with it. */
static stable_status check_spike(void *user, const double *x)
{
    scl_garch_likelihood *l = user;
    double logs;
    if (scl_model_holds(l->model, STABLE_SCALE) || !scl_garch_likelihood_visit(l, x, &logs))
        return STABLE_OK;
    for (size_t t = 0; t < l->n; t++)
        if (l->s[t] < (t > 0 && l->x[t] == l->x[t - 1] ? 1e-4 : 1e-13 * fabs(x[STABLE_LOC])) ||
            l->s[t] < 1e3 * LEAST_OMEGA)
            return scl_fail(STABLE_ERR_SPIKE,
                            "the scale collapsed to 0 at row %zu, where the likelihood has no "
                            "bound; the series has too many equal values, or follows its mean "
                            "equation exactly",
                            t + 1);
    return STABLE_OK;
}

static stable_status report(fitting *f, const scl_result *result)
{
    const scl_model_search *search = &f->search;
    const scl_model_optimum *best = &search->best;
    const size_t n = search->n;
    SCL_TRY(scl_model_search_report(search, n, result));
    double logs, units[SCL_GARCH_MOST];
    (void)scl_garch_likelihood_visit(&f->l, best->x, &logs);
    for (size_t i = 0; i < n; i++) {
        units[i] = i == STABLE_SCALE || i == STABLE_LOC ? f->unit : 1;
        const double value = f->l.values[i] * units[i] + (i == STABLE_LOC ? f->centre : 0);
        if (i > STABLE_BETA)
            result->values[i] = scl_model_held_or(f->model, i, value);
    }
    result->values[STABLE_SCALE] = fmax(result->values[STABLE_SCALE], DBL_TRUE_MIN);
    if (f->a + 2 < n && best->x[f->a] == 0 && !search->held[f->a + 2]) { /* gamma has no effect */
        result->values[f->a + 2] = 0;
        result->fit->at_bound &= ~(UINT64_C(1) << (f->a + 2));
    }
    for (int which = 0; which < 2; which++) { /* a root on the circle binds all coefficients */
        size_t place;
        const size_t order = scl_garch_polynomial(f->model, which, &place).order;
        const uint64_t all = ((UINT64_C(1) << order) - 1) << place;
        if (result->fit->at_bound & all) {
            result->fit->at_bound |= all;
            scl_fill(order * n, f->l.slopes + place * n, 0);
        }
    }
    return scl_result_spread(f->model, result, n, best->top.covariance, f->l.slopes, units);
}

static stable_status fit(fitting *f, scl_run *run, size_t n, const double *data,
                         const scl_result *result)
{
    SCL_TRY(scl_garch_check_length(f->model, n));
    SCL_TRY(scl_garch_check_data(n, data));
    SCL_TRY(scl_garch_likelihood_begin(&f->l, run, n));
    SCL_TRY(scl_model_search_begin(&f->search, &f->l.errors, f->model->size));
    f->search.objective = scl_garch_likelihood_at;
    f->search.check_spike = check_spike;
    f->search.user = &f->l;
    SCL_TRY(standardize(f, data));
    SCL_TRY(set_bounds(f));
    SCL_TRY(first_climb(f));
    SCL_TRY(other_scales(f));
    SCL_TRY(other_means(f));
    SCL_TRY(scl_model_search_other_laws(&f->search));
    return report(f, result);
}

stable_status scl_garch_fit(scl_run *run, size_t n, const double *data, const scl_result *result)
{
    fitting f = {.model = run->model, .a = scl_garch_place_of_a(run->model)};
    const stable_status status = fit(&f, run, n, data, result);
    scl_model_search_end(&f.search);
    scl_garch_likelihood_end(&f.l);
    return scl_result_end(run->model, result, status);
}
