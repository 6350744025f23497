/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "draw.h"

#include "output.h"
#include "progress.h"

#include <stdlib.h>
#include <unistd.h>

void draw_write(const draw *samples, FILE *out, const char *name)
{
    const bool visible = isatty(fileno(out));
    double *block = resize(NULL, BLOCK_VALUES, sizeof *block);
    for (uint64_t done = 0; done < samples->count;) {
        const uint64_t left = samples->count - done;
        const size_t count = left < BLOCK_VALUES ? (size_t)left : BLOCK_VALUES;
        require(stable_sample(samples->dist, samples->seed, samples->offset + done, count, block));
        output_values(out, name, block, count, 1, samples->raw);
        done += count;
        if (!visible)
            progress_count("samples", done, samples->count);
    }
    free(block);
}
