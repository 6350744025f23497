/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The estimators that need no search see little of the tails, so their laws are checked. */
#include "config.h"

#include "fit.h"

#include "../error.h"
#include "quick.h"

#include <math.h>

/* A bound leaves a tail thin or empty. If the data has points there, the law takes the least step
 * inside that gives the tail about one point. A gain of 20 is odds of 5e8 against the bound. */
static void on_compared(scl_fit *fit)
{
    if (scl_fit_refine(fit, -HUGE_VAL, 1 + 1e-3 * fabs(fit->sums[0].loglik))) {
        scl_fit_ask(fit, 2, on_compared);
        return;
    }
    const scl_guess better = fit->guesses[fit->sums[1].loglik > fit->sums[0].loglik + 20];
    scl_fit_settle(fit, &better);
}

/* Whether the law's quartiles are out by a factor that no sampling error explains. */
static bool absurd(const scl_fit *fit, const scl_guess *guess)
{
    scl_guess matched = *guess;
    scl_mcculloch_tie(&fit->series, &(scl_options){0}, &matched, NULL);
    const double allowed = (1 + 10 / sqrt(fit->series.effective)) / fmin(guess->alpha, 1);
    return !(fabs(log(guess->scale / matched.scale)) < allowed);
}

void scl_quick_begin(scl_fit *fit)
{
    const scl_options *options = fit->options;
    const scl_guess guess = options->method == STABLE_FIT_MCCULLOCH
                                ? scl_mcculloch(&fit->series, options)
                                : scl_koutrouvelis(&fit->series, options, fit->bins.threads);
    if (!(options->held & SCL_SCALE_BIT) && absurd(fit, &guess))
        scl_parts_fail(&fit->series.parts,
                       scl_fail(STABLE_ERR_NO_CONVERGENCE,
                                "the estimate, with alpha %.3g and scale %.3g, is far from the "
                                "data's quartiles; use maximum likelihood",
                                guess.alpha, guess.scale));
    scl_guess inside = guess;
    inside.alpha -= guess.alpha == 2 ? 1 / fit->series.size : 0;
    inside.beta -= fabs(guess.beta) == 1 ? guess.beta / fit->series.size : 0;
    scl_options_hold(options, &inside);
    if (inside.alpha == guess.alpha && inside.beta == guess.beta) {
        scl_fit_settle(fit, &guess);
        return;
    }
    fit->guesses[0] = guess, fit->guesses[1] = inside;
    scl_fit_lay(fit, &guess);
    scl_fit_ask(fit, 2, on_compared);
}
