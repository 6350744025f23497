/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Seeded random numbers and laws, and the accuracy bound. */
#ifndef STABLE_TESTS_LAWS_H
#define STABLE_TESTS_LAWS_H

#include <stable-cl/stable.h>
#include <stdbool.h>

/* Prints a law exactly: printf("..." LAW_FORMAT, LAW_FIELDS(params)). */
#define LAW_FORMAT "S%d(%.17g, %.17g, %.17g, %.17g)"
#define LAW_FIELDS(p) (int)(p).form, (p).alpha, (p).beta, (p).scale, (p).loc

typedef struct {
    unsigned short state[3];
} test_rng;

/* STABLE_TEST_SEED, if set, is added to every seed, to try fresh cases. */
test_rng test_seed(uint64_t seed);

/* Uniform on [low, high). */
double test_uniform(test_rng *rng, double low, double high);

/* Uniform in the logarithm. */
double test_log_uniform(test_rng *rng, double low, double high);

/* -1 or 1. */
double test_sign(test_rng *rng);

/* A standard S0 law with alpha >= least_alpha. About half lie at or near the hard places: alpha of
 * 1, 2 or the least, and beta of 0, 1 or -1. */
stable_params test_standard_law(test_rng *rng, double least_alpha);

/* The same, with any form, scale and location. */
stable_params test_law(test_rng *rng, double least_alpha);

/* The promised error of a logarithm, and so the relative error of its value, given x times that
 * logarithm's slope in x. */
double test_bound(double log_value, double x_slope);

/* Whether two arrays hold the same bits, any NaN being equal to any other. */
bool test_same_bits(size_t n, const double *a, const double *b);

#endif
