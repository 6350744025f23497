/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Profile-likelihood intervals: the least and greatest values of a quantity T over the laws whose
 * log-likelihood is within z^2 / 2 of the maximum.
 *
 * The maximum of log L - k (T - t)^2 / 2 lies on T's profile, which falls there with a slope of
 * k (t - T). So a climb under that penalty gives a step of Newton's method on the root of twice the
 * fall, which is nearly linear in T. It serves any quantity alike, and keeps the bounds simple. */
#include "config.h"

#include "fitter.h"

#include "../error.h"
#include "../host.h"
#include "quantity.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST_CLIMBS = 40, MOST_SEEDS = SCL_MAX_MAXIMA + 2 };

/* A law inside the region. */
typedef struct {
    scl_guess guess;
    double root; /* of twice its fall from the maximum */
} seed;

typedef struct {
    scl_single *single;
    scl_fit *fit;
    double z;
    seed seeds[MOST_SEEDS],
        ends[4]; /* the local maxima; the ends of alpha's and beta's intervals */
    size_t seed_count, end_count;
    bool gaussian; /* the region reaches alpha = 2, and so every beta */

    scl_quantity quantity;
    double aim, stiffness;
    double slopes[4]; /* of the quantity, at the last law asked for */
} profile;

static void penalize(void *state, const scl_guess *guess, scl_sums *sums)
{
    profile *p = state;
    const double pull = p->aim - scl_quantity_at(&p->quantity, guess, p->slopes);
    sums->loglik -= p->stiffness * pull * pull / 2;
    for (size_t i = 0; i < 4; i++) {
        sums->gradient[i] += p->stiffness * pull * p->slopes[i];
        for (size_t j = 0; j < 4; j++)
            sums->outer.at[i][j] += p->stiffness * p->slopes[i] * p->slopes[j];
    }
}

static void on_climbed(scl_fit *fit)
{
    (void)fit;
}

/* The quantity's standard error, as far as the covariance tells it. */
static double first_step(profile *p, const scl_guess *guess)
{
    const scl_fit *fit = p->fit;
    double slopes[4], variance = 0;
    (void)scl_quantity_at(&p->quantity, guess, slopes);
    for (size_t k = 0; guess->form == fit->best.guess.form && k < 16; k++)
        if (!isnan(fit->covariance.at[k / 4][k % 4]))
            variance += slopes[k / 4] * fit->covariance.at[k / 4][k % 4] * slopes[k % 4];
    return p->z * fmin(variance > 0 ? sqrt(variance) : 1 / sqrt(fit->series.count), 0.5);
}

/* Follows the profile outward from a seed, which becomes the last law found on it. `side` is -1 or
 * 1, and u = side T. Returns the limit of T. If there is no telling, that is the end of its range.
 */
static double follow(profile *p, double side, seed *at)
{
    const scl_optimum *end = &p->fit->local.at;
    const double origin = side * scl_quantity_at(&p->quantity, &at->guess, NULL);
    const double last = side * scl_quantity_end(&p->quantity, side);
    double inside = origin, outside = HUGE_VAL, u = origin;
    double step = first_step(p, &at->guess), slope = p->z * p->z / step;
    for (int climbs = 0; climbs < MOST_CLIMBS && inside < last; climbs++) {
        /* So stiff that misjudging the slope by its own size moves the end by a third of the step.
         */
        p->stiffness = 3 * slope / fabs(step);
        p->aim = side * (u + step + slope / p->stiffness);
        const scl_climb_settings settings = {1e-5 + scl_fit_tolerance(p->fit), .quick = true};
        scl_climb_from(p->fit, &at->guess, settings, on_climbed);
        if (scl_single_run(p->single) != STABLE_OK)
            break;
        if (end->status != STABLE_OK && end->status != STABLE_ERR_NO_CONVERGENCE) {
            step /= 4;
            continue;
        }
        u = side * scl_quantity_at(&p->quantity, &end->guess, NULL);
        const double pull = side * p->aim - u, here = p->stiffness * pull;
        const double fall = p->fit->best.loglik - end->loglik - here * pull / 2;
        *at = (seed){end->guess, sqrt(2 * fmax(fall, 0))};
        if (at->root <= p->z)
            inside = fmax(inside, u);
        else
            outside = fmin(outside, u);
        const double newton = (p->z - at->root) * at->root / here;
        if (fabs(at->root - p->z) < 0.01 * p->z && here > 0 && u < last)
            return side * fmin(u + newton, last);
        if (outside - inside < 1e-4 * (outside - origin))
            return side * outside;
        /* Toward a bound the step may overshoot, so that the climb ends on it. */
        const double longest = 3 * fmax(u - origin, fabs(step));
        step = here > 0 && at->root > 0 ? fmin(newton, longest) : longest;
        if (!(u + step > inside && u + step < outside))
            step = isinf(outside) ? inside - u + longest : (inside + outside) / 2 - u;
        slope = fmax(here * p->z / fmax(at->root, p->z / 4), 0.1 * p->z / (u + step - origin));
    }
    return side * last;
}

/* At alpha = 2 beta has no effect, but decides which tail a lower alpha makes heavy. */
static void note_gaussian(profile *p, seed found)
{
    if (p->gaussian || found.guess.alpha < 2 || found.root > p->z)
        return;
    p->gaussian = true;
    for (int sign = -1; sign <= 1; sign += 2) {
        if (scl_varies(p->fit, SCL_BETA_BIT))
            found.guess.beta = sign;
        p->seeds[p->seed_count++] = found;
    }
}

