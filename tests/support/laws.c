/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "laws.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

test_rng test_seed(uint64_t seed)
{
    const char *extra = getenv("STABLE_TEST_SEED");
    seed += extra ? strtoull(extra, NULL, 10) << 20 : 0;
    seed = (seed + 1) * UINT64_C(0x9e3779b97f4a7c15); /* so that neighbouring seeds differ widely */
    seed = (seed ^ seed >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (test_rng){
        {(unsigned short)(seed >> 16), (unsigned short)(seed >> 32), (unsigned short)(seed >> 48)}};
}

double test_uniform(test_rng *rng, double low, double high)
{
    const double coarse = erand48(rng->state); /* 48 bits; a second draw fills the mantissa */
    return low + (high - low) * fmin(coarse + 0x1p-48 * erand48(rng->state), 1 - DBL_EPSILON);
}

double test_log_uniform(test_rng *rng, double low, double high)
{
    return exp(test_uniform(rng, log(low), log(high)));
}

double test_sign(test_rng *rng)
{
    return test_uniform(rng, 0, 1) < 0.5 ? -1 : 1;
}

static double draw_alpha(test_rng *rng, double least)
{
    const double sign = test_sign(rng), gap = test_log_uniform(rng, 1e-15, 1e-2);
    switch ((int)test_uniform(rng, 0, 20)) {
    case 0:
        return 1;
    case 1:
    case 2:
        return 1 + sign * gap;
    case 3:
        return 2;
    case 4:
    case 5:
        return 2 - gap;
    case 6:
        return test_log_uniform(rng, least, fmin(2, 10 * least));
    default:
        return test_uniform(rng, least, 2);
    }
}

static double draw_beta(test_rng *rng)
{
    const double sign = test_sign(rng), gap = test_log_uniform(rng, 1e-15, 1e-2);
    switch ((int)test_uniform(rng, 0, 16)) {
    case 0:
        return 0;
    case 1:
        return sign * gap;
    case 2:
    case 3:
        return sign;
    case 4:
        return sign * (1 - gap);
    default:
        return test_uniform(rng, -1, 1);
    }
}

stable_params test_standard_law(test_rng *rng, double least_alpha)
{
    const double alpha = fmax(least_alpha, draw_alpha(rng, least_alpha));
    return (stable_params){.alpha = alpha, .beta = draw_beta(rng), .scale = 1};
}

stable_params test_law(test_rng *rng, double least_alpha)
{
    stable_params law = test_standard_law(rng, least_alpha);
    law.scale = test_log_uniform(rng, 1e-3, 1e3);
    law.loc = law.scale * test_uniform(rng, -3, 3);
    law.form = test_sign(rng) < 0 ? STABLE_S0 : STABLE_S1;
    return law;
}

double test_bound(double log_value, double x_slope)
{
    return 1e-13 + 16 * DBL_EPSILON * (fabs(log_value) + fabs(x_slope));
}

bool test_same_bits(size_t n, const double *a, const double *b)
{
    for (size_t i = 0; i < n; i++)
        if (isnan(a[i]) ? !isnan(b[i]) : a[i] != b[i] || !signbit(a[i]) != !signbit(b[i]))
            return false;
    return true;
}
