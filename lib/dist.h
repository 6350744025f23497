/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A dist: a law with its tables, on the device that its context had when it was made. */
#ifndef STABLE_LIB_DIST_H
#define STABLE_LIB_DIST_H

#include "backend.h"

struct stable_dist {
    stable_ctx *ctx;
    scl_backend *backend;
    stable_params params;
    scl_law law; /* its tables grow even through a const dist */
};

/* Like stable_dist_create(), but on one of the context's back ends that need not be the chosen. */
stable_status scl_dist_create(stable_ctx *ctx, scl_backend *backend, const stable_params *params,
                              stable_dist **dist);

/* The valid values of each stable_param. */
typedef struct {
    double least, most;
    const char *name, *words;
} scl_param_range;

extern const scl_param_range scl_param_ranges[STABLE_LOC + 1];

/* Like stable_dist_destroy(), for a shape that will not be needed again. */
void scl_dist_discard(stable_dist *dist);

bool scl_params_valid(const stable_params *params);

/* Each names a bad value and what is allowed. */
stable_status scl_check_params(const stable_params *params);
stable_status scl_check_form(int32_t form);
stable_status scl_check_fn(const scl_task *task);

#endif
