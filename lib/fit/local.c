/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A climb to a local maximum of a series' likelihood: what lib/optim needs to know of stable laws.
 *
 * The scale and the location are measured from those of the last point reached. So a step keeps
 * its digits however narrow the peak is, and however far the data is from 0. */
#include "config.h"

#include "fit.h"

#include "../optim/quadratic.h"
#include "quick.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 400 };

static scl_stage on_sums;

static scl_guess guess_at(const scl_fit *fit, const double x[4])
{
    scl_guess guess = fit->local.at.guess;
    guess.alpha = x[STABLE_ALPHA];
    guess.beta = x[STABLE_BETA];
    guess.scale *= exp(x[STABLE_SCALE]);
    scl_guess_shift(&guess, x[STABLE_LOC] * fit->bins.unit);
    if (fit->tied)
        scl_mcculloch_tie(&fit->series, fit->options, &guess, NULL);
    return guess;
}

/* Makes fit->local.at.guess the climb's origin. For small alpha, log scale is less sharply known by
 * a factor of 1 / alpha, and the likelihood bends in log alpha. Long climbs are nearly always in
 * the location, so its reach grows faster than the rest, and alpha's slower. */
static void centre(scl_fit *fit)
{
    scl_climb *climb = fit->local.climb;
    const scl_guess *guess = &fit->local.at.guess;
    const double small = fmin(guess->alpha, 1), stretch = climb->stretch;
    const bool before_jump = guess->form == STABLE_S1 && scl_varies(fit, SCL_LOC_BIT);
    const double x[4] = {guess->alpha, guess->beta, 0, 0};
    const double lower[4] = {STABLE_ALPHA_MIN, -1, -HUGE_VAL, -HUGE_VAL};
    const double upper[4] = {before_jump ? 0.85 : 2, 1, HUGE_VAL, HUGE_VAL};
    const double reach[4] = {0.25 * small * fmin(1, 2 / stretch), 0.5, 0.7 / small,
                             stretch * guess->scale / fit->bins.unit};
    for (unsigned i = 0; i < 4; i++) {
        climb->here.x[i] = x[i];
        climb->lower[i] = scl_varies(fit, 1U << i) ? lower[i] : x[i];
        climb->upper[i] = scl_varies(fit, 1U << i) ? upper[i] : x[i];
        climb->reach[i] = reach[i];
    }
}

static void ask(scl_fit *fit)
{
    scl_climb *climb = fit->local.climb;
    /* The last round's errors tell which bins the final accuracy will need split. */
    if (climb->accuracy <= climb->settings.tolerance)
        climb->refined |= scl_fit_refine(fit, climb->floor, climb->accuracy);
    for (size_t k = 0; k < climb->asked; k++)
        fit->guesses[k] = guess_at(fit, climb->points[k].x);
    scl_fit_ask(fit, climb->asked, on_sums);
}

static stable_form form_for(const scl_fit *fit, const scl_guess *guess)
{
    return scl_varies(fit, SCL_LOC_BIT) ? scl_guess_best_form(guess) : guess->form;
}

/* Goes on from fit->local.at.guess with new bins and a new model. */
static void restart(scl_fit *fit)
{
    scl_guess *guess = &fit->local.at.guess;
    scl_guess_convert(guess, form_for(fit, guess));
    /* S1 has no derivative in alpha at 1, where it jumps. */
    if (guess->form == STABLE_S1 && guess->alpha == 1 && scl_varies(fit, SCL_ALPHA_BIT))
        guess->alpha += 1e-6;
    fit->local.climb->stretch = 1;
    centre(fit);
    scl_climb_start(fit->local.climb);
    ask(fit);
    scl_fit_lay(fit, fit->guesses);
}

void scl_climb_from(scl_fit *fit, const scl_guess *start, scl_climb_settings settings,
                    scl_stage *done)
{
    fit->local.at = (scl_optimum){.guess = *start, .start_loglik = NAN};
    fit->local.done = done;
    fit->local.climb->settings = settings;
    fit->local.climb->settings.most_steps = MOST_STEPS;
    restart(fit);
}

static void stop(scl_fit *fit, stable_status status)
{
    scl_local *local = &fit->local;
    const bool spike = status == STABLE_ERR_NO_CONVERGENCE && scl_lone_share(fit, &local->at) > 0;
    local->at.status = spike ? STABLE_ERR_SPIKE : status;
    local->at.loglik = local->climb->here.value;
    local->done(fit);
}

