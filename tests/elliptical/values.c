/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law's values and samples, on each device. */
#include "config.h"

#include "laws.h"
#include "tests/support/data.h"

#include <float.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

static double radius(const stable_elliptical *law, stable_fn fn, double r)
{
    test_ok(stable_elliptical_radius(law, fn, 1, &r, &r));
    return r;
}

/* The header's bound. */
static bool close_logs(double got, double wanted, double d, double slope)
{
    return got == wanted ||
           fabs(got - wanted) <= 1e-12 + 16 * DBL_EPSILON * (d + fabs(wanted) + fabs(slope));
}

typedef struct {
    double alpha, d, r, logpdf, logcdf, logsf, slope, by_alpha;
} row;

#define ROW_HOLDS(w, condition)                                                                    \
    test_require(condition, "alpha = %.17g, d = %g, r = %.17g: %s", (w)->alpha, (w)->d, (w)->r,    \
                 #condition)

static void check_point(const stable_elliptical *law, const row *w)
{
    static double x[STABLE_ELLIPTICAL_D_MAX], y[STABLE_ELLIPTICAL_D_MAX + 2];
    const size_t axis = (size_t)w->d / 2;
    x[axis] = -w->r;
    test_ok(stable_elliptical_logpdf(law, 1, x, y));
    ROW_HOLDS(w, close_logs(y[0], w->logpdf, w->d, w->slope));
    test_ok(stable_elliptical_grad(law, 1, x, y));
    x[axis] = 0;
    ROW_HOLDS(w, close_logs(y[0], w->logpdf, w->d, w->slope));
    ROW_HOLDS(w, fabs(y[1] - w->by_alpha) <= 1e-9 * fmax(fabs(w->by_alpha), 1));
    ROW_HOLDS(w, fabs(y[2 + axis] * -w->r - w->slope) <= 1e-9 * fabs(w->slope));
}

static void check_radius(const stable_elliptical *law, const row *w)
{
    const bool lower = w->logcdf < w->logsf;
    const double small = lower ? w->logcdf : w->logsf, large = lower ? w->logsf : w->logcdf;
    const double shell = M_LN2 + w->d / 2 * log(M_PI) - lgamma(w->d / 2) + (w->d - 1) * log(w->r);
    const double slope = exp(w->logpdf + shell + log(w->r) - small);
    ROW_HOLDS(w, close_logs(radius(law, STABLE_LOGPDF, w->r), w->logpdf + shell,
                            w->d + fabs(w->logpdf), w->slope));
    ROW_HOLDS(
        w, close_logs(radius(law, lower ? STABLE_LOGCDF : STABLE_LOGSF, w->r), small, w->d, slope));
    ROW_HOLDS(w, close_logs(log(radius(law, lower ? STABLE_SF : STABLE_CDF, w->r)), large, w->d,
                            slope * exp(small)));
    const double r = small > -690 ? radius(law, lower ? STABLE_QUANTILE : STABLE_ISF, exp(small))
                                  : radius(law, lower ? STABLE_ILOGCDF : STABLE_ILOGSF, small);
    ROW_HOLDS(w, close_logs(small + (r / w->r - 1) * slope, small, w->d, slope));
}

/* A device's tables are built whole, and plain C is slow, so those take a share of the rows unless
 * a device was asked for. */
START_TEST(the_reference_table_holds)
{
    const size_t every = test_requested_device()            ? 1
                         : test_on_opencl()                 ? 23
                         : strstr(test_device(), "generic") ? 7
                                                            : 1;
    FILE *table = test_open_data("isotropic-values.tsv");
    char region[32];
    double v[8];
    size_t rows = 0;
    while (test_read_row(table, region, 8, v)) {
        if (rows++ % every)
            continue;
        const row w = {v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]};
        stable_elliptical *law = new_law(w.alpha, (size_t)w.d, NULL, NULL);
        check_point(law, &w);
        if (w.r > 0)
            check_radius(law, &w);
        stable_elliptical_destroy(law);
    }
    (void)fclose(table);
    ck_assert_uint_eq(rows, 700);
}
END_TEST

