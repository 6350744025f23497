/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "quantity.h"

#include "../dist.h"
#include "../error.h"

#include <math.h>

/* Differences in alpha and beta, and in log scale. They give the slopes to 6 digits. */
static const double slight = 1e-7;

/* A logarithm of scales beyond this is taken for infinite. */
static const double endless = 600;

stable_status scl_check_quantity(const stable_interval *asked, size_t index)
{
    const char *fault = NULL;
    if ((unsigned)asked->quantity > STABLE_OF_SHORTFALL)
        fault = "its quantity must be one of STABLE_OF_ALPHA to STABLE_OF_SHORTFALL";
    else if (asked->quantity <= STABLE_OF_LOC)
        return STABLE_OK;
    else if ((unsigned)asked->tail > STABLE_UPPER)
        fault = "its tail must be STABLE_LOWER or STABLE_UPPER";
    else if (!(asked->p > 0 && asked->p < 1))
        fault = "its p must lie between 0 and 1";
    else if (!(asked->horizon >= 0 && isfinite(asked->horizon)))
        fault = "its horizon must be finite and not negative";
    return fault ? scl_fail(STABLE_ERR_ARGUMENT, "the interval at index %zu is wrong: %s", index,
                            fault)
                 : STABLE_OK;
}

scl_quantity scl_quantity_of(scl_fit *fit, stable_ctx *ctx, const stable_interval *asked)
{
    scl_quantity quantity = {fit, ctx, *asked, fit->best.guess};
    scl_guess_convert(&quantity.body, scl_guess_best_form(&quantity.body));
    if (asked->quantity <= STABLE_OF_LOC || asked->horizon == 0)
        quantity.asked.horizon = 1;
    return quantity;
}

/* The quantiles or shortfalls of up to three standard laws. */
static void standard_risks(const scl_quantity *quantity, size_t n, stable_params *laws, double *y)
{
    scl_fit *fit = quantity->fit;
    const stable_interval *asked = &quantity->asked;
    const double p[3] = {asked->p, asked->p, asked->p};
    for (size_t k = 0; k < n; k++)
        if (stable_params_sum(&laws[k], asked->horizon, &laws[k]) != STABLE_OK)
            laws[k].alpha = NAN; /* it has overflowed */
    if (asked->quantity == STABLE_OF_QUANTILE) {
        const stable_fn fn = asked->tail == STABLE_LOWER ? STABLE_QUANTILE : STABLE_ISF;
        scl_fit_compute(fit, &(scl_task){SCL_EVAL_EACH, fn, n, .params = laws, .x = p, .y = y}, n);
        return;
    }
    stable_status status = STABLE_OK;
    for (size_t k = 0; k < n; k++) {
        stable_dist *dist = NULL;
        y[k] = NAN;
        if (status == STABLE_OK && !isnan(laws[k].alpha))
            status = scl_dist_create(quantity->ctx, (scl_backend *)fit->backend, &laws[k], &dist);
        if (dist)
            status = stable_shortfall(dist, (stable_tail)asked->tail, 1, p, &y[k]);
        stable_dist_destroy(dist);
    }
    double none[1];
    scl_parts_agree(&fit->series.parts, status, 0, none);
    scl_parts_concur(&fit->series.parts, n, y);
}

/* How far a place lies beyond horizon times the location: for the law, and with a slight step in
 * each of alpha, beta and log scale if `count` is 4. */
static void find_offsets(const scl_quantity *quantity, const scl_guess *guess, size_t count,
                         const double steps[3], double offsets[4])
{
    const stable_form form = quantity->fit->options->form;
    stable_params laws[3];
    for (size_t k = 0; k < count; k++) {
        scl_guess moved = {guess->alpha + (k == 1) * steps[0], guess->beta + (k == 2) * steps[1],
                           guess->scale * exp((k == 3) * steps[2]), .form = guess->form};
        if (k < 3)
            laws[k] = (stable_params){moved.alpha, moved.beta, 1, 0, (int32_t)guess->form, 0};
        scl_guess_convert(&moved, form);
        offsets[k] = moved.loc;
    }
    if (quantity->asked.quantity == STABLE_OF_LOC)
        return;
    standard_risks(quantity, count < 3 ? count : 3, laws, offsets);
    /* In S1 at alpha = 1 the scale moves the law as well. */
    const bool drifts = guess->form == STABLE_S1 && guess->alpha == 1;
    for (size_t k = count; k-- > 0;) {
        const scl_guess moved = {1, guess->beta + (k == 2) * steps[1],
                                 .scale = guess->scale * exp((k == 3) * steps[2])};
        const double drift = drifts ? moved.beta * scl_guess_drift(&moved) : 0;
        offsets[k] = moved.scale * (offsets[k % 3] + quantity->asked.horizon * drift);
    }
}

