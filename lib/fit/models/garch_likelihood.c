/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The gradient takes one pass backwards in time, whatever the number of parameters. A matrix also
 * takes the derivatives of each e and s, forwards. The recursions' own second derivatives are few,
 * and enter with the total derivatives of the backward pass as their factors. */
#include "config.h"

#include "garch_likelihood.h"

#include "error.h"

#include <stdlib.h>
#include <string.h>

stable_status scl_garch_likelihood_begin(scl_garch_likelihood *l, scl_run *run, size_t n)
{
    const stable_model *model = run->model;
    const size_t size = model->size, means = 1 + model->ar + model->ma;
    *l = (scl_garch_likelihood){.model = model, .n = n, .rounding = DBL_MIN};
    SCL_TRY(scl_errors_begin(&l->errors, run, n, NULL, STABLE_S1));
    double **const series[] = {&l->x,        &l->e,         &l->s,         &l->sign,
                               &l->per_size, &l->per_scale, &l->per_error, &l->work};
    const size_t count = sizeof series / sizeof *series;
    l->slopes = scl_columns_allocate(size, size);
    double *next = l->x = scl_columns_allocate(n + 1, count + means + size - STABLE_SCALE);
    if (!next || !l->slopes)
        return scl_fail_memory("a series");
    for (size_t k = 0; k < count; k++, next += n + 1)
        *series[k] = next;
    l->of_z = (scl_columns){n, means, next};
    l->of_u = (scl_columns){n, size - STABLE_SCALE, next + means * n};
    for (size_t i = 0; i < size; i++)
        l->slopes[i * size + i] = 1;
    for (int which = 0; which < 2; which++) {
        size_t place;
        const size_t order = scl_garch_polynomial(model, which, &place).order;
        l->partial[which] = true;
        for (size_t i = place; i < place + order; i++)
            l->partial[which] &= !scl_model_holds(model, i);
    }
    return STABLE_OK;
}

void scl_garch_likelihood_end(scl_garch_likelihood *l)
{
    scl_errors_end(&l->errors);
    free(l->slopes);
    free(l->x);
}

static bool set_values(scl_garch_likelihood *l, const double *x)
{
    const size_t size = l->model->size;
    memcpy(l->values, x, size * sizeof *x);
    for (int which = 0; which < 2; which++) {
        size_t place;
        const scl_polynomial polynomial = scl_garch_polynomial(l->model, which, &place);
        if (!l->partial[which]) {
            if (!scl_arma_allowed(polynomial, x + place))
                return false;
            continue;
        }
        scl_arma_coefficients(polynomial, x + place, l->values + place);
        for (size_t k = 0; k < polynomial.order; k++) {
            double slopes[STABLE_ARMA_ORDER_MAX];
            scl_arma_slopes(polynomial, x + place, k, slopes);
            for (size_t j = 0; j < polynomial.order; j++)
                l->slopes[(place + j) * size + place + k] = slopes[j];
        }
    }
    return true;
}

/* Only the mean equation's coefficients are mixed, so that a NaN elsewhere does not spread. */
void scl_garch_likelihood_pull(const scl_garch_likelihood *l, double *vector, size_t stride)
{
    const size_t size = l->model->size, end = scl_garch_place_of_a(l->model);
    double pulled[SCL_GARCH_MOST] = {0};
    for (size_t k = SCL_LAW_SIZE; k < end; k++)
        for (size_t j = SCL_LAW_SIZE; j < end; j++)
            pulled[k] += vector[j * stride] * l->slopes[j * size + k];
    for (size_t k = SCL_LAW_SIZE; k < end; k++)
        vector[k * stride] = pulled[k];
}

/* Leaves each |e| in `work`. */
static void round_sizes(scl_garch_likelihood *l)
{
    const double rounding = l->rounding, steepness = 1 / rounding;
    double sum = 0;
    for (size_t t = 0; t < l->n; t++) {
        const double e = l->e[t];
        const bool near = fabs(e) < rounding;
        l->sign[t] = near ? e * steepness : copysign(1, e);
        sum += l->work[t] = near ? (e * l->sign[t] + rounding) / 2 : fabs(e);
    }
    l->mean_size = sum / (double)l->n;
}

bool scl_garch_likelihood_visit(scl_garch_likelihood *l, const double *x, double *log_scales)
{
    if (!set_values(l, x))
        return false;
    const scl_garch g = scl_garch_of(l->model, l->values);
    scl_garch_innovations(&g, l->n, l->x, l->e);
    round_sizes(l);
    double s = scl_garch_first_scale(&g, l->mean_size), product = 1, logs = 0;
    for (size_t t = 0; t < l->n; t++) {
        l->s[t] = s;
        l->errors.z[t] = l->e[t] / s;
        if (product * s > 1e-200 && product * s < 1e200) {
            product *= s;
        } else {
            logs += log(product) + log(s);
            product = 1;
        }
        s = scl_garch_next_scale(&g, s, l->e[t], l->work[t]);
    }
    *log_scales = logs + log(product);
    return isfinite(*log_scales);
}

