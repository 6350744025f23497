/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ordered.h"

#include "../error.h"
#include "../host.h"
#include "../parallel.h"

#include <float.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OCTAVES = 16,        /* on each side of the centre; the last bucket takes the rest */
    FINEST = 8,          /* an octave has up to 2^FINEST buckets */
    FEW = 12,            /* values that are sorted without a pivot */
    DEEPEST = 64,        /* twice the depth that 2^32 values need */
    PILOT = 15,          /* the points that set the centre and the gain */
    CHUNK_MIN = 1 << 17, /* the least work that is worth a thread */
    CHUNKS_MAX = 16
};

static void sort(size_t n, double *x, int depth);

static inline size_t bucket_of(const scl_ordered *data, double value)
{
    const double top = (1 << OCTAVES) * (1 - DBL_EPSILON);
    const double distance = (value - data->centre) * data->gain, size = fabs(distance) + 1;
    const double capped = size < top ? size : top;
    uint64_t bits;
    memcpy(&bits, &capped, sizeof bits);
    const size_t outward = (size_t)((bits - UINT64_C(0x3ff0000000000000)) >> data->shift);
    return data->buckets / 2 + (outward ^ (0 - (size_t)(distance < 0)));
}

/* Any centre and gain give the right order; good ones make the buckets small. */
static void choose_buckets(scl_ordered *data, size_t n, const double *x)
{
    unsigned bits = 0;
    while (bits < FINEST && n >> bits > 64)
        bits++;
    data->shift = DBL_MANT_DIG - 1 - bits;
    data->buckets = (size_t)2 * OCTAVES << bits;
    data->gain = 1;
    if (n < PILOT)
        return;
    double pilot[PILOT];
    for (size_t i = 0; i < PILOT; i++) {
        const double value = x[n / PILOT * i + n / PILOT / 2];
        pilot[i] = isfinite(value) ? value : 0;
    }
    sort(PILOT, pilot, DEEPEST);
    const double gain = 2 / (pilot[PILOT - 1 - PILOT / 4] - pilot[PILOT / 4]);
    data->centre = pilot[PILOT / 2];
    data->gain = isnormal(gain) ? gain : 1;
}

/* A counting sort by bucket. It is stable, so the number of chunks does not show in the result. */
typedef struct {
    scl_ordered *data;
    size_t n, chunk;
    const double *x, *weights;
    size_t *places;         /* for each chunk and bucket: a count, then the next free index */
    size_t bad[CHUNKS_MAX]; /* 1 + the index of each chunk's first bad point, or 0 */
} deal;

static void count_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    deal *job = state;
    const scl_ordered data = *job->data;
    const double *x = job->x, *weights = job->weights;
    size_t *counts = job->places + chunk * data.buckets;
    const size_t start = chunk * job->chunk;
    const size_t end = start + job->chunk < job->n ? start + job->chunk : job->n;
    for (size_t i = start; i < end; i++) {
        if (weights && weights[i] == 0)
            continue;
        if (!isfinite(x[i]) || (weights && !(weights[i] > 0 && isfinite(weights[i])))) {
            job->bad[chunk] = i + 1;
            return;
        }
        counts[bucket_of(&data, x[i])]++;
    }
}

static void copy_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    const deal *job = state;
    const scl_ordered data = *job->data;
    const double *x = job->x, *weights = job->weights;
    size_t *places = job->places + chunk * data.buckets;
    const size_t start = chunk * job->chunk;
    const size_t end = start + job->chunk < job->n ? start + job->chunk : job->n;
    for (size_t i = start; i < end; i++) {
        if (weights && weights[i] == 0)
            continue;
        const size_t place = places[bucket_of(&data, x[i])]++;
        __builtin_prefetch(data.x + (place + 8 < job->n ? place + 8 : place), 1);
        data.x[place] = x[i];
        if (weights)
            data.w[place] = weights[i];
    }
}

static stable_status refuse_point(const deal *job, size_t index)
{
    if (isfinite(job->x[index]))
        return scl_fail(STABLE_ERR_ARGUMENT, "the weight at index %zu is negative or not finite",
                        index);
    return scl_fail(STABLE_ERR_DATA, "the value at index %zu is %s; a fit needs finite data", index,
                    isnan(job->x[index]) ? "NaN" : "infinite");
}

static double weight_between(const scl_ordered *data, size_t first, size_t end)
{
    if (!data->w)
        return (double)(end - first);
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += data->w[i];
    return sum;
}

static stable_status deal_out(deal *job, size_t chunks, unsigned threads)
{
    scl_ordered *data = job->data;
    scl_parallel(threads, chunks, count_chunk, job);
    for (size_t chunk = 0; chunk < chunks; chunk++)
        if (job->bad[chunk])
            return refuse_point(job, job->bad[chunk] - 1);
    size_t placed = 0;
    for (size_t bucket = 0; bucket < data->buckets; bucket++) {
        for (size_t chunk = 0; chunk < chunks; chunk++) {
            size_t *place = &job->places[chunk * data->buckets + bucket];
            placed += *place;
            *place = placed - *place;
        }
        data->first[bucket + 1] = placed;
    }
    scl_parallel(threads, chunks, copy_chunk, job);
    for (size_t bucket = 0; bucket < data->buckets; bucket++)
        data->below[bucket + 1] = data->below[bucket] + weight_between(data, data->first[bucket],
                                                                       data->first[bucket + 1]);
    data->n = placed;
    data->weight = data->below[data->buckets];
    return STABLE_OK;
}