static void gather_seeds(profile *p)
{
    const scl_fit *fit = p->fit;
    for (size_t k = 0; k < fit->search.maximum_count; k++) {
        const scl_optimum *maximum = &fit->search.maxima[k];
        const seed found = {maximum->guess, sqrt(2 * fmax(fit->best.loglik - maximum->loglik, 0))};
        if (found.root < p->z && found.guess.alpha < 2)
            p->seeds[p->seed_count++] = found;
        note_gaussian(p, found);
    }
}

/* The limit of p->quantity on one side, as it measures that. */
static double find_limit(profile *p, double side)
{
    const bool shape = p->quantity.asked.quantity <= STABLE_OF_BETA;
    const double last = scl_quantity_end(&p->quantity, side);
    const size_t count = p->seed_count;
    double limit = -side * HUGE_VAL;
    /* The latest seeds come first, since those at alpha = 2 may be at the end already. */
    for (size_t k = 0; k < count + (shape ? 0 : p->end_count) && limit != last; k++) {
        seed at = k < count ? p->seeds[count - 1 - k] : p->ends[k - count];
        const double value = scl_quantity_at(&p->quantity, &at.guess, NULL);
        /* The ends are only a check on the maxima. */
        if (k >= count && !(side * value > side * limit))
            continue;
        const double reached = isfinite(value) ? follow(p, side, &at) : value;
        if (side * reached > side * limit) {
            limit = reached;
            if (shape)
                p->ends[p->end_count] = at;
        }
        note_gaussian(p, at);
    }
    p->end_count += shape && isfinite(limit);
    return limit;
}

static void find_interval(profile *p, const double alphas[2], stable_interval *interval)
{
    const scl_quantity *quantity = &p->quantity;
    p->quantity = scl_quantity_of(p->fit, p->single->fitter->ctx, interval);
    const double estimate = scl_quantity_estimate(quantity);
    interval->estimate = interval->lower = interval->upper = estimate;
    if (!p->fit->bins.varied ||
        (interval->quantity <= STABLE_OF_LOC && p->fit->options->held >> interval->quantity & 1))
        return;
    for (int side = 1; side >= -1; side -= 2) {
        const double limit = scl_quantity_unbounded(quantity, alphas, side)
                                 ? side * HUGE_VAL
                                 : scl_quantity_value(quantity, find_limit(p, side));
        if (side * limit > side * estimate)
            *(side > 0 ? &interval->upper : &interval->lower) = limit;
    }
}

stable_status scl_profile(scl_single *single, const scl_wanted *wanted)
{
    scl_fit *fit = &single->fit;
    fit->bins.varied = 15U & ~fit->options->held;
    profile p = {single, fit,
                 .z = -gsl_cdf_ugaussian_Pinv((1 - wanted->level) / 2) * sqrt(fit->bins.norm)};
    fit->local.penalty = penalize;
    fit->local.penalty_state = &p;
    gather_seeds(&p);
    /* The others need alpha's and beta's intervals, which show the region's shape. */
    stable_interval shapes[2] = {{.quantity = STABLE_OF_ALPHA}, {.quantity = STABLE_OF_BETA}};
    double alphas[2] = {2, 2};
    for (size_t k = 0; k < 2 && wanted->count > 0; k++) {
        find_interval(&p, alphas, &shapes[k]);
        alphas[0] = shapes->lower, alphas[1] = shapes->upper;
    }
    for (stable_interval *it = wanted->intervals; it < wanted->intervals + wanted->count; it++) {
        if (it->quantity > STABLE_OF_BETA) {
            find_interval(&p, alphas, it);
            continue;
        }
        const stable_interval *known = &shapes[it->quantity];
        it->estimate = known->estimate, it->lower = known->lower, it->upper = known->upper;
    }
    fit->local.penalty = NULL;
    fit->local.penalty_state = NULL;
    const stable_status status = scl_single_run(single);
    for (size_t k = 0; status != STABLE_OK && k < wanted->count; k++)
        wanted->intervals[k].estimate = wanted->intervals[k].lower = wanted->intervals[k].upper =
            NAN;
    if (status != STABLE_OK)
        scl_report_failure(fit->estimate, status, stable_last_error());
    return status;
}

stable_status scl_check_level(double level)
{
    if (level > 0 && level < 1)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "level is %g; it must lie between 0 and 1", level);
}

/* Also blanks the results. */
static stable_status check_profile(const stable_fitter *fitter, double level, size_t count,
                                   stable_interval *intervals)
{
    if (!intervals && count > 0)
        return scl_fail_null("intervals");
    for (size_t k = 0; k < count; k++)
        intervals[k].estimate = intervals[k].lower = intervals[k].upper = NAN;
    if (fitter && fitter->options.method != STABLE_FIT_MLE)
        return scl_fail(STABLE_ERR_ARGUMENT, "only maximum likelihood has profile intervals");
    stable_status status = scl_check_level(level);
    for (size_t k = 0; status == STABLE_OK && k < count; k++)
        status = scl_check_quantity(&intervals[k], k);
    return status;
}

stable_status stable_fitter_profile(stable_fitter *fitter, size_t n, const double *data,
                                    double level, size_t count, stable_interval *intervals,
                                    stable_estimate *estimate)
{
    SCL_GUARD();
    if (!estimate)
        return scl_fail_null("estimate");
    return scl_run_one(fitter, check_profile(fitter, level, count, intervals), n, data,
                       &(scl_wanted){level, count, intervals}, estimate);
}

stable_status stable_fitter_profile_many(stable_fitter *fitter, size_t series, const size_t *starts,
                                         const double *data, double level, size_t count,
                                         stable_interval *intervals, stable_estimate *estimates)
{
    SCL_GUARD();
    const stable_status status = check_profile(fitter, level, series * count, intervals);
    if (status != STABLE_OK)
        return status;
    return scl_run_many(fitter, series, starts, data,
                        count ? &(scl_wanted){level, count, intervals} : NULL, estimates);
}