/* Returns whether the climb goes on as it is. */
static bool follow_move(scl_fit *fit)
{
    scl_climb *climb = fit->local.climb;
    scl_guess *guess = &fit->local.at.guess;
    *guess = guess_at(fit, climb->here.x);
    centre(fit);
    if (isnan(fit->local.at.start_loglik))
        fit->local.at.start_loglik = climb->here.value;
    if (climb->steps == 0)
        return true;
    fit->steps++;
    if (scl_collapsed(fit, &fit->local.at)) {
        stop(fit, STABLE_ERR_SPIKE);
        return false;
    }
    if (form_for(fit, guess) == guess->form &&
        (climb->rise < 3 || scl_bins_suit(&fit->bins, guess)))
        return true;
    climb->settings.most_steps -= climb->steps;
    if (climb->settings.most_steps > 0)
        restart(fit);
    else
        stop(fit, STABLE_ERR_NO_CONVERGENCE);
    return false;
}

/* Whether the next step heads for a maximum that is known already: it ends within 0.4 of its own
 * length of it, and within a standard error. */
static bool heads_for_known(const scl_fit *fit)
{
    scl_climb *climb = fit->local.climb;
    const scl_guess *here = &fit->local.at.guess;
    const double *aim = climb->points->x;
    for (size_t k = 0; k < fit->search.maximum_count; k++) {
        const scl_optimum *known = &fit->search.maxima[k];
        const scl_guess *there = &known->guess;
        if (climb->here.value > known->loglik)
            continue;
        const bool gaussian = there->alpha == 2 && aim[STABLE_ALPHA] == 2;
        const double miss[4] = {
            there->alpha - aim[STABLE_ALPHA], gaussian ? 0 : there->beta - aim[STABLE_BETA],
            log(there->scale / here->scale) - aim[STABLE_SCALE],
            scl_guess_distance(here, *there) / fit->bins.unit - aim[STABLE_LOC]};
        const double square =
            scl_quadratic_length(&(scl_quadratic){4, .matrix = climb->model}, miss);
        if (square >= 0 && square < 0.3 * fmin(climb->gain, 2) + 0.01)
            return true;
    }
    return false;
}

/* Whether a climb that has a rival need not go on. In bench/fit-maximum.c, bolder limits than these
 * miss maxima, and more timid ones find no more. */
static bool pointless(const scl_fit *fit)
{
    const scl_climb *climb = fit->local.climb;
    if (!climb->settings.has_rival || climb->asked != 1 || climb->steps < 1)
        return false;
    const scl_guess *best = &fit->best.guess, *here = &fit->local.at.guess;
    const bool back_on_bound = fit->search.regular && fabs(best->beta) == 1 && best->alpha < 2 &&
                               here->beta == best->beta && climb->here.value < fit->best.loglik;
    return back_on_bound || heads_for_known(fit) ||
           (climb->steps >= 3 && climb->here.value + 20 * climb->gain + 8 < climb->settings.rival);
}

static void answer(scl_fit *fit, const scl_guess *guess, scl_sums sums, scl_point *point)
{
    if (fit->local.penalty)
        fit->local.penalty(fit->local.penalty_state, guess, &sums);
    point->value = sums.loglik;
    point->error = sums.error;
    memcpy(point->gradient, sums.gradient, sizeof sums.gradient);
    if (point->matrix)
        memcpy(point->matrix, &sums.outer, sizeof sums.outer);
    point->inert[STABLE_BETA] = guess->alpha == 2;
}

static void on_sums(scl_fit *fit)
{
    static const stable_status outcomes[] = {[SCL_CLIMB_CONVERGED] = STABLE_OK,
                                             [SCL_CLIMB_OUTDONE] = STABLE_ERR_CANCELLED,
                                             [SCL_CLIMB_IMPOSSIBLE] = STABLE_ERR_DATA,
                                             [SCL_CLIMB_STUCK] = STABLE_ERR_NO_CONVERGENCE,
                                             [SCL_CLIMB_STEP_LIMIT] = STABLE_ERR_NO_CONVERGENCE};
    scl_climb *climb = fit->local.climb;
    if (scl_fit_refine(fit, climb->floor, climb->accuracy)) {
        climb->refined = true;
        scl_fit_ask(fit, fit->asked, on_sums);
        return;
    }
    for (size_t k = 0; k < fit->asked; k++)
        answer(fit, &fit->guesses[k], fit->sums[k], &climb->points[k]);
    scl_climb_resume(climb);
    if (climb->state == SCL_CLIMB_MOVED) {
        if (!follow_move(fit))
            return;
        /* Bins that are split now spare a second round. A step gains about 3% of the last. */
        climb->refined =
            scl_fit_refine(fit, -HUGE_VAL, 3e-4 + 1e-3 * (climb->steps ? fabs(climb->rise) : 3));
        scl_climb_resume(climb);
        if (pointless(fit)) {
            stop(fit, STABLE_ERR_CANCELLED);
            return;
        }
    }
    if (scl_climb_running(climb)) {
        ask(fit);
        return;
    }
    fit->local.at.guess = guess_at(fit, climb->here.x);
    stop(fit, outcomes[climb->state]);
}
