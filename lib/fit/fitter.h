/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A fitter: its options, and the runs that use them. */
#ifndef STABLE_LIB_FIT_FITTER_H
#define STABLE_LIB_FIT_FITTER_H

#include "fit.h"

/* An array of the caller's, with a value for each point. */
typedef struct {
    const double *values;
    size_t count;
} scl_per_point;

struct stable_fitter {
    stable_ctx *ctx;
    scl_backend *backend;
    scl_options options;
    scl_per_point weights, upper_ends;
    stable_progress_fn progress;
    void *progress_user;
    stable_reduce_fn reduce;
    void *reduce_user;
};

/* Profile intervals to find after a fit: `count` for each series. */
typedef struct {
    double level;
    size_t count;
    stable_interval *intervals;
} scl_wanted;

/* The public runs, under their callers' guards. `wanted` may be NULL. `checked` is the outcome of
 * the caller's own checks, which the other parts of a series must hear of. */
stable_status scl_run_one(const stable_fitter *fitter, stable_status checked, size_t n,
                          const double *data, const scl_wanted *wanted, stable_estimate *estimate);
stable_status scl_run_many(const stable_fitter *fitter, size_t series, const size_t *starts,
                           const double *data, const scl_wanted *wanted,
                           stable_estimate *estimates);

/* Checks the fitter's arrays against data of n points in all. */
stable_status scl_check_data(const stable_fitter *fitter, size_t n, const double *data);

/* The fit of data[first .. end), once that is checked. */
scl_input scl_input_for(const stable_fitter *fitter, const double *data, size_t first, size_t end,
                        unsigned threads);

/* Whether a failure is the fault of one series' values. */
static inline bool scl_is_data_failure(stable_status status)
{
    return status == STABLE_ERR_DATA || status == STABLE_ERR_NO_CONVERGENCE ||
           status == STABLE_ERR_SPIKE;
}

/* Shows progress to the callback, if there is one. */
stable_status scl_tell(const stable_fitter *fitter, stable_progress progress);

/*** A single series, whose every round is reported */

typedef struct {
    const stable_fitter *fitter;
    unsigned threads;
    scl_request request;
    scl_round round;
    scl_fit fit;
} scl_single;

/* Fits the series, and keeps it for further climbs. Close it whatever the outcome. */
stable_status scl_single_open(scl_single *single, const stable_fitter *fitter,
                              const scl_input *input, stable_estimate *estimate);
void scl_single_close(scl_single *single);

/* Answers the fit until it asks no more. */
stable_status scl_single_run(scl_single *single);

/* Finds the intervals of a series that has been fitted. */
stable_status scl_profile(scl_single *single, const scl_wanted *wanted);
stable_status scl_check_level(double level);

/*** Many series */

typedef struct {
    size_t series;
    const size_t *starts;
    const double *data;
    stable_estimate *estimates;
    size_t done, total; /* before this batch; and with it and any that follow */
    const scl_wanted *wanted;
} scl_batch;

/* Writes every estimate. Fails only if the batch as a whole was stopped. */
stable_status scl_run_batch(const stable_fitter *fitter, const scl_batch *batch);

#endif
