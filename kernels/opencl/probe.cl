/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The trials of lib/opencl/probe.c. REAL is double or float. */
#ifdef DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#pragma OPENCL FP_CONTRACT OFF

/* Applies ten functions, each to its own copy of an argument. */
kernel void answer(ulong first, ulong end, global REAL *values)
{
    const ulong i = first + get_global_id(0);
    if (i >= end)
        return;
    global REAL *v = values + 10 * i;
    v[0] = v[0] / 3;
    v[1] = fma(v[1], v[1], -(v[1] * v[1]));
    v[2] = sqrt(v[2]);
    v[3] = exp(v[3]);
    v[4] = expm1(v[4]);
    v[5] = log(v[5]);
    v[6] = log1p(v[6]);
    v[7] = sin(v[7]);
    v[8] = cos(v[8]);
    v[9] = atan(v[9]);
}

/* Spends 256 operations. The store never happens, but the compiler cannot know that. */
kernel void spin(ulong first, ulong end, global REAL *values)
{
    REAL a = (REAL)(first + get_global_id(0)), b = (REAL)end;
    for (int round = 0; round < 128; round++) {
        a = fma(a, 0.75, 1.0);
        b = fma(b, 0.75, a);
    }
    if (b < 0)
        values[0] = b;
}