static const size_t dimensions[] = {1, 2, 3, 4, 5, 9, 21};

/* At alpha = 1 it is Student's t with one degree of freedom. */
START_TEST(a_shape_gives_the_cauchy_law_and_its_gradient)
{
    enum { N = 19 };
    test_rng rng = test_seed(1800 + (uint64_t)_i);
    const size_t d = dimensions[_i];
    const geometry g = random_geometry(&rng, d);
    double z[N][MOST_D], x[N * MOST_D], y[N], r[N], rows[N * (MOST_D + 2)];
    for (size_t i = 0; i < N; i++) {
        const double size = test_log_uniform(&rng, 0.01, 1e4);
        for (size_t j = 0; j < d; j++) {
            z[i][j] = test_uniform(&rng, -size, size);
            x[i * d + j] = g.loc[j];
            for (size_t k = 0; k <= j; k++)
                x[i * d + j] += g.root[j * d + k] * z[i][k];
        }
    }
    stable_elliptical *law = new_law(1, d, g.loc, g.shape);
    test_ok(stable_elliptical_logpdf(law, N, x, y));
    test_ok(stable_elliptical_distance(law, N, x, r));
    test_ok(stable_elliptical_grad(law, N, x, rows));
    const double power = ((double)d + 1) / 2;
    for (size_t i = 0; i < N; i++) {
        double square = 0, wanted = lgamma(power) - power * log(M_PI);
        for (size_t j = 0; j < d; j++)
            square += z[i][j] * z[i][j], wanted -= log(g.root[j * (d + 1)]);
        wanted -= power * log1p(square);
        ck_assert_double_eq_tol(r[i] / sqrt(square), 1, 1e-11);
        ck_assert_double_eq_tol(y[i], wanted, 1e-10);
        ck_assert_double_eq_tol(rows[i * (d + 2)], wanted, 1e-10);
        for (size_t k = 0; k < d; k++) { /* root' gradient is the gradient in z */
            double along = 0;
            for (size_t j = k; j < d; j++)
                along += g.root[j * d + k] * rows[i * (d + 2) + 2 + j];
            ck_assert_double_eq_tol(along * (1 + square), -2 * power * z[i][k], 1e-8 * r[i]);
        }
    }
    stable_elliptical_destroy(law);
}
END_TEST

START_TEST(one_dimension_is_the_symmetric_law)
{
    enum { N = 500 };
    static const double alphas[] = {0.1, 0.7, 1.4, 2 - 1e-7};
    const double loc = 0.5, shape = 9;
    stable_elliptical *law = new_law(alphas[_i], 1, &loc, &shape);
    stable_dist *dist = test_dist((stable_params){alphas[_i], 0, 3, loc, STABLE_S0, 0});
    double x[N], same[N], y[N], r[N], sf[N];
    test_ok(stable_elliptical_sample(law, 7, 11, N, x));
    test_ok(stable_sample(dist, 7, 11, N, same));
    ck_assert(test_same_bits(N, x, same));
    test_ok(stable_elliptical_logpdf(law, N, x, y));
    test_ok(stable_elliptical_distance(law, N, x, r));
    test_ok(stable_elliptical_radius(law, STABLE_SF, N, r, sf));
    for (size_t i = 0; i < N; i++) {
        const double tail = test_eval(dist, x[i] < loc ? STABLE_CDF : STABLE_SF, x[i]);
        test_require(close_logs(y[i], test_eval(dist, STABLE_LOGPDF, x[i]), 1, 0) &&
                         close_logs(log(sf[i]), log(2 * tail), 1, 0),
                     "alpha = %g, x = %.17g", alphas[_i], x[i]);
    }
    for (int sign = -1; sign <= 1; sign += 2)
        ck_assert_double_eq_tol(radius(law, STABLE_LOGPDF, sign * 0.0),
                                log(6) + test_eval(dist, STABLE_LOGPDF, loc), 1e-12);
    stable_dist_destroy(dist);
    stable_elliptical_destroy(law);
}
END_TEST

