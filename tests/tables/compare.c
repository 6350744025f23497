/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The tables against the integral: they may differ by no more than the accuracy bound, at any
 * point. STABLE_TEST_POINTS sets how many points are tried; `make check-tables` takes 10^8 fresh
 * ones. */
#include "config.h"

#include "aim.h"

#include "tests/support/harness.h"
#include "tools/reference/reference.h"

#include <math.h>
#include <stdlib.h>

enum { POINTS = 1024, QUICK_LAWS = 60, SHOWN = 30 };

#define GRADIENT_TOLERANCE 1e-9

typedef struct {
    stable_ctx *exact_on;
    stable_params law, each[POINTS];
    double x[POINTS], argument[POINTS], y[POINTS];
    reference_row rows[POINTS];
    stable_gradient exact[POINTS], table[POINTS];
    size_t over, shown;
    bool law_shown;
    double worst_value, worst_gradient; /* as shares of their tolerances */
} trial;

static void note(trial *t, double *worst, double share, const char *what, stable_fn fn, size_t i)
{
    *worst = fmax(*worst, share);
    t->over += !(share <= 1);
    if (!(share <= 1) && !t->law_shown && t->shown++ < SHOWN) {
        (void)fprintf(stderr, LAW_FORMAT " at %.17g: %s of function %d is %.3g times its bound\n",
                      LAW_FIELDS(t->law), t->x[i], what, (int)fn, share);
        t->law_shown = true;
    }
}

static void integrate(trial *t)
{
    for (size_t i = 0; i < POINTS; i++)
        t->each[i] = t->law;
    test_ok(stable_grad_each(t->exact_on, POINTS, t->each, t->x, t->exact));
    test_ok(stable_eval_each(t->exact_on, STABLE_LOGCDF, POINTS, t->each, t->x, t->y));
    test_ok(stable_eval_each(t->exact_on, STABLE_LOGSF, POINTS, t->each, t->x, t->argument));
    for (size_t i = 0; i < POINTS; i++)
        t->rows[i] = (reference_row){.params = t->law,
                                     .x = t->x[i],
                                     .logpdf = t->exact[i].logpdf,
                                     .logcdf = t->y[i],
                                     .logsf = t->argument[i],
                                     .slope = isfinite(t->exact[i].x) ? t->exact[i].x : 0};
}

/* The error of a quantile, from the tail that the integral gives there. Where the density changes
 * by orders of magnitude within a rounding of p, reference_error()'s straight line overstates it.
 */
static double implied_error(const trial *t, stable_fn fn, size_t i)
{
    const bool lower = t->rows[i].logcdf < t->rows[i].logsf;
    const stable_fn tail = lower ? STABLE_LOGCDF : STABLE_LOGSF;
    const double p = lower == (fn == STABLE_QUANTILE) ? t->argument[i] : 1 - t->argument[i];
    double there;
    test_ok(stable_eval_each(t->exact_on, tail, 1, t->each, &t->y[i], &there));
    return fabs(there - log(p));
}

static void compare_values(trial *t, const stable_dist *dist, stable_fn fn)
{
    bool tested[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        tested[i] = reference_argument(fn, &t->rows[i], &t->argument[i]);
    test_ok(stable_eval(dist, fn, POINTS, t->argument, t->y));
    for (size_t i = 0; i < POINTS; i++) {
        double error = tested[i] ? reference_error(fn, &t->rows[i], t->y[i]) : 0;
        if (fn >= STABLE_QUANTILE && error > REFERENCE_TOLERANCE / 2)
            error = fmin(error, implied_error(t, fn, i));
        note(t, &t->worst_value, error / REFERENCE_TOLERANCE, "the value", fn, i);
    }
}

/* Relative, or absolute below `unit`. */
static double gap(double got, double want, double unit)
{
    const bool same = got == want || (isnan(got) && isnan(want));
    return same ? 0 : fabs(got - want) / fmax(fabs(want), unit) / GRADIENT_TOLERANCE;
}

static void compare_gradients(trial *t, const stable_dist *dist, stable_fn fn, double mode)
{
    test_ok(stable_grad_of(dist, fn, POINTS, t->x, t->table));
    test_ok(stable_grad_of_each(t->exact_on, fn, POINTS, t->each, t->x, t->exact));
    /* In the other form the same numbers are only added up otherwise. */
    const bool own_form = (t->law.form == STABLE_S1) == (t->law.alpha < 0.8);
    for (size_t i = 0; i < POINTS; i++) {
        const stable_gradient *got = &t->table[i], *want = &t->exact[i];
        note(t, &t->worst_value,
             reference_error(fn, &t->rows[i], got->logpdf) / REFERENCE_TOLERANCE,
             "the gradient's value", fn, i);
        if (!own_form)
            continue;
        /* Where a sharp peak's slope changes sign, a rounding of x moves it by about eps / x. */
        const bool at_peak = t->law.form == STABLE_S1 && fabs(t->x[i] - mode) < fabs(mode) / 2;
        const double unit = 1 / t->law.scale, steep = fmax(unit, at_peak ? 1e-5 / fabs(mode) : 0);
        note(t, &t->worst_gradient, gap(got->alpha, want->alpha, 1), "d/dalpha", fn, i);
        note(t, &t->worst_gradient, gap(got->beta, want->beta, 1), "d/dbeta", fn, i);
        note(t, &t->worst_gradient, gap(got->scale, want->scale, unit), "d/dscale", fn, i);
        note(t, &t->worst_gradient, gap(got->x, want->x, steep), "d/dx", fn, i);
    }
}

START_TEST(tables_agree_with_the_integral)
{
    static trial t;
    const char *points = getenv("STABLE_TEST_POINTS");
    const size_t laws = points ? (size_t)ceil(strtod(points, NULL) / POINTS) : QUICK_LAWS;
    /* A device's tables have the host's zeta, to its last bit. */
    test_ok(stable_ctx_create(&t.exact_on));
    test_ok(stable_ctx_choose_device(t.exact_on, test_on_opencl() ? "cpu" : test_device()));
    test_rng rng = test_seed(1201);
    for (size_t k = 0; k < laws; k++) {
        t.law = aim_law(&rng), t.law_shown = false;
        aim_points(&rng, &t.law, POINTS, t.x);
        integrate(&t);
        stable_dist *dist = test_dist(t.law);
        for (stable_fn fn = STABLE_PDF; fn <= STABLE_ISF; fn++)
            compare_values(&t, dist, fn);
        double mode;
        test_ok(stable_mode(dist, &mode));
        compare_gradients(
            &t, dist,
            (stable_fn[]){STABLE_LOGPDF, STABLE_LOGCDF, STABLE_LOGPDF, STABLE_LOGSF}[k % 4], mode);
        stable_dist_destroy(dist);
    }
    stable_ctx_destroy(t.exact_on);
    printf("%s: %zu points; the worst value has %.2f of its bound, and the worst derivative %.2f\n",
           test_device(), laws * POINTS, t.worst_value, t.worst_gradient);
    (void)fflush(stdout);
    ck_assert_msg(t.over == 0, "%zu results are over their bounds", t.over);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tables");
    TCase *tests = tcase_create("against the integral");
    tcase_set_timeout(tests, getenv("STABLE_TEST_POINTS") ? 0 : 300);
    tcase_add_test(tests, tables_agree_with_the_integral);
    suite_add_tcase(suite, tests);
    return suite;
}
