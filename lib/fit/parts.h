/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The parts of a series that is spread over several processes. Every part must make the same calls
 * in the same order, so each value that steers a fit must have the same bits in all of them.
 *
 * A failure is sticky: later calls do no harm, so callers need check `status` only now and then. */
#ifndef STABLE_LIB_FIT_PARTS_H
#define STABLE_LIB_FIT_PARTS_H

#include <stable-cl/stable.h>

typedef struct {
    stable_reduce_fn reduce; /* NULL if this part is the whole */
    void *user;
    stable_status status; /* the same in every part */
    char message[sizeof((stable_estimate *)0)->message];
} scl_parts;

/* Records a failure that every part has met alike, with the message of stable_last_error(). */
void scl_parts_fail(scl_parts *parts, stable_status status);

/* Gives all parts the same values, where each has its own that may differ by rounding. */
void scl_parts_concur(scl_parts *parts, size_t n, double *values);

/* Sums values[0..n) over the parts. */
void scl_parts_sum(scl_parts *parts, size_t n, double *values);

/* The same, but `status` tells how this part has fared alone: if any has failed, all fail. Uses
 * values[n] as well. */
void scl_parts_agree(scl_parts *parts, stable_status status, size_t n, double *values);

/* The double at a place in the order of all bit patterns. */
double scl_value_of_key(uint64_t key);

#endif
