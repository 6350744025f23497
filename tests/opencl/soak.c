/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Usage: soak [DEVICE [CALLS [LIFETIMES]]]
 * Makes mixed calls over many lifetimes of a context, and fails if a result changes or the
 * process grows. Then, unless LIFETIMES is given, it makes calls of more than 2^31 points. */
#include "config.h"

#include "calls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SETS = 4, ALLOWED_GROWTH_MIB = 32 };

static const size_t sizes[SETS] = {1, 100, 3000, 150000};
static call_inputs inputs[SETS];
static call_buffers buffers[SETS];
static double *first_results[SETS][CALL_KINDS][2], *results;

static void require(bool holds, const char *complaint)
{
    if (holds)
        return;
    puts(complaint);
    exit(EXIT_FAILURE);
}

static double resident_mib(void)
{
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    require(file && fgets(line, sizeof line, file), "cannot read /proc/self/statm");
    fclose(file);
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static void call(stable_ctx *ctx, const stable_dist *dist, size_t set, call_kind kind, bool queued)
{
    const size_t n = call_results(kind, sizes[set]);
    if (queued) {
        cl_event event;
        must(call_enqueue(ctx, dist, kind, &buffers[set], NULL, &event));
        call_fetch(&buffers[set], kind, event, results);
    } else {
        must(call_on_host(ctx, dist, kind, &inputs[set], results));
    }
    double **first = &first_results[set][kind][queued];
    if (!*first) {
        require(call_is_right(kind, &inputs[set], results), "a result is wrong");
        *first = malloc(n * sizeof *results);
        require(*first, "out of memory");
        memcpy(*first, results, n * sizeof *results);
    }
    require(call_agrees(n, results, *first, 0), "a result has changed");
}

/* Every other context is on the queue. The first life makes every call; the rest draw from three
 * kinds each, since a context loads a program for each kind. */
static void live(const char *device, cl_command_queue queue, long life, long calls)
{
    static unsigned short state[3];
    const bool on_queue = life % 2 == 0;
    stable_ctx *ctx;
    stable_dist *dist;
    must(on_queue ? stable_ctx_create_on_queue(queue, &ctx) : stable_ctx_create(&ctx));
    if (!on_queue)
        must(stable_ctx_choose_device(ctx, device));
    must(stable_dist_create(ctx, &call_law, &dist));
    for (size_t i = 0; life == 0 && i < (size_t)2 * SETS * CALL_KINDS; i++)
        call(ctx, dist, i / 2 % SETS, (call_kind)(i / 2 / SETS), i % 2);
    for (long i = 0; i < calls; i++) {
        const size_t set = (size_t)(nrand48(state) % 50 ? nrand48(state) % (SETS - 1) : SETS - 1);
        const call_kind kind = (call_kind)((life + 4 * (nrand48(state) % 3)) % CALL_KINDS);
        call(ctx, dist, set, kind, on_queue && nrand48(state) % 2);
    }
    stable_ctx_destroy(ctx);
    stable_dist_destroy(dist);
}

/* Needs 16 GiB. */
static void pass_2_to_the_31(const char *device)
{
    const size_t n = ((size_t)1 << 31) + 1000;
    double *y = n <= SIZE_MAX / sizeof *y ? calloc(n, sizeof *y) : NULL;
    require(y, "no memory for 2^31 points");
#ifdef HAVE_MADV_HUGEPAGE
    (void)madvise((char *)y - (uintptr_t)y % 4096, n * sizeof *y, MADV_HUGEPAGE);
#endif
    stable_ctx *ctx;
    stable_dist *dist;
    double last, sum;
    must(stable_ctx_create(&ctx));
    must(stable_ctx_choose_device(ctx, device));
    must(stable_dist_create(ctx, &call_law, &dist));
    must(stable_sample(dist, 1, 0, n, y));
    must(stable_sample(dist, 1, n - 1, 1, &last));
    require(y[n - 1] == last, "the last sample is wrong");
    must(stable_loglik(dist, n, y, NULL, &sum, NULL));
    must(stable_eval(dist, STABLE_LOGPDF, n, y, y));
    must(stable_eval(dist, STABLE_LOGPDF, 1, &last, &last));
    long double total = 0;
    for (size_t i = 0; i < n; i++)
        total += y[i];
    require(y[n - 1] == last && fabsl(sum / total - 1) < 1e-13, "the densities are wrong");
    printf("%zu points: samples, densities and their sum agree\n", n);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    free(y);
}

int main(int argc, char **argv)
{
    const char *device = argc > 1 ? argv[1] : "gpu";
    const long calls = argc > 2 ? strtol(argv[2], NULL, 10) : 100000;
    const long lives = argc > 3 ? strtol(argv[3], NULL, 10) : 1000;
    require(lives >= 10, "usage: soak [DEVICE [CALLS [LIFETIMES, at least 10]]]");
    cl_command_queue queue = new_queue(find_device(device), 0);
    for (size_t set = 0; set < SETS; set++) {
        inputs[set] = call_inputs_make(sizes[set], 701);
        buffers[set] = call_buffers_make(queue, &inputs[set]);
    }
    results = malloc(call_results(CALL_GRAD, sizes[SETS - 1]) * sizeof *results);
    require(results, "out of memory");

    double settled = 0;
    for (long life = 0; life < lives; life++) {
        live(device, queue, life, calls / lives);
        if (life == lives / 5)
            settled = resident_mib();
        if ((life + 1) % (lives / 10) == 0) {
            printf("%ld lifetimes, %ld calls: %.1f MiB resident\n", life + 1,
                   (life + 1) * (calls / lives), resident_mib());
            fflush(stdout);
        }
    }
    require(resident_mib() < settled + ALLOWED_GROWTH_MIB, "the process has grown");
    if (argc <= 3)
        pass_2_to_the_31(device);
    return EXIT_SUCCESS;
}
