/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The likelihood has a kink wherever an innovation is 0. Some are ridges, on which the top may lie,
 * and some are valleys, between tops that differ by up to about 0.01. So each step is to the
 * highest top of a model with the nearby kinks in it:
 *
 *     g.d - d.H d / 2 + sum of c (|e + J.d| - sign(e) (e + J.d))
 *
 * With a slope -1 <= sigma <= 1 in place of each |.|, its top is d = C (g + sum of c (sigma -
 * sign(e)) J), where C is the inverse of H. The slopes are found one at a time, from many starts.
 *
 * The information leaves the kinks out: they have no mean curvature. */
#include "config.h"

#include "kinks.h"

#include "error.h"
#include "garch_likelihood.h"
#include "optim/quadratic.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = SCL_GARCH_MOST, MOST_KINKS = 192, MOST_STEPS = 16, SWEEPS = 100 };

static const double NEARBY = 0.5; /* standard errors; a kink's pull reaches about 0.05 */
static const double EXACT = 1e-7; /* in log L */

typedef struct {
    double e, c, sigma;
    double distance;          /* in standard errors */
    double variance;          /* J.C J */
    double *slopes, *towards; /* J and C J */
} kink;

typedef struct {
    scl_garch_likelihood *l;
    size_t n, count;
    kink kinks[MOST_KINKS];
    scl_quadratic model;
    double *inverse, gradient[MOST];
    bool free[MOST];
    double x[MOST], low[MOST], high[MOST], step[MOST]; /* not on the stack, which a new law needs */
} landscape;

static double sign_of(double e)
{
    return (e > 0) - (e < 0);
}

static void times_inverse(const landscape *land, const double *vector, double *product)
{
    for (size_t i = 0; i < land->n; i++)
        product[i] = scl_dot(land->n, land->inverse + i * land->n, vector);
}

/* Keeps a kink in place of the farthest, if there is no room. Tied values make one. */
static void consider(landscape *land, size_t t)
{
    const scl_garch_likelihood *l = land->l;
    const size_t n = land->n;
    double slopes[MOST] = {0}, towards[MOST];
    for (size_t k = 0; k < l->of_z.count; k++)
        slopes[STABLE_LOC + k] = scl_column(l->of_z, k)[t] * l->s[t];
    scl_garch_likelihood_pull(l, slopes, 1);
    times_inverse(land, slopes, towards);
    const double variance = scl_dot(n, slopes, towards), distance = fabs(l->e[t]) / sqrt(variance);
    if (!(distance < NEARBY))
        return;
    kink *place = land->kinks;
    for (kink *k = land->kinks; k < land->kinks + land->count; k++) {
        if (k->e == l->e[t] && fabs(scl_dot(n, k->slopes, towards) - variance) < 1e-9 * variance) {
            k->c += l->per_size[t];
            return;
        }
        place = k->distance > place->distance ? k : place;
    }
    if (land->count < MOST_KINKS)
        place = &land->kinks[land->count++];
    else if (place->distance < distance)
        return;
    *place = (kink){l->e[t], l->per_size[t], 0, distance, variance, place->slopes, place->towards};
    memcpy(place->slopes, slopes, n * sizeof *slopes);
    memcpy(place->towards, towards, n * sizeof *towards);
}

static __attribute__((noinline)) void find_kinks(landscape *land)
{
    const scl_garch_likelihood *l = land->l;
    const size_t n = land->n;
    land->count = 0;
    scl_quadratic_invert(&land->model, land->inverse);
    for (size_t k = 0; k < n * n; k++)
        land->inverse[k] = isnan(land->inverse[k]) ? 0 : land->inverse[k];
    double errors[MOST], towards[MOST]; /* of the mean equation's values */
    for (size_t k = 0; k < l->of_z.count; k++) {
        times_inverse(land, l->slopes + (STABLE_LOC + k) * n, towards);
        errors[k] = sqrt(scl_dot(n, l->slopes + (STABLE_LOC + k) * n, towards));
    }
    for (size_t t = 0; t < l->n; t++) {
        double most = 0; /* that z's standard error can be */
        for (size_t k = 0; k < l->of_z.count; k++)
            most += errors[k] * fabs(scl_column(l->of_z, k)[t]);
        if (fabs(l->errors.z[t]) < NEARBY * most && l->per_size[t] != 0)
            consider(land, t);
    }
}

