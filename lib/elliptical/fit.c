/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The joint fit. A climb in alpha alone follows the profile likelihood. For each alpha the location
 * and shape come from the EM algorithm, whose step is a weighted mean and covariance. That is slow
 * only in the shape's overall size, which is solved for after each step, on the radii. */
#include "config.h"

#include "joint.h"

#include "cpu/run.h"
#include "ctx.h"
#include "error.h"
#include "host.h"
#include "optim/maximize.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 20000, /* of EM. Most fits take under 60, and the worst seen 2,000 */
    MOST_SIZE_STEPS = 60,
    MOST_ALPHA_STEPS = 100,
    PEAKS = 32 /* that are tried at a time */
};

#define TOLERANCE 1e-10  /* of the log-likelihood, for points of weight 1 */
#define PEAKED_ALPHA 0.5 /* from 0.35 up, no simulated fit ended below the true law */
#define COLLINEAR 1e-12  /* the share of a column that the others leave unexplained */
#define COLLAPSE 1e-6 /* a scale over its column's spread, which is 0.02 or more for a true law */

typedef struct {
    scl_joint_fit fit;
    double tolerance;
    double size_information; /* minus the second derivative in the size's logarithm, roughly */
    scl_radial_sums sums;    /* at the fit's law */
    double *roots, *earlier_roots, *earlier_radii, *moments;
} search;

static double loglik_of(const search *s)
{
    const scl_joint_fit *fit = &s->fit;
    return s->sums.value - fit->count * (scl_affine_log_scale(fit->affine, fit->d) +
                                         (double)fit->d * log(fit->stretch));
}

static bool on_bound(const scl_joint_fit *fit)
{
    return fit->alpha == 2 || fit->alpha == STABLE_ELLIPTICAL_ALPHA_MIN;
}

/* The information on alpha, less the size's share, from the products of the scores. */
static double alpha_model(const scl_radial_sums *sums)
{
    return sums->products[0] - sums->products[1] * sums->products[1] / sums->products[2];
}

static stable_status find_radii(scl_joint_fit *fit)
{
    const scl_joint joint = scl_joint_of(SCL_POINT_RADIUS, fit->affine);
    const scl_task task = {.n = fit->n, .x = fit->x, .y = fit->radii, .joint = &joint};
    SCL_TRY(scl_cpu_run(fit->backend, fit->threads, &task));
    for (size_t i = 0; fit->stretch != 1 && i < fit->n; i++)
        fit->radii[i] /= fit->stretch;
    return STABLE_OK;
}

/* Factors the shape, and finds the radii. */
static stable_status measure(scl_joint_fit *fit)
{
    const size_t d = fit->d, sound = scl_affine_factor(fit->affine, d, fit->shape, COLLINEAR);
    if (sound < d)
        return scl_fail(STABLE_ERR_DATA,
                        "column %zu (counting from 1) is collinear with those before it%s",
                        sound + 1, fit->steps > 1 ? ", in most rows" : "");
    fit->stretch = 1;
    return find_radii(fit);
}

/* Stretches the shape until less than `gain` is left to be had so, by the secant method. */
static stable_status solve_size(search *s, double gain)
{
    scl_joint_fit *fit = &s->fit;
    const double goal = fit->count * (double)fit->d;
    double size = 0, move = 0, earlier = 0, reach = 0.5;
    for (int i = 0;; i++) {
        SCL_TRY(scl_joint_sums(fit, &fit->law, exp(-size), s->roots, &s->sums));
        const double slope = s->sums.outward - goal;
        if (i > 0) /* where the likelihood is not concave, the steps grow */
            s->size_information = fmax((earlier - slope) / move, s->size_information / 8);
        if (!(slope * slope > 2 * gain * s->size_information) || i == MOST_SIZE_STEPS)
            break;
        reach = slope * earlier < 0 ? reach / 2 : fmin(2 * reach, 8);
        move = fmax(fmin(slope / s->size_information, reach), -reach);
        size += move, earlier = slope;
    }
    const double factor = exp(-size);
    for (size_t i = 0; size != 0 && i < fit->n; i++)
        fit->radii[i] *= factor;
    fit->stretch /= factor;
    for (size_t j = 0; j < fit->d; j++)
        if (fit->stretch * sqrt(fit->shape[j * (fit->d + 1)]) < COLLAPSE * fit->spread[j])
            return scl_fail(STABLE_ERR_SPIKE,
                            "the likelihood grows without bound as the scale of column %zu "
                            "(counting from 1) shrinks: too many rows share a value, or there are "
                            "too few rows for tails so heavy, which a held alpha may mend",
                            j + 1);
    return STABLE_OK;
}

