/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The search for a local maximum, within the bounds.
 *
 * Steps follow a quadratic model. Its matrix starts as the outer product of the points' gradients
 * and learns by BFGS; the observed information, from differences of the gradient, replaces it near
 * the top and whenever progress is slow. Only the last steps use bins of full accuracy. */
#include "config.h"

#include "fit.h"

#include "quick.h"

#include <math.h>

enum {
    MOST_STEPS = 400,
    MOST_REFUSALS = 40,
    FIRST_BLIND = 12, /* steps that may pass before the information is first taken */
    LATER_BLIND = 4   /* and between later takings */
};

/* In units of log likelihood, in which 1/2 is a distance of one standard error. */
static const double rough = 3e-4; /* the error allowed on the way */
static const double near = 2e-5;  /* the gain left when the information is taken for good */
static const double far = 3;      /* the gain beyond which old curvature is of no use */
static const double most_drift = 1e-3;

static scl_stage plan, on_trial;

static void stop(scl_fit *fit, stable_status status)
{
    const bool stuck =
        status == STABLE_ERR_NO_CONVERGENCE && scl_lone_share(fit, &fit->climb.at) > 0;
    fit->climb.at.status = stuck ? STABLE_ERR_SPIKE : status;
    fit->climb.done(fit);
}

/* The parameters that are neither held, nor pressed against a bound, nor without effect. */
static unsigned movable(const scl_fit *fit)
{
    const scl_guess *law = &fit->climb.at.law;
    const double *gradient = fit->climb.sums.gradient;
    unsigned pressed = (gradient[STABLE_ALPHA] * (law->alpha - 1) >= 0 ? SCL_ALPHA_BIT : 0U) |
                       (gradient[STABLE_BETA] * law->beta >= 0 ? SCL_BETA_BIT : 0U);
    pressed &= scl_guess_bounds(law);
    return fit->bins.varied & ~pressed & ~(law->alpha == 2 ? (unsigned)SCL_BETA_BIT : 0U);
}

/* For small alpha the peak is sharp and lies near the S1 location, so the search holds that. */
static stable_form best_form(const scl_fit *fit, const scl_guess *law)
{
    if (!(fit->bins.varied & SCL_LOC_BIT))
        return law->form;
    return law->alpha < (law->form == STABLE_S1 ? 0.8 : 0.6) ? STABLE_S1 : STABLE_S0;
}

static void limits(const scl_fit *fit, double low[4], double high[4])
{
    const scl_guess *law = &fit->climb.at.law;
    const double small = fmin(law->alpha, 1), radius = fit->climb.radius;
    const double reach[4] = {0.25 * small * fmin(radius, 2), 0.5 * radius, 0.7 * radius / small,
                             radius * radius * law->scale / fit->bins.unit};
    for (size_t i = 0; i < 4; i++) {
        low[i] = -reach[i];
        high[i] = reach[i];
    }
    const bool before_jump = law->form == STABLE_S1 && fit->bins.varied & SCL_LOC_BIT;
    low[STABLE_ALPHA] = fmax(low[STABLE_ALPHA], STABLE_ALPHA_MIN - law->alpha);
    high[STABLE_ALPHA] = fmin(high[STABLE_ALPHA], (before_jump ? 0.85 : 2) - law->alpha);
    low[STABLE_BETA] = fmax(low[STABLE_BETA], -1 - law->beta);
    high[STABLE_BETA] = fmin(high[STABLE_BETA], 1 - law->beta);
}

static void on_start(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    if (scl_fit_refine(fit, -HUGE_VAL, 30 * rough)) {
        scl_fit_ask(fit, 1, on_start);
        return;
    }
    climb->at.law = fit->laws[0];
    climb->sums = fit->sums[0];
    climb->model = climb->sums.outer;
    if (scl_sums_usable(&climb->sums))
        plan(fit);
    else
        stop(fit, STABLE_ERR_DATA);
}

/* Goes on from a law with new bins and a new model. */
static void restart(scl_fit *fit, scl_guess law)
{
    scl_climb *climb = &fit->climb;
    climb->at.known = 0;
    climb->drift = HUGE_VAL;
    climb->stale = false;
    climb->blind = climb->refusals = 0;
    scl_guess_convert(&law, best_form(fit, &law));
    fit->laws[0] = law;
    scl_fit_ask(fit, 1, on_start);
    scl_fit_lay(fit, &fit->laws[0]);
}

