/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What a back end does for the handles. lib/cpu/ and lib/opencl/ implement it. */
#ifndef STABLE_LIB_BACKEND_H
#define STABLE_LIB_BACKEND_H

#include "kernels/fit/layout.cl"
#include "task.h"

#include <stable-cl/stable.h>

/* Where a device keeps a fit's bins from round to round. The fit zeroes it when they change. */
typedef struct {
    size_t epoch, first;
} scl_home;

/* One fit's bins, to be summed under each of its trials. Either count may be 0. */
typedef struct {
    size_t trial_count, bin_count;
    const scl_trial *trials;
    const scl_bin *bins;
    bool coarse; /* some bin stands for intervals */
    scl_home *home;
    scl_sums *sums; /* for each trial */
    double *errors; /* for each trial, then each bin */
} scl_request;

/* The requests of fits that advance together. */
typedef struct {
    size_t count;
    const scl_request *requests;
    void *state; /* the back end's: NULL at first, and kept between rounds */
} scl_round;

typedef struct scl_backend scl_backend;

typedef struct {
    /* `threads` is the context's setting: see scl_parallel(). */
    stable_status (*run)(scl_backend *backend, unsigned threads, const scl_task *task);
    stable_status (*sum_bins)(scl_backend *backend, unsigned threads, scl_round *round);
    /* Frees round->state, which may be NULL. */
    void (*end_rounds)(scl_round *round);
    void (*destroy)(scl_backend *backend);
} scl_backend_ops;

/* The first member of each back end's own state. A context keeps every back end that it has
 * opened until the context and all its handles are gone, so a switch of device needs no lock. */
struct scl_backend {
    const scl_backend_ops *ops;
    const struct scl_isa *isa; /* the host's kernels, which also build a device's tables */
    scl_cache shapes;
    bool wants_batches; /* it runs apart from the host's threads, and a call costs a round trip */
    scl_backend *older; /* the context's list */
    char id[32], name[128]; /* as in stable_device_info; equal ids mean the same device */
};

/* Appends to a device list, storing only what fits and counting all. */
typedef struct {
    stable_device_info *devices;
    size_t capacity, count;
} scl_device_list;

static inline void scl_device_list_add(scl_device_list *list, const stable_device_info *info)
{
    if (list->count < list->capacity)
        list->devices[list->count] = *info;
    list->count++;
}

/* `device` is "cpu" or "cpu:ISA". */
stable_status scl_cpu_open(const char *device, scl_backend **backend);
void scl_cpu_list(scl_device_list *list);
const struct scl_isa *scl_cpu_best_isa(void);

/* `device` is "gpu", "P:D" or part of a name. */
stable_status scl_opencl_open(const char *device, scl_backend **backend);
stable_status scl_opencl_list(scl_device_list *list);

#endif