static void swap(double **a, double **b)
{
    double *const first = *a;
    *a = *b, *b = first;
}

/* One step of EM. `gain` bounds what it brought, from how far the radii moved. */
static stable_status take_step(search *s, double accuracy, double *gain)
{
    scl_joint_fit *fit = &s->fit;
    const size_t d = fit->d, stride = PADDED(d + 1);
    SCL_TRY(scl_joint_moments(fit, s->roots, s->moments));
    const double *const firsts = s->moments + d * stride, pull = firsts[d];
    for (size_t j = 0; j < d; j++) {
        const double move = firsts[j] / pull;
        fit->affine[AFFINE_LOC + j] += move;
        for (size_t k = 0; k <= j; k++)
            fit->shape[j * d + k] = (s->moments[j * stride + k] - move * firsts[k]) / fit->count;
    }
    fit->steps++;
    swap(&fit->radii, &s->earlier_radii);
    swap(&s->roots, &s->earlier_roots);
    SCL_TRY(measure(fit));
    SCL_TRY(solve_size(s, accuracy));
    double sum = 0;
    for (size_t i = 0; i < fit->n; i++) {
        const double change =
            fmin(s->roots[i], s->earlier_roots[i]) * (fit->radii[i] - s->earlier_radii[i]);
        sum += change * change;
    }
    *gain = (double)d * sum;
    return STABLE_OK;
}

static stable_status tell_progress(const search *s)
{
    const stable_elliptical_options *options = &s->fit.options;
    const stable_progress progress = {0, 1, (uint64_t)s->fit.steps, loglik_of(s)};
    int stop = 0;
    if (options->progress)
        SCL_CALL_BACK(stop = options->progress(&progress, options->user));
    return stop ? scl_fail(STABLE_ERR_CANCELLED, "the progress callback cancelled the fit")
                : STABLE_OK;
}

/* The gain that may be left. While alpha is far from its best, a small share of its gain will do.
 */
static double accuracy_of(const search *s, bool rough)
{
    const scl_radial_sums *sums = &s->sums;
    const double gain = sums->by_alpha * sums->by_alpha / alpha_model(sums);
    return s->tolerance + (rough && !on_bound(&s->fit) && gain > 0 ? 1e-4 * fmin(gain, 1e4) : 0);
}

static stable_status set_alpha(scl_joint_fit *fit, double alpha)
{
    if (fit->law.tables)
        scl_law_detach(&fit->law, false);
    fit->alpha = alpha;
    return scl_point_law_attach(&fit->law, fit->backend, alpha, fit->d);
}

/* Finds the best location and shape for the fit's alpha. */
static stable_status settle(search *s, bool rough)
{
    scl_joint_fit *fit = &s->fit;
    SCL_TRY(solve_size(s, 1e6 * s->tolerance));
    double gain = INFINITY;
    for (;;) {
        if (!isfinite(loglik_of(s)))
            return STABLE_OK; /* the climb turns back */
        if (fit->steps == MOST_STEPS)
            return scl_fail(STABLE_ERR_NO_CONVERGENCE, "the joint fit did not settle in %d steps",
                            MOST_STEPS);
        const double accuracy = accuracy_of(s, rough), earlier = gain;
        SCL_TRY(take_step(s, accuracy / 4, &gain));
        SCL_TRY(tell_progress(s));
        /* Steps shrink at a steady rate, until they are lost in the radii's rounding. */
        const double rate = fmin(earlier < INFINITY ? sqrt(gain / earlier) : 0.5, 0.999);
        if (gain * pow(rate / (1 - rate), 2) <= fmin(accuracy, accuracy_of(s, rough)) ||
            (gain >= earlier && gain < 1e5 * s->tolerance))
            return STABLE_OK;
    }
}

