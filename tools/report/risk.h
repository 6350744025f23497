/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What --risk reports: each tail beside the data's own, and the backtests of its forecasts. */
#ifndef STABLE_TOOLS_RISK_H
#define STABLE_TOOLS_RISK_H

#include "record.h"

/* One --risk. What is not known is NaN. */
typedef struct {
    stable_risk tail;
    double quantile_interval[2], shortfall_interval[2];
} risk_estimate;

/* Every array here has an element for each --risk. Without one, these do nothing. */

/* Sets each probability, and NaN for the rest. */
void risks_clear(const options *given, risk_estimate *risks);

/* Sets the tails of a law and of n values, or of the law alone if n is 0. Returns false, and
 * leaves the library's message, if the law's sum over the horizon overflows. */
bool risks_compare(const options *given, stable_ctx *ctx, const stable_params *law, size_t n,
                   const double *values, const double *weights, risk_estimate *risks);

/* The same for `count` laws, as in stable_risk_compare_many(). */
void risks_compare_many(const options *given, stable_ctx *ctx, size_t count,
                        const stable_params *laws, const size_t *starts, const double *values,
                        const double *weights, risk_estimate *risks);

/* Whether the recorded values show the tail: truncation and clipping hide it. */
bool risks_observable(const options *given);

/* Warns of a probability that was likely meant as a level of confidence. */
void risks_advise(const options *given);

/* The field `risk`. `backtests` may be NULL. */
void risks_record(record *rec, const options *given, const risk_estimate *risks,
                  const stable_backtest *backtests);

/* A block of lines for each. */
void risks_print(FILE *out, const options *given, const risk_estimate *risks);

/* Cells of a table's row. Windows have their forecasts, and the hits so far. */
void risks_print_heading(FILE *out, const options *given);
void risks_print_cells(FILE *out, const options *given, const risk_estimate *risks,
                       const stable_backtest *backtests);

/* A table with a row for each series and probability. `width` is that of the names. */
void backtests_print_heading(FILE *out, const options *given, int width);
void backtests_print(FILE *out, const options *given, const char *name, int width,
                     const stable_backtest *backtests);

#endif
