/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of the kernels for NEON. */
#include <arm_neon.h>
#include <math.h>

#define LANES 2
#define NATIVE float64x2_t
#define SLEEF(name, accuracy) Sleef_##name##d2_##accuracy##advsimd
#define NATIVE_ANY(m) (vmaxvq_u32((uint32x4_t)(m)) != 0)
#define NATIVE_MUL_WIDE(a, b) vmull_u32(vmovn_u64((uint64x2_t)(a)), vmovn_u64((uint64x2_t)(b)))
#define NATIVE_MIN vminnmq_f64
#define NATIVE_MAX vmaxnmq_f64
#define NATIVE_CLAMP(x, low, high) vminq_f64(high, vmaxq_f64(low, x))
#define NATIVE_FMA(a, b, c) vfmaq_f64(c, a, b)
#define NATIVE_SQRT vsqrtq_f64
#include "vector.h"

/* Sets columns[k] to rows[lane][first + k], for k < LANES. */
FUNCTION void transpose(const double *const rows[LANES], int first, real columns[LANES])
{
    const float64x2_t low = vld1q_f64(rows[0] + first), high = vld1q_f64(rows[1] + first);
    columns[0] = (real)vzip1q_f64(low, high);
    columns[1] = (real)vzip2q_f64(low, high);
}