START_TEST(edges_give_limits_and_nan_gives_nan)
{
    const double shape[] = {2, 1, 1, 2}, inf = INFINITY;
    stable_elliptical *law = new_law(1, 2, NULL, _i ? shape : NULL);
    const double x[] = {NAN, 1, 1, NAN, inf, NAN, inf, 0, -inf, inf, 1e300, 0, 0, 0};
    double y[7], rows[7][4];
    test_ok(stable_elliptical_logpdf(law, 7, x, y));
    test_ok(stable_elliptical_grad(law, 7, x, rows[0]));
    for (size_t i = 0; i < 5; i++) {
        ck_assert(i < 3 ? isnan(y[i]) && isnan(rows[i][0]) : y[i] == -inf && rows[i][0] == -inf);
        ck_assert(isnan(rows[i][1]) && isnan(rows[i][2]) && isnan(rows[i][3]));
    }
    ck_assert_double_eq_tol(y[5] - y[6], -3 * log(_i ? 1e300 * sqrt(2.0 / 3) : 1e300), 1e-11);
    ck_assert_double_eq_tol(rows[5][2] * 1e300, -3, 1e-9);
    ck_assert(rows[6][2] == 0 && rows[6][3] == 0 && isfinite(rows[6][1]));

    const double r[] = {-inf, -1, 0, inf, NAN}, p[] = {-1, 2, 0, 1, NAN};
    const double wanted[][5] = {[STABLE_PDF] = {0, 0, 0, 0, NAN},
                                [STABLE_LOGPDF] = {-inf, -inf, -inf, -inf, NAN},
                                [STABLE_CDF] = {0, 0, 0, 1, NAN},
                                [STABLE_LOGCDF] = {-inf, -inf, -inf, 0, NAN},
                                [STABLE_SF] = {1, 1, 1, 0, NAN},
                                [STABLE_LOGSF] = {0, 0, 0, -inf, NAN},
                                [STABLE_QUANTILE] = {NAN, NAN, 0, inf, NAN},
                                [STABLE_ISF] = {NAN, NAN, inf, 0, NAN}};
    for (stable_fn fn = STABLE_PDF; fn <= STABLE_ISF; fn++) {
        test_ok(stable_elliptical_radius(law, fn, 5, fn < STABLE_QUANTILE ? r : p, y));
        for (size_t i = 0; i < 5; i++)
            test_require(y[i] == wanted[fn][i] || (isnan(y[i]) && isnan(wanted[fn][i])),
                         "function %d, case %zu: %g", (int)fn, i, y[i]);
    }
    ck_assert_double_eq_tol(radius(law, STABLE_QUANTILE, 0.5), sqrt(3), 1e-12);
    stable_elliptical_destroy(law);
}
END_TEST

/* Kolmogorov's test, at a level of 1e-5. */
static void require_uniform(size_t n, double *p, const char *what, double alpha)
{
    gsl_sort(p, 1, n);
    for (size_t i = 0; i < n; i++)
        test_require(fabs(p[i] - ((double)i + 0.5) / (double)n) < 2.5 / sqrt((double)n),
                     "the %s at alpha = %g do not follow their law", what, alpha);
}

