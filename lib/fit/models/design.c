/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "design.h"

#include "error.h"
#include "optim/quadratic.h"
#include "parallel.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK = 256 }; /* rows that are mixed together, in the cache */

/* Of a column's square: the least share that the earlier ones must leave. R's lm() has the same. */
static const double INDEPENDENT = 1e-14;

static size_t regressors_of(const stable_model *model)
{
    return model->size - SCL_LAW_SIZE;
}

static stable_status check_row(const stable_model *model, const scl_rows *rows, size_t t)
{
    const size_t k = regressors_of(model);
    if (!isfinite(rows->y[t]))
        return scl_fail(STABLE_ERR_DATA, "the response is %g in row %zu; it must be finite",
                        rows->y[t], t + 1);
    for (size_t j = 0; j < k; j++)
        if (!isfinite(rows->x[t * k + j]))
            return scl_fail(STABLE_ERR_DATA, "the regressor %s is %g in row %zu; it must be finite",
                            model->parameters[SCL_LAW_SIZE + j].name, rows->x[t * k + j], t + 1);
    if (rows->weights && !(rows->weights[t] >= 0 && isfinite(rows->weights[t])))
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "the weight is %g in row %zu; it must be finite and not negative",
                        rows->weights[t], t + 1);
    return STABLE_OK;
}

static stable_status count_rows(scl_design *design, const scl_rows *rows)
{
    const stable_model *model = design->run->model;
    if (rows->n > 0 && (!rows->y || (!rows->x && regressors_of(model) > 0)))
        return scl_fail_null(rows->y ? "x" : "y");
    size_t n = 0;
    for (size_t t = 0; t < rows->n; t++) {
        SCL_TRY(check_row(model, rows, t));
        n += !rows->weights || rows->weights[t] > 0;
    }
    const size_t free = scl_model_free(model);
    if (n <= free)
        return scl_fail(STABLE_ERR_DATA,
                        "too few rows: there are %zu%s, and %zu parameters need %zu", n,
                        n < rows->n ? " with any weight" : "", free, free + 1);
    design->columns.n = n;
    design->mean_weight = rows->weights ? 0 : 1;
    for (size_t t = 0; rows->weights && t < rows->n; t++)
        design->mean_weight += rows->weights[t] / (double)n;
    return STABLE_OK;
}

static void copy_rows(scl_design *design, const scl_rows *rows)
{
    const stable_model *model = design->run->model;
    size_t kept = 0;
    for (size_t t = 0; t < rows->n; t++) {
        if (rows->weights && rows->weights[t] == 0)
            continue;
        double y = rows->y[t], *cell = design->columns.at + kept;
        for (size_t i = STABLE_LOC; i < model->size; i++) {
            const double x =
                i == STABLE_LOC ? 1 : rows->x[t * regressors_of(model) + i - SCL_LAW_SIZE];
            if (scl_model_holds(model, i))
                y -= model->parameters[i].fixed * x;
            else
                *cell = x, cell += design->columns.n;
        }
        if (design->weights)
            design->weights[kept] = rows->weights[t] / design->mean_weight;
        design->y[kept++] = y;
    }
}

/* Returns the spread, which is 0 only if all the values are at the centre. */
static double standardize(size_t n, double *x, double centre)
{
    double spread = scl_rough_spread(n, x, centre, 0.5);
    if (spread == 0) { /* as for a rare category: the geometric mean of the rest */
        double logs = 0, count = 0;
        for (size_t t = 0; t < n; t++)
            if (x[t] != centre)
                logs += log(fabs(x[t] - centre)), count++;
        spread = count > 0 ? exp(logs / count) : 0;
    }
    for (size_t t = 0; spread > 0 && t < n; t++)
        x[t] = (x[t] - centre) / spread;
    return spread;
}

static const char *name_of(const scl_design *design, size_t j)
{
    return design->run->model->parameters[design->param[j]].name;
}

static stable_status scale_columns(scl_design *design)
{
    const size_t n = design->columns.n, count = design->columns.count;
    const bool centred = count > 0 && design->param[0] == STABLE_LOC;
    design->centre = centred ? scl_rough_median(n, design->y) : 0;
    design->unit = standardize(n, design->y, design->centre);
    if (design->unit == 0)
        return scl_fail(STABLE_ERR_DATA, "the response is constant, so there is no error to fit");
    design->spreads[0] = 1;
    for (size_t j = centred; j < count; j++) {
        double *column = scl_column(design->columns, j);
        design->centres[j] = centred ? scl_rough_median(n, column) : 0;
        design->spreads[j] = standardize(n, column, design->centres[j]);
        /* Differences in the last digits alone are those of rounding. */
        if (design->spreads[j] <= 8 * DBL_EPSILON * fabs(design->centres[j]))
            return scl_fail(STABLE_ERR_DATA, "the regressor %s is constant; leave it out",
                            name_of(design, j));
        for (size_t t = 0; t < n; t++)
            design->trust[t] += column[t] * column[t];
    }
    /* A Gaussian column has a mean square of 2.2 here, so most rows keep their whole weight. */
    const double usual = 3 * (double)count + 4;
    for (size_t t = 0; t < n; t++) {
        const double excess = design->trust[t] > usual ? design->trust[t] / usual : 1;
        design->doubt += (excess - 1) / (double)n;
        design->trust[t] = (design->weights ? design->weights[t] : 1) / excess;
    }
    return STABLE_OK;
}

