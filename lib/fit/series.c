/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "series.h"

#include "../error.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void scl_series_fail(scl_series *series, stable_status status)
{
    if (series->status != STABLE_OK || status == STABLE_OK)
        return;
    series->status = status;
    (void)snprintf(series->message, sizeof series->message, "%.*s", SCL_FIT_MESSAGE_SIZE - 1,
                   stable_last_error());
}

void scl_series_sum(scl_series *series, size_t n, double *values)
{
    const scl_reducer *hook = &series->reducer;
    if (series->status == STABLE_OK && hook->reduce && hook->reduce(n, values, hook->user) != 0)
        scl_series_fail(series,
                        scl_fail(STABLE_ERR_CANCELLED, "the reduction hook cancelled the fit"));
}

/* Gives every part the failure of one, by sums alone. While the failed parts' texts differ, those
 * that are above the mean in the first byte that varies drop out. */
static void share_failure(scl_series *series, stable_status status)
{
    enum { BYTES = SCL_FIT_MESSAGE_SIZE };
    unsigned char text[BYTES + 1] = {(unsigned char)status};
    (void)snprintf((char *)text + 1, BYTES, "%.*s", BYTES - 1, stable_last_error());
    bool offering = status != STABLE_OK;
    for (;;) {
        double sums[2 * BYTES + 1] = {offering}, *mean = sums + 1, *square = mean + BYTES;
        for (size_t i = 0; offering && i < BYTES; i++) {
            mean[i] = text[i];
            square[i] = mean[i] * mean[i];
        }
        scl_series_sum(series, 2 * BYTES + 1, sums);
        if (series->status != STABLE_OK)
            return;
        size_t same = 0;
        while (same < BYTES && mean[same] * mean[same] == square[same] * sums[0])
            same++;
        if (same < BYTES) {
            offering = offering && text[same] * sums[0] < mean[same];
            continue;
        }
        for (size_t i = 0; i < BYTES; i++)
            text[i] = (unsigned char)(mean[i] / fmax(sums[0], 1));
        scl_series_fail(series, scl_fail(text[0] ? (stable_status)text[0] : STABLE_ERR_CANCELLED,
                                         "%s", (const char *)text + 1));
        return;
    }
}

void scl_series_agree(scl_series *series, stable_status status, size_t n, double *values)
{
    if (!series->reducer.reduce) {
        scl_series_fail(series, status);
        return;
    }
    values[n] = status != STABLE_OK;
    scl_series_sum(series, n + 1, values);
    if (values[n] > 0 && series->status == STABLE_OK)
        share_failure(series, status);
}

/* The double at a place in the order of all bit patterns, with NaNs read as infinities. */
static double value_of_key(uint64_t key)
{
    const uint64_t sign = UINT64_C(1) << 63, bits = key & sign ? key ^ sign : ~key;
    double value;
    memcpy(&value, &bits, sizeof value);
    if (isnan(value))
        return key & sign ? HUGE_VAL : -HUGE_VAL;
    return value;
}

/* As scl_ordered_select() for the whole series, in place. Over several parts it finds the answers'
 * bits four at a time, from the weight below trial values. */
static void select_values(scl_series *series, size_t n, double *weights)
{
    enum { BITS = 4, CUTS = (1 << BITS) - 1, MOST = 2 * SCL_MAX_QUANTILES };
    if (!series->reducer.reduce) {
        for (size_t i = 0; i < n; i++)
            weights[i] = scl_ordered_select(&series->part, weights[i]);
        return;
    }
    uint64_t keys[MOST] = {0};
    for (int shift = 64 - BITS; shift >= 0; shift -= BITS) {
        double below[MOST * CUTS];
        for (size_t i = 0; i < n * CUTS; i++) {
            const uint64_t cut = keys[i / CUTS] + ((uint64_t)(i % CUTS + 1) << shift);
            below[i] = scl_ordered_weight_to(&series->part, value_of_key(cut - 1));
        }
        scl_series_sum(series, n * CUTS, below);
        for (size_t i = 0; i < n * CUTS; i++)
            if (below[i] <= weights[i / CUTS])
                keys[i / CUTS] += UINT64_C(1) << shift;
    }
    for (size_t i = 0; i < n; i++)
        weights[i] = value_of_key(keys[i]) + 0.0;
}

/* The weight below the middle of the equal point with this index. */
static double weight_at(const scl_series *series, double index)
{
    return (fmin(fmax(index, 0), series->size - 1) + 0.5) * (series->weight / series->size);
}