/* The backward pass through the scales. `of` gets the derivatives in omega, a, b and gamma. */
static void trace_scales(scl_garch_likelihood *l, const scl_garch *g, double of[4])
{
    const double *slope = l->errors.slope, *z = l->errors.z;
    double later = 0, omega = 0, size = 0, signed_size = 0, b = 0;
    for (size_t t = l->n; t-- > 0;) {
        const double inverse = 1 / l->s[t];
        size += later * l->work[t];
        signed_size += later * l->e[t];
        b += later * l->s[t];
        l->per_error[t] = slope[t] * inverse - g->a * g->gamma * later;
        l->per_scale[t] = later = g->b * later - (1 + z[t] * slope[t]) * inverse;
        omega += later;
    }
    of[0] = omega;
    of[1] = size - g->gamma * signed_size + later * l->mean_size;
    of[2] = b + later * l->mean_size;
    of[3] = -g->a * signed_size;
}

/* The backward pass through the mean equation. Leaves x - mu in `work`, and in `later[i]` the sum
 * of the derivatives in the innovations that have a value i + 1 before them. */
static void trace_errors(scl_garch_likelihood *l, const scl_garch *g, double *of, double *later)
{
    const size_t n = l->n;
    const double through_first = (g->a + g->b) * l->per_scale[0] / (double)n;
    for (size_t t = 0; t < n; t++) {
        l->per_size[t] = g->a * l->per_scale[t + 1] + through_first;
        l->per_error[t] += l->per_size[t] * l->sign[t];
    }
    scl_arma_unwind(g->q, g->ma, n, l->per_error + n - 1, -1);
    double sum = 0;
    for (size_t t = 0; t < n; t++) {
        sum += l->per_error[t];
        l->work[t] = l->x[t] - g->mu;
    }
    of[0] = -sum;
    for (size_t i = 0; i < g->p; i++) {
        later[i] = sum -= l->per_error[i];
        of[0] += g->ar[i] * sum;
        of[1 + i] = -scl_inner(n - 1 - i, l->per_error + 1 + i, l->work);
    }
    for (size_t j = 0; j < g->q; j++)
        of[1 + g->p + j] = -scl_inner(n - 1 - j, l->per_error + 1 + j, l->e);
}

/* The derivatives of e in the coefficients of a polynomial's lags of `series`. */
static void lag_columns(const scl_garch *g, size_t order, const double *series, scl_columns out)
{
    if (order == 0)
        return;
    out.at[0] = 0;
    for (size_t t = 1; t < out.n; t++)
        out.at[t] = -series[t - 1];
    scl_arma_unwind(g->q, g->ma, out.n, out.at, 1);
    for (size_t i = 1; i < order; i++) {
        scl_fill(i, scl_column(out, i), 0);
        memcpy(scl_column(out, i) + i, out.at, (out.n - i) * sizeof *out.at);
    }
}

static void differentiate_errors(scl_garch_likelihood *l, const scl_garch *g)
{
    const size_t n = l->n;
    double *of_mu = l->of_z.at, level = -1;
    for (size_t t = 0; t < n; t++) {
        of_mu[t] = level;
        level += t < g->p ? g->ar[t] : 0;
    }
    scl_arma_unwind(g->q, g->ma, n, of_mu, 1);
    lag_columns(g, g->p, l->work, (scl_columns){n, g->p, scl_column(l->of_z, 1)});
    lag_columns(g, g->q, l->e, (scl_columns){n, g->q, scl_column(l->of_z, 1 + g->p)});
}

/* y[t] += b y[t - 1], two at a time, which halves the wait for each sum. */
static void accumulate(size_t n, double b, double *y)
{
    double last = y[0];
    for (size_t t = 1; t + 1 < n; t += 2) {
        const double impulses = y[t + 1] + b * y[t];
        y[t] += b * last;
        y[t + 1] = last = impulses + b * b * last;
    }
    if (n % 2 == 0)
        y[n - 1] += b * last;
}

/* Each derivative of s is its own impulse, plus b times the one before. */
static void differentiate_scales(scl_garch_likelihood *l, const scl_garch *g)
{
    const size_t n = l->n, means = l->of_z.count, count = l->of_u.count;
    double *of = l->of_u.at;
    scl_fill(n, of, 1);
    for (size_t k = 0; k < means; k++) {
        const double *of_e = scl_column(l->of_z, k);
        of = scl_column(l->of_u, 1 + k);
        of[0] = (g->a + g->b) * scl_inner(n, l->sign, of_e) / (double)n;
        for (size_t t = 1; t < n; t++)
            of[t] = g->a * (l->sign[t - 1] - g->gamma) * of_e[t - 1];
    }
    if (count == 1 + means)
        return;
    double *of_a = of + n, *of_b = of_a + n, *of_gamma = of_b + n;
    of_a[0] = of_b[0] = l->mean_size;
    for (size_t t = 1; t < n; t++)
        of_a[t] = fabs(l->e[t - 1]) - g->gamma * l->e[t - 1]; /* the rounding hardly counts */
    memcpy(of_b + 1, l->s, (n - 1) * sizeof *of_b);
    for (size_t t = 0; count > 3 + means && t < n; t++)
        of_gamma[t] = t > 0 ? -g->a * l->e[t - 1] : 0;
    for (size_t k = 0; k < count; k++)
        accumulate(n, g->b, scl_column(l->of_u, k));
}

