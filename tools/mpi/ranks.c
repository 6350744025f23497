/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"

#include "tools/common/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t rank, rank_count;
static size_t local_rank;

static void agree(int exit_status, const char *message)
{
    const struct {
        int rank, exit_status;
    } own = {(int)(message ? rank : rank_count), exit_status};
    int first[2];
    MPI_Allreduce(&own, first, 1, MPI_2INT, MPI_MINLOC, MPI_COMM_WORLD);
    if (first[0] == (int)rank_count)
        return;
    const bool speaks = message && first[0] == (int)rank;
    if (speaks && exit_status == EXIT_USAGE)
        note("%s", message);
    else if (speaks)
        note("rank %zu: %s", rank, message);
    MPI_Finalize();
    exit(first[1]);
}

void ranks_agree(void)
{
    agree(EXIT_SUCCESS, NULL);
}

void ranks_start(int *argc, char ***argv)
{
    int provided, number;
    MPI_Comm machine;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &number);
    rank = (size_t)number;
    MPI_Comm_size(MPI_COMM_WORLD, &number);
    rank_count = (size_t)number;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &number);
    local_rank = (size_t)number;
    MPI_Comm_free(&machine);
    fail_hook = agree;
}

stable_ctx *ranks_context(const options *given)
{
    stable_ctx *ctx = options_context(
        given, given->device_count ? given->devices[local_rank % given->device_count] : NULL);
    if (!given->has_threads && !getenv("STABLE_CL_THREADS"))
        require(stable_ctx_set_threads(ctx, 1));
    if (given->verbose)
        note("rank %zu runs on %s", rank, stable_ctx_device_name(ctx));
    return ctx;
}

char *ranks_own_path(const char *path)
{
    static const char mark[] = "{rank}";
    if (!strstr(path, mark))
        return NULL;
    /* Numbers of one width make the files sort in the order of their ranks. */
    const int width = snprintf(NULL, 0, "%zu", rank_count - 1);
    const size_t size = 2 * strlen(path);
    char *own = allocate(size, 1), *end = own;
    for (const char *at; (at = strstr(path, mark)); path = at + strlen(mark))
        end += snprintf(end, size - (size_t)(end - own), "%.*s%0*zu", (int)(at - path), path, width,
                        rank);
    snprintf(end, size - (size_t)(end - own), "%s", path);
    return own;
}
