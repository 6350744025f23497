/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law's refusals, marginals, boxes and fits. */
#include "config.h"

#include "laws.h"
#include "tests/support/data.h"

#include <fenv.h>
#include <math.h>

static stable_status try_law(double alpha, size_t d, const double *loc, const double *shape)
{
    stable_elliptical *law = (stable_elliptical *)&law;
    const stable_status status = stable_elliptical_create(test_ctx(), alpha, d, loc, shape, &law);
    ck_assert((status == STABLE_OK) == (law != NULL));
    stable_elliptical_destroy(law);
    return status;
}

START_TEST(bad_laws_are_named)
{
    REFUSED(try_law(0.09, 2, NULL, NULL), "alpha is 0.0");
    REFUSED(try_law(NAN, 2, NULL, NULL), "alpha is");
    REFUSED(try_law(1, 0, NULL, NULL), "from 1 to 1000");
    REFUSED(try_law(1, 1001, NULL, NULL), "d is 1001");
    REFUSED(try_law(1, 2, ((double[]){0, INFINITY}), NULL), "loc[1]");
    REFUSED(try_law(1, 2, NULL, ((double[]){1, NAN, 0, 1})), "shape[0][1]");
    REFUSED(try_law(1, 2, NULL, ((double[]){1, 0, 0, -1})), "positive");
    REFUSED(try_law(1, 2, NULL, ((double[]){1, 0.5, 0.4, 1})), "not symmetric");
    REFUSED(try_law(1, 2, NULL, ((double[]){1, 2, 2, 1})), "not positive definite");
    REFUSED(try_law(1, 2, NULL, ((double[]){0.1, 0.3, 0.3, 0.9})), "not positive definite");
    test_ok(try_law(1, 2, NULL, ((double[]){1e-200, 0.5, 0.5 + 1e-15, 1e200})));

    stable_elliptical *law = new_law(1.5, 2, NULL, NULL), *marginal;
    double x[2] = {0}, p;
    stable_params sum;
    test_ok(stable_elliptical_logpdf(law, 0, NULL, NULL));
    REFUSED(stable_elliptical_logpdf(law, 1, NULL, x), "x is NULL");
    REFUSED(stable_elliptical_sample(NULL, 0, 0, 1, x), "law is NULL");
    REFUSED(stable_elliptical_radius(law, (stable_fn)9, 1, x, x), "fn is 9");
    REFUSED(stable_elliptical_combine(law, x, &sum), "all 0");
    REFUSED(stable_elliptical_marginal(law, 2, ((size_t[]){1, 1}), &marginal), "distinct");
    REFUSED(stable_elliptical_marginal(law, 1, ((size_t[]){2}), &marginal), "below d");
    REFUSED(stable_elliptical_box(law, ((double[]){0, 1}), x, 1e-3, 0, &p, NULL), "in order");
    stable_elliptical_destroy(law);
}
END_TEST

START_TEST(a_marginal_has_its_part_of_the_shape)
{
    test_rng rng = test_seed(1860);
    const geometry g = random_geometry(&rng, 5);
    stable_elliptical *law = new_law(1.2, 5, g.loc, g.shape), *marginal;
    stable_elliptical *same = new_law(1.2, 2, (double[]){g.loc[3], g.loc[1]},
                                      (double[]){g.shape[18], g.shape[16], g.shape[8], g.shape[6]});
    test_ok(stable_elliptical_marginal(law, 2, ((size_t[]){3, 1}), &marginal));
    stable_elliptical_destroy(law);
    double got, wanted;
    test_ok(stable_elliptical_logpdf(marginal, 1, ((double[]){1, 2}), &got));
    test_ok(stable_elliptical_logpdf(same, 1, ((double[]){1, 2}), &wanted));
    ck_assert(got == wanted);
    stable_elliptical_destroy(marginal);
    stable_elliptical_destroy(same);
}
END_TEST

/* A unit diagonal, and 1/2 elsewhere. */
static stable_elliptical *even_law(double alpha, size_t d)
{
    double shape[MOST_D * MOST_D];
    for (size_t k = 0; k < d * d; k++)
        shape[k] = k % (d + 1) ? 0.5 : 1;
    return new_law(alpha, d, NULL, shape);
}

static void require_box(const stable_elliptical *law, const double *lower, const double *upper,
                        double tolerance, double wanted)
{
    double p, error;
    test_ok(stable_elliptical_box(law, lower, upper, tolerance, 1, &p, &error));
    test_require(error <= tolerance && fabs(p - wanted) <= 1.5 * error + 1e-8 * wanted,
                 "%.10g +- %g is not %.10g", p, error, wanted);
}

