/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"
#include "tools/common/draw.h"
#include "tools/common/fail.h"
#include "tools/common/number.h"
#include "tools/common/output.h"

#include <stdlib.h>

/* Each rank writes one stretch of the stream to its own file. */
static void write_own_part(draw samples, const char *path)
{
    const uint64_t first = share_start(rank, rank_count, samples.count);
    samples.count = share_start(rank + 1, rank_count, samples.count) - first;
    samples.offset += first;
    FILE *out = output_open(path);
    draw_write(&samples, out, path);
    output_close(out, path);
}

/* In each round every rank draws and formats one block, and rank 0 writes them in order. */
static void write_through_rank_0(const draw *samples, const char *path)
{
    enum { SIZE = BLOCK_VALUES * NUMBER_SIZE };
    FILE *out = path && rank == 0 ? output_open(path) : stdout;
    const char *name = path ? path : STANDARD_OUTPUT;
    double *values = resize(NULL, BLOCK_VALUES, sizeof *values);
    char *text = resize(NULL, SIZE, 1);
    void *bytes = samples->raw ? (void *)values : text;
    const uint64_t blocks = samples->count / BLOCK_VALUES + (samples->count % BLOCK_VALUES > 0);

    for (uint64_t round = 0; round < blocks; round += rank_count) {
        const uint64_t first = (round + rank) * BLOCK_VALUES;
        const uint64_t left = round + rank < blocks ? samples->count - first : 0;
        const size_t count = left < BLOCK_VALUES ? (size_t)left : BLOCK_VALUES;
        require(
            stable_sample(samples->dist, samples->seed, samples->offset + first, count, values));
        int size =
            (int)(samples->raw ? count * sizeof *values : output_format(text, values, count, 1));
        ranks_agree();
        if (rank > 0) {
            MPI_Ssend(bytes, size, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
            continue;
        }
        /* A failed write waits for the end of the round, when no rank is still sending. */
        fwrite(bytes, 1, (size_t)size, out);
        for (int from = 1; from < (int)rank_count; from++) {
            MPI_Status status;
            MPI_Recv(text, SIZE, MPI_BYTE, from, 0, MPI_COMM_WORLD, &status);
            MPI_Get_count(&status, MPI_BYTE, &size);
            fwrite(text, 1, (size_t)size, out);
        }
        output_flush(out, name);
    }
    if (out != stdout)
        output_close(out, name);
    free(values);
    free(text);
}

int run_sample(const options *given)
{
    stable_ctx *ctx = ranks_context(given);
    stable_dist *dist = options_law(given, ctx);
    draw samples = {dist, options_seed(given), given->offset, given->count, given->raw};
    ranks_agree();
    MPI_Bcast(&samples.seed, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);

    char *own = given->output ? ranks_own_path(given->output) : NULL;
    if (own)
        write_own_part(samples, own);
    else
        write_through_rank_0(&samples, given->output);
    free(own);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return EXIT_SUCCESS;
}
