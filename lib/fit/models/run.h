/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One call on a model: where it runs, its progress, and batches of fits on threads. */
#ifndef STABLE_LIB_FIT_MODELS_RUN_H
#define STABLE_LIB_FIT_MODELS_RUN_H

#include "ctx.h"
#include "model.h"

typedef struct {
    const stable_model *model;
    stable_ctx ctx;           /* owns nothing: the model's device, and this run's threads */
    stable_progress progress; /* as it would be told */
    struct scl_crowd *crowd;  /* the batch that it is part of, or NULL */
    bool tells;               /* it is on the caller's thread */
} scl_run;

void scl_run_begin(scl_run *run, const stable_model *model);

/* Calls the application back. Fails if the call has been cancelled, on any thread. */
stable_status scl_run_tell(scl_run *run);

/* The standard S1 law of a GARCH model's values, on the run's device. */
stable_status scl_run_law(scl_run *run, const double *values, stable_dist **dist);

/* Does each item on one of the context's threads. A failure of the data or of a search is the
 * item's own; any other ends the batch, and is returned. */
typedef stable_status scl_item_fn(scl_run *run, size_t item, void *state);
stable_status scl_run_items(const stable_model *model, size_t items, scl_item_fn *work,
                            void *state);

/* Whether a failure lies in the data or the search, and not in the call or the machine. */
static inline bool scl_data_to_blame(stable_status status)
{
    return status == STABLE_ERR_DATA || status == STABLE_ERR_NO_CONVERGENCE ||
           status == STABLE_ERR_SPIKE;
}

#endif
