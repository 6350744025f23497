/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One use of every call that computes, for tests that compare or watch whole runs. */
#ifndef STABLE_TESTS_API_WORKLOAD_H
#define STABLE_TESTS_API_WORKLOAD_H

#include "cases.h"

typedef struct {
    stable_status status;
    uint64_t hash;
} outcome;

/* Adds a call's n results, of 8 bytes each, to the hash. Returns whether to go on. */
bool record(outcome *so_far, stable_status status, size_t n, const void *results);

/* Runs the calls on n samples of the law, and fewer where a point costs much. Stores a hash of
 * every bit of every result, and returns the first failure. It asserts nothing, so any thread or
 * process may run it. */
stable_status run_workload(stable_ctx *ctx, const stable_dist *dist, size_t n, uint64_t *hash);

/* Enough points for any call to use several threads. */
enum { WORKLOAD_LARGE = 300001 };

#define WORKLOAD_LAW ((stable_params){1.4, 0.6, 2, 1, STABLE_S1, 0})

#endif
