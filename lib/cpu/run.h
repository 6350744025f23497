/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Running a task on the CPU's threads. */
#ifndef STABLE_LIB_CPU_RUN_H
#define STABLE_LIB_CPU_RUN_H

#include "backend.h"

stable_status scl_cpu_run(scl_backend *backend, unsigned threads, const scl_task *task);

#endif