static void add_scale_curvature(scl_garch_likelihood *l, const scl_garch *g, double *half)
{
    const size_t n = l->n, size = l->model->size, a = scl_garch_place_of_a(l->model);
    const double *next = l->per_scale + 1, first = l->per_scale[0] / (double)n;
    double *row_a = half + a * size, *row_b = row_a + size, *row_gamma = row_b + size;
    const bool asymmetric = a + 2 < size;
    for (size_t k = 0; k < l->of_u.count; k++)
        row_b[STABLE_SCALE + k] -= scl_inner(n, next, scl_column(l->of_u, k));
    for (size_t t = 0; t < n; t++)
        l->work[t] = next[t] * (l->sign[t] - g->gamma);
    for (size_t k = 0; k < l->of_z.count; k++) {
        const double *of_e = scl_column(l->of_z, k);
        const double through_first = first * scl_inner(n, l->sign, of_e);
        row_a[STABLE_LOC + k] -= scl_inner(n, l->work, of_e) + through_first;
        row_b[STABLE_LOC + k] -= through_first;
        if (asymmetric)
            row_gamma[STABLE_LOC + k] += g->a * scl_inner(n, next, of_e);
    }
    if (asymmetric)
        row_gamma[a] += scl_inner(n, next, l->e);
}

/* What the observed information has beyond the rows' curvature in e and log s. */
static void add_curvature(scl_garch_likelihood *l, const scl_garch *g, const double *later,
                          double *half)
{
    const size_t n = l->n, size = l->model->size;
    for (size_t i = 0; i < g->p; i++)
        half[(SCL_LAW_SIZE + i) * size + STABLE_LOC] -= later[i];
    for (size_t j = 0; j < g->q; j++)
        for (size_t k = 0; k < l->of_z.count; k++)
            half[(SCL_LAW_SIZE + g->p + j) * size + STABLE_LOC + k] +=
                scl_inner(n - 1 - j, l->per_error + 1 + j, scl_column(l->of_z, k));
    if (scl_garch_place_of_a(l->model) < size)
        add_scale_curvature(l, g, half);
    double *zz = scl_column(l->errors.curvature, SCL_ZZ);
    double *uu = scl_column(l->errors.curvature, SCL_UU);
    for (size_t t = 0; t < n; t++) {
        uu[t] -= 1 + l->errors.z[t] * l->errors.slope[t];
        if (l->rounding > DBL_MIN && fabs(l->e[t]) < l->rounding)
            zz[t] -= l->per_size[t] * l->s[t] * (l->s[t] / l->rounding);
    }
}

static void inform(scl_garch_likelihood *l, const scl_garch *g, scl_want want, const double *later,
                   double *matrix)
{
    const size_t n = l->n, size = l->model->size;
    differentiate_errors(l, g);
    differentiate_scales(l, g);
    if (want == SCL_WANT_INFORMATION)
        add_curvature(l, g, later, matrix);
    for (size_t t = 0; t < n; t++)
        l->work[t] = 1 / l->s[t];
    for (size_t k = 0; k < l->of_z.count + l->of_u.count; k++) /* they lie together */
        scl_multiply(n, scl_column(l->of_z, k), l->work, scl_column(l->of_z, k));
    scl_errors_inform(&l->errors, l->of_z, l->of_u, size, matrix);
    scl_mirror(size, matrix);
    for (size_t i = 0; i < size; i++)
        scl_garch_likelihood_pull(l, matrix + i * size, 1);
    for (size_t i = 0; i < size; i++)
        scl_garch_likelihood_pull(l, matrix + i, size);
}

stable_status scl_garch_likelihood_at(void *user, scl_want want, scl_point *point)
{
    scl_garch_likelihood *l = user;
    double log_scales;
    if (!scl_garch_likelihood_visit(l, point->x, &log_scales)) {
        point->value = -HUGE_VAL;
        return STABLE_OK;
    }
    SCL_TRY(scl_errors_score(&l->errors, want, point));
    point->value -= log_scales;

    const scl_garch g = scl_garch_of(l->model, l->values);
    const size_t size = l->model->size, a = scl_garch_place_of_a(l->model);
    double of_scale[4], later[STABLE_ARMA_ORDER_MAX];
    trace_scales(l, &g, of_scale);
    trace_errors(l, &g, point->gradient + STABLE_LOC, later);
    point->gradient[STABLE_SCALE] = of_scale[0];
    memcpy(point->gradient + a, of_scale + 1, (size - a) * sizeof *of_scale);
    scl_garch_likelihood_pull(l, point->gradient, 1);
    if (a + 2 < size)
        point->inert[a + 2] = g.a == 0;
    if (want != SCL_WANT_NO_MATRIX)
        inform(l, &g, want, later, point->matrix);
    return STABLE_OK;
}
