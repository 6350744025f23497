/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "elementary.h"

#include <stdint.h>

#include "cpu/avx2.h"

double elementary_value(elementary_fn fn, double x, double other)
{
    real lanes = splat(other), cosine;
    lanes[1] = x;
    const real sine = sin_cos(lanes, &cosine);
    const real values[] = {[EXP] = exp(lanes),       [EXPM1] = quick_expm1(lanes),
                           [LOG] = quick_log(lanes), [SIN] = sine,
                           [COS] = cosine,           [ATAN2] = atan2(lanes, splat(other))};
    return values[fn][1];
}
