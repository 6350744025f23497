/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The ranks of a run, and how they end together.
 *
 * A rank that fails enters ranks_agree() with its message, and the others enter it before they
 * next communicate. So every exchange must come straight after a call to it. */
#ifndef STABLE_TOOLS_RANKS_H
#define STABLE_TOOLS_RANKS_H

#include "tools/common/options.h"

#include <mpi.h>

extern size_t rank, rank_count;

void ranks_start(int *argc, char ***argv);

/* Returns if no rank has failed. Else the lowest that has prints its message, and all exit. */
void ranks_agree(void);

/* This rank's context. The ranks on one machine take the --device options in turn. */
stable_ctx *ranks_context(const options *given);

/* A copy of a path with {rank} replaced, or NULL if it has none. */
char *ranks_own_path(const char *path);

/* Fails if such a path also names a file for a rank that this run lacks. One rank of each machine
 * looks. */
void ranks_require_all_parts(const char *path);

/* The subcommands. */
int run_sample(const options *given);
int run_fit(const options *given);
int run_fit_each(const options *given);

#endif
