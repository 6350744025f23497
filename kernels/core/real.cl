/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of the kernels, for one lane: OpenCL C and plain C.
 *
 * The mathematics is written over `real`, which lib/cpu/vector.h makes a vector of doubles. So it
 * chooses with pick() and branches only on any_lane(), and a lane's result never depends on its
 * neighbours. stable/common.cl and stable/integral.cl list its files. */
#ifdef __OPENCL_VERSION__
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF
#define FUNCTION static inline
#define OUTLINED static
#define CONSTANT __constant
#define GLOBAL __global
#define UNROLL _Pragma("unroll")
#define MAD fma
typedef ulong word;
#define bits_of as_ulong
#define from_bits as_double
#define mul_wide(a, b) ((word)(uint)(a) * (uint)(b))

FUNCTION double sin_cos(double angle, double *cosine)
{
    return sincos(angle, cosine);
}
#else
#define FUNCTION static inline
#define OUTLINED static
#define CONSTANT static const
#define GLOBAL
#define UNROLL _Pragma("GCC unroll 32")
#ifdef FP_FAST_FMA
#define MAD fma
#else
#define MAD(a, b, c) ((a) * (b) + (c))
#endif
typedef uint64_t word;
#define bits_of(x) ((pun){.value = (x)}.bits)
#define from_bits(x) ((pun){.bits = (x)}.value)
#define mul_wide(a, b) ((word)(uint32_t)(a) * (uint32_t)(b))

typedef union {
    double value;
    word bits;
} pun;

FUNCTION double sin_cos(double angle, double *cosine)
{
    *cosine = cos(angle);
    return sin(angle);
}
#endif

typedef double real;
typedef int mask;

/* OUTLINED marks a function too large to copy into each caller.
 * MAD(a, b, c) is a b + c, fused where that is quick. quick_log() may be 3.5 ulp off. */
#define splat(x) ((double)(x))
#define pick(condition, a, b) ((condition) ? (double)(a) : (double)(b))
#define any_lane(condition) (condition)
#define invert(condition) (!(condition))
#define quick_log log
#define small_sin_cos sin_cos
#define quick_expm1 expm1
#define LANES 1
#define lane_of(x, lane) ((void)(lane), (x))
#define lanes_from(values) (*(values))
