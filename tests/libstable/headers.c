/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The libstable interface. The device under test stands for its GPU. */
#include "config.h"

#include "other_unit.h"
#include "tests/support/data.h"
#include "tests/support/harness.h"
#include "tests/support/laws.h"

#include <stable-cl/stable_gridfit.h>

enum { N = 21 };

static StableDist *activated(double alfa, double beta, double sigma, double mu, int form)
{
    StableDist *dist = stable_create(alfa, beta, sigma, mu, form);
    ck_assert_ptr_nonnull(dist);
    test_ok(stable_ctx_choose_device(stable_get_ctx(dist),
                                     test_on_opencl() ? test_device() : "cpu:generic"));
    if (stable_activate_gpu(dist) != 0) { /* plain C is the default here, so that was no choice */
        ck_assert(!test_on_opencl());
        stable_free(dist);
        setenv("STABLE_CL_DEVICE", "cpu", 1);
        dist = stable_create(alfa, beta, sigma, mu, form);
        ck_assert(dist && stable_activate_gpu(dist) == 0);
    }
    ck_assert(dist->gpu_enabled);
    return dist;
}

START_TEST(parameters_are_readable_and_checked)
{
    StableDist *dist = stable_create(1.5, 0.5, 2, 3, 0);
    ck_assert(dist && dist->alfa == 1.5 && dist->beta == 0.5 && dist->sigma == 2 &&
              dist->mu_0 == 3);
    ck_assert_double_eq_tol(dist->mu_1, 4, 1e-14);
    ck_assert_int_eq(stable_setparams(dist, 0.5, -1, 2, 3, 1), LEVY);
    ck_assert(dist->ZONE == LEVY && dist->mu_1 == 3 && fabs(dist->mu_0 - 1) < 1e-14);
    ck_assert_int_eq(stable_setparams(dist, 2.5, 0, 1, 0, 0), NOVALID);
    ck_assert_ptr_nonnull(strstr(stable_last_error(), "2.5"));
    ck_assert(dist->alfa == 0.5 && stable_cdf_point(dist, 3, NULL) == 1);

    StableDist *copy = stable_copy(dist);
    stable_free(dist);
    ck_assert(copy && copy->mu_1 == 3 && stable_inv_point(copy, 1, NULL) == 3);
    stable_free(copy);

    ck_assert_int_eq(stable_checkparams(1.0001, 0, 1, 0, 0), STABLE);
    ck_assert_int_eq(stable_checkparams(1, 0.5, 1, 0, 1), ALFA_1);
    ck_assert_int_eq(stable_checkparams(1, 0, 1, 0, 0), CAUCHY);
    ck_assert_int_eq(stable_checkparams(2, 1, 1, 0, 0), GAUSS);
    ck_assert_int_eq(stable_checkparams(1, 0, 1, 0, 2), NOVALID);
    ck_assert_int_eq(stable_checkparams(NAN, 0, 1, 0, 0), NOVALID);
}
END_TEST

START_TEST(values_are_those_of_the_plain_interface)
{
    typedef void array_fn(StableDist *, const double *, int, double *, double *);
    typedef double point_fn(StableDist *, double, double *);
    array_fn *const arrays[] = {stable_pdf, stable_cdf, stable_inv};
    point_fn *const points[] = {stable_pdf_point, stable_cdf_point, stable_inv_point};
    const stable_fn fns[] = {STABLE_PDF, STABLE_CDF, STABLE_QUANTILE};

    StableDist *dist = activated(1, 0, 1, 0, 0);
    ck_assert_int_eq(stable_setparams(dist, 1.3, -0.4, 2, 1, 1), STABLE);
    stable_dist *plain = test_dist((stable_params){1.3, -0.4, 2, 1, STABLE_S1, 0});
    double x[N], want[N], cpu[N], gpu[3][N], err[N], pair[2][N];
    for (int i = 0; i < N; i++)
        x[i] = (i + 0.5) / N;
    stable_pdf_gpu(dist, x, N, gpu[0], NULL);
    stable_cdf_gpu(dist, x, N, gpu[1], err);
    ck_assert_int_eq(stable_inv_gpu(dist, x, N, gpu[2], err), 0);
    ck_assert(stable_inv_point_gpu(dist, x[3], NULL) == gpu[2][3]);
    memcpy(pair[0], x, sizeof x);
    stable_pcdf_gpu(dist, pair[0], N, pair[0], pair[1]);
    ck_assert(test_same_bits(N, pair[0], gpu[0]) && test_same_bits(N, pair[1], gpu[1]));

    for (size_t f = 0; f < TEST_COUNT(fns); f++) {
        test_ok(stable_eval(plain, fns[f], N, x, want));
        arrays[f](dist, x, N, cpu, err);
        for (int i = 0; i < N; i++) {
            double one_err = 0;
            test_require(fabs(cpu[i] - want[i]) < 1e-11 && fabs(gpu[f][i] - want[i]) < 1e-11 &&
                             points[f](dist, x[i], &one_err) == cpu[i] && err[i] == 1e-13 &&
                             one_err == 1e-13,
                         "function %d at %g", fns[f], x[i]);
        }
    }
    stable_dist_destroy(plain);
    stable_free(dist);
}
END_TEST

