/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels for AVX-512. */
#include "config.h"

#include "isa.h"

#define ISA scl_isa_avx512
#include "avx512.h"

#include "loops.h"