START_TEST(boxes_have_their_known_probabilities)
{
    stable_elliptical *law = even_law(1.7, 4);
    const double low[] = {-2, -2, -2, -2}, high[] = {2, 2, 2, 2}, zeros[MOST_D] = {0};
    require_box(law, low, high, 1e-5, 0.57012104);
    require_box(law, NULL, zeros, 1e-5, 0.2);
    require_box(law, NULL, NULL, 0, 1);
    require_box(law, high, high, 0, 0);
    stable_elliptical_destroy(law);

    /* With these correlations an orthant has 1 / (d + 1), whatever the radius's law. */
    double p;
    law = even_law(0.6, STABLE_BOX_D_MAX);
    require_box(law, zeros, NULL, 3e-4, 1.0 / (STABLE_BOX_D_MAX + 1));
    stable_elliptical_destroy(law);
    law = even_law(2, STABLE_BOX_D_MAX + 1);
    REFUSED(stable_elliptical_box(law, zeros, NULL, 1, 0, &p, NULL), "more than 20");
    stable_elliptical_destroy(law);
}
END_TEST

START_TEST(a_box_with_one_limit_is_a_tail)
{
    static const double alphas[] = {0.1, 1, 1.8, 2 - 1e-6, 2};
    test_rng rng = test_seed(1870);
    const geometry g = random_geometry(&rng, MOST_D);
    stable_elliptical *law = new_law(alphas[_i], MOST_D, g.loc, g.shape);
    const double scale = sqrt(g.shape[MOST_D + 1]);
    stable_dist *dist = test_dist((stable_params){alphas[_i], 0, scale, g.loc[1], STABLE_S0, 0});
    double lower[MOST_D];
    for (size_t j = 0; j < MOST_D; j++)
        lower[j] = -INFINITY;
    for (int digits = 1; digits < 7; digits += 2) {
        const double p = pow(10, -digits);
        lower[1] = test_eval(dist, STABLE_ISF, p);
        require_box(law, lower, NULL, 1e-3 * p, p);
    }
    stable_dist_destroy(dist);
    stable_elliptical_destroy(law);
}
END_TEST

/*** Fits */

typedef struct {
    stable_elliptical_estimate estimate;
    double loc[MOST_D], shape[MOST_D * MOST_D], loc_error[MOST_D], shape_error[MOST_D * MOST_D];
} fit;

static stable_status try_fit(size_t n, size_t d, const double *x, stable_elliptical_options options,
                             fit *f)
{
    return stable_elliptical_fit(test_ctx(), n, d, x, &options, &f->estimate, f->loc, f->shape,
                                 f->loc_error, f->shape_error);
}

static const stable_elliptical_options defaults;

enum { DAYS = 1859, INDEXES = 4 };

/* A hundred times the log returns. */
static double *stock_returns(void)
{
    FILE *file = test_open_data("eu-stocks.csv");
    double *x = new_doubles((size_t)(DAYS + 1) * INDEXES);
    char line[256];
    ck_assert_ptr_nonnull(fgets(line, sizeof line, file));
    for (size_t i = 0; i <= DAYS; i++) {
        char *next = fgets(line, sizeof line, file);
        for (size_t j = 0; j < INDEXES; j++, next++)
            x[i * INDEXES + j] = 100 * log(strtod(next, &next));
    }
    for (size_t k = 0; k < (size_t)DAYS * INDEXES; k++)
        x[k] = x[k + INDEXES] - x[k];
    (void)fclose(file);
    return x;
}

static double loglik_at(double alpha, const fit *f, size_t n, size_t d, const double *x)
{
    stable_elliptical *law = new_law(alpha, d, f->loc, f->shape);
    double *y = new_doubles(n), sum = 0;
    test_ok(stable_elliptical_logpdf(law, n, x, y));
    for (size_t i = 0; i < n; i++)
        sum += y[i];
    stable_elliptical_destroy(law);
    free(y);
    return sum;
}

/* The maximum is a general optimizer's. */
START_TEST(the_four_indexes_reach_their_maximum)
{
    static const double loc[] = {0.077823, 0.095472, 0.050108, 0.040681};
    static const double diagonal[] = {0.398865, 0.320935, 0.484585, 0.253080};
    double *x = stock_returns();
    static fit f, held[2];
    test_ok(try_fit(DAYS, INDEXES, x, defaults, &f));
    ck_assert_double_eq_tol(f.estimate.alpha, 1.77421, 5e-6);
    ck_assert_double_eq_tol(f.estimate.loglik, -7911.554990, 1e-6);
    ck_assert_double_eq_tol(f.estimate.loglik, loglik_at(f.estimate.alpha, &f, DAYS, INDEXES, x),
                            1e-8);
    for (size_t j = 0; j < INDEXES; j++) {
        ck_assert_double_eq_tol(f.loc[j], loc[j], 1e-6);
        ck_assert_double_eq_tol(f.shape[j * (INDEXES + 1)], diagonal[j], 1e-6);
    }
    /* A tenth of a standard error to each side costs the profile 2 / 200 in all. */
    for (int side = 0; side < 2; side++) {
        const double alpha = f.estimate.alpha + (side ? 0.1 : -0.1) * f.estimate.alpha_std_error;
        test_ok(
            try_fit(DAYS, INDEXES, x, (stable_elliptical_options){.alpha = alpha}, &held[side]));
        ck_assert(held[side].estimate.alpha == alpha && isnan(held[side].estimate.alpha_std_error));
    }
    ck_assert_double_eq_tol(
        2 * f.estimate.loglik - held[0].estimate.loglik - held[1].estimate.loglik, 0.01, 3e-4);
    free(x);
}
END_TEST

