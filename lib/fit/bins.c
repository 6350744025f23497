/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Laying out and splitting the bins. */
#include "config.h"

#include "bins.h"

#include "../cpu/isa.h"
#include "../parallel.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "kernels/core/real.cl"

#include "kernels/core/chebyshev.cl"

enum {
    BLOCK = 2048,       /* points summed at a time, which keeps rounding errors small */
    EXTREMES = 4,       /* points at each end that stay exact, and so show the support's edge */
    FEW = 48,           /* a series this short is not compressed */
    MANY = 100000,      /* from here a pass over the data costs more than spare nodes do */
    THREADED = 1 << 17, /* the least work that is worth a thread */
};

static void compress(void *state, size_t item, unsigned worker)
{
    (void)worker;
    const scl_bins *bins = state;
    scl_bin *bin = &bins->bin[item];
    scl_span *span = &bins->span[item];
    if (!span->pending)
        return;
    const double *x = bins->data->x, *weights = bins->data->w;
    const scl_frame frame = {bin->anchor, bin->middle, bin->half_width};
    for (size_t at = span->first; at < span->end; at += BLOCK)
        bins->isa->add_moments(span->end - at < BLOCK ? span->end - at : BLOCK, x + at,
                               weights ? weights + at : NULL, frame, SCL_MOMENTS, bin->moment);
    for (unsigned k = 0; k < SCL_MOMENTS; k++) {
        bin->moment[k] *= bins->norm;
        if (k >= SCL_NODES && fabs(bin->moment[k]) > bin->leverage)
            bin->leverage = fabs(bin->moment[k]);
    }
    UNROLL
    for (unsigned j = 0; j < SCL_NODES; j++) {
        const double along = bin->half_width * chebyshev(1, j);
        bin->offset[j] = bin->kind == SCL_BIN_LOGARITHMIC ? bin->middle * exp(along) : along;
        bin->weight[j] = 0;
        UNROLL
        for (unsigned k = 0; k < SCL_NODES; k++)
            bin->weight[j] += chebyshev_share(k, j) * bin->moment[k];
    }
    span->pending = false;
}

static void compress_pending(scl_bins *bins)
{
    size_t points = 0;
    for (size_t i = 0; i < bins->count; i++)
        points += bins->span[i].pending ? bins->span[i].end - bins->span[i].first : 0;
    bins->home = (scl_home){0};
    scl_parallel(points < THREADED ? 1 : bins->threads, bins->count, compress, bins);
}

/* A quick test, which sorts nothing. */
static bool starts_with_many(const double *x, size_t n)
{
    bool distinct = n > SCL_NODES;
    for (size_t i = 1; distinct && i <= SCL_NODES; i++)
        for (size_t j = 0; j < i; j++)
            distinct &= x[i] != x[j];
    return distinct;
}

/* Makes the bin's distinct values its nodes, if they are few enough. */
static bool make_exact(const scl_bins *bins, size_t first, size_t end, scl_bin *bin)
{
    scl_ordered *data = bins->data;
    size_t ends[SCL_NODES];
    unsigned nodes = 0;
    if (starts_with_many(data->x + first, end - first))
        return false;
    for (size_t at = first; at < end; at = ends[nodes++]) {
        if (nodes == SCL_NODES)
            return false;
        bin->offset[nodes] = scl_ordered_at(data, at);
        const size_t rank = scl_ordered_rank(data, bin->offset[nodes]);
        ends[nodes] = rank < end ? rank : end;
    }
    for (size_t j = 0, at = first; j < nodes; at = ends[j++]) {
        double weight = data->w ? 0 : (double)(ends[j] - at);
        for (; data->w && at < ends[j]; at++)
            weight += data->w[at];
        bin->weight[j] = weight * bins->norm;
    }
    bin->nodes = nodes;
    return true;
}

static scl_bin describe(const scl_bins *bins, size_t first, size_t end)
{
    scl_bin bin = {.tick = bins->tick, .nodes = SCL_NODES, .kind = SCL_BIN_VALUES};
    if (make_exact(bins, first, end, &bin))
        return bin;
    const double low = scl_ordered_at(bins->data, first);
    const double high = scl_ordered_at(bins->data, end - 1);
    const double near = fmax(low - bins->pole, bins->pole - high), far = near + (high - low);
    bin.kind = near >= bins->core / 2 && far > 2 * near ? SCL_BIN_LOGARITHMIC : SCL_BIN_LINEAR;
    if (bin.kind == SCL_BIN_LOGARITHMIC) {
        bin.anchor = bins->pole;
        bin.middle = copysign(sqrt(near) * sqrt(far), low - bins->pole);
        bin.half_width = (log(far) - log(near)) / 2;
    } else {
        bin.anchor = low + (high - low) / 2;
        bin.half_width = fmax(fmax(bin.anchor - low, high - bin.anchor), DBL_MIN);
    }
    return bin;
}

static bool grow(scl_bins *bins)
{
    const size_t capacity = 2 * bins->capacity + 24;
    scl_bin *bin = realloc(bins->bin, capacity * sizeof *bin);
    bins->bin = bin ? bin : bins->bin;
    scl_span *span = realloc(bins->span, capacity * sizeof *span);
    bins->span = span ? span : bins->span;
    double *errors = realloc(bins->errors, capacity * SCL_MAX_TRIALS * sizeof *errors);
    bins->errors = errors ? errors : bins->errors;
    if (bin && span && errors)
        bins->capacity = capacity;
    else
        bins->status = STABLE_ERR_MEMORY;
    return bins->capacity == capacity;
}

