/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arithmetic on long columns. No result depends on the number of threads. */
#ifndef STABLE_LIB_FIT_MODELS_COLUMNS_H
#define STABLE_LIB_FIT_MODELS_COLUMNS_H

#include <stddef.h>
#include <stdint.h>

/* `count` columns of n values, one after another. */
typedef struct {
    size_t n, count;
    double *at;
} scl_columns;

static inline double *scl_column(scl_columns columns, size_t j)
{
    return columns.at + j * columns.n;
}

/* Room for `count` columns of n zeros, or NULL. */
double *scl_columns_allocate(size_t n, size_t count);

void scl_fill(size_t n, double *y, double value);

/* `y` may be `a` or `b`. */
void scl_multiply(size_t n, const double *a, const double *b, double *y);

double scl_inner(size_t n, const double *a, const double *b);

/* Sets y[t] -= the sum of factors[j] times the jth column, for `rows` rows from `first` on. */
void scl_subtract(scl_columns columns, const double *factors, size_t first, size_t rows, double *y);

/* Adds the sum over t of w[t] a_i[t] b_j[t] to out[i * stride + j]. NULL stands for weights of 1.
 * If a is b, it adds only a half that scl_mirror() completes. */
void scl_cross(unsigned threads, scl_columns a, scl_columns b, const double *w, double *out,
               size_t stride);

/* Adds its transpose to a square matrix. */
void scl_mirror(size_t n, double *matrix);

/* The kth of a sequence of places below n, which fills them evenly and follows no period. */
static inline size_t scl_scatter(size_t k, size_t n)
{
    const uint64_t fraction = (k + 1) * UINT64_C(0x9e3779b97f4a7c15); /* of the golden ratio */
    return (size_t)((fraction >> 40) * n >> 24);
}

/* A number between -1 and 1 that depends on `key` alone, and seems random. */
double scl_jitter(uint64_t key);

/* Quantiles of n > 0 values, and of their distances from `centre`, from a few hundred of them. */
double scl_rough_median(size_t n, const double *x);
double scl_rough_spread(size_t n, const double *x, double centre, double share);

#endif