static stable_status fail_collinear(const scl_design *design, size_t j)
{
    return scl_fail(STABLE_ERR_DATA,
                    "the regressor %s is collinear with those before it%s; leave one of them out",
                    name_of(design, j), design->param[0] == STABLE_LOC ? " and the intercept" : "");
}

/* Cholesky's factor of the mean products. */
static stable_status factor(scl_design *design)
{
    const size_t m = design->columns.count;
    double *lower = design->mixing;
    scl_cross(design->run->ctx.threads, design->columns, design->columns, design->trust, lower, m);
    for (size_t i = 0; i < m; i++) {
        double *row = lower + i * m;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] / (double)design->columns.n - scl_dot(j, row, lower + j * m)) /
                     lower[j * m + j];
        const double square = 2 * row[i] / (double)design->columns.n;
        const double rest = square - scl_dot(i, row, row);
        if (!(rest > INDEPENDENT * square))
            return fail_collinear(design, i);
        row[i] = sqrt(rest);
    }
    return STABLE_OK;
}

static void mix_block(void *state, size_t block, unsigned worker)
{
    (void)worker;
    const scl_design *design = state;
    const size_t n = design->columns.n, m = design->columns.count, first = block * BLOCK;
    const size_t rows = n - first < BLOCK ? n - first : BLOCK;
    for (size_t j = 0; j < m; j++) {
        const double *row = design->mixing + j * m, inverse = 1 / row[j];
        double *column = scl_column(design->columns, j);
        scl_subtract((scl_columns){n, j, design->columns.at}, row, first, rows, column);
        for (size_t t = first; t < first + rows; t++)
            column[t] *= inverse;
    }
}

static stable_status mix(scl_design *design)
{
    const size_t n = design->columns.n, m = design->columns.count;
    SCL_TRY(factor(design));
    scl_parallel(m > 16 ? design->run->ctx.threads : 1, (n + BLOCK - 1) / BLOCK, mix_block, design);
    /* Rounding can leave a collinear column a pivot, but not a length. */
    for (size_t j = 0; j < m; j++) {
        const double *column = scl_column(design->columns, j);
        double square = 0;
        for (size_t t = 0; t < n; t++)
            square += design->trust[t] * column[t] * column[t];
        if (!(square > 0.25 * (double)n))
            return fail_collinear(design, j);
    }
    return STABLE_OK;
}

stable_status scl_design_begin(scl_design *design, scl_run *run, const scl_rows *rows)
{
    const stable_model *model = run->model;
    *design = (scl_design){.run = run};
    SCL_TRY(count_rows(design, rows));
    design->param = calloc(model->size, sizeof *design->param);
    if (!design->param)
        return scl_fail_memory("a regression's data");
    size_t m = 0;
    for (size_t i = STABLE_LOC; i < model->size; i++)
        if (!scl_model_holds(model, i))
            design->param[m++] = i;
    const size_t n = design->columns.n;
    design->y = scl_columns_allocate(n, m + 3);
    design->mixing = scl_columns_allocate(m, m + 2);
    if (!design->y || !design->mixing)
        return scl_fail_memory("a regression's data");
    design->trust = design->y + n;
    design->weights = rows->weights ? design->y + 2 * n : NULL;
    design->columns = (scl_columns){n, m, design->y + 3 * n};
    design->centres = design->mixing + m * m;
    design->spreads = design->centres + m;
    copy_rows(design, rows);
    SCL_TRY(scale_columns(design));
    return mix(design);
}

void scl_design_end(scl_design *design)
{
    free(design->param);
    free(design->y);
    free(design->mixing);
}

void scl_design_residuals(const scl_design *design, const double *u, double *r)
{
    memcpy(r, design->y, design->columns.n * sizeof *r);
    scl_subtract(design->columns, u, 0, design->columns.n, r);
}

void scl_design_unmix(const scl_design *design, double *u)
{
    const size_t m = design->columns.count;
    for (size_t i = m; i-- > 0;) {
        u[i] /= design->mixing[i * m + i];
        for (size_t j = 0; j < i; j++)
            u[j] -= design->mixing[i * m + j] * u[i];
    }
    for (size_t j = 1; j < m; j++) /* the centres are 0 unless the first is loc */
        u[0] -= u[j] * (design->centres[j] / design->spreads[j]);
}