void scl_climb_from(scl_fit *fit, const scl_guess *start, double bar, scl_stage *done)
{
    fit->climb = (scl_climb){.radius = 1, .bar = bar, .done = done};
    restart(fit, *start);
}

static void on_differences(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    const scl_sums *moved = fit->sums;
    if (climb->stale)
        climb->sums = *moved++;
    climb->stale = false;
    bool sound = scl_sums_usable(&climb->sums);
    const unsigned set = climb->at.known;
    scl_matrix columns = {{{0}}};
    for (size_t i = 0; i < 4; i++) {
        if (!(set >> i & 1))
            continue;
        sound = sound && scl_sums_usable(moved);
        for (size_t j = 0; j < 4; j++)
            columns.at[i][j] = (climb->sums.gradient[j] - moved->gradient[j]) / climb->spacing[i];
        moved++;
    }
    if (!sound) {
        stop(fit, STABLE_ERR_NO_CONVERGENCE);
        return;
    }
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < 4; j++)
            climb->model.at[i][j] = set >> i & set >> j & 1
                                        ? (columns.at[i][j] + columns.at[j][i]) / 2
                                        : (i == j) * climb->sums.outer.at[i][i];
    climb->at.information = climb->model;
    climb->drift = 0;
    climb->blind = FIRST_BLIND - LATER_BLIND;
    plan(fit);
}

/* Differences of a small part of a standard error, taken away from the nearer bound. */
static void ask_differences(scl_fit *fit, unsigned set)
{
    scl_climb *climb = &fit->climb;
    const scl_guess *law = &climb->at.law;
    const double inward[4] = {1 - law->alpha, -law->beta, 1, 1};
    const double most[4] = {1e-5, 1e-4, 1e-4, 1e-4 * law->scale / fit->bins.unit};
    size_t count = 0;
    if (climb->stale)
        fit->laws[count++] = *law;
    for (size_t i = 0; i < 4; i++) {
        if (!(set >> i & 1))
            continue;
        const double size = 1e-5 * sqrt(sqrt(fit->series.count) / fabs(climb->sums.outer.at[i][i]));
        double step[4] = {0};
        step[i] = copysign(fmin(fmax(size, i == STABLE_LOC ? 0 : 1e-11), most[i]), inward[i]);
        climb->spacing[i] = step[i];
        fit->laws[count++] = scl_guess_moved(law, step, fit->bins.unit);
    }
    climb->at.known = set;
    scl_fit_ask(fit, count, on_differences);
}

static void ask_trial(scl_fit *fit)
{
    fit->laws[0] = scl_guess_moved(&fit->climb.at.law, fit->climb.step, fit->bins.unit);
    scl_fit_ask(fit, 1, on_trial);
}

/* The last step is so short that the model gives its gain to well within the tolerance. */
static void arrive(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    climb->at.law = scl_guess_moved(&climb->at.law, climb->step, fit->bins.unit);
    if (fit->tied)
        scl_mcculloch_tie(&fit->series, fit->options, &climb->at.law, NULL);
    climb->at.loglik = climb->sums.loglik + climb->gain;
    stop(fit, STABLE_OK);
}

/* Close to a bound the likelihood can bend like the logarithm of the distance from it, and from
 * the bound itself Newton's steps would then only double. Starts again from a little inside. */
static bool leave_bound(scl_fit *fit)
{
    const scl_climb *climb = &fit->climb;
    const double count = fit->series.count;
    const unsigned bounds = scl_guess_bounds(&climb->at.law) & movable(fit);
    double step[4] = {0};
    for (size_t i = 0; i < 2; i++)
        if (bounds >> i & 1 && fabs(climb->sums.gradient[i]) > 30 * count)
            step[i] = copysign(0.5 / count, climb->sums.gradient[i]);
    if ((step[STABLE_ALPHA] >= 0 && step[STABLE_BETA] == 0) || climb->steps > MOST_STEPS)
        return false;
    fit->climb.steps++;
    restart(fit, scl_guess_moved(&climb->at.law, step, 0));
    return true;
}