START_TEST(all_forms_draw_on_one_stream)
{
    StableDist *dist = activated(1.3, -0.4, 2, 1, 0);
    stable_dist *plain = test_dist((stable_params){1.3, -0.4, 2, 1, STABLE_S0, 0});
    double want[N], got[N];
    test_ok(stable_sample(plain, 77, 0, N, want));
    ck_assert(isfinite(stable_rnd_point(dist)));
    stable_rnd_seed(dist, 77);
    got[0] = stable_rnd_point(dist);
    stable_rnd(dist, got + 1, 4);
    ck_assert_int_eq(stable_rnd_gpu(dist, got + 5, 3), 0);
    for (int i = 8; i < N - 1; i++)
        got[i] = stable_rnd_point(dist);
    stable_setparams(dist, 1.3, -0.4, 2, 101, 0); /* the next sample follows the new law */
    got[N - 1] = stable_rnd_point(dist) - 100;
    for (int i = 0; i < N; i++)
        ck_assert_double_eq_tol(got[i], want[i], 1e-11);
    stable_dist_destroy(plain);
    stable_free(dist);
}
END_TEST

START_TEST(each_fit_is_its_estimator)
{
    static const struct {
        int (*fit)(StableDist *, const double *, unsigned);
        stable_method method;
    } fits[] = {
        {stable_fit_mle, STABLE_FIT_MLE},        {stable_fit_whole, STABLE_FIT_MLE},
        {stable_fit_iter_whole, STABLE_FIT_MLE}, {stable_fit_mle2d, STABLE_FIT_MLE2D},
        {stable_fit, STABLE_FIT_MLE2D},          {stable_fit_koutrouvelis, STABLE_FIT_KOUTROUVELIS},
        {stable_fit_grid, STABLE_FIT_GRID},
    };
    enum { LENGTH = 400 };
    const double *data = test_dax();
    StableDist *dist = test_on_opencl() ? activated(1, 0, 1, 0, 0) : stable_create(1, 0, 1, 0, 0);
    ck_assert_ptr_nonnull(dist);
    for (size_t i = 0; i < TEST_COUNT(fits); i++) {
        stable_fitter *fitter;
        stable_estimate want;
        test_ok(stable_fitter_create(test_ctx(), fits[i].method, &fitter));
        test_ok(stable_fitter_run(fitter, LENGTH, data, &want));
        stable_fitter_destroy(fitter);
        ck_assert_int_eq(fits[i].fit(dist, data, LENGTH), 0);
        ck_assert_int_eq(fits[i].fit(dist, data, 1), -1);
        ck_assert(dist->alfa == want.params.alpha && dist->beta == want.params.beta &&
                  dist->sigma == want.params.scale && dist->mu_0 == want.params.loc);
        ck_assert_double_eq_tol(stable_loglikelihood(dist, data, LENGTH), want.loglik, 1e-8);
    }
    stable_free(dist);
}
END_TEST

