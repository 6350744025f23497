/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fit.h"

#include "../cpu/isa.h"
#include "../error.h"
#include "quick.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

struct scl_fit_room {
    scl_guess starts[SCL_MAX_STARTS], guesses[SCL_MAX_TRIALS];
    scl_trial trials[SCL_MAX_TRIALS];
    scl_sums sums[SCL_MAX_TRIALS + 1]; /* the parts' status follows the last */
};

static stable_status allocate(scl_fit *fit)
{
    fit->local.climb = scl_climb_create(4);
    fit->room = malloc(sizeof *fit->room);
    if (!fit->room || !fit->local.climb)
        return scl_fail_memory("a fit");
    fit->search.starts = fit->room->starts;
    fit->guesses = fit->room->guesses;
    fit->sums = fit->room->sums;
    return STABLE_OK;
}

void scl_fit_close(scl_fit *fit)
{
    scl_bins_free(&fit->bins);
    scl_series_close(&fit->series);
    free(fit->local.climb);
    free(fit->room);
}

/* Stages that go on after a failure do no harm, and it is here that they stop. */
static void run_stage(scl_fit *fit, scl_stage *stage)
{
    const scl_parts *parts = &fit->series.parts;
    fit->next = NULL;
    if (parts->status == STABLE_OK)
        stage(fit);
    if (parts->status != STABLE_OK) {
        scl_report_failure(fit->estimate, parts->status, parts->message);
        fit->estimate->steps = fit->steps;
        fit->next = NULL;
    }
}

static scl_bins bins_for(scl_series *series, const scl_input *input)
{
    /* Weights count as points, unless they are so light or heavy that they must be mere ratios. */
    const double total = fmax(series->count, fmin(series->weight, 1e6));
    const double *kept = series->coarse->truncation;
    return (scl_bins){
        .isa = input->backend->isa,
        .data = series->intervals ? &series->plain : &series->part,
        .tick = series->coarse->tick,
        .interval_count = series->interval_count,
        .intervals = series->intervals,
        .truncation = {kept[0], kept[1], scl_has_limit(kept) ? -series->part.weight : 0},
        .threads = input->threads,
        .norm = total / series->weight,
        .total = total,
        .unit = scl_series_spread(series)};
}

void scl_fit_begin(scl_fit *fit, const scl_options *options, const scl_input *input,
                   stable_estimate *estimate)
{
    static scl_stage *const first_stages[] = {[STABLE_FIT_MLE] = scl_search_begin,
                                              [STABLE_FIT_MCCULLOCH] = scl_quick_begin,
                                              [STABLE_FIT_KOUTROUVELIS] = scl_quick_begin,
                                              [STABLE_FIT_MLE2D] = scl_search_begin,
                                              [STABLE_FIT_GRID] = scl_grid_begin};
    *fit = (scl_fit){options, input->backend, estimate, .highest = -HUGE_VAL,
                     .series.parts = {.reduce = input->reduce, .user = input->reduce_user}};
    fit->tied = options->method == STABLE_FIT_MLE2D || options->method == STABLE_FIT_GRID;
    scl_series_open(&fit->series, input->status == STABLE_OK ? allocate(fit) : input->status,
                    &options->coarse, &input->points, 4 - __builtin_popcount(options->held),
                    input->threads);
    if (scl_series_ok(&fit->series))
        fit->bins = bins_for(&fit->series, input);
    if (fit->tied && scl_series_ok(&fit->series))
        scl_check_tied(fit);
    run_stage(fit, first_stages[options->method]);
}

void scl_fit_ask(scl_fit *fit, size_t count, scl_stage *next)
{
    for (size_t i = 0; fit->tied && i < count; i++)
        scl_mcculloch_tie(&fit->series, fit->options, &fit->guesses[i], NULL);
    fit->asked = count;
    fit->next = next;
}

scl_request scl_fit_request(scl_fit *fit)
{
    if (!fit->next)
        return (scl_request){0};
    for (size_t i = 0; i < fit->asked; i++)
        fit->room->trials[i] = scl_bins_trial(&fit->bins, &fit->guesses[i]);
    return scl_bins_request(&fit->bins, fit->asked, fit->room->trials, fit->sums);
}

void scl_fit_compute(scl_fit *fit, const scl_task *task, size_t count)
{
    (void)fit->backend->isa->run(task); /* with a law for each point it needs no memory */
    scl_parts_concur(&fit->series.parts, count, task->y);
}