/* The kinks add a random walk to the gradient. Its variance over one standard error is also about
 * the distance, in standard errors, over which tops are scattered. */
static double roughness(const landscape *land)
{
    double sum = 0, farthest = 0;
    for (const kink *k = land->kinks; k < land->kinks + land->count; k++) {
        sum += 4 * k->c * k->c * k->variance;
        farthest = fmax(farthest, k->distance);
    }
    return sum / (2 * (land->count < MOST_KINKS ? NEARBY : farthest));
}

static double gain_of(const landscape *land, const double *step)
{
    double gain =
        scl_dot(land->n, land->gradient, step) - scl_quadratic_length(&land->model, step) / 2;
    for (const kink *k = land->kinks; k < land->kinks + land->count; k++) {
        const double e = k->e + scl_dot(land->n, k->slopes, step);
        gain += k->c * (fabs(e) - sign_of(k->e) * e);
    }
    return gain;
}

static void set_slope(const landscape *land, kink *k, double sigma, double *step)
{
    for (size_t i = 0; sigma != k->sigma && i < land->n; i++)
        step[i] += k->c * (sigma - k->sigma) * k->towards[i];
    k->sigma = sigma;
}

/* The slope that keeps the top on a ridge, if there is one. Returns how far the slopes moved. */
static double sweep_ridges(landscape *land, double *step)
{
    double moved = 0;
    for (kink *k = land->kinks; k < land->kinks + land->count; k++) {
        if (k->c > 0)
            continue;
        const double pull = k->c * k->variance;
        const double e = k->e + scl_dot(land->n, k->slopes, step) - k->sigma * pull;
        const double sigma = fabs(e) < -pull ? -e / pull : sign_of(e);
        moved += fabs(sigma - k->sigma);
        set_slope(land, k, sigma, step);
    }
    return moved;
}

/* Gives each kink, or each valley, the slope of the side that `from` is on. */
static bool take_sides(landscape *land, bool valleys_only, const double *from, double *step)
{
    bool changed = false;
    for (kink *k = land->kinks; k < land->kinks + land->count; k++) {
        if (valleys_only && k->c < 0)
            continue;
        const double sigma = sign_of(k->e + scl_dot(land->n, k->slopes, from));
        changed |= sigma != k->sigma;
        set_slope(land, k, sigma, step);
    }
    return changed;
}

/* Climbs the model from the step `from`. With the valleys' sides held it has one top. */
static void find_slopes(landscape *land, double *from, double *step)
{
    times_inverse(land, land->gradient, step);
    for (kink *k = land->kinks; k < land->kinks + land->count; k++)
        k->sigma = sign_of(k->e);
    (void)take_sides(land, false, from, step);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        if (sweep_ridges(land, step) > 1e-4)
            continue;
        memcpy(from, step, land->n * sizeof *step);
        if (!take_sides(land, true, from, step))
            break;
    }
}

/* Sets the best step within the bounds, and returns its gain. Each start is near the best so far;
 * with fewer of them, bench/model-study.c finds higher tops. */
static __attribute__((noinline)) double plan(landscape *land, const double *low, const double *high,
                                             double *best)
{
    const size_t n = land->n, means = land->l->of_z.count;
    const double scatter = land->count ? roughness(land) + 0.01 : 0; /* a few kinks may mislead */
    const size_t starts = 1 + (size_t)fmin(1500 * scatter * (double)(means * means), 600);
    double most = 0;
    scl_fill(n, best, 0);
    for (size_t start = 0; start < starts; start++) {
        double from[MOST], step[MOST], gradient[MOST];
        memcpy(from, best, n * sizeof *from);
        for (size_t j = 0; start > 0 && j < means; j++) {
            const kink *k = &land->kinks[scl_scatter(start * MOST + j, land->count)];
            const double length = fmin(scatter * (double)(2 << start % 4), NEARBY) *
                                  scl_jitter(start * MOST + j) / sqrt(k->variance);
            for (size_t i = 0; i < n; i++)
                from[i] += length * k->towards[i];
        }
        find_slopes(land, from, step);
        memcpy(gradient, land->gradient, n * sizeof *gradient);
        for (const kink *k = land->kinks; k < land->kinks + land->count; k++)
            for (size_t i = 0; i < n; i++)
                gradient[i] += k->c * (k->sigma - sign_of(k->e)) * k->slopes[i];
        (void)scl_quadratic_step(&land->model, gradient, low, high, step);
        const double gain = gain_of(land, step);
        if (gain > most) {
            most = gain;
            memcpy(best, step, n * sizeof *step);
        }
    }
    return most;
}

