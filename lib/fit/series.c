/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "series.h"

#include "../error.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* NaNs, which lie at the ends of the order, are read as infinities. */
static double value_at(uint64_t key)
{
    const double value = scl_value_of_key(key);
    return isnan(value) ? (key >> 63 ? HUGE_VAL : -HUGE_VAL) : value;
}

/* As scl_ordered_select() for the whole series, in place. Over several parts it finds the answers'
 * bits four at a time, from the weight below trial values. */
static void select_values(scl_series *series, size_t n, double *weights)
{
    enum { BITS = 4, CUTS = (1 << BITS) - 1, MOST = 2 * SCL_MAX_QUANTILES };
    if (!series->parts.reduce) {
        for (size_t i = 0; i < n; i++)
            weights[i] = scl_ordered_select(&series->part, weights[i]);
        return;
    }
    uint64_t keys[MOST] = {0};
    for (int shift = 64 - BITS; shift >= 0; shift -= BITS) {
        double below[MOST * CUTS];
        for (size_t i = 0; i < n * CUTS; i++) {
            const uint64_t cut = keys[i / CUTS] + ((uint64_t)(i % CUTS + 1) << shift);
            below[i] = scl_ordered_weight_to(&series->part, value_at(cut - 1));
        }
        scl_parts_sum(&series->parts, n * CUTS, below);
        for (size_t i = 0; i < n * CUTS; i++)
            if (below[i] <= weights[i / CUTS])
                keys[i / CUTS] += UINT64_C(1) << shift;
    }
    for (size_t i = 0; i < n; i++)
        weights[i] = value_at(keys[i]) + 0.0;
}

/* The weight below the middle of the equal point with this index. */
static double weight_at(const scl_series *series, double index)
{
    return (fmin(fmax(index, 0), series->size - 1) + 0.5) * (series->weight / series->size);
}

void scl_series_points(scl_series *series, size_t n, double *values)
{
    for (size_t i = 0; i < n; i++)
        values[i] = fmin(fmax(values[i], 0), 1 - 1e-14) * series->weight;
    select_values(series, n, values);
}

void scl_series_moments(scl_series *series, double *mean, double *deviation)
{
    const scl_ordered *part = &series->part;
    const double median = series->quantile[2], spread = scl_series_spread(series);
    double sums[2] = {0, 0};
    for (size_t i = 0; i < part->n; i++) {
        const double z = (part->x[i] - median) / spread, term = (part->w ? part->w[i] : 1) * z;
        sums[0] += term, sums[1] += term * z;
    }
    scl_parts_sum(&series->parts, 2, sums);
    const double offset = sums[0] / series->weight;
    *mean = median + spread * offset;
    *deviation = spread * sqrt(sums[1] / series->weight - offset * offset);
}

/* A value's cell is its tick, or else reaches halfway to the values beside it. */
static void coarse_quantiles(scl_series *series, size_t n, double *values)
{
    double found[SCL_MAX_QUANTILES], shares[2 * SCL_MAX_QUANTILES], beside[2 * SCL_MAX_QUANTILES];
    for (size_t i = 0; i < n; i++)
        found[i] = values[i];
    scl_series_points(series, n, found);
    for (size_t i = 0; i < 2 * n; i++)
        shares[i] = i % 2 ? found[i / 2] : nextafter(found[i / 2], -HUGE_VAL);
    scl_series_shares(series, 2 * n, shares);
    for (size_t i = 0; i < 2 * n; i++)
        beside[i] = shares[i] + (i % 2 ? 1e-14 : -1e-14);
    scl_series_points(series, 2 * n, beside);
    for (size_t i = 0; i < n; i++) {
        const double place =
            (values[i] - shares[2 * i]) / (shares[2 * i + 1] - shares[2 * i]) - 0.5;
        const double gap = fabs(beside[2 * i + (place > 0)] - found[i]),
                     tick = series->coarse->tick;
        values[i] = found[i] + fmin(fmax(place, -0.5), 0.5) * (tick > 0 ? tick : gap);
    }
}

void scl_series_quantiles(scl_series *series, size_t n, double *values)
{
    if (series->exact_weight < series->weight) {
        coarse_quantiles(series, n, values);
        return;
    }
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
    scl_parts_sum(&series->parts, n, values);
}

double scl_series_nearest(scl_series *series, double value)
{
    double below = scl_ordered_weight_to(&series->part, value);
    scl_parts_sum(&series->parts, 1, &below);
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
            scl_parts_fail(&series->parts,
                           scl_fail(STABLE_ERR_DATA,
                                    "half or more of the data (%.0f%%) is one value, %g; "
                                    "no stable law has such ties",
                                    100 * tied, middle[i]));
    }
}

/* Leaves room for differences of the data, and for their ratios to a scale. */
static void check_range(scl_series *series)
{
    const double spread = scl_series_spread(series);
    const double reach = fmin(1e290 * spread, DBL_MAX / 4);
    double shares[2] = {series->quantile[2] - reach, series->quantile[2] + reach};
    shares[0] = (double)scl_ordered_rank(&series->part, shares[0]);
    shares[1] = (double)scl_ordered_rank(&series->part, shares[1]);
    scl_parts_sum(&series->parts, 2, shares);
    if (!(spread > 1e-300) || shares[1] - shares[0] < series->count)
        scl_parts_fail(&series->parts,
                       scl_fail(STABLE_ERR_DATA,
                                "the data's range is beyond double precision: rescale it, "
                                "or remove values over 1e290 times its spread"));
}

