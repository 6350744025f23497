/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* sample --dimension: isotropic vectors. */
#include "config.h"

#include "commands.h"
#include "tools/common/argument.h"
#include "tools/common/output.h"
#include "tools/common/progress.h"

#include <stdlib.h>
#include <unistd.h>

static double own_real(const options *given, const char *name, double usual)
{
    const char *text = options_own(given, name);
    return text ? argument_real(name, text) : usual;
}

static stable_elliptical *open_law(const options *given, size_t d)
{
    if (!options_own(given, "alpha"))
        fail(EXIT_USAGE, "sample needs --alpha");
    if (own_real(given, "beta", 0) != 0)
        fail(EXIT_USAGE, "an isotropic law has no skewness; leave out --beta");
    stable_ctx *ctx = options_context(given, options_device(given));
    stable_elliptical *law;
    if (stable_elliptical_create(ctx, own_real(given, "alpha", 0), d, NULL, NULL, &law) !=
        STABLE_OK)
        fail(EXIT_USAGE, "%s", stable_last_error());
    stable_ctx_destroy(ctx);
    return law;
}

static int run_vectors(const options *given)
{
    const size_t d = (size_t)argument_whole("dimension", options_own(given, "dimension"), 1,
                                            STABLE_ELLIPTICAL_D_MAX);
    const double scale = own_real(given, "scale", 1), loc = own_real(given, "loc", 0);
    if (scale <= 0)
        argument_refuse("scale", "a number above 0", options_own(given, "scale"));
    const bool visible = isatty(STDOUT_FILENO);
    if (given->raw && visible)
        fail(EXIT_USAGE, "--raw writes binary data; send it to a file or a pipe");
    stable_elliptical *law = open_law(given, d);
    const uint64_t seed = options_seed(given);
    double *block = allocate(BLOCK_VALUES, sizeof *block);
    for (uint64_t done = 0, rows = BLOCK_VALUES / d; done < given->count; done += rows) {
        rows = given->count - done < rows ? given->count - done : rows;
        require(stable_elliptical_sample(law, seed, given->offset + done, (size_t)rows, block));
        for (size_t k = 0; k < rows * d; k++)
            block[k] = loc + scale * block[k];
        output_values(stdout, STANDARD_OUTPUT, block, (size_t)rows * d, d, given->raw);
        if (!visible)
            progress_count("samples", done + rows, given->count);
    }
    free(block);
    stable_elliptical_destroy(law);
    return EXIT_SUCCESS;
}

const command isotropic_command = {
    .name = "sample",
    .synopsis = "--dimension D -n N --alpha A [OPTION]...",
    .summary = "Draw isotropic vectors, one to a line",
    .run = run_vectors,
    .takes = TAKES_DRAWS | TAKES_RAW | TAKES_DEVICE,
    .own = (const own_option[]){{"dimension", "D", "the values in a vector, from 1 to 1000"},
                                {"alpha", "A", "index of stability, from 0.1 to 2"},
                                {"beta", "B", "skewness, which can only be 0"},
                                {"scale", "S", "of each coordinate; 1 by default"},
                                {"loc", "M", "of each coordinate; 0 by default"},
                                {0}},
    .selector = "dimension"};
