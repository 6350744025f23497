/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Scores a device against a table of reference values. This defines the library's accuracy.
 *
 * All eight functions are tried on every row, at scales 1 and 4, through stable_eval() and through
 * stable_eval_each(). An error is relative for a value and absolute for its logarithm; a quantile
 * is charged the relative error that it implies in the smaller tail. What a double cannot hold is
 * forgiven first: 16 eps (|log v| + |x dlog v/dx|). The rest must not exceed the tolerance. */
#ifndef STABLE_TOOLS_REFERENCE_H
#define STABLE_TOOLS_REFERENCE_H

#include <stable-cl/stable.h>
#include <stdbool.h>
#include <stdio.h>

#define REFERENCE_TOLERANCE 1e-13

typedef struct {
    double error, scale, argument, value;
    stable_fn fn;
    bool each;
} reference_result;

typedef struct {
    char region[32];
    stable_params params; /* of scale 1 and location 0 */
    double x;
    long double logpdf, logcdf, logsf;
    long double slope;      /* of logpdf in x */
    reference_result worst; /* set by reference_score() */
} reference_row;

typedef struct {
    reference_row *rows; /* the caller frees them */
    size_t count;
} reference_table;

/* Reads a header, then one or more rows of: region, form, alpha, beta, x, logpdf, logcdf, logsf,
 * slope. Returns 0, or the number of the line at which it failed. */
size_t reference_read(FILE *in, reference_table *table);

/* `progress` may be NULL. */
stable_status reference_score(stable_ctx *ctx, reference_table *table,
                              void (*progress)(size_t done, size_t total));

/* Prints the first rows that are over the tolerance, and returns how many there are in all. */
size_t reference_print_failures(FILE *out, const reference_table *table, double tolerance,
                                size_t most);

/* For reference_score(): the row for the law stretched by a power of two, which rounds nothing; a
 * function's argument, or false if the row does not test it; and the error of its result. */
reference_row reference_scaled(reference_row row, double scale);
bool reference_argument(stable_fn fn, const reference_row *row, double *argument);
double reference_error(stable_fn fn, const reference_row *row, double value);

#endif
