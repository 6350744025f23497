/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the benchmarks on the CPU share. */
#ifndef STABLE_BENCH_COMMON_H
#define STABLE_BENCH_COMMON_H

#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void check(stable_status status)
{
    if (status != STABLE_OK) {
        (void)fprintf(stderr, "%s\n", stable_last_error());
        exit(1);
    }
}

static inline double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
