/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The likelihood over alpha and beta, maximized without derivatives. Each round is a square grid,
 * which then centres on its best node, and contracts in each direction in which that was inside. */
#include "config.h"

#include "fit.h"

#include "quick.h"

#include <math.h>

enum { SIDE = 5, MOST_ROUNDS = 1000 };

static const double least[2] = {STABLE_ALPHA_MIN, -1}, most[2] = {2, 1};

static scl_stage on_round;

static size_t side(const scl_fit *fit, size_t axis)
{
    return fit->options->held >> axis & 1 ? 1 : SIDE;
}

/* Near a bound the grid slides inward, to end on the bound. */
static double node(const scl_fit *fit, size_t axis, size_t index)
{
    const double centre = fit->grid.centre[axis], spacing = fit->grid.spacing[axis];
    const double steps = (double)index, half = (SIDE - 1) / 2.0;
    if (side(fit, axis) == 1)
        return centre;
    if (centre + half * spacing >= most[axis])
        return fmax(most[axis] - (2 * half - steps) * spacing, least[axis]);
    if (centre - half * spacing <= least[axis])
        return fmin(least[axis] + steps * spacing, most[axis]);
    return centre + (steps - half) * spacing;
}

static void ask_round(scl_fit *fit)
{
    const size_t columns = side(fit, 1), count = side(fit, 0) * columns;
    for (size_t i = 0; i < count; i++)
        fit->guesses[i] =
            (scl_guess){.alpha = node(fit, 0, i / columns), .beta = node(fit, 1, i % columns)};
    scl_fit_ask(fit, count, on_round);
}

/* How far the likelihood falls from the best node to the worst of those next to it. */
static double relief(const scl_fit *fit, size_t best)
{
    const size_t columns = side(fit, 1);
    double lowest = fit->sums[best].loglik;
    for (size_t i = 0; i < fit->asked; i++)
        if (i / columns + 1 - best / columns <= 2 && i % columns + 1 - best % columns <= 2)
            lowest = fmin(lowest, fit->sums[i].loglik);
    return fit->sums[best].loglik - lowest;
}

static void on_round(scl_fit *fit)
{
    const size_t columns = side(fit, 1);
    size_t best = scl_fit_best(fit);
    const double top = fit->sums[best].loglik, fall = relief(fit, best);
    const double tolerance = scl_fit_tolerance(fit);
    if (top == -HUGE_VAL) {
        scl_fit_give_up(fit, &(scl_optimum){.status = STABLE_ERR_DATA});
        return;
    }
    const double allowed = fmax(tolerance, fmin(1e-3 * fall, 0.01));
    if (scl_fit_refine(fit, top - allowed, allowed)) {
        ask_round(fit);
        return;
    }
    const scl_guess guess = fit->guesses[best];
    /* At alpha = 2 all betas tie. Keep the one that does best just below. */
    const bool gaussian = guess.alpha == 2 && side(fit, 0) > 1;
    if (gaussian) {
        best = (SIDE - 2) * columns;
        for (size_t i = best; i < (SIDE - 1) * columns; i++)
            best = fit->sums[i].loglik > fit->sums[best].loglik ? i : best;
    }
    const size_t index[2] = {best / columns, best % columns};
    const double place[2] = {guess.alpha, fit->guesses[best].beta};
    bool inside = true;
    for (size_t axis = 0; axis < 2; axis++) {
        const bool rim = side(fit, axis) > 1 && index[axis] % (SIDE - 1) == 0 &&
                         place[axis] != least[axis] && place[axis] != most[axis];
        fit->grid.centre[axis] = place[axis];
        fit->grid.spacing[axis] *= !rim ? 0.4 : fit->grid.spacing[axis] < 0.1 ? 1.6 : 1;
        inside = inside && !rim;
    }
    const double spacing = fmax(fit->grid.spacing[0], fit->grid.spacing[1]);
    scl_optimum at = {.guess = guess};
    at.status = scl_collapsed(fit, &at) ? STABLE_ERR_SPIKE : STABLE_ERR_NO_CONVERGENCE;
    if (++fit->steps > MOST_ROUNDS || at.status == STABLE_ERR_SPIKE)
        scl_fit_give_up(fit, &at);
    else if (fall < 10 * tolerance || (inside && spacing < 1e-10))
        scl_fit_settle(fit, &guess);
    else
        ask_round(fit);
}

void scl_grid_begin(scl_fit *fit)
{
    const scl_options *options = fit->options;
    scl_guess start = options->has_start ? options->start : scl_mcculloch(&fit->series, options);
    scl_mcculloch_tie(&fit->series, options, &start, NULL);
    fit->grid = (scl_grid){{start.alpha, start.beta}, {0.15 * fmin(start.alpha, 1.5), 0.5}};
    scl_fit_lay(fit, &start);
    ask_round(fit);
}