static stable_status profile(void *user, scl_want want, scl_point *point)
{
    search *s = user;
    SCL_TRY(set_alpha(&s->fit, point->x[0]));
    /* At 2 an outlier makes the slope enormous, and would wreck the shape: the top is not there. */
    if (s->fit.alpha == 2) {
        SCL_TRY(scl_joint_sums(&s->fit, &s->fit.law, 1, NULL, &s->sums));
        point->value = -INFINITY;
        if (!(s->sums.by_alpha > -s->fit.count))
            return STABLE_OK;
    }
    SCL_TRY(settle(s, true));
    point->value = loglik_of(s);
    point->error = accuracy_of(s, true);
    point->gradient[0] = s->sums.by_alpha;
    if (want != SCL_WANT_NO_MATRIX)
        point->matrix[0] = alpha_model(&s->sums);
    return STABLE_OK;
}

static stable_status climb(search *s, bool alpha_free)
{
    double alpha = s->fit.alpha;
    if (alpha_free) {
        const double lower = STABLE_ELLIPTICAL_ALPHA_MIN, upper = 2, reach = alpha / 5;
        const scl_problem problem = {
            1,
            profile,
            s,
            &lower,
            &upper,
            &reach,
            .settings = {10 * s->tolerance, MOST_ALPHA_STEPS, .quick = true}};
        scl_maximum found = {0};
        SCL_TRY(scl_maximize(&problem, &alpha, &found));
        if (found.state != SCL_CLIMB_CONVERGED)
            return scl_fail(STABLE_ERR_NO_CONVERGENCE,
                            "the joint fit found no maximum; it ended at alpha = %g", alpha);
    }
    SCL_TRY(set_alpha(&s->fit, alpha));
    SCL_TRY(settle(s, false));
    if (!isfinite(loglik_of(s)))
        return scl_fail(STABLE_ERR_DATA, "the data lie too far apart for alpha = %g", alpha);
    return STABLE_OK;
}

static stable_status move_location(scl_joint_fit *fit, const double *loc)
{
    memcpy(fit->affine + AFFINE_LOC, loc, fit->d * sizeof *loc);
    return find_radii(fit);
}

/* A density with a small alpha is so sharp that each point near the centre makes a peak in the
 * likelihood. If one has caught the location, this tries its neighbours', and goes to the best. */
static stable_status try_peaks(search *s, bool *moved)
{
    scl_joint_fit *fit = &s->fit;
    size_t nearest[PEAKS];
    const size_t count = fit->n < PEAKS ? fit->n : PEAKS;
    *moved = false;
    if (fit->alpha > PEAKED_ALPHA)
        return STABLE_OK;
    (void)gsl_sort_largest_index(nearest, count, s->roots, 1, fit->n);
    if (pow(s->roots[nearest[0]], 2) < s->sums.pull / PEAKS)
        return STABLE_OK;
    const double *best = memcpy(s->moments, fit->affine + AFFINE_LOC, fit->d * sizeof *best);
    double most = s->sums.value + 1e6 * s->tolerance;
    for (size_t k = 0; k < count; k++) {
        const double *point = fit->x + nearest[k] * fit->d;
        scl_radial_sums sums;
        SCL_TRY(move_location(fit, point));
        SCL_TRY(scl_joint_sums(fit, &fit->law, 1, NULL, &sums));
        if (sums.value > most)
            most = sums.value, best = point, *moved = true;
    }
    return move_location(fit, best);
}