static void plan(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    if (leave_bound(fit))
        return;
    const unsigned set = movable(fit);
    double low[4], high[4];
    limits(fit, low, high);
    const bool covered = !(set & ~climb->at.known);
    const bool exact = !set || (covered && climb->drift == 0);
    const bool informed = !set || (covered && climb->drift < most_drift);
    climb->gain =
        scl_newton_step(&climb->model, exact, climb->sums.gradient, set, low, high, climb->step);
    if (climb->gain < 10 * near && climb->sums.loglik + climb->sums.error < climb->bar) {
        stop(fit, STABLE_ERR_CANCELLED);
        return;
    }
    const bool lost = climb->blind >= FIRST_BLIND || climb->refusals >= 2;
    if (climb->gain < near ? !informed || (lost && !exact) : lost && !exact) {
        ask_differences(fit, set);
        return;
    }
    const double tolerance = scl_fit_tolerance(fit);
    if (climb->gain < fmin(10 * tolerance, 1e-8) && climb->sums.error <= tolerance) {
        arrive(fit);
        return;
    }
    if (informed && climb->gain < 10 * near)
        climb->stale |= scl_fit_refine(fit, -HUGE_VAL, tolerance);
    ask_trial(fit);
}

/* Whether the step ran onto a bound that the likelihood falls steeply toward. */
static bool trapped(const scl_fit *fit)
{
    const scl_climb *climb = &fit->climb;
    const scl_sums *trial = &fit->sums[0];
    const unsigned reached = scl_guess_bounds(&fit->laws[0]) & ~scl_guess_bounds(&climb->at.law);
    for (size_t i = 0; i < 2; i++)
        if (reached >> i & 1 && trial->gradient[i] * climb->step[i] < -10)
            return true;
    return false;
}

static void refuse(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    climb->radius = 1;
    if (++climb->refusals > MOST_REFUSALS) {
        stop(fit, STABLE_ERR_NO_CONVERGENCE);
        return;
    }
    if (climb->refusals == 4)
        climb->stale |= scl_fit_refine(fit, -HUGE_VAL, scl_fit_tolerance(fit));
    if (climb->refusals >= 2 && (climb->drift > 0 || climb->stale)) {
        ask_differences(fit, movable(fit));
        return;
    }
    /* The top of the parabola through what is known along the step. */
    double slope = 0;
    for (size_t i = 0; i < 4; i++)
        slope += climb->step[i] * climb->sums.gradient[i];
    const double top = slope / (2 * (slope + climb->sums.loglik - fit->sums[0].loglik));
    const double share =
        scl_sums_usable(&fit->sums[0]) && top > 0 ? fmin(fmax(top, 0.2), 0.7) : 0.5;
    for (size_t i = 0; i < 4; i++)
        climb->step[i] *= share;
    ask_trial(fit);
}

static void accept(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    const scl_sums *trial = &fit->sums[0];
    const double rise = trial->loglik - climb->sums.loglik;
    double fall[4];
    for (size_t i = 0; i < 4; i++)
        fall[i] = climb->sums.gradient[i] - trial->gradient[i];
    const double length = fabs(scl_newton_length(&climb->model, climb->step));
    climb->drift = pow(sqrt(climb->drift) + sqrt(fmax(length, 1e-300)), 2);
    if (rise > far && !climb->at.known)
        climb->model = trial->outer;
    /* A change of bins would pass for curvature. */
    if (!climb->stale || climb->gain > 100 * climb->sums.error + near)
        scl_newton_update(&climb->model, climb->step, fall);
    const bool bold = climb->refusals == 0 && rise > far && rise > climb->gain / 2;
    climb->radius = bold ? fmin(1.5 * climb->radius, 30) : 1;
    climb->at.law = fit->laws[0];
    climb->sums = *trial;
    climb->stale = false;
    climb->refusals = 0;
    climb->blind++;
    fit->steps++;
    if (scl_collapsed(fit, &climb->at))
        stop(fit, STABLE_ERR_SPIKE);
    else if (++climb->steps > MOST_STEPS)
        stop(fit, STABLE_ERR_NO_CONVERGENCE);
    else if (best_form(fit, &climb->at.law) != climb->at.law.form ||
             (rise > far && !scl_bins_suit(&fit->bins, &climb->at.law)))
        restart(fit, climb->at.law);
    else
        plan(fit);
}

static void on_trial(scl_fit *fit)
{
    scl_climb *climb = &fit->climb;
    const scl_sums *trial = &fit->sums[0];
    const double noise = scl_fit_tolerance(fit) + 1e-13 * fabs(climb->sums.loglik);
    const double least = climb->sums.loglik - (climb->stale ? 30 : 3) * climb->sums.error - noise;
    if (scl_fit_refine(fit, least, fmax(rough, 0.01 * climb->gain))) {
        climb->stale = true;
        scl_fit_ask(fit, 1, on_trial);
    } else if (scl_sums_usable(trial) && trial->loglik + trial->error >= least && !trapped(fit)) {
        accept(fit);
    } else {
        refuse(fit);
    }
}
