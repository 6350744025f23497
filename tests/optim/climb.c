/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The optimizer, on objectives whose maxima are known. */
#include "config.h"

#include "lib/optim/maximize.h"
#include "tests/support/harness.h"

#include <math.h>

enum { WIDE = 200 };

static const scl_climb_settings usual = {.tolerance = 1e-11, .most_steps = 500};

static void guess_identity(size_t n, scl_point *point)
{
    for (size_t i = 0; point->matrix && i < n; i++)
        point->matrix[i * n + i] = 1;
}

/* Rosenbrock's valley, with a third parameter that has no effect. */
static stable_status valley(void *user, scl_want want, scl_point *point)
{
    (void)want;
    const double x = point->x[0], off = point->x[1] - x * x;
    point->value = -100 * off * off - (1 - x) * (1 - x);
    point->gradient[0] = 400 * off * x + 2 * (1 - x);
    point->gradient[1] = -200 * off;
    point->inert[2] = true;
    guess_identity(3, point);
    return user && --*(int *)user == 0 ? STABLE_ERR_CANCELLED : STABLE_OK;
}

START_TEST(a_curved_valley_gives_its_top_and_covariance)
{
    double x[3] = {-1.2, 1, 7}, covariance[9];
    scl_maximum found = {.covariance = covariance};
    test_ok(scl_maximize(&(scl_problem){3, valley, .settings = usual}, x, &found));
    ck_assert_int_eq(found.state, SCL_CLIMB_CONVERGED);
    ck_assert_double_lt(100 * pow(x[1] - x[0] * x[0], 2) + pow(1 - x[0], 2), usual.tolerance);
    ck_assert_double_eq(x[2], 7);
    ck_assert_double_eq_tol(covariance[0], 0.5, 0.1);
    ck_assert_double_eq_tol(covariance[1] / covariance[0], 2, 0.05);
    ck_assert(isnan(covariance[2]) && isnan(covariance[8]));
}
END_TEST

START_TEST(bounds_and_held_parameters_are_kept_and_reported)
{
    const double upper[3] = {0.3, 9, 9};
    const bool held[3] = {_i == 1};
    double x[3] = {-1.2, 1, 0}, covariance[9];
    bool at_bound[3];
    scl_maximum found = {.at_bound = at_bound, .covariance = covariance};
    test_ok(
        scl_maximize(&(scl_problem){3, valley, .upper = upper, .held = held, usual}, x, &found));
    ck_assert_int_eq(found.state, SCL_CLIMB_CONVERGED);
    ck_assert(x[0] == (held[0] ? -1.2 : 0.3) && at_bound[0] == !held[0] && !at_bound[1]);
    ck_assert_double_eq_tol(x[1], x[0] * x[0], 1e-9);
    ck_assert(isnan(covariance[0]) && fabs(200 * covariance[4] - 1) < 1e-6);
}
END_TEST

START_TEST(a_search_that_is_cut_short_says_so)
{
    static const struct {
        double start;
        scl_climb_settings settings;
        scl_climb_state state;
    } cases[] = {{-1.2, {1e-11, .most_steps = 5}, SCL_CLIMB_STEP_LIMIT},
                 {-1.2, {1e-11, 500, .has_rival = true, 1}, SCL_CLIMB_OUTDONE},
                 {1e200, {1e-11, .most_steps = 500}, SCL_CLIMB_IMPOSSIBLE}};
    double x[3] = {cases[_i].start, 1, 0}, covariance[9];
    scl_maximum found = {.covariance = covariance};
    test_ok(scl_maximize(&(scl_problem){3, valley, .settings = cases[_i].settings}, x, &found));
    ck_assert(found.state == cases[_i].state && isnan(covariance[0]));
    int calls = 1;
    ck_assert_int_eq(scl_maximize(&(scl_problem){3, valley, &calls, .settings = usual}, x, &found),
                     STABLE_ERR_CANCELLED);
}
END_TEST

/* A chain of soft springs, each at rest with a length of 0.1, from a fixed end at 0. */
static stable_status chain(void *user, scl_want want, scl_point *point)
{
    (void)user;
    for (size_t i = 0; i < WIDE; i++) {
        const double pull = point->x[i] - (i ? point->x[i - 1] : 0) - 0.1;
        const double stiffness = want == SCL_WANT_INFORMATION ? 1 / pow(cosh(pull), 2) : 0.5;
        point->value -= 1e3 * log(cosh(pull));
        for (size_t a = i ? i - 1 : 0; a <= i; a++) {
            point->gradient[a] += (a == i ? -1e3 : 1e3) * tanh(pull);
            for (size_t b = i ? i - 1 : 0; point->matrix && b <= i; b++)
                point->matrix[a * WIDE + b] += (a == b ? 1e3 : -1e3) * stiffness;
        }
    }
    return STABLE_OK;
}

START_TEST(many_parameters_need_few_evaluations)
{
    static double covariance[WIDE * WIDE];
    double x[WIDE];
    for (size_t i = 0; i < WIDE; i++)
        x[i] = sin((double)(i * i));
    scl_problem problem = {WIDE, chain, .settings = usual};
    problem.settings.gives_information = _i;
    scl_maximum found = {.covariance = covariance};
    test_ok(scl_maximize(&problem, x, &found));
    ck_assert_int_eq(found.state, SCL_CLIMB_CONVERGED);
    ck_assert_int_lt(found.evaluations, _i ? 50 : 2 * WIDE);
    ck_assert_double_eq_tol(x[WIDE - 1], 0.1 * WIDE, 1e-5);
    ck_assert_double_eq_tol(covariance[WIDE * WIDE - 1], WIDE / 1e3, 1e-4);
}
END_TEST

/* The top is on a kink of the size that *user gives; a negative one is a wrong gradient. */
static stable_status kinked(void *user, scl_want want, scl_point *point)
{
    (void)want;
    const double x = point->x[0], kink = *(double *)user;
    point->value = -x * x / 2 - fmax(kink, 0) * fabs(x);
    point->gradient[0] = kink > 0 ? -x - copysign(kink, x) : -x - kink;
    guess_identity(1, point);
    return STABLE_OK;
}

START_TEST(a_slight_kink_is_a_top_and_a_false_gradient_is_not)
{
    double x = -0.7, kink = _i ? -1 : 1e-3;
    scl_maximum found = {0};
    test_ok(scl_maximize(&(scl_problem){1, kinked, &kink, .settings = usual}, &x, &found));
    ck_assert_int_eq(found.state, _i ? SCL_CLIMB_STUCK : SCL_CLIMB_CONVERGED);
    ck_assert(_i || fabs(x) < 1e-6);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("optimizer");
    TCase *tests = tcase_create("climb");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, a_curved_valley_gives_its_top_and_covariance);
    tcase_add_loop_test(tests, bounds_and_held_parameters_are_kept_and_reported, 0, 2);
    tcase_add_loop_test(tests, a_search_that_is_cut_short_says_so, 0, 3);
    tcase_add_loop_test(tests, many_parameters_need_few_evaluations, 0, 2);
    tcase_add_loop_test(tests, a_slight_kink_is_a_top_and_a_false_gradient_is_not, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
