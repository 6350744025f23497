/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* From the end of a search to the caller's estimate. */
#include "config.h"

#include "fit.h"

#include <math.h>
#include <stdio.h>

static void blank(stable_estimate *estimate)
{
    const double none = NAN;
    *estimate = (stable_estimate){.params = {none, none, none, none, STABLE_S0, 0}, .loglik = none};
    for (size_t i = 0; i < 4; i++) {
        estimate->std_error[i] = none;
        for (size_t j = 0; j < 4; j++)
            estimate->covariance[i][j] = none;
    }
}

void scl_report_failure(stable_estimate *estimate, stable_status status, const char *message)
{
    blank(estimate);
    estimate->status = (int32_t)status;
    (void)snprintf(estimate->message, sizeof estimate->message, "%.*s",
                   (int)sizeof estimate->message - 1, message);
}

/* The derivatives of loc / unit in `form`, in the search's own coordinates. */
static void location_slopes(const scl_guess *guess, stable_form form, double unit, double slopes[4])
{
    const double factor = (form == guess->form ? 0
                           : form == STABLE_S0 ? 1
                                               : -1) *
                          guess->scale / unit;
    const double drift = scl_guess_drift(guess);
    slopes[STABLE_ALPHA] = factor * guess->beta * M_PI_2 * (1 + drift * drift);
    slopes[STABLE_BETA] = factor * drift;
    slopes[STABLE_SCALE] = factor * guess->beta * (drift + (guess->alpha == 1 ? M_2_PI : 0));
    slopes[STABLE_LOC] = 1;
}

static void write_covariance(const scl_fit *fit)
{
    const scl_optimum *optimum = &fit->best;
    const scl_matrix *inverse = &fit->covariance;
    double slopes[4][4] = {{1}, {0, 1}, {0, 0, 1}};
    location_slopes(&optimum->guess, fit->options->form, fit->bins.unit, slopes[STABLE_LOC]);
    const double units[4] = {1, 1, optimum->guess.scale, fit->bins.unit};
    for (size_t i = 0; i < 4; i++) {
        for (size_t j = 0; j <= i; j++) {
            if (isnan(inverse->at[i][j]))
                continue;
            double sum = 0;
            for (size_t k = 0; k < 16; k++)
                if (!isnan(inverse->at[k / 4][k % 4]))
                    sum += slopes[i][k / 4] * inverse->at[k / 4][k % 4] * slopes[j][k % 4];
            sum *= fit->bins.norm;
            fit->estimate->covariance[i][j] = sum * units[i] * units[j];
            fit->estimate->covariance[j][i] = fit->estimate->covariance[i][j];
            if (i == j)
                fit->estimate->std_error[i] = sqrt(sum) * units[i];
        }
    }
}

void scl_report(const scl_fit *fit)
{
    const scl_optimum *optimum = &fit->best;
    const scl_options *options = fit->options;
    scl_guess guess = optimum->guess;
    scl_guess_convert(&guess, options->form);
    if (guess.alpha == 2 && !(options->held & SCL_BETA_BIT))
        guess.beta = 0; /* it has no effect there */
    stable_estimate *estimate = fit->estimate;
    blank(estimate);
    estimate->params = (stable_params){guess.alpha, guess.beta + 0.0,    guess.scale,
                                       guess.loc,   (int32_t)guess.form, 0};
    estimate->loglik = scl_fit_loglik(fit, optimum->loglik);
    estimate->converged = 1;
    estimate->steps = fit->steps;
    estimate->at_bound = scl_guess_bounds(&guess) & ~options->held;
    /* The other estimators do not have the variance that the information implies. */
    if (options->method == STABLE_FIT_MLE)
        write_covariance(fit);
}
