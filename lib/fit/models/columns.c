/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* GSL's own BLAS is scalar, and a faster one may start threads and round differently on each. */
#include "config.h"

#include "columns.h"

#include "host.h"
#include "parallel.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef double pair __attribute__((vector_size(16), aligned(sizeof(double)), may_alias));
#define PAIR(address) (*(pair *)(address))

enum {
    BLOCK = 256, /* rows, so that a block of 200 columns stays in the second cache */
    BAND = 16,   /* rows of a cross product for one thread at a time */
    SAMPLE = 255 /* values give a median to 8% of their standard deviation */
};

/* Products, which take about ten times as long as the start of a thread. */
static const double WORTH_A_THREAD = 2e6;

double *scl_columns_allocate(size_t n, size_t count)
{
    double *room = calloc(n + 1, (count + 1) * sizeof *room);
    scl_ask_for_huge_pages(room, n * count * sizeof *room);
    return room;
}

void scl_fill(size_t n, double *y, double value)
{
    for (size_t t = 0; t + 2 <= n; t += 2)
        PAIR(y + t) = (pair){value, value};
    if (n % 2)
        y[n - 1] = value;
}

void scl_multiply(size_t n, const double *a, const double *b, double *y)
{
    for (size_t t = 0; t + 2 <= n; t += 2)
        PAIR(y + t) = PAIR(a + t) * PAIR(b + t);
    if (n % 2)
        y[n - 1] = a[n - 1] * b[n - 1];
}

double scl_inner(size_t n, const double *a, const double *b)
{
    pair sums[4] = {{0}};
    size_t t = 0;
    for (; t + 8 <= n; t += 8)
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            sums[k] += PAIR(a + t + 2 * k) * PAIR(b + t + 2 * k);
    const pair sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    double total = sum[0] + sum[1];
    for (; t < n; t++)
        total += a[t] * b[t];
    return total;
}

void scl_subtract(scl_columns columns, const double *factors, size_t first, size_t rows, double *y)
{
    const size_t end = first + rows;
    size_t t = first;
    for (; t + 16 <= end; t += 16) {
        pair sums[8] = {{0}};
        for (size_t j = 0; j < columns.count; j++)
#pragma GCC unroll 8
            for (size_t k = 0; k < 8; k++)
                sums[k] += factors[j] * PAIR(scl_column(columns, j) + t + 2 * k);
#pragma GCC unroll 8
        for (size_t k = 0; k < 8; k++)
            PAIR(y + t + 2 * k) -= sums[k];
    }
    for (; t < end; t++)
        for (size_t j = 0; j < columns.count; j++)
            y[t] -= factors[j] * scl_column(columns, j)[t];
}

typedef struct {
    scl_columns a, b;
    const double *w;
    double *out;
    size_t stride;
} cross_job;

/* The inner products of two columns with four, in registers. */
static void tile(size_t rows, const double *const a[2], const double *const b[4], double out[2][4])
{
    pair sums[2][4] = {{{0}}};
    size_t t = 0;
    for (; t + 2 <= rows; t += 2) {
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            sums[0][j] += PAIR(a[0] + t) * PAIR(b[j] + t);
            sums[1][j] += PAIR(a[1] + t) * PAIR(b[j] + t);
        }
    }
#pragma GCC unroll 8
    for (size_t k = 0; k < 8; k++) {
        const size_t i = k / 4, j = k % 4;
        out[i][j] = sums[i][j][0] + sums[i][j][1] + (t < rows ? a[i][t] * b[j][t] : 0);
    }
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Adds one block of rows to the ith row of the product, and to the next if there is one. */
static void cross_two(const cross_job *job, size_t i, size_t first, size_t rows)
{
    const bool half = job->a.at == job->b.at;
    const size_t height = lesser(2, job->a.count - i), width = half ? i + height : job->b.count;
    const double *upper = scl_column(job->a, i) + first, *lower = upper + (height - 1) * job->a.n;
    double weighted[2][BLOCK];
    if (job->w) {
        scl_multiply(rows, job->w + first, upper, weighted[0]);
        scl_multiply(rows, job->w + first, lower, weighted[1]);
        upper = weighted[0], lower = weighted[1];
    }
    for (size_t j = 0; j < width; j += 4) {
        const double *b[4];
        double sums[2][4];
        for (size_t k = 0; k < 4; k++)
            b[k] = scl_column(job->b, lesser(j + k, width - 1)) + first;
        tile(rows, (const double *[]){upper, lower}, b, sums);
        for (size_t row = i; row < i + height; row++)
            for (size_t k = j; k < lesser(j + 4, half ? row + 1 : width); k++)
                job->out[row * job->stride + k] +=
                    sums[row - i][k - j] * (half && k == row ? 0.5 : 1);
    }
}

static void cross_band(void *state, size_t item, unsigned worker)
{
    (void)worker;
    const cross_job *job = state;
    const size_t band = (job->a.count - 1) / BAND - item; /* the longest first */
    for (size_t first = 0; first < job->a.n; first += BLOCK)
        for (size_t i = band * BAND; i < lesser((band + 1) * BAND, job->a.count); i += 2)
            cross_two(job, i, first, lesser(BLOCK, job->a.n - first));
}

void scl_cross(unsigned threads, scl_columns a, scl_columns b, const double *w, double *out,
               size_t stride)
{
    const bool large = (double)a.n * (double)a.count * (double)b.count > WORTH_A_THREAD;
    scl_parallel(large ? threads : 1, (a.count + BAND - 1) / BAND, cross_band,
                 &(cross_job){a, b, w, out, stride});
}

void scl_mirror(size_t n, double *matrix)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++)
            matrix[i * n + j] = matrix[j * n + i] = matrix[i * n + j] + matrix[j * n + i];
}

/* The finalizer of Steele, Lea and Flood's SplitMix64. */
double scl_jitter(uint64_t key)
{
    uint64_t bits = (key + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return ((double)((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-51 - 1;
}

static size_t take_sample(size_t n, const double *x, double sample[SAMPLE])
{
    for (size_t k = 0; k < lesser(n, SAMPLE); k++)
        sample[k] = x[n > SAMPLE ? scl_scatter(k, n) : k];
    return lesser(n, SAMPLE);
}

double scl_rough_median(size_t n, const double *x)
{
    double sample[SAMPLE];
    const size_t count = take_sample(n, x, sample);
    return gsl_stats_select(sample, 1, count, count / 2);
}

double scl_rough_spread(size_t n, const double *x, double centre, double share)
{
    double sample[SAMPLE];
    const size_t count = take_sample(n, x, sample);
    for (size_t k = 0; k < count; k++)
        sample[k] = fmin(fabs(sample[k] - centre), HUGE_VAL); /* no NaN */
    return gsl_stats_select(sample, 1, count, lesser((size_t)(share * (double)count), count - 1));
}
