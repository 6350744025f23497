/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "commands.h"
#include "tools/common/output.h"
#include "tools/common/progress.h"
#include "tools/reference/floats.h"
#include "tools/reference/reference.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE_TOLERANCE 1e-10 /* of |sample| + scale; a small alpha magnifies rounding */

enum { DRAWS = 4096, POINTS = 48, SHOWN = 10 };

static const stable_params laws[] = {
    {0.3, 0.9, 1, 0, STABLE_S0, 0},  {0.6, -1, 1, 0, STABLE_S0, 0},
    {0.85, 0.3, 1, 0, STABLE_S1, 0}, {0.999, -0.7, 1, 0, STABLE_S0, 0},
    {1, 0.4, 1, 0, STABLE_S1, 0},    {1.2, 1, 1, 0, STABLE_S0, 0},
    {1.7, -0.2, 1, 0, STABLE_S1, 0}, {1.995, 0.6, 1, 0, STABLE_S0, 0}};

static void show_progress(size_t done, size_t total)
{
    progress_count("checking", done, total);
}

/* Prints the worst error of each region, and returns whether all rows are within the bound. */
static bool score_and_print(stable_ctx *ctx, reference_table *table, double tolerance)
{
    require(reference_score(ctx, table, show_progress));
    progress_clear();
    printf("  %-16s %6s %6s %12s\n", "region", "rows", "over", "worst error");
    bool *counted = allocate(table->count, sizeof *counted);
    for (size_t first = 0; first < table->count; first++) {
        const char *region = table->rows[first].region;
        size_t rows = 0, over = 0;
        double worst = 0;
        if (counted[first])
            continue;
        for (size_t i = first; i < table->count; i++)
            if (strcmp(table->rows[i].region, region) == 0) {
                counted[i] = true;
                rows++;
                over += table->rows[i].worst.error > tolerance;
                worst = fmax(worst, table->rows[i].worst.error);
            }
        printf("  %-16s %6zu %6zu %12.1e\n", region, rows, over, worst);
    }
    free(counted);
    const size_t over = reference_print_failures(stdout, table, tolerance, SHOWN);
    printf("  %zu of %zu rows within %.0e\n", table->count - over, table->count, tolerance);
    output_flush(stdout, STANDARD_OUTPUT);
    return over == 0;
}

static bool check_table(stable_ctx *ctx, const char *path)
{
    FILE *in = fopen(path, "r");
    if (!in)
        fail(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    reference_table table;
    const size_t bad_line = reference_read(in, &table);
    if (ferror(in))
        fail(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    if (bad_line)
        fail(EXIT_FAILURE, "%s: line %zu is not a row of reference values", path, bad_line);
    fclose(in);
    printf("\nAgainst %s\n", path);
    const bool good = score_and_print(ctx, &table, REFERENCE_TOLERANCE);
    free(table.rows);
    return good;
}

/* Makes reference rows from the peer's values at its own samples, and returns the greatest
 * difference between the two devices' samples. */
static double compare_law(stable_ctx *ctx, stable_ctx *peer, const stable_params *law,
                          reference_row *rows)
{
    static double own[DRAWS], x[DRAWS];
    double logcdf[POINTS], logsf[POINTS], worst = 0;
    stable_gradient gradient[POINTS];
    stable_dist *dist;
    require(stable_dist_create(ctx, law, &dist));
    require(stable_sample(dist, 1, 0, DRAWS, own));
    stable_dist_destroy(dist);
    require(stable_dist_create(peer, law, &dist));
    require(stable_sample(dist, 1, 0, DRAWS, x));
    require(stable_grad(dist, POINTS, x, gradient));
    require(stable_eval(dist, STABLE_LOGCDF, POINTS, x, logcdf));
    require(stable_eval(dist, STABLE_LOGSF, POINTS, x, logsf));
    stable_dist_destroy(dist);

    for (size_t i = 0; i < POINTS; i++)
        rows[i] = (reference_row){
            "body", *law, x[i], gradient[i].logpdf, logcdf[i], logsf[i], .slope = gradient[i].x};
    for (size_t i = 0; i < DRAWS; i++) {
        const double difference = fabs(own[i] - x[i]) / (fabs(x[i]) + law->scale);
        worst = isnan(difference) ? INFINITY : fmax(worst, difference);
    }
    return worst;
}

static bool check_against_cpu(const options *given, stable_ctx *ctx)
{
    stable_ctx *peer = options_context(given, "cpu");
    if (strcmp(stable_ctx_device_name(peer), stable_ctx_device_name(ctx)) == 0)
        require(stable_ctx_choose_device(peer, "cpu:generic"));
    printf("\nAgainst %s\n", stable_ctx_device_name(peer));

    reference_table table = {allocate(COUNT(laws) * POINTS, sizeof *table.rows),
                             COUNT(laws) * POINTS};
    double worst = 0;
    for (size_t k = 0; k < COUNT(laws); k++)
        worst = fmax(worst, compare_law(ctx, peer, &laws[k], table.rows + k * POINTS));
    /* Each device may be off by the whole bound. */
    const bool good = score_and_print(ctx, &table, 2 * REFERENCE_TOLERANCE);
    printf("  %zu samples differ by at most %.1e, %s %.0e\n", COUNT(laws) * DRAWS, worst,
           worst <= SAMPLE_TOLERANCE ? "within" : "over", SAMPLE_TOLERANCE);
    free(table.rows);
    stable_ctx_destroy(peer);
    return good && worst <= SAMPLE_TOLERANCE;
}

static bool check_floats(const options *given, stable_ctx *ctx)
{
    stable_ctx *peer = options_context(given, "cpu");
    float_score worst = {0};
    for (size_t k = 0; k < COUNT(laws); k++)
        require(reference_score_floats(ctx, peer, &laws[k], k, DRAWS, &worst));
    printf("\nFloats, against doubles on %s\n", stable_ctx_device_name(peer));
    printf("  the worst error in %zu points of each function and of samples is %.2g of the bound\n",
           COUNT(laws) * DRAWS, worst.share);
    stable_ctx_destroy(peer);
    return worst.share <= 1;
}

static bool check_doubles(const options *given, stable_ctx *ctx)
{
    bool good = given->operand_count || check_table(ctx, SCL_DATA_DIR "/stable-values.tsv");
    for (size_t i = 0; i < given->operand_count; i++)
        good = check_table(ctx, given->operands[i]) && good;
    return check_against_cpu(given, ctx) && good;
}

int run_check(const options *given)
{
    stable_ctx *ctx = options_context(given, options_device(given));
    printf("Checking %s\n", stable_ctx_device_name(ctx));
    bool good = true;
    if (given->operand_count || runs_doubles(ctx)) /* a table that was named must be checked */
        good = check_doubles(given, ctx);
    else
        puts("It runs floats only.");
    good = check_floats(given, ctx) && good;
    puts(good ? "\nPassed." : "\nFAILED.");
    stable_ctx_destroy(ctx);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