static double *new_copy(size_t n)
{
    const size_t bytes = (n + 1) * sizeof(double);
    double *copy = malloc(bytes);
    scl_ask_for_huge_pages(copy, bytes);
    return copy;
}

stable_status scl_ordered_open(scl_ordered *data, size_t n, const double *x, const double *weights,
                               unsigned threads)
{
    *data = (scl_ordered){0};
    if (n >= PTRDIFF_MAX / sizeof *x)
        return scl_fail_memory("a copy of the data");
    choose_buckets(data, n, x);
    size_t chunks = 1;
    if (n / CHUNK_MIN > 1) {
        const size_t most = scl_thread_count(threads);
        chunks = n / CHUNK_MIN < CHUNKS_MAX ? n / CHUNK_MIN : CHUNKS_MAX;
        chunks = chunks < most ? chunks : most;
    }
    deal job = {data, n, n / chunks + 1, x, weights, NULL, {0}};
    job.places = calloc(chunks * data->buckets, sizeof *job.places);
    data->x = new_copy(n);
    data->w = weights ? new_copy(n) : NULL;
    data->first = calloc(data->buckets + 1, sizeof *data->first);
    data->below = calloc(data->buckets + 1, sizeof *data->below);
    data->sorted = calloc(data->buckets, sizeof *data->sorted);
    const stable_status status =
        job.places && data->x && (data->w || !weights) && data->first && data->below && data->sorted
            ? deal_out(&job, chunks, threads)
            : scl_fail_memory("a copy of the data");
    free(job.places);
    return status;
}

void scl_ordered_close(scl_ordered *data)
{
    free(data->x);
    free(data->w);
    free(data->first);
    free(data->below);
    free(data->sorted);
    *data = (scl_ordered){0};
}

/* Puts each value at its rank. */
static void sort_few(size_t n, double *x)
{
    double sorted[FEW];
    for (size_t i = 0; i < n; i++) {
        size_t rank = 0;
        for (size_t j = 0; j < i; j++)
            rank += x[j] <= x[i];
        for (size_t j = i + 1; j < n; j++)
            rank += x[j] < x[i];
        sorted[rank] = x[i];
    }
    memcpy(x, sorted, n * sizeof *x);
}

/* Moves the values under `limit` to the front, and returns how many there are. */
static size_t partition(size_t n, double *x, double limit)
{
    size_t under = 0;
    for (size_t i = 0; i < n; i++) {
        const double value = x[i];
        x[i] = x[under];
        x[under] = value;
        under += value < limit;
    }
    return under;
}

/* Quicksort with no branch on the data, for it is a quarter of a fit with GSL's heapsort. That
 * takes over if the pivots are bad. */
static void sort(size_t n, double *x, int depth) // NOLINT(*-recursion)
{
    for (; n > FEW && depth > 0; depth--) {
        double three[3] = {x[n / 4], x[n / 2], x[n - n / 4]};
        sort_few(3, three);
        size_t under = partition(n, x, three[1]);
        if (under > 0)
            sort(under, x, depth - 1);
        else /* the pivot is the least, and perhaps much tied */
            under = partition(n, x, nextafter(three[1], HUGE_VAL));
        x += under, n -= under;
    }
    if (n > FEW)
        gsl_sort(x, 1, n);
    else
        sort_few(n, x);
}

static void sort_bucket(scl_ordered *data, size_t bucket)
{
    if (data->sorted[bucket])
        return;
    const size_t first = data->first[bucket], count = data->first[bucket + 1] - first;
    if (data->w)
        gsl_sort2(data->x + first, 1, data->w + first, 1, count);
    else
        sort(count, data->x + first, DEEPEST);
    data->sorted[bucket] = true;
}

/* How many of the ascending values are at or below `limit`. */
static size_t count_to(size_t n, const double *values, double limit)
{
    size_t low = 0;
    while (low < n) {
        const size_t middle = low + (n - low) / 2;
        if (values[middle] <= limit)
            low = middle + 1;
        else
            n = middle;
    }
    return low;
}

double scl_ordered_at(scl_ordered *data, size_t index)
{
    sort_bucket(data, bucket_of(data, data->x[index]));
    return data->x[index];
}

size_t scl_ordered_rank(scl_ordered *data, double value)
{
    const size_t bucket = bucket_of(data, value), first = data->first[bucket];
    sort_bucket(data, bucket);
    return first + count_to(data->first[bucket + 1] - first, data->x + first, value);
}

double scl_ordered_weight_to(scl_ordered *data, double value)
{
    const size_t bucket = bucket_of(data, value);
    return data->below[bucket] +
           weight_between(data, data->first[bucket], scl_ordered_rank(data, value));
}

double scl_ordered_select(scl_ordered *data, double weight)
{
    const size_t bucket = count_to(data->buckets, data->below + 1, weight);
    if (bucket == data->buckets)
        return scl_ordered_at(data, data->n - 1);
    if (!data->w)
        return scl_ordered_at(data, (size_t)weight);
    sort_bucket(data, bucket);
    size_t index = data->first[bucket];
    double sum = data->w[index];
    while (data->below[bucket] + sum <= weight && index + 1 < data->first[bucket + 1])
        sum += data->w[++index];
    return data->x[index];
}
