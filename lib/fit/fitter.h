/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A fitter: its options, and the runs that use them. */
#ifndef STABLE_LIB_FIT_FITTER_H
#define STABLE_LIB_FIT_FITTER_H

#include "../backend.h"
#include "options.h"
#include "series.h"

struct stable_fitter {
    stable_ctx *ctx;
    scl_backend *backend;
    scl_options options;
    const double *weights;
    size_t weight_count;
    stable_progress_fn progress;
    void *progress_user;
    scl_reducer reducer;
};

/* Series to fit, and how their progress counts. */
typedef struct {
    size_t series;
    const size_t *starts;
    const double *data;
    stable_estimate *estimates;
    bool alone;           /* a single series, whose every step is reported */
    size_t done, total;   /* before this batch; and with it and any that follow */
    stable_status status; /* a failure that this part of a single series has met already */
} scl_batch;

/* Writes every estimate. Fails only if the batch as a whole was stopped. */
stable_status scl_run_batch(const stable_fitter *fitter, const scl_batch *batch);

/* stable_fitter_run() with its pointers checked, and no last report of progress. */
stable_status scl_run_one(const stable_fitter *fitter, size_t n, const double *data,
                          stable_estimate *estimate);

/* Shows progress to the callback, if there is one. */
stable_status scl_tell(const stable_fitter *fitter, stable_progress progress);

#endif
