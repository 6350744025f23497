/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the tests of fits have in common. */
#ifndef STABLE_TESTS_FIT_FITS_H
#define STABLE_TESTS_FIT_FITS_H

#include "tests/support/data.h"
#include "tests/support/harness.h"
#include "tests/support/laws.h"

enum { METHODS = STABLE_FIT_GRID + 1 };

/* A fitter on the shared context, which the caller destroys. */
stable_fitter *new_fitter(int method);

/* A fit that must succeed: by a given fitter, or by a method with no options. */
stable_estimate run_fit(stable_fitter *fitter, size_t n, const double *x);
stable_estimate plain_fit(int method, size_t n, const double *x);

/* Samples, and a log-likelihood, from the built-in CPU code whatever is under test. */
void draw(stable_params law, uint64_t seed, size_t n, double *x);
double loglik_of(stable_params law, size_t n, const double *x);

/* Reads data/fits/NAME.txt, and returns its length. */
enum { LONGEST_SERIES = 2000 };
size_t read_series(const char *name, double x[LONGEST_SERIES]);

/* A law's parameters, by stable_param. */
double *member(stable_params *law, int param);

/* Requires two laws to agree: in alpha and beta, and in scale and location as shares of the scale.
 */
void require_close(stable_params found, stable_params expected, double tolerance);

TCase *estimator_tests(void), *maximum_tests(void), *option_tests(void), *refusal_tests(void),
    *goodness_tests(void), *hard_tests(void), *coarse_tests(void), *profile_tests(void);

#endif
