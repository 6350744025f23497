/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The gradient and the information of the GARCH likelihood, against differences. */
#include "config.h"

#include "fit/models/garch_likelihood.h"
#include "tests/support/data.h"
#include "tests/support/harness.h"

#include <string.h>

enum { N = 200, MOST = 11 };

typedef struct {
    double value, gradient[MOST], matrix[MOST * MOST];
} answer;

static answer ask(scl_garch_likelihood *l, double *x)
{
    answer got = {0};
    bool inert[MOST];
    scl_point point = {.x = x, .gradient = got.gradient, .matrix = got.matrix, .inert = inert};
    test_ok(scl_garch_likelihood_at(l, SCL_WANT_INFORMATION, &point));
    got.value = point.value;
    return got;
}

/* The information leaves out the curvature of partial autocorrelations, which is nothing at a top.
 */
START_TEST(agree_with_differences)
{
    double x[MOST] = {1.7, -0.3, 0.1, 0.2, 0.4, -0.2, 0.3, 0.25, 0.15, 0.7, 0.4};
    const bool partial = _i / 3;
    stable_model *model;
    test_ok(stable_garch_create(test_ctx(), 2, 2, (stable_garch_kind)(_i % 3), &model));
    scl_run run;
    scl_run_begin(&run, model);
    scl_garch_likelihood l;
    test_ok(scl_garch_likelihood_begin(&l, &run, N));
    l.partial[0] = l.partial[1] = partial;
    l.rounding = 0.01;
    for (size_t t = 0; t < N; t++)
        l.x[t] = 100 * test_dax()[t];
    const size_t n = model->size;
    const answer here = ask(&l, x);
    for (size_t i = 0; i < n; i++) {
        const double step = 1e-6;
        x[i] += step;
        const answer above = ask(&l, x);
        x[i] -= 2 * step;
        const answer below = ask(&l, x);
        x[i] += step;
        ck_assert_double_eq_tol(here.gradient[i], (above.value - below.value) / (2 * step), 1e-4);
        for (size_t j = 0; !partial && j < n; j++) {
            const double expected = (below.gradient[j] - above.gradient[j]) / (2 * step);
            const double size = sqrt(fabs(here.matrix[i * n + i] * here.matrix[j * n + j]));
            test_require(fabs(here.matrix[i * n + j] - expected) < 2e-4 * size,
                         "at %zu, %zu: %g, not %g", i, j, here.matrix[i * n + j], expected);
        }
    }
    scl_garch_likelihood_end(&l);
    stable_model_destroy(model);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("the models' derivatives");
    TCase *tests = tcase_create("GARCH");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, agree_with_differences, 0, 6);
    suite_add_tcase(suite, tests);
    return suite;
}
