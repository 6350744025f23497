/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The groups of tests in this folder. CK_RUN_CASE picks one by its name. */
#ifndef STABLE_TESTS_API_CASES_H
#define STABLE_TESTS_API_CASES_H

#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FUNCTIONS = STABLE_ISF + 1, GRADIENT_SIZE = sizeof(stable_gradient) / sizeof(double) };

TCase *values_case(void);
TCase *properties_case(void);
TCase *samples_case(void);
TCase *gradients_case(void);
TCase *shortfall_case(void);
TCase *mode_case(void);
TCase *strided_case(void);
TCase *integrals_case(void);
TCase *arguments_case(void);
TCase *manners_case(void);

static inline bool takes_probability(stable_fn fn)
{
    return fn == STABLE_QUANTILE || fn == STABLE_ISF;
}

/* Mostly in the body of a law, but also far out in either tail. */
static inline double draw_probability(test_rng *rng)
{
    const double kind = test_uniform(rng, 0, 1);
    if (kind < 0.5)
        return test_uniform(rng, 0, 1);
    return test_log_uniform(rng, kind < 0.9 ? 1e-20 : 1e-300, 0.5);
}

/* Fills x with finite points from the body and both tails of a law. */
static inline void draw_points(test_rng *rng, const stable_dist *dist, size_t n, double *x)
{
    for (size_t i = 0; i < n; i++)
        x[i] = draw_probability(rng);
    test_ok(stable_eval(dist, STABLE_QUANTILE, n / 2, x, x));
    test_ok(stable_eval(dist, STABLE_ISF, n - n / 2, x + n / 2, x + n / 2));
    for (size_t i = 0; i < n; i++) {
        test_require(!isnan(x[i]), "a quantile is NaN");
        x[i] = fmax(-1e300, fmin(x[i], 1e300));
    }
}

#endif
