/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Threads that end before their call returns, so that a fork finds none. */
#ifndef STABLE_LIB_PARALLEL_H
#define STABLE_LIB_PARALLEL_H

#include <stddef.h>

enum { SCL_MAX_THREADS = 1024 };

/* The thread count that a context's setting stands for: 0 means this process's CPUs. */
unsigned scl_thread_count(unsigned threads);

/* Calls work(state, item, worker) for each item below `items`, on up to scl_thread_count(threads)
 * threads. Worker 0 is the caller, which does it all if no thread can be started. */
typedef void scl_work(void *state, size_t item, unsigned worker);
void scl_parallel(unsigned threads, size_t items, scl_work *work, void *state);

#endif
