/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of kernels/core/real.cl for a vector of doubles, over SLEEF.
 * The including file defines LANES, NATIVE, SLEEF(name, accuracy) and the NATIVE_* operations, of
 * which NATIVE_SCALE is optional and NATIVE_CLAMP keeps a NaN. */
#include <float.h>
#include <sleef.h>

#define FUNCTION static inline __attribute__((always_inline))
#define OUTLINED static __attribute__((noinline)) /* and so its frame is not its caller's */
#define CONSTANT static const
#define UNROLL _Pragma("GCC unroll 32")

typedef double real __attribute__((vector_size(8 * LANES)));
typedef uint64_t word __attribute__((vector_size(8 * LANES)));
typedef __typeof__((real){0} < (real){0}) mask;

/* Subtracting +0 changes no value, not even -0, and widens a scalar. */
#define splat(x) ((x) - (real){0})
#define bits_of(x) ((word)(x))
#define from_bits(x) ((real)(x))
#define invert(condition) (~(condition))
#define pick(condition, a, b) pick_lanes(condition, splat(a), splat(b))
#define mul_wide(a, b) ((word)NATIVE_MUL_WIDE(a, (b) + (word){0}))

FUNCTION real pick_lanes(mask condition, real a, real b)
{
    return (real)((condition & (mask)a) | (~condition & (mask)b));
}

#define lane_of(x, lane) splat((x)[lane])

FUNCTION real lanes_from(const double *values)
{
    real lanes;
    __builtin_memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

FUNCTION int any_lane(mask condition)
{
    return NATIVE_ANY(condition);
}

#define SIGN_BIT 0x8000000000000000U
#define fabs(x) from_bits(bits_of(x) & ~SIGN_BIT)
#define copysign(x, sign) from_bits((bits_of(x) & ~SIGN_BIT) | (bits_of(sign) & SIGN_BIT))

/* These two give their second argument if the first is NaN, as C's do. */
#define fmin(a, b) ((real)NATIVE_MIN((NATIVE)(a), (NATIVE)splat(b)))
#define fmax(a, b) ((real)NATIVE_MAX((NATIVE)(a), (NATIVE)splat(b)))
#define fma(a, b, c) ((real)NATIVE_FMA((NATIVE)(a), (NATIVE)(b), (NATIVE)(c)))
#define MAD fma
#define sqrt(x) ((real)NATIVE_SQRT((NATIVE)(x)))

#include "elementary.h"

#define exp vector_exp
#define expm1(x) ((real)SLEEF(expm1, u10)((NATIVE)(x)))
#define log(x) ((real)SLEEF(log, u10)((NATIVE)(x)))
#define log1p(x) ((real)SLEEF(log1p, u10)((NATIVE)(x)))
#define sin(x) ((real)SLEEF(sin, u10)((NATIVE)(x)))
#define atan(x) vector_atan2(x, splat(1.0))
#define atan2 vector_atan2
