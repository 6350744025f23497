/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "aim.h"

#include "tests/support/harness.h"

#include <math.h>

static double one_of(test_rng *rng, size_t count, const double *values)
{
    return values[(size_t)test_uniform(rng, 0, (double)count)];
}

#define ONE_OF(rng, ...) one_of(rng, TEST_COUNT(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

/* On `place`, or off it by anything from a rounding to `most`. */
static double about(test_rng *rng, double place, double most)
{
    return place + ONE_OF(rng, 0, 1, 1, -1, -1) * most * test_log_uniform(rng, 1e-16, 1);
}

stable_params aim_law(test_rng *rng)
{
    const double threshold = ONE_OF(rng, 0.02, 0.15, 0.5, 0.62, 0.8, 1, 1, 1.25, 2, 2);
    const double alpha = ONE_OF(rng, test_uniform(rng, 0.02, 2), test_log_uniform(rng, 0.02, 2),
                                about(rng, threshold, 0.1));
    const double beta = ONE_OF(rng, test_uniform(rng, -1, 1), about(rng, ONE_OF(rng, -1, 0, 1), 1));
    const double scale = ONE_OF(rng, 1, test_log_uniform(rng, 1e-3, 1e3));
    return (stable_params){fmin(fmax(alpha, STABLE_ALPHA_MIN), 2),
                           fmin(fmax(beta, -1), 1),
                           scale,
                           0,
                           (int32_t)ONE_OF(rng, STABLE_S0, STABLE_S1),
                           0};
}

/* The standard law's distance from a location, as panels, cells and the integral divide it. */
static double distance(test_rng *rng, double alpha)
{
    const double cell = ldexp(floor(test_uniform(rng, 64, 128)), (int)test_uniform(rng, -13, 10));
    const double panel = exp(floor(test_uniform(rng, 0, 128)) / 16) - 1;
    const double huge = ONE_OF(rng, 1e79, 1e80, exp(200), exp(690), exp(fmin(400 / alpha, 709)));
    return ONE_OF(rng, about(rng, fabs(cell - 1), 0.01), about(rng, panel, 0.01),
                  huge * about(rng, 1, 0.5), test_log_uniform(rng, 1e-200, 1),
                  test_log_uniform(rng, 1e-3, 1e3), test_log_uniform(rng, 1, 1e300));
}

void aim_points(test_rng *rng, const stable_params *law, size_t n, double *x)
{
    stable_params s0, s1;
    double mode;
    stable_dist *dist = test_dist(*law);
    test_ok(stable_params_convert(law, STABLE_S0, &s0));
    test_ok(stable_params_convert(law, STABLE_S1, &s1));
    test_ok(stable_mode(dist, &mode));
    const size_t quarter = n / 4;

    /* A quarter come from the law, and a quarter from its tails and edges. */
    for (size_t i = 0; i < 2 * quarter; i++)
        x[i] = i < quarter ? test_uniform(rng, 0, 1) : exp(-test_log_uniform(rng, 1, 700));
    test_ok(stable_eval(dist, STABLE_QUANTILE, quarter + quarter / 2, x, x));
    double *upper = x + quarter + quarter / 2;
    test_ok(stable_eval(dist, STABLE_ISF, quarter - quarter / 2, upper, upper));
    for (size_t i = 2 * quarter; i < n; i++) {
        const double peak = fmin(fabs(mode - s1.loc), law->scale);
        const double away = test_sign(rng) * law->scale * distance(rng, law->alpha);
        x[i] = ONE_OF(rng, about(rng, mode, peak), s0.loc + away, s1.loc + away,
                      about(rng, ONE_OF(rng, s0.loc, s1.loc), law->scale));
    }
    for (size_t i = 0; i < n; i++)
        x[i] = fmin(fmax(x[i], -1e308), 1e308); /* a quantile may round upward */
    stable_dist_destroy(dist);
}
