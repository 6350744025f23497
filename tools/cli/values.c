/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The commands that take one law: its functions, its mode and its samples. */
#include "config.h"

#include "commands.h"
#include "stream.h"
#include "tools/common/draw.h"
#include "tools/common/output.h"
#include "tools/common/progress.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const options *given;
    stable_dist *dist;
    double *results;
    size_t capacity;
    uint64_t done;
    bool quiet; /* a progress line would be in the way */
} evaluator;

static stable_dist *open_law(const options *given)
{
    if (given->raw && isatty(STDOUT_FILENO))
        fail(EXIT_USAGE, "--raw writes binary data; send it to a file or a pipe");
    stable_ctx *ctx = options_context(given, options_device(given));
    stable_dist *dist = options_law(given, ctx);
    stable_ctx_destroy(ctx);
    return dist;
}

static stable_fn function_of(const options *given)
{
    const stable_fn fn = (stable_fn)given->command->variant;
    if (!given->log)
        return fn;
    return fn == STABLE_PDF ? STABLE_LOGPDF : fn == STABLE_CDF ? STABLE_LOGCDF : STABLE_LOGSF;
}

static void evaluate(const double *x, size_t count, void *user)
{
    evaluator *e = user;
    const options *given = e->given;
    const int variant = given->command->variant;
    const size_t width = variant == VALUES_GRADIENT ? sizeof(stable_gradient) / sizeof(double) : 1;
    e->results = reserve(e->results, &e->capacity, count * width, sizeof *e->results);
    if (variant == VALUES_GRADIENT)
        require(stable_grad(e->dist, count, x, (stable_gradient *)e->results));
    else if (variant == VALUES_SHORTFALL)
        require(stable_shortfall(e->dist, options_tail(given), count, x, e->results));
    else
        require(stable_eval(e->dist, function_of(given), count, x, e->results));
    output_values(stdout, STANDARD_OUTPUT, e->results, count * width, width, given->raw);
    output_flush(stdout, STANDARD_OUTPUT);
    e->done += count;
    if (!e->quiet)
        progress_count("values", e->done, 0);
}

int run_values(const options *given)
{
    const int variant = given->command->variant;
    evaluator e = {.given = given, .quiet = isatty(STDIN_FILENO) || isatty(STDOUT_FILENO)};
    const stream input = {given->raw,
                          variant == STABLE_QUANTILE || variant == STABLE_ISF ||
                              variant == VALUES_SHORTFALL,
                          evaluate, &e};

    double *x = allocate(given->operand_count, sizeof *x);
    for (size_t i = 0; i < given->operand_count; i++) {
        const char *fault = stream_parse(&input, given->operands[i], &x[i]);
        if (fault)
            fail(EXIT_USAGE, "'%s' %s", given->operands[i], fault);
    }
    e.dist = open_law(given);
    if (given->operand_count)
        evaluate(x, given->operand_count, &e);
    else
        stream_read(&input);
    free(x);
    free(e.results);
    stable_dist_destroy(e.dist);
    return EXIT_SUCCESS;
}

int run_mode(const options *given)
{
    stable_dist *dist = open_law(given);
    double mode;
    require(stable_mode(dist, &mode));
    output_values(stdout, STANDARD_OUTPUT, &mode, 1, 1, false);
    stable_dist_destroy(dist);
    return EXIT_SUCCESS;
}

int run_sample(const options *given)
{
    stable_dist *dist = open_law(given);
    const draw samples = {dist, options_seed(given), given->offset, given->count, given->raw};
    draw_write(&samples, stdout, STANDARD_OUTPUT);
    stable_dist_destroy(dist);
    return EXIT_SUCCESS;
}