static void append(scl_bins *bins, size_t first, size_t end, const scl_bin *bin)
{
    if ((!bins->bin || bins->count == bins->capacity) && !grow(bins))
        return;
    bins->span[bins->count] = (scl_span){first, end, .pending = bin->kind <= SCL_BIN_LOGARITHMIC};
    bins->bin[bins->count++] = *bin;
}

/* Covers a range of points with bins, halving it up to `depth` times. */
static void cover(scl_bins *bins, size_t first, size_t end, unsigned depth) // NOLINT(*-recursion)
{
    if (first >= end)
        return;
    const scl_bin bin = describe(bins, first, end);
    if (bin.kind == SCL_BIN_VALUES || depth == 0) {
        append(bins, first, end, &bin);
        return;
    }
    size_t cut = scl_ordered_rank(bins->data, bin.anchor + bin.middle);
    if (cut <= first || cut >= end)
        cut = first + (end - first) / 2;
    cover(bins, first, cut, depth - 1);
    cover(bins, cut, end, depth - 1);
}

/* Covers one side of the pole, from `inner` out to `outer`, with bins that widen as the tail
 * becomes a power law. */
static void cover_side(scl_bins *bins, const scl_guess *guess, size_t inner, size_t outer)
{
    const bool upward = outer > inner;
    const size_t n = bins->data->n;
    const unsigned depth = n < MANY ? 0 : n < 5 * (size_t)MANY ? 1 : 2;
    for (double reach = bins->core; inner != outer;) {
        size_t cut = scl_ordered_rank(bins->data, bins->pole + (upward ? reach : -reach));
        if (isinf(reach) || (upward ? cut + EXTREMES > outer : cut < outer + EXTREMES))
            cut = outer;
        if (upward ? cut > inner : cut < inner) {
            cover(bins, upward ? inner : cut, upward ? cut : inner, depth);
            inner = cut;
        }
        reach *= fmax(fmax(4, 8 / (guess->alpha * guess->alpha)), sqrt(reach / guess->scale));
    }
}

static void add_interval(scl_bins *bins, const scl_interval *interval)
{
    const scl_bin *last = bins->count > 0 ? &bins->bin[bins->count - 1] : NULL;
    if (!last || last->kind != SCL_BIN_INTERVALS || last->nodes == SCL_NODES)
        append(bins, 0, 0, &(scl_bin){.kind = SCL_BIN_INTERVALS});
    if (bins->status != STABLE_OK)
        return;
    scl_bin *bin = &bins->bin[bins->count - 1];
    bin->offset[bin->nodes] = interval->lower;
    bin->moment[bin->nodes] = interval->upper;
    bin->weight[bin->nodes++] = interval->weight * bins->norm;
}

bool scl_bins_suit(const scl_bins *bins, const scl_guess *guess)
{
    const double width = fmax(scl_guess_peak_width(guess), bins->tick), core = bins->core;
    return width > core / 50 && width < 20 * core &&
           fabs(scl_guess_peak(guess) - bins->pole) < 10 * core;
}

void scl_bins_lay(scl_bins *bins, const scl_guess *guess)
{
    const size_t n = bins->data->n;
    if (bins->total >= MANY && scl_bins_suit(bins, guess))
        return;
    bins->count = 0;
    bins->pole = scl_guess_peak(guess);
    bins->core = fmax(2 * scl_guess_peak_width(guess), fmax(bins->tick, 1e-305));
    if (n <= FEW) {
        for (size_t first = 0; first < n; first += SCL_NODES)
            cover(bins, first, first + SCL_NODES < n ? first + SCL_NODES : n, 0);
    } else {
        size_t centre = scl_ordered_rank(bins->data, bins->pole);
        centre = centre < EXTREMES ? EXTREMES : centre;
        centre = centre > n - EXTREMES ? n - EXTREMES : centre;
        cover_side(bins, guess, centre, EXTREMES);
        cover_side(bins, guess, centre, n - EXTREMES);
        cover(bins, 0, EXTREMES, 0);
        cover(bins, n - EXTREMES, n, 0);
    }
    for (size_t i = 0; i < bins->interval_count; i++)
        add_interval(bins, &bins->intervals[i]);
    if (bins->truncation.weight != 0)
        add_interval(bins, &bins->truncation);
    compress_pending(bins);
}

void scl_bins_split(scl_bins *bins)
{
    /* Halving a smooth bin gains up to 2^15, but a second round costs more than spare nodes. */
    const double gain_of_halving = 3e3;
    for (size_t i = bins->count; i-- > 0;) {
        const scl_span old = bins->span[i];
        if (old.excess > 1) {
            bins->bin[i] = bins->bin[--bins->count];
            bins->span[i] = bins->span[bins->count];
            cover(bins, old.first, old.end, 1U + (old.excess > gain_of_halving));
        }
    }
    compress_pending(bins);
}

void scl_bins_free(scl_bins *bins)
{
    free(bins->bin);
    free(bins->span);
    free(bins->errors);
    *bins = (scl_bins){0};
}
