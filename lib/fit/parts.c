/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A hook may add in a different order for each part, as MPI_Allreduce does under some algorithms.
 * Only its sums of whole numbers are sure to be the same everywhere. */
#include "config.h"

#include "parts.h"

#include "../error.h"
#include "../host.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SIGN (UINT64_C(1) << 63)

enum { AT_ONCE = 256, STATUSES = 32 };

void scl_parts_fail(scl_parts *parts, stable_status status)
{
    if (parts->status != STABLE_OK || status == STABLE_OK)
        return;
    parts->status = status;
    (void)snprintf(parts->message, sizeof parts->message, "%.*s", (int)sizeof parts->message - 1,
                   stable_last_error());
}

static bool call_hook(scl_parts *parts, size_t n, double *values)
{
    if (!parts->reduce || parts->status != STABLE_OK)
        return false;
    int stop;
    SCL_CALL_BACK(stop = parts->reduce(n, values, parts->user));
    if (stop)
        scl_parts_fail(parts,
                       scl_fail(STABLE_ERR_CANCELLED, "the reduction hook cancelled the fit"));
    return !stop;
}

static uint64_t key_of(double value)
{
    uint64_t bits;
    value = isnan(value) ? fabs((double)NAN) : value;
    memcpy(&bits, &value, sizeof bits);
    return bits & SIGN ? ~bits : bits | SIGN;
}

double scl_value_of_key(uint64_t key)
{
    const uint64_t bits = key & SIGN ? key ^ SIGN : ~key;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Takes the mean of the values' keys, from exact sums of their halves: good for 2^21 parts. */
void scl_parts_concur(scl_parts *parts, size_t n, double *values)
{
    for (size_t first = 0; parts->reduce && first < n; first += AT_ONCE) {
        const size_t count = n - first < AT_ONCE ? n - first : AT_ONCE;
        double sums[2 * AT_ONCE + 1] = {1}, *halves = sums + 1;
        for (size_t i = 0; i < count; i++) {
            const uint64_t key = key_of(values[first + i]);
            halves[2 * i] = (double)(key >> 32);
            halves[2 * i + 1] = (double)(key & UINT32_MAX);
        }
        if (!call_hook(parts, 2 * count + 1, sums))
            return;
        const uint64_t voters = sums[0] > 1 ? (uint64_t)sums[0] : 1;
        for (size_t i = 0; i < count; i++) {
            const uint64_t high = (uint64_t)halves[2 * i], low = (uint64_t)halves[2 * i + 1];
            values[first + i] =
                scl_value_of_key((high / voters << 32) + ((high % voters << 32) + low) / voters);
        }
    }
}

void scl_parts_sum(scl_parts *parts, size_t n, double *values)
{
    if (call_hook(parts, n, values))
        scl_parts_concur(parts, n, values);
}

/* All take the least status that any has met. A message stays with the part that it is about. */
static void share_failure(scl_parts *parts, stable_status own, const char *message)
{
    double counts[STATUSES] = {0};
    counts[own] = 1;
    if (!call_hook(parts, STATUSES, counts))
        return;
    int least = 1;
    while (least < STATUSES - 1 && counts[least] == 0)
        least++;
    const stable_status status = (stable_status)least;
    scl_parts_fail(parts, status == own ? scl_fail(status, "%s", message)
                                        : scl_fail(status, "another part of the series failed: %s",
                                                   stable_strerror(status)));
}

void scl_parts_agree(scl_parts *parts, stable_status status, size_t n, double *values)
{
    scl_parts own = {.status = STABLE_OK};
    scl_parts_fail(parts->reduce ? &own : parts, status);
    values[n] = own.status != STABLE_OK;
    scl_parts_sum(parts, n + 1, values);
    if (values[n] > 0)
        share_failure(parts, own.status, own.message);
}