START_TEST(weights_count_rows)
{
    enum { N = 300 };
    double *x = stock_returns(), weights[N], copies[2 * N][INDEXES];
    size_t count = 0;
    for (size_t i = 0; i < N; i++) {
        weights[i] = (double)(i % 3);
        for (size_t k = 0; k < i % 3; k++)
            memcpy(copies[count++], x + i * INDEXES, sizeof *copies);
    }
    x[0] = 1e200;
    static fit weighted, plain;
    test_ok(try_fit(N, INDEXES, x, (stable_elliptical_options){.weights = weights}, &weighted));
    test_ok(try_fit(count, INDEXES, copies[0], defaults, &plain));
    ck_assert_double_eq_tol(weighted.estimate.loglik, plain.estimate.loglik, 1e-8);
    ck_assert_double_eq_tol(weighted.estimate.alpha, plain.estimate.alpha, 1e-5);
    ck_assert_double_eq_tol(weighted.shape_error[1], plain.shape_error[1], 1e-5);
    free(x);
}
END_TEST

/* Over many samples, the errors in standard errors have a mean square of 1. */
START_TEST(standard_errors_are_the_spread_of_the_estimates)
{
    enum { N = 600, TRIALS = 100 };
    static const double alphas[] = {0.8, 1.6};
    const size_t d = 2 + 3 * (size_t)_i;
    test_rng rng = test_seed(1880 + (uint64_t)_i);
    const geometry g = random_geometry(&rng, d);
    stable_elliptical *law = new_law(alphas[_i], d, g.loc, g.shape);
    double *x = new_doubles(N * d), squares[4] = {0};
    static fit f;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        test_ok(stable_elliptical_sample(law, trial, 0, N, x));
        test_ok(try_fit(N, d, x, defaults, &f));
        squares[0] += pow((f.estimate.alpha - alphas[_i]) / f.estimate.alpha_std_error, 2);
        squares[1] += pow((f.loc[1] - g.loc[1]) / f.loc_error[1], 2);
        for (size_t k = 0; k < 2; k++)
            squares[2 + k] += pow((f.shape[k] - g.shape[k]) / f.shape_error[k], 2);
    }
    for (size_t k = 0; k < 4; k++)
        ck_assert_double_eq_tol(log(squares[k] / TRIALS), 0, 0.5);
    stable_elliptical_destroy(law);
    free(x);
}
END_TEST

/* Where the search is hardest: at the sharpest peaks, and next to 2, with a gross outlier too. */
START_TEST(no_fit_ends_below_the_true_law)
{
    enum { N = 2000 };
    static const struct {
        double alpha, outlier;
        size_t d;
    } cases[] = {{0.1, 0, 1}, {0.15, 0, 2}, {1.995, 0, 8}, {1.9995, 1e9, 3}, {1.9995, 1e200, 3}};
    const size_t d = cases[_i].d;
    static fit truth, f;
    for (size_t k = 0; k < d * d; k++)
        truth.shape[k] = k % (d + 1) ? 0.5 : 1;
    stable_elliptical *law = even_law(cases[_i].alpha, d);
    double *x = new_doubles(N * d);
    for (uint64_t seed = 0; seed < 8; seed++) {
        test_ok(stable_elliptical_sample(law, seed, 0, N, x));
        for (size_t j = 0; j < d; j++)
            x[j] += cases[_i].outlier;
        test_ok(try_fit(N, d, x, defaults, &f));
        ck_assert_double_ge(f.estimate.loglik, loglik_at(cases[_i].alpha, &truth, N, d, x));
    }
    stable_elliptical_destroy(law);
    free(x);
}
END_TEST

