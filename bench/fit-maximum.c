/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Sets the search for the maximum beside a brute force, on data of the kinds that mislead searches.
 * bench/fit-maximum [SERIES [FIRST]] prints a table for docs/fitting.md, and a line for each miss.
 */
#include "config.h"

#include "common.h"
#include "lib/fit/fitter.h"
#include "tests/fit/awkward.h"

#include <math.h>

enum { STARTS = 48 };

static stable_ctx *ctx;

/* The best of plain climbs from random shapes and scales, with their peaks on random points. */
static stable_estimate brute_force(stable_fitter *fitter, const awkward *series, gsl_rng *rng)
{
    stable_estimate best = {.loglik = -HUGE_VAL}, found;
    fitter->options.local = true;
    for (int k = 0; k < STARTS; k++) {
        const double alpha = k % 8 ? 0.3 + 1.7 * gsl_rng_uniform(rng) : 1.95;
        const double loc = series->x[gsl_rng_uniform_int(rng, series->n)];
        double scale = HUGE_VAL;
        for (int i = 0; i < 3; i++) {
            const double gap = fabs(series->x[gsl_rng_uniform_int(rng, series->n)] - loc);
            scale = gap > 0 ? fmin(scale, gap) : scale;
        }
        const stable_params start = {
            alpha, 2 * gsl_rng_uniform(rng) - 1, fmin(scale, 1e30), loc, alpha < 0.6, 0};
        check(stable_fitter_set_start(fitter, &start));
        if (stable_fitter_run(fitter, series->n, series->x, &found) == STABLE_OK &&
            found.loglik > best.loglik)
            best = found;
    }
    return best;
}

int main(int argc, char **argv)
{
    const size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 20000;
    const size_t first = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    static awkward series;
    struct {
        int series, misses, spikes;
        double time;
    } rows[AWKWARD_KINDS][2] = {{{0}}};
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    check(stable_ctx_create(&ctx));
    for (size_t k = first; k < first + count; k++) {
        stable_fitter *fitter;
        stable_estimate found;
        check(stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter));
        check(make_awkward(k, &series, fitter));
        const double start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        (void)stable_fitter_run(fitter, series.n, series.x, &found);
        rows[series.kind][series.n < 50].time += seconds(CLOCK_PROCESS_CPUTIME_ID) - start;
        rows[series.kind][series.n < 50].series++;
        gsl_rng_set(rng, k + 1);
        const stable_estimate best = brute_force(fitter, &series, rng);
        stable_fitter_destroy(fitter);
        /* Some climb may yet find a local maximum, but it is far under the likelihood of any law
         * that fits. */
        rows[series.kind][series.n < 50].spikes += found.status == STABLE_ERR_SPIKE;
        if (found.status == STABLE_ERR_SPIKE || best.loglik == -HUGE_VAL ||
            found.loglik > best.loglik - 0.01)
            continue;
        rows[series.kind][series.n < 50].misses++;
        printf("series %zu, n = %zu: %.3f at alpha %.3f, for %.3f at %.3f. %s\n", k, series.n,
               found.loglik, found.params.alpha, best.loglik, best.params.alpha, found.message);
    }
    printf(
        "| data | series, n ≥ 50 | misses | spikes | ms | series, n < 50 | misses | spikes | ms |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (size_t kind = 0; kind < AWKWARD_KINDS; kind++) {
        printf("| %s |", awkward_names[kind]);
        for (size_t i = 0; i < 2; i++)
            printf(" %d | %d | %d | %.2f |", rows[kind][i].series, rows[kind][i].misses,
                   rows[kind][i].spikes, 1e3 * rows[kind][i].time / fmax(rows[kind][i].series, 1));
        printf("\n");
    }
    gsl_rng_free(rng);
    stable_ctx_destroy(ctx);
    return 0;
}
