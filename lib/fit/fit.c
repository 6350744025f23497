/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fit.h"

#include "../error.h"
#include "quick.h"

#include <float.h>
#include <math.h>

static void end(scl_fit *fit)
{
    if (fit->series.status != STABLE_OK)
        scl_report_failure(fit->estimate, fit->series.status, fit->series.message);
    fit->estimate->steps = fit->steps;
    fit->next = NULL;
    fit->asked = 0;
    scl_bins_free(&fit->bins);
    scl_series_close(&fit->series);
}

/* Stages that go on after a failure do no harm, and it is here that they stop. */
static void run_stage(scl_fit *fit, scl_stage *stage)
{
    fit->next = NULL;
    if (fit->series.status == STABLE_OK)
        stage(fit);
    if (fit->series.status != STABLE_OK || !fit->next)
        end(fit);
}

static void begin_quick(scl_fit *fit)
{
    const scl_guess law = fit->options->method == STABLE_FIT_MCCULLOCH
                              ? scl_mcculloch(&fit->series, fit->options)
                              : scl_koutrouvelis(&fit->series, fit->options, fit->bins.threads);
    scl_fit_settle(fit, &law);
}

void scl_fit_begin(scl_fit *fit, const scl_options *options, const scl_input *input,
                   stable_estimate *estimate)
{
    static scl_stage *const first_stages[] = {[STABLE_FIT_MLE] = scl_mle_begin,
                                              [STABLE_FIT_MCCULLOCH] = begin_quick,
                                              [STABLE_FIT_KOUTROUVELIS] = begin_quick,
                                              [STABLE_FIT_MLE2D] = scl_mle_begin,
                                              [STABLE_FIT_GRID] = scl_grid_begin};
    *fit = (scl_fit){.options = options, .estimate = estimate, .highest = -HUGE_VAL};
    fit->tied = options->method == STABLE_FIT_MLE2D || options->method == STABLE_FIT_GRID;
    scl_series *series = &fit->series;
    scl_series_open(series, input->status, input->reducer, input->n, input->x, input->weights,
                    input->threads);
    if (series->status == STABLE_OK)
        fit->bins = (scl_bins){.data = &series->part,
                               .threads = input->threads,
                               .norm = series->count / series->weight,
                               .total = series->count,
                               .unit = series->quantile[3] - series->quantile[1]};
    run_stage(fit, first_stages[options->method]);
}

void scl_fit_ask(scl_fit *fit, size_t count, scl_stage *next)
{
    for (size_t i = 0; i < count; i++) {
        scl_guess *law = &fit->laws[i];
        /* S1 has no derivative in alpha at 1, where it jumps. */
        if (law->form == STABLE_S1 && law->alpha == 1 && fit->bins.varied & SCL_ALPHA_BIT)
            law->alpha += 1e-6;
        if (fit->tied)
            scl_mcculloch_tie(&fit->series, fit->options, law, NULL);
    }
    fit->asked = count;
    fit->next = next;
}

scl_request scl_fit_request(scl_fit *fit)
{
    if (!fit->next)
        return (scl_request){0};
    scl_bins *bins = &fit->bins;
    for (size_t i = 0; i < fit->asked; i++)
        fit->trials[i] = scl_bins_trial(bins, &fit->laws[i]);
    return (scl_request){fit->asked,  bins->count, fit->trials, bins->bin,
                         &bins->home, fit->sums,   bins->errors};
}

/* Adds to the derivatives in alpha and beta the effect of the scale and location that follow. */
static void follow_ties(const scl_fit *fit, scl_guess law, scl_sums *sums)
{
    double slopes[2][2];
    scl_mcculloch_tie(&fit->series, fit->options, &law, slopes);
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

/* Derivatives that are not wanted may not be finite. */
static void keep_only(unsigned set, scl_sums *sums)
{
    for (size_t i = 0; i < 4; i++) {
        if (set >> i & 1)
            continue;
        sums->gradient[i] = 0;
        for (size_t j = 0; j < 4; j++)
            sums->outer.at[i][j] = sums->outer.at[j][i] = 0;
    }
}

void scl_fit_resume(scl_fit *fit, stable_status status)
{
    if (status == STABLE_OK && fit->bins.status != STABLE_OK)
        status = scl_fail_memory("the compressed data");
    for (size_t i = 0; status == STABLE_OK && i < fit->asked; i++)
        scl_bins_rescale(&fit->bins, &fit->trials[i], &fit->sums[i]);
    scl_series_agree(&fit->series, status, fit->asked * SCL_SUMS_DOUBLES, (double *)fit->sums);
    for (size_t i = 0; i < fit->asked; i++) {
        scl_sums *sums = &fit->sums[i];
        if (fit->tied)
            follow_ties(fit, fit->laws[i], sums);
        keep_only(fit->bins.varied, sums);
        if (sums->error < 1e-3 && sums->loglik > fit->highest)
            fit->highest = sums->loglik;
    }
    run_stage(fit, fit->next);
}

double scl_fit_loglik(const scl_fit *fit, double loglik)
{
    return loglik / fit->bins.norm - fit->series.weight * log(fit->bins.unit);
}

void scl_fit_lay(scl_fit *fit, const scl_guess *law)
{
    if (fit->series.status == STABLE_OK)
        scl_bins_lay(&fit->bins, law);
}

bool scl_fit_refine(scl_fit *fit, double floor, double tolerance)
{
    bool marked = false;
    for (size_t i = 0; i < fit->asked; i++) {
        const scl_sums *sums = &fit->sums[i];
        if (!(sums->error > tolerance && sums->loglik + sums->error >= floor))
            continue;
        scl_bins_mark(&fit->bins, i, tolerance / fmax(sums->bins, 1.01));
        marked = true;
    }
    if (marked)
        scl_bins_split(&fit->bins);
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
    scl_report(fit, &fit->best);
}

/* Asks for the likelihood of the best law, as it will be reported. */
static void ask_reported(scl_fit *fit)
{
    fit->tied = false;
    fit->bins.varied = 0;
    fit->laws[0] = fit->best.law;
    scl_guess_convert(&fit->laws[0], fit->options->form);
    fit->laws[0].loc_low = 0;
    scl_fit_ask(fit, 1, on_settled);
}

void scl_fit_settle(scl_fit *fit, const scl_guess *law)
{
    fit->best = (scl_summit){.law = *law};
    scl_fit_lay(fit, law);
    ask_reported(fit);
}

void scl_fit_finish(scl_fit *fit)
{
    scl_guess reported = fit->best.law;
    scl_guess_convert(&reported, fit->options->form);
    /* Rounding the location to a double matters only if the peak is very narrow beside it. */
    const double slip = DBL_EPSILON * fabs(reported.loc) / scl_guess_peak_width(&reported);
    if (slip < (fit->tied ? 1e-12 : 1e-7)) {
        scl_report(fit, &fit->best);
        return;
    }
    /* It must not carry the edge of a one-sided law past a point. */
    if (fabs(reported.beta) == 1 && !(fit->options->held & SCL_LOC_BIT))
        scl_guess_shift(&fit->best.law, -4 * DBL_EPSILON * reported.beta * fabs(reported.loc));
    scl_fit_lay(fit, &fit->best.law);
    ask_reported(fit);
}