/* Adds to the derivatives in alpha and beta the effect of the scale and location that follow. */
static void follow_ties(const scl_fit *fit, scl_guess guess, scl_sums *sums)
{
    double slopes[2][2];
    scl_mcculloch_tie(&fit->series, fit->options, &guess, slopes);
    for (size_t shape = 0; shape < 2; shape++) {
        for (size_t tied = 0; tied < 2; tied++) {
            const double slope = slopes[tied][shape] / (tied ? fit->bins.unit : 1);
            sums->gradient[shape] += slope * sums->gradient[2 + tied];
            for (size_t i = 0; i < 4; i++)
                sums->outer.at[shape][i] += slope * sums->outer.at[2 + tied][i];
            for (size_t i = 0; i < 4; i++)
                sums->outer.at[i][shape] += slope * sums->outer.at[i][2 + tied];
        }
    }
}

void scl_fit_resume(scl_fit *fit, stable_status status)
{
    if (status == STABLE_OK && fit->bins.status != STABLE_OK)
        status = scl_fail_memory("the compressed data");
    scl_parts_agree(&fit->series.parts, status, fit->asked * SCL_SUMS_DOUBLES, (double *)fit->sums);
    for (size_t i = 0; i < fit->asked; i++) {
        scl_sums *sums = &fit->sums[i];
        if (!isfinite(sums->loglik))
            sums->loglik = -HUGE_VAL;
        if (fit->tied)
            follow_ties(fit, fit->guesses[i], sums);
        if (sums->error < 1e-3 && sums->loglik > fit->highest)
            fit->highest = sums->loglik;
    }
    fit->measured = true;
    run_stage(fit, fit->next);
}

double scl_fit_loglik(const scl_fit *fit, double loglik)
{
    return loglik / fit->bins.norm - fit->series.exact_weight * log(fit->bins.unit);
}

void scl_fit_lay(scl_fit *fit, const scl_guess *guess)
{
    fit->measured = false;
    if (scl_series_ok(&fit->series))
        scl_bins_lay(&fit->bins, guess);
}

bool scl_fit_refine(scl_fit *fit, double floor, double tolerance)
{
    bool marked = false;
    for (size_t i = 0; fit->measured && i < fit->asked; i++) {
        const scl_sums *sums = &fit->sums[i];
        if (!(sums->error > tolerance && sums->loglik + sums->error >= floor))
            continue;
        scl_bins_mark(&fit->bins, i, tolerance / fmax(sums->bins, 1.01));
        marked = true;
    }
    if (marked)
        scl_bins_split(&fit->bins);
    fit->measured &= !marked;
    return marked;
}

size_t scl_fit_best(const scl_fit *fit)
{
    size_t best = 0;
    for (size_t i = 1; i < fit->asked; i++)
        best = fit->sums[i].loglik > fit->sums[best].loglik ? i : best;
    return best;
}

static void on_settled(scl_fit *fit)
{
    if (scl_fit_refine(fit, -HUGE_VAL, scl_fit_tolerance(fit))) {
        scl_fit_ask(fit, 1, on_settled);
        return;
    }
    fit->best.loglik = fit->sums[0].loglik;
    if (fit->best.loglik > -HUGE_VAL)
        scl_report(fit);
    else
        scl_fit_give_up(fit, &(scl_optimum){STABLE_ERR_DATA, .guess = fit->guesses[0]});
}

/* Asks for the likelihood of the best law, as it will be reported. */
static void ask_reported(scl_fit *fit)
{
    fit->tied = false;
    fit->bins.varied = 0;
    fit->guesses[0] = fit->best.guess;
    scl_guess_convert(&fit->guesses[0], fit->options->form);
    fit->guesses[0].loc_low = 0;
    scl_fit_ask(fit, 1, on_settled);
}

void scl_fit_settle(scl_fit *fit, const scl_guess *guess)
{
    fit->best = (scl_optimum){.guess = *guess};
    scl_fit_lay(fit, guess);
    ask_reported(fit);
}

void scl_fit_finish(scl_fit *fit)
{
    scl_guess reported = fit->best.guess;
    scl_guess_convert(&reported, fit->options->form);
    /* Rounding the location to a double matters only if the peak is very narrow beside it. */
    const double slip = DBL_EPSILON * fabs(reported.loc) / scl_guess_peak_width(&reported);
    if (slip < (fit->tied ? 1e-12 : 1e-7)) {
        scl_report(fit);
        return;
    }
    /* It must not carry the edge of a one-sided law past a point. */
    if (fabs(reported.beta) == 1 && !(fit->options->held & SCL_LOC_BIT))
        scl_guess_shift(&fit->best.guess, -4 * DBL_EPSILON * reported.beta * fabs(reported.loc));
    scl_fit_lay(fit, &fit->best.guess);
    ask_reported(fit);
}
