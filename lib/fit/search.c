/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Maximum likelihood: which climbs to make.
 *
 * The first is from the data's quantiles. If the series is long and the law that it finds fits,
 * then any better law would fit too, and so lie close by, where there is only one maximum.
 * Otherwise climbs start from every other reading of the data; most are soon seen to lead nowhere
 * new. Last come the two places where even a long series has few points to speak for it: in a thin
 * tail, and under a sharp peak. */
#include "config.h"

#include "starts.h"

#include "quick.h"

#include <math.h>

/* Ways to find further starts. */
enum {
    READINGS = 1,
    CLUMPS = 2,
    NEIGHBOURS = 4,
    PEAKS = 8,
    GAPS = 16,
    JUMP = 32,
    TIGHT_CLUMPS = 64
};

enum { MOST_STEPS = 1000 }; /* after which a search that has not converged is given up */

/* In log-likelihood: a maximum that is higher by less is not worth its polish. */
static const double slight = 1e-3;

static bool found(const scl_fit *fit)
{
    return fit->best.status == STABLE_OK;
}

static bool first_time(scl_search *search, unsigned way)
{
    const bool first = !(search->spent & way);
    search->spent |= way;
    return first;
}

void scl_add_start(scl_fit *fit, const scl_guess *guess)
{
    scl_search *search = &fit->search;
    for (size_t k = 0; k < search->added; k++) { /* held parameters make some alike */
        const scl_guess *other = &search->starts[k];
        if (other->alpha == guess->alpha && other->beta == guess->beta &&
            other->scale == guess->scale && other->loc == guess->loc)
            return;
    }
    if (search->added < SCL_MAX_STARTS)
        search->starts[search->added++] = *guess;
}

/* Keeps the highest maxima. Two with the same likelihood are taken for one. */
static void remember(scl_search *search, const scl_optimum *maximum)
{
    size_t lowest = 0;
    for (size_t k = 0; k < search->maximum_count; k++) {
        if (fabs(search->maxima[k].loglik - maximum->loglik) < slight)
            return;
        lowest = search->maxima[k].loglik < search->maxima[lowest].loglik ? k : lowest;
    }
    if (search->maximum_count < SCL_MAX_MAXIMA)
        search->maxima[search->maximum_count++] = *maximum;
    else if (maximum->loglik > search->maxima[lowest].loglik)
        search->maxima[lowest] = *maximum;
}

/* Under the model the information equals the outer product of the scores (White, 1982). Returns the
 * greatest factor by which a variance that allows for misfit exceeds the model's own. The last
 * round was next to the maximum. */
static double excess_variance(const scl_fit *fit)
{
    double most = 0;
    for (size_t i = 0; i < 4; i++) {
        const double *row = fit->covariance.at[i];
        double robust = 0;
        for (size_t k = 0; k < 16; k++)
            if (!isnan(row[k / 4] * row[k % 4]))
                robust += row[k / 4] * fit->sums->outer.at[k / 4][k % 4] * row[k % 4];
        most = fmax(most, robust / row[i]);
    }
    return most;
}

static void on_climbed(scl_fit *fit)
{
    scl_search *search = &fit->search;
    scl_climb *climb = fit->local.climb;
    const scl_optimum *end = &fit->local.at;
    if (!search->spent && search->taken == 1)
        search->first = *end;
    if (end->status == STABLE_OK || climb->state == SCL_CLIMB_OUTDONE)
        remember(search, end);
    if (end->status == STABLE_ERR_NO_CONVERGENCE && end->loglik > search->unfinished.loglik)
        search->unfinished = *end;
    if (end->status == STABLE_ERR_SPIKE && end->loglik > search->collapsed.loglik)
        search->collapsed = *end;
    if (end->status == STABLE_OK && (!found(fit) || end->loglik > fit->best.loglik)) {
        fit->best = *end;
        scl_climb_covariance(climb, *fit->covariance.at);
        search->excess = excess_variance(fit);
        search->spent &= ~(unsigned)(NEIGHBOURS | PEAKS | GAPS);
    } else if (!found(fit) && end->status > fit->best.status) {
        fit->best = *end; /* the later statuses say more */
    }
    scl_search_proceed(fit);
}

