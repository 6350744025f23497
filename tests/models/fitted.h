/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the tests of the models share. */
#ifndef STABLE_TESTS_MODELS_FITTED_H
#define STABLE_TESTS_MODELS_FITTED_H

#include "tests/support/data.h"
#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFUSES(call, words)                                                                       \
    test_require((call) != STABLE_OK && strstr(stable_last_error(), words), "%s: %s", #call,       \
                 stable_last_error())

#define NEAR(value, expected, within)                                                              \
    test_require(fabs((value) - (expected)) <= (within), "%s is %.10g, not %.10g", #value,         \
                 (double)(value), (double)(expected))

enum { DAYS = TEST_DAX_COUNT, MOST = 12 };
enum { DAX, SMI, CAC, FTSE };

/* 100 times an index's log returns. */
const double *returns_of(int index);

typedef struct {
    stable_model_fit fit;
    double values[MOST], errors[MOST], covariance[MOST * MOST];
} fitted;

stable_model *new_regression(size_t regressors, stable_form form);
stable_model *new_garch(size_t ar, size_t ma, stable_garch_kind kind);

stable_status try_regression(const stable_model *model, size_t n, const double *x, const double *y,
                             const double *weights, fitted *out);
stable_status try_garch(const stable_model *model, size_t n, const double *data, fitted *out);

/* Draws from the standard S0 law. */
void draw_errors(double alpha, double beta, uint64_t seed, size_t n, double *y);

/* Each adds the reference fits to the first case, and the rest to the second unless it is NULL. */
void add_regression_tests(TCase *anywhere, TCase *on_cpu);
void add_garch_tests(TCase *anywhere, TCase *on_cpu);
void add_forecast_tests(TCase *anywhere, TCase *on_cpu);

#endif
