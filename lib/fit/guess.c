/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "guess.h"

#include <math.h>

double scl_guess_drift(const scl_guess *law)
{
    if (law->alpha == 1)
        return M_2_PI * log(law->scale);
    if (fabs(law->alpha - 1) < 0.5)
        return 1 / tan(M_PI_2 * (1 - law->alpha));
    return tan(M_PI_2 * (law->alpha < 1 ? law->alpha : law->alpha - 2));
}

/* Knuth's two-sum. */
void scl_guess_shift(scl_guess *law, double distance)
{
    const double addend = law->loc_low + distance, sum = law->loc + addend;
    const double taken = sum - law->loc;
    law->loc_low = (law->loc - (sum - taken)) + (addend - taken);
    law->loc = sum;
}

void scl_guess_convert(scl_guess *law, stable_form form)
{
    if (form == law->form)
        return;
    const double distance = law->beta * law->scale * scl_guess_drift(law);
    scl_guess_shift(law, form == STABLE_S0 ? distance : -distance);
    law->form = form;
}

static double move_within(double value, double step, double least, double most)
{
    if (step == 0)
        return value;
    if (step <= least - value)
        return least;
    return step >= most - value ? most : fmin(fmax(value + step, least), most);
}

scl_guess scl_guess_moved(const scl_guess *law, const double step[4], double unit)
{
    scl_guess moved = *law;
    moved.alpha = move_within(law->alpha, step[STABLE_ALPHA], STABLE_ALPHA_MIN, 2);
    moved.beta = move_within(law->beta, step[STABLE_BETA], -1, 1);
    moved.scale *= exp(step[STABLE_SCALE]);
    scl_guess_shift(&moved, step[STABLE_LOC] * unit);
    return moved;
}

unsigned scl_guess_bounds(const scl_guess *law)
{
    return (law->alpha == 2 || law->alpha == STABLE_ALPHA_MIN ? SCL_ALPHA_BIT : 0U) |
           (fabs(law->beta) == 1 ? SCL_BETA_BIT : 0U);
}

double scl_guess_peak(const scl_guess *law)
{
    scl_guess centred = *law;
    scl_guess_convert(&centred, law->alpha < 0.7 ? STABLE_S1 : STABLE_S0);
    return centred.loc;
}

/* sqrt(-f / f'') at the mode of the symmetric law. */
double scl_guess_peak_width(const scl_guess *law)
{
    return law->scale * sqrt(tgamma(1 / law->alpha) / tgamma(3 / law->alpha));
}