/* Whether the series is long, and the best law puts its five quantiles about where they are. */
static bool fits_well(scl_fit *fit)
{
    enum { COUNT = 5 };
    static const double shares[COUNT] = {0.05, 0.25, 0.5, 0.75, 0.95};
    const scl_series *series = &fit->series;
    if (!found(fit) || series->censored || scl_is_short(fit, &fit->best.guess))
        return false;
    const scl_guess *best = &fit->best.guess;
    stable_params laws[COUNT];
    double below[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        laws[i] = (stable_params){best->alpha, best->beta,          best->scale,
                                  best->loc,   (int32_t)best->form, 0};
    scl_fit_compute(fit,
                    &(scl_task){SCL_EVAL_EACH, STABLE_CDF, COUNT, .params = laws,
                                .x = series->quantile, .y = below},
                    COUNT);
    /* Three standard errors, and room for data that is only nearly stable. */
    const double allowed = 3 / sqrt(series->effective) + 0.005;
    for (size_t i = 0; i < COUNT; i++)
        if (!(fabs(below[i] - shares[i]) < allowed * sqrt(shares[i] * (1 - shares[i]))))
            return false;
    return true;
}

/* With its location held in S1, the law at alpha = 1 is far from its neighbours, so it needs a
 * climb of its own. */
static bool may_be_at_jump(const scl_fit *fit)
{
    return !fit->tied && scl_varies(fit, SCL_ALPHA_BIT) && !scl_varies(fit, SCL_LOC_BIT) &&
           fit->options->form == STABLE_S1;
}

static bool unfinished_leads(const scl_fit *fit)
{
    return fit->search.unfinished.loglik >
           (found(fit) ? fit->best.loglik + 10 * slight : -HUGE_VAL);
}

/* If the first climb has collapsed, a much broader law that is far less likely than the first guess
 * is no estimate, though it is a local maximum. */
static bool worse_than_guess(const scl_fit *fit)
{
    const scl_optimum *first = &fit->search.first;
    return first->status == STABLE_ERR_SPIKE && fit->best.loglik < first->start_loglik - 3 &&
           fit->best.guess.alpha > 2 * scl_mcculloch(&fit->series, fit->options).alpha;
}

/* Nor is a sharp law that lacks more of a collapsed climb's likelihood than a spike on one point
 * can give, which is the log of the greatest peak: that climb had found a better body. */
static bool worse_than_spike(const scl_fit *fit)
{
    const double one_point = log(tgamma(1 + 1 / STABLE_ALPHA_MIN));
    return fit->best.guess.alpha < 0.1 &&
           fit->best.loglik < fit->search.collapsed.loglik - one_point;
}

static void conclude(scl_fit *fit)
{
    if (!found(fit))
        scl_fit_give_up(fit, &fit->best);
    else if (worse_than_guess(fit))
        scl_fit_give_up(fit, &fit->search.first);
    else if (worse_than_spike(fit))
        scl_fit_give_up(fit, &fit->search.collapsed);
    else if (unfinished_leads(fit))
        scl_fit_give_up(fit, &fit->search.unfinished);
    else
        scl_fit_finish(fit);
}

void scl_search_proceed(scl_fit *fit)
{
    scl_search *search = &fit->search;
    if (search->taken == search->added)
        search->taken = search->added = 0;
    if (!search->added && first_time(search, READINGS)) {
        search->regular = fits_well(fit);
        if (!search->regular)
            scl_add_readings(fit);
    }
    if (!search->added && (!found(fit) || scl_is_short(fit, &fit->best.guess)) &&
        first_time(search, CLUMPS))
        scl_add_clumps(fit, false);
    /* In so few points, two or three can be the body of the law. */
    if (!search->added && fit->series.effective < 25 && first_time(search, TIGHT_CLUMPS))
        scl_add_clumps(fit, true);
    /* On stable data 9 in 10 have an excess under 1.5. */
    if (!search->added && found(fit) && first_time(search, NEIGHBOURS))
        scl_add_neighbours(fit, search->excess > 1.5);
    if (!search->added && found(fit) && first_time(search, PEAKS) && scl_try_peaks(fit, false))
        return;
    if (!search->added && found(fit) && first_time(search, GAPS) && scl_try_peaks(fit, true))
        return;
    if (!search->added && may_be_at_jump(fit) && first_time(search, JUMP)) {
        fit->bins.varied &= ~(unsigned)SCL_ALPHA_BIT;
        scl_add_shape(fit, 1, scl_mcculloch(&fit->series, fit->options).beta);
    }
    if (!search->added || (fit->steps > MOST_STEPS && unfinished_leads(fit))) {
        conclude(fit);
        return;
    }
    const scl_climb_settings settings = {scl_fit_tolerance(fit), .has_rival = found(fit),
                                         .rival = fit->best.loglik + slight};
    scl_climb_from(fit, &search->starts[search->taken++], settings, on_climbed);
}

static void on_local(scl_fit *fit)
{
    fit->best = fit->local.at;
    conclude(fit);
}

void scl_search_begin(scl_fit *fit)
{
    const scl_options *options = fit->options;
    fit->best.status = STABLE_ERR_ARGUMENT;
    fit->search.unfinished.loglik = fit->search.collapsed.loglik = -HUGE_VAL;
    fit->bins.varied = (fit->tied ? SCL_SHAPE_BITS : 15U) & ~options->held;
    for (size_t k = 0; k < 16; k++)
        fit->covariance.at[k / 4][k % 4] = NAN;
    const scl_guess first = scl_first_guess(fit);
    if (!fit->bins.varied) {
        scl_fit_settle(fit, &first);
        return;
    }
    if (!fit->tied)
        fit->bins.unit = fmin(fmax(first.scale, 1e-50 * fit->bins.unit), fit->bins.unit);
    const scl_guess given = options->has_start ? scl_made_safe(fit, options->start) : first;
    if (options->local) {
        scl_climb_from(fit, &given, (scl_climb_settings){.tolerance = scl_fit_tolerance(fit)},
                       on_local);
        return;
    }
    scl_add_start(fit, &first);
    scl_add_start(fit, &given);
    scl_search_proceed(fit);
}