static stable_status find_maximum(search *s, bool alpha_free)
{
    scl_joint_fit *fit = &s->fit;
    SCL_TRY(scl_joint_start(fit));
    if (!alpha_free)
        fit->alpha = fit->options.alpha;
    s->tolerance = TOLERANCE * fit->count / (double)fit->n;
    s->size_information = 2 * fit->count;
    SCL_TRY(measure(fit));
    for (bool moved = true; moved;) { /* each climb takes some of the MOST_STEPS */
        SCL_TRY(climb(s, alpha_free));
        SCL_TRY(try_peaks(s, &moved));
    }
    return STABLE_OK;
}

static void report(const search *s, bool alpha_free, stable_elliptical_estimate *estimate,
                   double *loc, double *shape)
{
    const scl_joint_fit *fit = &s->fit;
    const size_t d = fit->d;
    *estimate = (stable_elliptical_estimate){.alpha = fit->alpha,
                                             .loglik = loglik_of(s),
                                             .steps = fit->steps,
                                             .at_bound = alpha_free && on_bound(fit)};
    memcpy(loc, fit->affine + AFFINE_LOC, d * sizeof *loc);
    for (size_t j = 0; j < d; j++)
        for (size_t k = 0; k <= j; k++)
            shape[j * d + k] = shape[k * d + j] =
                fit->shape[j * d + k] * fit->stretch * fit->stretch;
}

/* Returns the block to free, or NULL. */
static double *make_room(search *s)
{
    scl_joint_fit *fit = &s->fit;
    const size_t n = fit->n, d = fit->d;
    const struct {
        double **array;
        size_t size;
    } parts[] = {{&fit->affine, AFFINE_SIZE(d, true)},
                 {&fit->shape, d * d},
                 {&fit->spread, d},
                 {&s->moments, PADDED(d + 1) * PADDED(d + 1)},
                 {&fit->radii, n},
                 {&s->earlier_radii, n},
                 {&s->roots, n},
                 {&s->earlier_roots, n}};
    size_t size = 0;
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        size += parts[k].size;
    double *const room = n < SIZE_MAX / 8 ? calloc(size, sizeof *room) : NULL, *next = room;
    for (size_t k = 0; room && k < sizeof parts / sizeof *parts; next += parts[k++].size)
        *parts[k].array = next;
    return room;
}

stable_status stable_elliptical_fit(stable_ctx *ctx, size_t n, size_t d, const double *x,
                                    const stable_elliptical_options *options,
                                    stable_elliptical_estimate *estimate, double *loc,
                                    double *shape, double *loc_std_error, double *shape_std_error)
{
    if (!ctx || !estimate || !loc || !shape || (!x && n > 0))
        return scl_fail_null(!ctx        ? "ctx"
                             : !estimate ? "estimate"
                             : !loc      ? "loc"
                             : !shape    ? "shape"
                                         : "x");
    SCL_GUARD();
    search s = {.fit = {ctx->backend, ctx->threads, n, d, .x = x}};
    if (options)
        s.fit.options = *options;
    const bool alpha_free = s.fit.options.alpha == 0 || isnan(s.fit.options.alpha);
    SCL_TRY(scl_check_dimension(d));
    if (!alpha_free)
        SCL_TRY(scl_check_elliptical_alpha(s.fit.options.alpha));
    double *const room = make_room(&s);
    if (!room)
        return scl_fail_memory("a joint fit");
    s.fit.affine[AFFINE_D] = (double)d, s.fit.affine[AFFINE_SHAPED] = 1;
    stable_status status = find_maximum(&s, alpha_free);
    if (status == STABLE_OK) {
        report(&s, alpha_free, estimate, loc, shape);
        status = scl_joint_errors(&s.fit, alpha_free && !estimate->at_bound, shape,
                                  &estimate->alpha_std_error, loc_std_error, shape_std_error);
    }
    if (s.fit.law.tables)
        scl_law_detach(&s.fit.law, true);
    free(room);
    return status;
}
