/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels for NEON on 64-bit Arm. */
#include "config.h"

#include "isa.h"

#define ISA scl_isa_neon
#include "neon.h"

#include "loops.h"