static double place_at(const scl_quantity *quantity, const scl_guess *guess, double slopes[4])
{
    const scl_guess *body = &quantity->body;
    const double horizon = quantity->asked.horizon;
    const double steps[3] = {guess->alpha > 1.5 ? -slight : slight, -copysign(slight, guess->beta),
                             slight};
    double offsets[4];
    find_offsets(quantity, guess, slopes ? 4 : 1, steps, offsets);
    const double moved = (guess->loc - body->loc) + (guess->loc_low - body->loc_low);
    const double distance = (horizon * moved + offsets[0]) / body->scale;
    const double rate = 1 / hypot(1, distance) / body->scale;
    for (size_t k = 0; slopes && k < 3; k++) {
        slopes[k] = rate * (offsets[k + 1] - offsets[0]) / steps[k];
        /* A shortfall that is finite only on the bound of beta must stay there. */
        if (isinf(slopes[k]))
            slopes[k] = copysign(1 / slight, slopes[k]);
    }
    if (slopes)
        slopes[STABLE_LOC] = rate * horizon * quantity->fit->bins.unit;
    return asinh(distance);
}

double scl_quantity_at(const scl_quantity *quantity, const scl_guess *guess, double slopes[4])
{
    const int which = quantity->asked.quantity;
    if (which >= STABLE_OF_LOC)
        return place_at(quantity, guess, slopes);
    for (int k = 0; slopes && k < 4; k++)
        slopes[k] = k == which;
    return which == STABLE_OF_ALPHA  ? guess->alpha
           : which == STABLE_OF_BETA ? guess->beta
                                     : log(guess->scale / quantity->body.scale);
}

double scl_quantity_end(const scl_quantity *quantity, double side)
{
    if (quantity->asked.quantity == STABLE_OF_ALPHA)
        return side > 0 ? 2 : STABLE_ALPHA_MIN;
    return quantity->asked.quantity == STABLE_OF_BETA ? side : side * endless;
}

double scl_quantity_value(const scl_quantity *quantity, double measure)
{
    const scl_guess *body = &quantity->body;
    if (quantity->asked.quantity <= STABLE_OF_BETA)
        return measure;
    if (fabs(measure) >= endless)
        measure *= HUGE_VAL;
    if (quantity->asked.quantity == STABLE_OF_SCALE)
        return body->scale * exp(measure);
    const double horizon = quantity->asked.horizon;
    return horizon * body->loc + (horizon * body->loc_low + body->scale * sinh(measure));
}

double scl_quantity_estimate(const scl_quantity *quantity)
{
    const stable_params *law = &quantity->fit->estimate->params;
    const double parameters[4] = {law->alpha, law->beta, law->scale, law->loc};
    if (quantity->asked.quantity <= STABLE_OF_LOC)
        return parameters[quantity->asked.quantity];
    return scl_quantity_value(quantity, scl_quantity_at(quantity, &quantity->body, NULL));
}

bool scl_quantity_unbounded(const scl_quantity *quantity, const double alphas[2], double side)
{
    const scl_options *options = quantity->fit->options;
    const double held_beta =
        options->held & SCL_BETA_BIT ? options->fixed[STABLE_BETA] : (double)NAN;
    if (quantity->asked.quantity == STABLE_OF_LOC)
        return options->form == STABLE_S1 && alphas[0] < 1 && alphas[1] > 1 && held_beta != 0;
    const double outward = quantity->asked.tail == STABLE_UPPER ? 1 : -1;
    return quantity->asked.quantity == STABLE_OF_SHORTFALL && side == outward && alphas[0] <= 1 &&
           held_beta != -outward;
}
