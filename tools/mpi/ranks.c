/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"

#include "tools/common/fail.h"
#include "tools/common/text.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK "{rank}"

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

/* A copy of a path with `text` in place of each {rank}. For a pattern, the rest is escaped. */
static char *fill_path(const char *path, const char *text, bool pattern)
{
    char *filled;
    size_t size;
    FILE *out = text_open(&filled, &size);
    while (*path)
        if (strncmp(path, MARK, strlen(MARK)) == 0) {
            fputs(text, out);
            path += strlen(MARK);
        } else {
            fputs(pattern && strchr("*?[\\", *path) ? "\\" : "", out);
            fputc(*path++, out);
        }
    text_close(out);
    return filled;
}

char *ranks_own_path(const char *path)
{
    /* Numbers of one width make the files sort in the order of their ranks. */
    char number[32];
    snprintf(number, sizeof number, "%0*zu", snprintf(NULL, 0, "%zu", rank_count - 1) % 24, rank);
    return strstr(path, MARK) ? fill_path(path, number, false) : NULL;
}

void ranks_require_all_parts(const char *path)
{
    if (local_rank > 0)
        return;
    char *pattern = fill_path(path, "[0-9]*", true);
    glob_t found = {0};
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        const char *part = found.gl_pathv[i];
        char *digits = copy_text(part + strnlen(part, (size_t)(strstr(path, MARK) - path)));
        /* The digits that follow may be the name's own. */
        for (size_t length = strspn(digits, "0123456789"); length > 0; length--) {
            digits[length] = '\0';
            char *same = fill_path(path, digits, false);
            const bool extra = strcmp(same, part) == 0 && strtoull(digits, NULL, 10) >= rank_count;
            free(same);
            if (extra)
                fail(EXIT_FAILURE,
                     "%s is a part of %s, but there are only %zu ranks; run a rank for each part, "
                     "or name the files without " MARK,
                     part, path, rank_count);
        }
        free(digits);
    }
    globfree(&found);
    free(pattern);
}
