/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels for AVX2 with FMA. */
#include "config.h"

#include "isa.h"

#define ISA scl_isa_avx2
#include "avx2.h"

#include "loops.h"
