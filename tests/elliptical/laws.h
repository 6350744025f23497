/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the tests of elliptical laws share. */
#ifndef STABLE_TESTS_ELLIPTICAL_LAWS_H
#define STABLE_TESTS_ELLIPTICAL_LAWS_H

#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_D = 24 };

#define REFUSED(call, words)                                                                       \
    test_require((call) != STABLE_OK && strstr(stable_last_error(), words), "%s: %s", #call,       \
                 stable_last_error())

/* A random location, and the shape root root', whose root is a lower triangle. */
typedef struct {
    size_t d;
    double loc[MOST_D], root[MOST_D * MOST_D], shape[MOST_D * MOST_D];
} geometry;

static inline geometry random_geometry(test_rng *rng, size_t d)
{
    geometry g = {.d = d};
    for (size_t i = 0; i < d; i++) {
        const double scale = test_log_uniform(rng, 0.1, 10);
        g.loc[i] = test_uniform(rng, -scale, scale);
        for (size_t j = 0; j <= i; j++)
            g.root[i * d + j] = scale * (j < i ? test_uniform(rng, -0.5, 0.5) : 1);
    }
    for (size_t i = 0; i < d * d; i++)
        for (size_t k = 0; k < d; k++)
            g.shape[i] += g.root[i / d * d + k] * g.root[i % d * d + k];
    return g;
}

static inline stable_elliptical *new_law(double alpha, size_t d, const double *loc,
                                         const double *shape)
{
    stable_elliptical *law;
    test_ok(stable_elliptical_create(test_ctx(), alpha, d, loc, shape, &law));
    return law;
}

static inline double *new_doubles(size_t count)
{
    double *values = calloc(count ? count : 1, sizeof *values);
    ck_assert_ptr_nonnull(values);
    return values;
}

#endif