START_TEST(the_first_fit_gives_its_statistics)
{
    double data[40], range = 0, median = 0;
    for (int i = 0; i < 40; i++)
        data[i] = pow(i * 7 % 40 - 20, 3);
    StableDist *dist = stable_create(1, 0, 1, 0, 0);
    ck_assert(dist && stable_fit_init(dist, data, 40, NULL, NULL) == 0 && dist->sigma > 10);
    ck_assert_int_eq(stable_fit_init(dist, data, 40, &range, &median), 0);
    ck_assert(range == (729 + 1000 + 1000 + 1331) / 2.0 && median == -0.5);
    ck_assert_int_eq(stable_fit_init(dist, data, 0, &range, &median), -1);
    ck_assert_int_eq(stable_fit_iter(dist, data, 40, range, median), 0);
    stable_free(dist);
}
END_TEST

START_TEST(failures_give_nan_or_a_code)
{
    double x = 0.5, y = 0, err = 0;
    ck_assert(!stable_create(0, 0, 0, 0, 0) && !stable_copy(NULL) && !stable_get_ctx(NULL));
    ck_assert(stable_setparams(NULL, 1, 0, 1, 0, 0) == NOVALID && stable_activate_gpu(NULL) != 0);
    ck_assert(isnan(stable_pdf_point(NULL, x, &err)) && isnan(err) &&
              isnan(stable_rnd_point(NULL)));
    ck_assert(stable_fit_mle(NULL, &x, 1) != 0 && isnan(stable_loglikelihood(NULL, &x, 1)));
    stable_rnd_seed(NULL, 1);
    stable_deactivate_gpu(NULL);
    stable_free(NULL);

    StableDist *dist = activated(1.5, 0, 1, 0, 0);
    stable_rnd(dist, NULL, 5);
    stable_pdf(dist, &x, -1, &y, NULL);
    ck_assert(y == 0 && isnan(stable_inv_point(dist, 2, NULL)));
    stable_deactivate_gpu(dist);
    ck_assert(!dist->gpu_enabled && stable_inv_gpu(dist, &x, 1, &y, NULL) != 0 && isnan(y));
    ck_assert(stable_rnd_gpu(dist, &y, 1) != 0);
    ck_assert(stable_activate_gpu(dist) == 0 && stable_inv_gpu(dist, &x, 1, &y, NULL) == 0);
    stable_free(dist);
}
END_TEST

START_TEST(activation_takes_the_environment_or_else_a_gpu)
{
    stable_ctx *probe;
    test_ok(stable_ctx_create(&probe));
    const bool has_gpu = stable_ctx_choose_device(probe, "gpu") == STABLE_OK;
    stable_ctx_destroy(probe);
    StableDist *dist = stable_create(1.5, 0, 1, 0, 0);
    ck_assert(dist && (stable_activate_gpu(dist) == 0) == has_gpu && dist->gpu_enabled == has_gpu);
    stable_free(dist);

    setenv("STABLE_CL_DEVICE", test_device(), 1);
    dist = stable_create(1.5, 0, 1, 0, 0);
    ck_assert_int_eq(stable_activate_gpu(dist), 0);
    unsetenv("STABLE_CL_DEVICE");
    ck_assert_str_eq(stable_ctx_device_name(stable_get_ctx(dist)),
                     stable_ctx_device_name(test_ctx()));
    stable_free(dist);
}
END_TEST

START_TEST(source_files_share_settings_and_laws)
{
    StableDist *dist = create_in_other_unit(5);
    stable_set_relTOL(1e-3);
    ck_assert(stable_get_THREADS() == 5 && stable_get_relTOL() == 1e-13);
    ck_assert_double_eq_tol(stable_pdf_point(dist, 1, NULL), 0.198573023913399, 1e-13);
    stable_set_THREADS(0);
    ck_assert_uint_gt(stable_get_THREADS(), 0);
    stable_free(dist);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("libstable");
    TCase *tests = tcase_create("libstable");
    tcase_add_test(tests, parameters_are_readable_and_checked);
    tcase_add_test(tests, values_are_those_of_the_plain_interface);
    tcase_add_test(tests, all_forms_draw_on_one_stream);
    tcase_add_test(tests, each_fit_is_its_estimator);
    tcase_add_test(tests, the_first_fit_gives_its_statistics);
    tcase_add_test(tests, failures_give_nan_or_a_code);
    tcase_add_test(tests, activation_takes_the_environment_or_else_a_gpu);
    tcase_add_test(tests, source_files_share_settings_and_laws);
    suite_add_tcase(suite, tests);
    return suite;
}
