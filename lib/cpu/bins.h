/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#ifndef STABLE_LIB_CPU_BINS_H
#define STABLE_LIB_CPU_BINS_H

#include "backend.h"

stable_status scl_cpu_sum_bins(scl_backend *backend, unsigned threads, scl_round *round);
void scl_cpu_end_rounds(scl_round *round);

#endif
