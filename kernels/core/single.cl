/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of real.cl in single precision, for devices. It is built with
 * -cl-single-precision-constant, and needs neither doubles, subnormals nor a fused multiply-add. */
#pragma OPENCL FP_CONTRACT ON
#define FUNCTION static inline
#define CONSTANT __constant
#define UNROLL _Pragma("unroll")

#define double float /* the shared source's name for a scalar */
typedef float real;
typedef ulong word;

#define MAD(a, b, c) ((a) * (b) + (c))
#define splat(x) ((float)(x))
#define pick(condition, a, b) ((condition) ? (float)(a) : (float)(b))
#define quick_log log
#define quick_expm1 expm1
#define sin_cos sincos
#define small_sin_cos sincos
#define mul_wide(a, b) ((word)(uint)(a) * (uint)(b))
typedef int mask;