START_TEST(samples_follow_the_law)
{
    enum { N = 40000 };
    static const double alphas[] = {2, 0.1, 0.5, 1, 1.5, 1.95, 0.25};
    test_rng rng = test_seed(1820 + (uint64_t)_i);
    const double alpha = alphas[_i];
    const size_t d = dimensions[_i] + 1;
    geometry g = random_geometry(&rng, d);
    const double *loc = alpha < 0.3 ? NULL : g.loc; /* which would round the least samples away */
    stable_elliptical *law = new_law(alpha, d, loc, _i % 3 == 2 ? NULL : g.shape);
    double *x = new_doubles(N * d), *p = new_doubles(N), factors[MOST_D];
    test_ok(stable_elliptical_sample(law, (uint64_t)_i, 0, N, x));
    test_ok(stable_elliptical_distance(law, N, x, p));
    test_ok(stable_elliptical_radius(law, STABLE_CDF, N, p, p));
    require_uniform(N, p, "radii", alpha);
    for (size_t trial = 0; trial < 3; trial++) {
        for (size_t j = 0; j < d; j++)
            factors[j] = trial ? test_uniform(&rng, -1, 1) : j == d - 1;
        for (size_t i = 0; i < N; i++) {
            p[i] = 0;
            for (size_t j = 0; j < d; j++)
                p[i] += factors[j] * x[i * d + j];
        }
        stable_params sum;
        test_ok(stable_elliptical_combine(law, factors, &sum));
        stable_dist *dist = test_dist(sum);
        test_ok(stable_eval(dist, STABLE_CDF, N, p, p));
        require_uniform(N, p, "projections", alpha);
        stable_dist_destroy(dist);
    }
    stable_elliptical_destroy(law);
    free(x), free(p);
}
END_TEST

START_TEST(any_split_gives_the_same_bits)
{
    enum { N = 30011, D = 5, CUT = 1237 };
    test_rng rng = test_seed(1840);
    const geometry g = random_geometry(&rng, D);
    stable_elliptical *law = new_law(0.9, D, g.loc, g.shape);
    const size_t size = (size_t)N * (D + 2);
    double *x = new_doubles(size), *whole = new_doubles(size), *parts = new_doubles(size);
    const uint64_t offset = 0xffffff00;
    test_ok(stable_elliptical_sample(law, 5, offset, N, x));
    test_ok(stable_elliptical_sample(law, 5, offset + CUT, N - CUT, parts + (size_t)CUT * D));
    test_ok(stable_elliptical_sample(law, 5, offset, CUT, parts));
    ck_assert(test_same_bits(size, x, parts));
    test_ok(
        stable_elliptical_grad(law, N - CUT, x + (size_t)CUT * D, parts + (size_t)CUT * (D + 2)));
    test_ok(stable_elliptical_grad(law, CUT, x, parts));
    test_ok(stable_elliptical_grad(law, N, x, whole));
    ck_assert(test_same_bits(size, whole, parts));
    test_ok(stable_elliptical_logpdf(law, N, x, whole));
    for (size_t i = 0; i < 50; i++)
        test_ok(stable_elliptical_logpdf(law, 1, x + i * D, parts + i));
    ck_assert(test_same_bits(50, whole, parts));
    stable_elliptical_destroy(law);
    free(x), free(whole), free(parts);
}
END_TEST

/* A seed keeps its samples, on every device and in every release. */
START_TEST(the_stream_is_fixed)
{
    static const double wanted[] = {-1.0280293697869187, -0.54737157797242075, 2.3309617453362104};
    stable_elliptical *law = new_law(1.5, 3, NULL, NULL);
    double x[3];
    test_ok(stable_elliptical_sample(law, 1, 2, 1, x));
    test_require(fabs(x[0] - wanted[0]) + fabs(x[1] - wanted[1]) + fabs(x[2] - wanted[2]) < 1e-13,
                 "%.17g, %.17g, %.17g", x[0], x[1], x[2]);
    stable_elliptical_destroy(law);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("elliptical values");
    TCase *tests = tcase_create("values");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, the_reference_table_holds);
    tcase_add_loop_test(tests, a_shape_gives_the_cauchy_law_and_its_gradient, 0, 7);
    tcase_add_loop_test(tests, one_dimension_is_the_symmetric_law, 0, 4);
    tcase_add_loop_test(tests, edges_give_limits_and_nan_gives_nan, 0, 2);
    tcase_add_loop_test(tests, samples_follow_the_law, 0, 7);
    tcase_add_test(tests, any_split_gives_the_same_bits);
    tcase_add_test(tests, the_stream_is_fixed);
    suite_add_tcase(suite, tests);
    return suite;
}