/* The shares of k cells can tell no more than k - 1 parameters. */
static void check_cells(scl_series *series, int needed)
{
    double share = 0;
    for (int cells = 0; cells < needed; cells++) {
        if (share > 1 - 1e-14)
            scl_parts_fail(&series->parts,
                           scl_fail(STABLE_ERR_DATA,
                                    "the data is too coarse: it has %d distinct values or "
                                    "intervals, and a fit needs %d",
                                    cells, needed));
        share += 1e-14;
        scl_series_points(series, 1, &share);
        scl_series_shares(series, 1, &share);
    }
}

/* Keeps the plain points apart from the rest, and gives each interval a value inside it. `room` is
 * for three arrays of n. */
static stable_status sort_out(scl_series *series, const scl_points *points, double *room,
                              unsigned threads)
{
    const size_t n = points->n;
    double *values = room, *weights = room + n, *plain_weights = room + 2 * n;
    for (size_t i = 0; i < n; i++) {
        scl_interval found;
        bool plain;
        const stable_status status = scl_coarse_read(series->coarse, points, i, &found, &plain);
        if (status != STABLE_OK)
            return status;
        /* An open interval's value must not tie with an exact one at its end. */
        values[i] = plain                ? points->x[i]
                    : isinf(found.lower) ? nextafter(found.upper, -HUGE_VAL)
                    : isinf(found.upper) ? nextafter(found.lower, HUGE_VAL)
                                         : found.lower / 2 + found.upper / 2;
        weights[i] = found.weight;
        plain_weights[i] = plain ? found.weight : 0;
        if (!plain && found.weight > 0)
            series->intervals[series->interval_count++] = found;
    }
    series->interval_count = scl_intervals_merge(series->interval_count, series->intervals);
    const stable_status status = scl_ordered_open(&series->part, n, values, weights, threads);
    return status != STABLE_OK
               ? status
               : scl_ordered_open(&series->plain, n, values, plain_weights, threads);
}

static stable_status copy_points(scl_series *series, const scl_points *points, unsigned threads)
{
    if (!series->censored)
        return scl_ordered_open(&series->part, points->n, points->x, points->weights, threads);
    double *room = calloc(points->n + 1, 3 * sizeof *room);
    series->intervals = calloc(points->n + 1, sizeof *series->intervals);
    const stable_status status = room && series->intervals ? sort_out(series, points, room, threads)
                                                           : scl_fail_memory("a copy of the data");
    free(room);
    return status;
}

/* Kish's effective size. */
static void find_effective_size(scl_series *series)
{
    const scl_ordered *part = &series->part;
    double sum = part->w ? 0 : (double)part->n / series->weight / series->weight;
    for (size_t i = 0; part->w && i < part->n; i++)
        sum += part->w[i] / series->weight * (part->w[i] / series->weight);
    scl_parts_sum(&series->parts, 1, &sum);
    series->effective = 1 / sum;
}

void scl_series_open(scl_series *series, stable_status status, const scl_coarse *coarse,
                     const scl_points *points, int unknowns, unsigned threads)
{
    scl_parts *parts = &series->parts;
    *series = (scl_series){*parts, coarse, .quantile = {0.05, 0.25, 0.5, 0.75, 0.95}};
    series->censored = scl_is_censored(coarse, points);
    if (status == STABLE_OK)
        status = copy_points(series, points, threads);
    if (!series->censored)
        series->plain.weight = series->part.weight;
    double totals[5] = {(double)series->part.n, series->part.weight,
                        coarse->tick > 0 ? 0 : series->plain.weight, series->censored};
    scl_parts_agree(parts, status, 4, totals);
    series->count = totals[0];
    series->weight = totals[1];
    series->exact_weight = totals[2];
    series->censored = totals[3] > 0; /* an empty part need have no upper ends */
    series->size = fmin(fmax(round(series->weight), series->count), 0x1p44);
    if (series->size < SCL_FEWEST_POINTS)
        scl_parts_fail(parts, scl_fail(STABLE_ERR_DATA,
                                       "too few points: the series has %.0f%s, and a fit needs %d",
                                       series->size, points->weights ? " with a weight" : "",
                                       SCL_FEWEST_POINTS));
    else if (!(series->weight > 1e-200 && series->weight < 1e200))
        scl_parts_fail(parts, scl_fail(STABLE_ERR_ARGUMENT,
                                       "the weights must sum to between 1e-200 and 1e200"));
    if (!scl_series_ok(series))
        return;
    find_effective_size(series);
    scl_series_quantiles(series, 5, series->quantile);
    if (series->exact_weight < series->weight)
        check_cells(series, unknowns + 1);
    else
        check_ties(series);
    if (scl_series_ok(series))
        check_range(series);
}

void scl_series_close(scl_series *series)
{
    scl_ordered_close(&series->part);
    scl_ordered_close(&series->plain);
    free(series->intervals);
}