void scl_series_quantiles(scl_series *series, size_t n, double *values)
{
    double pairs[2 * SCL_MAX_QUANTILES] = {0};
    for (size_t i = 0; i < n; i++) {
        const double place = values[i] * series->size - 0.5, index = floor(place);
        pairs[2 * i] = weight_at(series, index);
        pairs[2 * i + 1] = weight_at(series, index + 1);
        values[i] = place - index;
    }
    select_values(series, 2 * n, pairs);
    for (size_t i = 0; i < n; i++)
        values[i] = pairs[2 * i] + values[i] * (pairs[2 * i + 1] - pairs[2 * i]);
}

void scl_series_shares(scl_series *series, size_t n, double *values)
{
    for (size_t i = 0; i < n; i++)
        values[i] = scl_ordered_weight_to(&series->part, values[i]) / series->weight;
    scl_series_sum(series, n, values);
}

double scl_series_nearest(scl_series *series, double value)
{
    double below = scl_ordered_weight_to(&series->part, value);
    scl_series_sum(series, 1, &below);
    const double slight = 1e-13 * series->weight;
    double sides[2] = {fmax(below - slight, 0), fmin(below + slight, series->weight - slight)};
    select_values(series, 2, sides);
    return sides[fabs(sides[1] - value) < fabs(sides[0] - value)];
}

/* A value that makes up half of the series is one of its two middle points. */
static void check_ties(scl_series *series)
{
    double middle[2] = {weight_at(series, floor((series->size - 1) / 2)),
                        weight_at(series, floor(series->size / 2))};
    select_values(series, 2, middle);
    double shares[4] = {nextafter(middle[0], -HUGE_VAL), middle[0], nextafter(middle[1], -HUGE_VAL),
                        middle[1]};
    scl_series_shares(series, 4, shares);
    for (size_t i = 0; i < 2; i++) {
        const double tied = shares[2 * i + 1] - shares[2 * i];
        if (tied >= 0.5 - 1e-14 || series->quantile[1] == series->quantile[3])
            scl_series_fail(series, scl_fail(STABLE_ERR_DATA,
                                             "half or more of the data (%.0f%%) is one value, %g; "
                                             "no stable law has such ties",
                                             100 * tied, middle[i]));
    }
}

/* Leaves room for differences of the data, and for their ratios to a scale. */
static void check_range(scl_series *series)
{
    const double spread = series->quantile[3] - series->quantile[1];
    const double reach = fmin(1e290 * spread, DBL_MAX / 4);
    double shares[2] = {series->quantile[2] - reach, series->quantile[2] + reach};
    shares[0] = (double)scl_ordered_rank(&series->part, shares[0]);
    shares[1] = (double)scl_ordered_rank(&series->part, shares[1]);
    scl_series_sum(series, 2, shares);
    if (!(spread > 1e-300) || shares[1] - shares[0] < series->count)
        scl_series_fail(series, scl_fail(STABLE_ERR_DATA,
                                         "the data's range is beyond double precision: rescale it, "
                                         "or remove values over 1e290 times its spread"));
}

void scl_series_open(scl_series *series, stable_status status, scl_reducer reducer, size_t n,
                     const double *x, const double *weights, unsigned threads)
{
    *series = (scl_series){.reducer = reducer, .quantile = {0.05, 0.25, 0.5, 0.75, 0.95}};
    if (status == STABLE_OK)
        status = scl_ordered_open(&series->part, n, x, weights, threads);
    double totals[3] = {(double)series->part.n, series->part.weight};
    scl_series_agree(series, status, 2, totals);
    series->count = totals[0];
    series->weight = totals[1];
    series->size = fmin(fmax(round(series->weight), series->count), 0x1p44);
    if (series->size < SCL_FEWEST_POINTS)
        scl_series_fail(series,
                        scl_fail(STABLE_ERR_DATA,
                                 "too few points: the series has %.0f%s, and a fit needs %d",
                                 series->size, weights ? " with a weight" : "", SCL_FEWEST_POINTS));
    else if (!(series->weight > 1e-200 && series->weight < 1e200))
        scl_series_fail(series, scl_fail(STABLE_ERR_ARGUMENT,
                                         "the weights must sum to between 1e-200 and 1e200"));
    if (series->status != STABLE_OK)
        return;
    scl_series_quantiles(series, 5, series->quantile);
    check_ties(series);
    if (series->status == STABLE_OK)
        check_range(series);
}

void scl_series_close(scl_series *series)
{
    scl_ordered_close(&series->part);
}
