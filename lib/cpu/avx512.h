/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The vocabulary of the kernels for AVX-512. */
#include <immintrin.h>
#include <math.h>

#define LANES 8
#define NATIVE __m512d
#define SLEEF(name, accuracy) Sleef_##name##d8_##accuracy##avx512f
#define NATIVE_ANY(m) (_mm512_movepi64_mask((__m512i)(m)) != 0)
#define NATIVE_MUL_WIDE(a, b) _mm512_mul_epu32((__m512i)(a), (__m512i)(b))
#define NATIVE_MIN _mm512_min_pd
#define NATIVE_MAX _mm512_max_pd
#define NATIVE_CLAMP(x, low, high) _mm512_min_pd(high, _mm512_max_pd(low, x))
#define NATIVE_SCALE _mm512_scalef_pd
#define NATIVE_FMA _mm512_fmadd_pd
#define NATIVE_SQRT _mm512_sqrt_pd
#include "vector.h"

/* Sets columns[k] to rows[lane][first + k], for k < LANES. */
FUNCTION void transpose(const double *const rows[LANES], int first, real columns[LANES])
{
    UNROLL
    for (int half = 0; half < 8; half += 4) {
        __m512d pairs[4]; /* lanes 0 2, 1 3, 4 6 and 5 7, by four coefficients */
        UNROLL
        for (int i = 0; i < 4; i++) {
            const int lane = i + (i & 2);
            const __m256d low = _mm256_load_pd(rows[lane] + first + half);
            const __m256d high = _mm256_load_pd(rows[lane + 2] + first + half);
            pairs[i] = _mm512_insertf64x4(_mm512_castpd256_pd512(low), high, 1);
        }
        const __m512d even[2] = {_mm512_unpacklo_pd(pairs[0], pairs[1]),
                                 _mm512_unpacklo_pd(pairs[2], pairs[3])};
        const __m512d odd[2] = {_mm512_unpackhi_pd(pairs[0], pairs[1]),
                                _mm512_unpackhi_pd(pairs[2], pairs[3])};
        columns[half] = _mm512_shuffle_f64x2(even[0], even[1], 0x88);
        columns[half + 1] = _mm512_shuffle_f64x2(odd[0], odd[1], 0x88);
        columns[half + 2] = _mm512_shuffle_f64x2(even[0], even[1], 0xdd);
        columns[half + 3] = _mm512_shuffle_f64x2(odd[0], odd[1], 0xdd);
    }
}
