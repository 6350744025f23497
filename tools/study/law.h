/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The model of `fit`: independent values of one stable law. */
#ifndef STABLE_TOOLS_LAW_H
#define STABLE_TOOLS_LAW_H

#include "model.h"

typedef struct {
    const options *given;
    stable_ctx *ctx;
    stable_fitter *fitter;
    bool spread;          /* each job's values are one part of its series */
    const batch *current; /* for the line of progress */
} law_fitter;

/* Sets up `state`, which then owns the context. */
model law_model(law_fitter *state, const options *given, stable_ctx *ctx);
void law_fitter_free(law_fitter *state);

/* A job's result is a stable_goodness. Without --test it has only the estimate, and the intervals
 * that stand in for standard errors; the others are NaN. */

static inline double law_parameter(const job *done, size_t p)
{
    const stable_params *law = &((const stable_goodness *)done->result)->estimate.params;
    return (const double[]){law->alpha, law->beta, law->scale, law->loc}[p];
}

/* A failure that lies in one series' data is that series' result. Any other ends the command. */
static inline void law_require_unless_data(stable_status status)
{
    if (status != STABLE_ERR_DATA && status != STABLE_ERR_NO_CONVERGENCE &&
        status != STABLE_ERR_SPIKE)
        require(status);
}

/* In law_intervals.c. The first says whether a parameter's standard error would mislead. */
bool law_near_bound(const options *given, const job *done, size_t p);
void law_add_intervals(const law_fitter *state, const batch *b);

/* In law_report.c. */
void law_write(record *rec, const options *given, const job *done);
void law_print(FILE *out, const options *given, const job *done);
void law_print_heading(FILE *out, const options *given);
void law_print_cells(FILE *out, const options *given, const job *done);

#endif
