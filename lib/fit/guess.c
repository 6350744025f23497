/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "guess.h"

#include <math.h>

#include "kernels/core/real.cl"

#include "kernels/core/complex.cl"
#include "kernels/core/layout.cl"
#include "kernels/stable/law.cl"

double scl_guess_drift(const scl_guess *guess)
{
    return make_law(guess->alpha, 1, guess->scale, 0, STABLE_S1).shift_per_beta;
}

/* Knuth's two-sum. */
void scl_guess_shift(scl_guess *guess, double distance)
{
    const double addend = guess->loc_low + distance, sum = guess->loc + addend;
    const double taken = sum - guess->loc;
    guess->loc_low = (guess->loc - (sum - taken)) + (addend - taken);
    guess->loc = sum;
}

void scl_guess_convert(scl_guess *guess, stable_form form)
{
    if (form == guess->form)
        return;
    const double distance = guess->beta * guess->scale * scl_guess_drift(guess);
    scl_guess_shift(guess, form == STABLE_S0 ? distance : -distance);
    guess->form = form;
}

/* The two limits differ, so that a search does not change to and fro. */
stable_form scl_guess_best_form(const scl_guess *guess)
{
    return guess->alpha < (guess->form == STABLE_S1 ? ALPHA_PINNED : 0.6) ? STABLE_S1 : STABLE_S0;
}

double scl_guess_distance(const scl_guess *from, scl_guess to)
{
    scl_guess_convert(&to, from->form);
    return (to.loc - from->loc) + (to.loc_low - from->loc_low);
}

unsigned scl_guess_bounds(const scl_guess *guess)
{
    return (guess->alpha == 2 || guess->alpha == STABLE_ALPHA_MIN ? SCL_ALPHA_BIT : 0U) |
           (fabs(guess->beta) == 1 ? SCL_BETA_BIT : 0U);
}

double scl_guess_peak(const scl_guess *guess)
{
    scl_guess centred = *guess;
    scl_guess_convert(&centred, guess->alpha < 0.7 ? STABLE_S1 : STABLE_S0);
    return centred.loc;
}

/* sqrt(-f / f'') at the mode of the symmetric law. */
double scl_guess_peak_width(const scl_guess *guess)
{
    return guess->scale * sqrt(tgamma(1 / guess->alpha) / tgamma(3 / guess->alpha));
}
