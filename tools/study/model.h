/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A study fits one model to each series of some files, or to each of their windows. The model is
 * these few functions; the study does the reading, batches, reports, backtests and timelines. */
#ifndef STABLE_TOOLS_MODEL_H
#define STABLE_TOOLS_MODEL_H

#include "tools/plot/timeline.h"
#include "tools/report/risk.h"
#include "tools/report/source.h"

/* One fit. */
typedef struct {
    subject of;
    size_t count;
    const double *values, *weights; /* the second may be NULL */
    void *result;                   /* the model's own, all zeros at first */
    risk_estimate *risks;           /* for what follows the values; NaN at first */
    char error[REFUSAL_SIZE];       /* why it failed, or "" */
} job;

/* The jobs' risks lie end to end, and so do their values and weights, the kth from starts[k]. */
typedef struct {
    size_t count;
    job *jobs;
    const size_t *starts;
    const double *values, *weights;
    uint64_t done, total; /* of the study's jobs, for a line of progress; 0 if unknown */
} batch;

typedef struct {
    const options *given;
    size_t result_size;
    unsigned ignored_signs; /* the stable_data_sign bits that do not refuse a series */
    bool slow;              /* each job is a batch, and is shown when it is done */

    /* Sets each job's result and risks, or else its error. */
    void (*fit)(const batch *jobs, void *user);
    void *user;

    /* The model's part of a record. It sees failed jobs too, and gives them the same names. */
    void (*write)(record *rec, const options *given, const job *done);

    /* Its part of a full report and of a table's rows. Each cell starts with a space. */
    void (*print)(FILE *out, const options *given, const job *done);
    void (*print_heading)(FILE *out, const options *given);
    void (*print_cells)(FILE *out, const options *given, const job *done);

    /* For --plot: draws a whole series; gives the estimates that a plot of windows follows. */
    void (*plot)(const job *done, void *user);
    const char *tracks[MAX_TRACKS];
    double (*track)(const job *done, size_t k);
} model;

/* Studies the command's files, and returns the exit status. */
int study_run(const model *m);

#endif
