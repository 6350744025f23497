/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Maximum likelihood: which climbs to make, and when one summit is not enough. */
#include "config.h"

#include "mle.h"

#include "quick.h"

#include <math.h>

/* Ways to find further starts. */
enum { FALLBACK = 1, GAUSSIAN = 2, SHAPES = 4, RIVALS = 8, SCAN = 16, JUMP = 32 };

enum {
    SHORT = 100,     /* a series under this length may have maxima of quite different shapes */
    MOST_STEPS = 600 /* after which the best maximum so far will do */
};

/* At alpha = 2 beta has no effect, but decides whether a lower alpha is better. */
static void on_gaussian(scl_fit *fit)
{
    if (scl_fit_refine(fit, -HUGE_VAL, 1e-3)) {
        scl_fit_ask(fit, 2, on_gaussian);
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        fit->laws[i].alpha -= 0.5 / fit->series.count;
        fit->laws[i].beta *= 0.99;
        if (!(fit->sums[i].gradient[STABLE_ALPHA] >= 0))
            scl_add_start(fit, &fit->laws[i]);
    }
    scl_mle_proceed(fit);
}

static bool first_time(scl_tour *tour, unsigned way)
{
    const bool first = !(tour->tried & way);
    tour->tried |= way;
    return first;
}

static void on_summit(scl_fit *fit)
{
    scl_tour *tour = &fit->tour;
    const scl_summit *found = &fit->climb.at;
    if (found->status == STABLE_OK) {
        const double rise = fit->best.status == STABLE_OK ? found->loglik - fit->best.loglik : 1;
        if (rise > 100 * scl_fit_tolerance(fit)) {
            fit->best = *found;
            tour->tried &= ~(unsigned)(RIVALS | SCAN);
        }
    } else if (fit->best.status != STABLE_OK && found->status > fit->best.status) {
        fit->best = *found; /* the later statuses say more */
    }
    scl_mle_proceed(fit);
}

/* A short series can also be read as a narrow core with outliers, or as a broad one without. */
static void add_rivals(scl_fit *fit)
{
    const scl_guess *best = &fit->best.law;
    if (scl_varies(fit, SCL_BETA_BIT) && best->alpha < 2)
        scl_add_edge_rivals(fit, best);
    if (fit->series.count < SHORT && first_time(&fit->tour, SHAPES)) {
        scl_add_shape(fit, 0.7 * best->alpha, best->alpha < 1 ? best->beta / 2 : 0);
        if (best->alpha < 1.5)
            scl_add_shape(fit, 1.3 * best->alpha, best->beta);
    }
}

/* With its location held in S1, the law at alpha = 1 is far from its neighbours, so it needs a
 * climb of its own. */
static bool may_be_at_jump(const scl_fit *fit)
{
    return !fit->tied && scl_varies(fit, SCL_ALPHA_BIT) && !scl_varies(fit, SCL_LOC_BIT) &&
           fit->options->form == STABLE_S1;
}

void scl_mle_proceed(scl_fit *fit)
{
    scl_tour *tour = &fit->tour;
    const bool found = fit->best.status == STABLE_OK;
    if (found && fit->steps > MOST_STEPS) {
        scl_fit_finish(fit);
        return;
    }
    if (!tour->waiting && !found && first_time(tour, FALLBACK)) {
        const scl_guess quick = scl_mcculloch(&fit->series, fit->options);
        scl_add_shape(fit, 1.9, 0);
        scl_add_shape(fit, 1.2, 0);
        scl_add_shape(fit, quick.alpha, quick.beta / 2);
    }
    if (!tour->waiting && found && first_time(tour, RIVALS))
        add_rivals(fit);
    if (tour->waiting) {
        scl_climb_from(fit, &tour->starts[--tour->waiting],
                       found ? fit->best.loglik + 1e-3 : -HUGE_VAL, on_summit);
    } else if (found && fit->best.law.alpha == 2 && scl_varies(fit, SCL_ALPHA_BIT) &&
               scl_varies(fit, SCL_BETA_BIT) && first_time(tour, GAUSSIAN)) {
        for (size_t i = 0; i < 2; i++) {
            fit->laws[i] = fit->best.law;
            fit->laws[i].beta = i ? 1 : -1;
        }
        scl_fit_ask(fit, 2, on_gaussian);
    } else if (found && scl_needs_scan(fit) && first_time(tour, SCAN)) {
        scl_scan(fit);
    } else if (found && may_be_at_jump(fit) && first_time(tour, JUMP)) {
        fit->bins.varied &= ~(unsigned)SCL_ALPHA_BIT;
        scl_add_shape(fit, 1, scl_mcculloch(&fit->series, fit->options).beta);
        scl_climb_from(fit, &tour->starts[--tour->waiting], fit->best.loglik, on_summit);
    } else if (found) {
        scl_fit_finish(fit);
    } else {
        scl_fit_give_up(fit, &fit->best);
    }
}

void scl_mle_begin(scl_fit *fit)
{
    const scl_options *options = fit->options;
    fit->best.status = STABLE_ERR_ARGUMENT;
    fit->bins.varied = (fit->tied ? SCL_SHAPE_BITS : 15U) & ~options->held;
    const scl_guess start = scl_made_safe(
        fit, options->has_start ? options->start : scl_mcculloch(&fit->series, options));
    if (!fit->bins.varied) {
        scl_fit_settle(fit, &start);
        return;
    }
    if (!fit->tied)
        fit->bins.unit = fmin(fmax(start.scale, 1e-50 * fit->bins.unit), fit->bins.unit);
    if (options->held & SCL_LOC_BIT && options->form == STABLE_S1)
        scl_add_ridges(fit);
    if (!options->has_start && scl_needs_survey(fit, &start)) {
        scl_survey(fit, &start);
    } else {
        scl_add_start(fit, &start);
        scl_mle_proceed(fit);
    }
}
