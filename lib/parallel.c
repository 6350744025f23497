/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    scl_work *work;
    void *state;
    size_t items;
    atomic_size_t next_item;
    atomic_uint next_worker;
} job;

unsigned scl_thread_count(unsigned threads)
{
    if (threads == 0) {
        long cpus = 0;
#if defined HAVE_SCHED_GETAFFINITY && defined CPU_COUNT
        cpu_set_t allowed;
        if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
            cpus = CPU_COUNT(&allowed);
#endif
        if (cpus == 0)
            cpus = sysconf(_SC_NPROCESSORS_ONLN);
        threads = cpus > 0 ? (unsigned)cpus : 1;
    }
    return threads < SCL_MAX_THREADS ? threads : SCL_MAX_THREADS;
}

static void take_items(job *shared, unsigned worker)
{
    for (size_t item; (item = atomic_fetch_add(&shared->next_item, 1)) < shared->items;)
        shared->work(shared->state, item, worker);
}

static void *helper(void *argument)
{
    job *shared = argument;
    take_items(shared, atomic_fetch_add(&shared->next_worker, 1));
    return NULL;
}

/* Signals for the process must reach the application's own threads. Those of a fault go to the
 * thread that caused it, where blocking them is undefined and bypasses the application's handler.
 */
static sigset_t helpers_mask(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t mask;
    sigfillset(&mask);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&mask, faults[i]);
    return mask;
}

void scl_parallel(unsigned threads, size_t items, scl_work *work, void *state)
{
    job shared = {work, state, items, 0, 1};
    size_t wanted = items > 1 ? scl_thread_count(threads) : 1;
    size_t helpers = (wanted < items ? wanted : items) - (items > 0), started = 0;
    pthread_t *ids = helpers > 0 ? malloc(helpers * sizeof *ids) : NULL;
    if (ids) {
        const sigset_t blocked = helpers_mask();
        sigset_t before;
        pthread_sigmask(SIG_SETMASK, &blocked, &before);
        while (started < helpers && pthread_create(&ids[started], NULL, helper, &shared) == 0)
            started++;
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    take_items(&shared, 0);
    for (size_t i = 0; i < started; i++)
        pthread_join(ids[i], NULL);
    free(ids);
}
