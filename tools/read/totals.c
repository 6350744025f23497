/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "totals.h"

/* The place of the last digit that is not 0, in a number that is not. */
static double last_place(double value)
{
    double unit = pow(10, floor(log10(fabs(value))));
    for (int digits = 1; digits < 14 && fabs(remainder(value, unit)) > 1e-14 * fabs(value);
         digits++)
        unit /= 10;
    return unit;
}

static double chance_of(const totals *t, double value, double sum)
{
    const double miss = fabs(value - sum), typical = t->size / t->count;
    /* Nearly all values are off by more than a hundredth of a sum's usual size. */
    if (!(miss * miss < 1e-4 * typical * t->size))
        return 1;
    const double own = last_place(value);
    const double unit = fmin(own, fmin(last_place(t->recent[0]), last_place(t->recent[1])));
    /* A spreadsheet adds up before it rounds, which shifts the sum by 0.3 units times sqrt(n). */
    const double exact = 1e-13 * t->size,
                 slack = fmin(own, 1) / 2 + fmin(unit, 1) * sqrt(t->count) + exact;
    if (miss > slack)
        return 1;
    /* Ordinary values are taken to be Cauchy. */
    const double density = typical / (M_PI * (typical * typical + sum * sum));
    const double chance = (miss <= exact ? unit : fmax(unit, 2 * slack)) * density;
    /* People repeat an amount far more often than chance would. */
    return fmin(1, value == t->recent[0] ? fmax(chance, 1e-4) : chance);
}

double totals_chance(const totals *t, double value)
{
    if (t->count < 2 || value == 0)
        return 1;
    const double chance = chance_of(t, value, t->all);
    return t->part == t->all ? chance : fmin(chance, chance_of(t, value, t->part));
}
