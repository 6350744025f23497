/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels in plain C, one lane wide, over the C library. */
#include "config.h"

#include "isa.h"

#include <math.h>

#define ISA scl_isa_generic
#include "kernels/core/real.cl"

FUNCTION void transpose(const double *const rows[LANES], int first, real columns[LANES])
{
    columns[0] = rows[0][first];
}

#include "loops.h"
