/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of the kernels for AVX2 with FMA. */
#include <immintrin.h>
#include <math.h>

#define LANES 4
#define NATIVE __m256d
#define SLEEF(name, accuracy) Sleef_##name##d4_##accuracy##avx2
#define NATIVE_ANY(m) (_mm256_movemask_pd((__m256d)(m)) != 0)
#define NATIVE_MUL_WIDE(a, b) _mm256_mul_epu32((__m256i)(a), (__m256i)(b))
#define NATIVE_MIN _mm256_min_pd
#define NATIVE_MAX _mm256_max_pd
#define NATIVE_CLAMP(x, low, high) _mm256_min_pd(high, _mm256_max_pd(low, x))
#define NATIVE_FMA _mm256_fmadd_pd
#define NATIVE_SQRT _mm256_sqrt_pd
#include "vector.h"

/* Sets columns[k] to rows[lane][first + k], for k < LANES. */
FUNCTION void transpose(const double *const rows[LANES], int first, real columns[LANES])
{
    UNROLL
    for (int k = 0; k < LANES; k += 2) {
        const __m256d even = _mm256_loadu2_m128d(rows[2] + first + k, rows[0] + first + k);
        const __m256d odd = _mm256_loadu2_m128d(rows[3] + first + k, rows[1] + first + k);
        columns[k] = _mm256_unpacklo_pd(even, odd);
        columns[k + 1] = _mm256_unpackhi_pd(even, odd);
    }
}