START_TEST(light_tails_give_the_gaussian_fit)
{
    const double x[] = {1, 0, -1, 0, 0, 2, 0, -2, 1, 2, -1, -2};
    static fit f;
    test_ok(try_fit(6, 2, x, defaults, &f));
    ck_assert(f.estimate.alpha == 2 && f.estimate.at_bound && isnan(f.estimate.alpha_std_error));
    ck_assert_double_eq_tol(f.shape[1], 1.0 / 3, 1e-6);
    ck_assert_double_eq_tol(f.loc_error[0], 1.0 / 3, 1e-6);
    ck_assert_double_eq_tol(f.shape_error[0], sqrt(2.0 / 6) / 3, 1e-6);
}
END_TEST

static int cancel(const stable_progress *progress, void *user)
{
    (void)user;
    return progress->steps == 3;
}

START_TEST(bad_data_is_named)
{
    double *x = stock_returns(), weights[] = {1, 1, 1, 1, 1, 0, -1};
    static fit f;
    REFUSED(try_fit(5, INDEXES, x, defaults, &f), "too few rows");
    REFUSED(try_fit(6, INDEXES, x, (stable_elliptical_options){.weights = weights}, &f), "too few");
    REFUSED(try_fit(7, INDEXES, x, (stable_elliptical_options){.weights = weights}, &f),
            "weights[6]");
    REFUSED(try_fit(2, 1001, x, defaults, &f), "d is 1001");
    REFUSED(try_fit(DAYS, INDEXES, x, (stable_elliptical_options){.alpha = 3}, &f), "alpha is 3");
    REFUSED(try_fit(DAYS, INDEXES, x, (stable_elliptical_options){.progress = cancel}, &f),
            "cancel");
    for (size_t i = 0; i < DAYS; i++)
        x[i * INDEXES + 3] = i % 10 ? 0 : x[i * INDEXES + 3];
    REFUSED(try_fit(DAYS, INDEXES, x, defaults, &f), "column 4 (counting from 1) shrinks");
    for (size_t i = 0; i < DAYS; i++)
        x[i * INDEXES + 2] = 1 + 0.3 * x[i * INDEXES] - 7 * x[i * INDEXES + 1];
    REFUSED(try_fit(DAYS, INDEXES, x, defaults, &f), "column 3 (counting from 1) is collinear");
    for (size_t i = 0; i < DAYS; i++)
        x[i * INDEXES + 1] = 4;
    REFUSED(try_fit(DAYS, INDEXES, x, defaults, &f), "column 2 (counting from 1) is constant");
    x[9] = NAN;
    REFUSED(try_fit(DAYS, INDEXES, x, defaults, &f), "row 3 of column 2");
    free(x);
}
END_TEST

/*** Threads, stacks and modes */

enum { RESULTS = 6 };

static void *call_all(void *results)
{
    enum { N = 50000, D = 6 };
    double *got = results, *x = new_doubles((size_t)N * D), *y = new_doubles((size_t)N * (D + 2));
    static fit f;
    stable_elliptical *law = even_law(1.25, D);
    test_ok(stable_elliptical_sample(law, 1, 0, N, x));
    test_ok(stable_elliptical_grad(law, N, x, y));
    test_ok(try_fit(N, D, x, defaults, &f));
    got[0] = y[(size_t)N * (D + 2) - 1], got[1] = f.estimate.loglik, got[2] = f.shape_error[1];
    test_ok(stable_elliptical_box(law, NULL, x, 0x1p-19, 1, &got[3], &got[4]));
    test_ok(stable_elliptical_radius(law, STABLE_QUANTILE, 1, &(double){0x1p-90}, &got[5]));
    stable_elliptical_destroy(law);
    free(x), free(y);
    return NULL;
}

START_TEST(threads_small_stacks_and_rounding_change_nothing)
{
    double small[RESULTS], usual[RESULTS];
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    (void)test_on_small_stack(call_all, small);
    test_ok(stable_ctx_set_threads(test_ctx(), 3));
    fesetround(FE_UPWARD);
    call_all(usual);
    fesetround(FE_TONEAREST);
    ck_assert(test_same_bits(RESULTS, small, usual));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("elliptical models");
    TCase *tests = tcase_create("models");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, bad_laws_are_named);
    tcase_add_test(tests, a_marginal_has_its_part_of_the_shape);
    tcase_add_test(tests, boxes_have_their_known_probabilities);
    tcase_add_loop_test(tests, a_box_with_one_limit_is_a_tail, 0, 5);
    tcase_add_test(tests, the_four_indexes_reach_their_maximum);
    tcase_add_test(tests, weights_count_rows);
    tcase_add_loop_test(tests, standard_errors_are_the_spread_of_the_estimates, 0, 2);
    tcase_add_loop_test(tests, no_fit_ends_below_the_true_law, 0, 5);
    tcase_add_test(tests, light_tails_give_the_gaussian_fit);
    tcase_add_test(tests, bad_data_is_named);
    tcase_add_test(tests, threads_small_stacks_and_rounding_change_nothing);
    suite_add_tcase(suite, tests);
    return suite;
}
