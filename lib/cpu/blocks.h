/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Strided arrays reach the loops a block at a time, as contiguous doubles. */
#ifndef STABLE_LIB_CPU_BLOCKS_H
#define STABLE_LIB_CPU_BLOCKS_H

#include "isa.h"

/* Doubles for a block of points. With the loops' own frames they must fit a 64 KiB stack. */
enum { SCL_BLOCK_ROOM = 1536 };

/* Runs a task with `arrays` on this thread. Returns 0 if memory ran out. */
int scl_cpu_run_blocks(const scl_isa *isa, const scl_task *task);

#endif