static stable_status evaluate(const scl_model_search *search, scl_want want, scl_point *point)
{
    SCL_TRY(scl_run_tell(search->errors->run));
    point->value = 0;
    scl_fill(search->n, point->gradient, 0);
    if (want != SCL_WANT_NO_MATRIX)
        scl_fill(search->n * search->n, point->matrix, 0);
    SCL_TRY(search->objective(search->user, want, point));
    for (size_t i = 0; i < search->n; i++)
        point->gradient[i] = search->held[i] ? 0 : point->gradient[i];
    return STABLE_OK;
}

static stable_status settle(const scl_model_search *search, scl_model_optimum *optimum,
                            landscape *land)
{
    const size_t n = search->n;
    double *x = land->x, *gradient = land->gradient, *low = land->low, *high = land->high;
    double *step = land->step;
    bool inert[MOST] = {0};
    scl_point point = {.x = x, .gradient = gradient, .matrix = land->model.matrix, .inert = inert};

    memcpy(x, optimum->x, n * sizeof *x);
    SCL_TRY(evaluate(search, SCL_WANT_INFORMATION, &point));
    optimum->top.value = point.value;
    double share = 1;
    for (int k = 0; k < MOST_STEPS; k++) {
        if (share == 1) {
            for (size_t i = 0; i < n; i++) {
                low[i] = search->lower[i] - x[i];
                high[i] = search->upper[i] - x[i];
                land->free[i] =
                    !search->held[i] && !inert[i] && (gradient[i] > 0 ? high[i] : low[i]) != 0;
            }
            find_kinks(land);
            if (plan(land, low, high, step) < EXACT)
                break;
        }
        for (size_t i = 0; i < n; i++)
            x[i] = share * step[i] <= low[i]    ? search->lower[i]
                   : share * step[i] >= high[i] ? search->upper[i]
                                                : optimum->x[i] + share * step[i];
        SCL_TRY(evaluate(search, SCL_WANT_NO_MATRIX, &point));
        share = point.value > optimum->top.value ? 1 : share / 3;
        if (share == 1) {
            optimum->top.value = point.value;
            memcpy(optimum->x, x, n * sizeof *x);
        }
    }
    for (size_t i = 0; i < n; i++) {
        optimum->top.at_bound[i] = !search->held[i] && (low[i] == 0 || high[i] == 0);
        land->free[i] &= !optimum->top.at_bound[i];
    }
    scl_quadratic_invert(&land->model, optimum->top.covariance);
    return STABLE_OK;
}

stable_status scl_kinks_finish(scl_model_search *search, scl_model_optimum *optimum)
{
    const size_t n = search->n;
    scl_garch_likelihood *l = search->user;
    landscape *land = calloc(
        1, sizeof *land + (n * n + scl_quadratic_work(n) + 2 * n * MOST_KINKS) * sizeof(double));
    if (!land)
        return scl_fail_memory("a search");
    double *next = (double *)(land + 1);
    for (kink *k = land->kinks; k < land->kinks + MOST_KINKS; k++, next += 2 * n)
        k->slopes = next, k->towards = next + n;
    land->l = l;
    land->n = n;
    land->inverse = next;
    land->model = (scl_quadratic){n, optimum->top.information, land->free, next + n * n};
    const double rounding = l->rounding;
    l->rounding = DBL_MIN;
    l->errors.keeps_shape = true;
    const stable_status status = settle(search, optimum, land);
    l->errors.keeps_shape = false;
    l->rounding = rounding;
    free(land);
    return status;
}
