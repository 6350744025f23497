/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The library inside programs with another floating-point mode, or a small stack. */
#include "config.h"

#include "tests/support/data.h"
#include "workload.h"

#include <fenv.h>
#include <unistd.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/*** Modes */

#if defined FE_INVALID && defined FE_DIVBYZERO && defined FE_OVERFLOW
enum { KEPT_FLAGS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };
#else
enum { KEPT_FLAGS = 0 };
#endif

enum { DEFAULT, DOWNWARD, UPWARD, TOWARD_ZERO, FLUSH, TRAPS, FLAGS_RAISED, MODES };

/* A mode that this system lacks is the default. */
static void set_mode(int mode)
{
    (void)fesetenv(FE_DFL_ENV);
#if defined FE_DOWNWARD && defined FE_UPWARD && defined FE_TOWARDZERO
    if (mode == DOWNWARD || mode == UPWARD || mode == TOWARD_ZERO)
        (void)fesetround(mode == DOWNWARD ? FE_DOWNWARD
                         : mode == UPWARD ? FE_UPWARD
                                          : FE_TOWARDZERO);
#endif
#if defined __SSE2__
    if (mode == FLUSH)
        _mm_setcsr(_mm_getcsr() | 0x8040); /* results and operands */
#elif defined __aarch64__
    if (mode == FLUSH)
        __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#endif
#ifdef __GLIBC__
    if (mode == TRAPS)
        (void)feenableexcept(FE_ALL_EXCEPT);
#endif
    if (mode == FLAGS_RAISED)
        (void)feraiseexcept(KEPT_FLAGS);
}

/* The mode and the kept flags, as one number. */
static uint64_t read_mode(void)
{
    uint64_t control = 0;
#if defined __SSE2__
    control = _mm_getcsr() & ~0x3fU;
#elif defined __aarch64__
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
#elif defined __GLIBC__
    control = (uint32_t)fegetexcept();
#endif
    return (control * 1000003 + (uint32_t)fegetround()) * 1000003 +
           (uint32_t)fetestexcept(KEPT_FLAGS);
}

/*** Every call. Nothing here rounds or compares a double, so only the library can differ. */

static const double *dax; /* read beforehand, since reading rounds */

typedef struct {
    outcome so_far;
    uint64_t mode; /* the caller's */
    int callbacks, callbacks_astray;
} visit;

static bool use_law(outcome *r, stable_ctx *ctx, const stable_params *law)
{
    static const double x[] = {-INFINITY, -1e300, -40, -3,   -1e-310, 0,     1e-310, 1e-20,
                               0.25,      0.999,  1,   38.5, 54,      1e300, NAN};
    enum { N = TEST_COUNT(x) };
    stable_params laws[N], converted;
    for (size_t i = 0; i < N; i++)
        laws[i] = *law;
    laws[1].alpha = NAN;
    double y[N * GRADIENT_SIZE];
    stable_dist *dist;
    bool ok = record(r, stable_dist_create(ctx, law, &dist), 0, y);
    for (stable_fn fn = 0; fn <= STABLE_ISF; fn++) {
        ok = ok && record(r, stable_eval(dist, fn, N, x, y), N, y) &&
             record(r, stable_eval(dist, fn, 1, &x[8], y), 1, y) &&
             record(r, stable_eval_each(ctx, fn, N, laws, x, y), N, y);
    }
    ok = ok && record(r, stable_params_convert(law, STABLE_S0, &converted), 1, &converted.loc) &&
         record(r, stable_grad(dist, N, x, (stable_gradient *)y), N * GRADIENT_SIZE, y) &&
         record(r, stable_loglik(dist, N - 1, x, NULL, y, y + 1), 5, y) &&
         record(r, stable_shortfall(dist, STABLE_LOWER, N, x, y), N, y) &&
         record(r, stable_cf(dist, N, x, y), 2 * N, y) &&
         record(r, stable_sample(dist, 1, 0, N, y), N, y) && record(r, stable_mode(dist, y), 1, y);
    stable_dist_destroy(dist);
    return ok && stable_dist_create(ctx, &laws[1], &dist) == STABLE_ERR_ARGUMENT;
}

static int on_progress(const stable_progress *progress, void *user)
{
    (void)progress;
    visit *v = user;
    v->callbacks++;
    v->callbacks_astray += read_mode() != v->mode;
    return 0;
}

static int on_reduce(size_t n, double *values, void *user)
{
    (void)n, (void)values;
    return on_progress(NULL, user);
}

static bool use_fitter(visit *v, stable_ctx *ctx, stable_method method)
{
    static const size_t starts[] = {0, 100, 200, 300};
    outcome *r = &v->so_far;
    stable_estimate fits[3];
    stable_goodness test;
    stable_fitter *fitter;
    const bool ok =
        record(r, stable_fitter_create(ctx, method, &fitter), 0, fits) &&
        record(r, stable_fitter_set_fixed(fitter, STABLE_BETA, NAN), 0, fits) &&
        record(r, stable_fitter_set_progress(fitter, on_progress, v), 0, fits) &&
        record(r, stable_fitter_run_many(fitter, 3, starts, dax, fits), 4, &fits[2].params) &&
        record(r, stable_fitter_test(fitter, 100, dax, 4, 1, 0.9, &test), 4, test.lower) &&
        record(r, stable_fitter_set_reduce(fitter, on_reduce, v), 0, fits) &&
        record(r, stable_fitter_run(fitter, 1000, dax, fits), 4, &fits->params);
    stable_fitter_destroy(fitter);
    return ok;
}

static bool use_intervals(outcome *r, stable_ctx *ctx)
{
    stable_interval interval = {.quantity = STABLE_OF_SHORTFALL, .tail = STABLE_LOWER, .p = 0.01};
    stable_estimate fit;
    stable_fitter *fitter;
    const bool ok = record(r, stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter), 0, NULL) &&
                    record(r, stable_fitter_set_tick(fitter, 1e-3), 0, NULL) &&
                    record(r, stable_fitter_set_clip(fitter, -0.02, INFINITY), 0, NULL) &&
                    record(r, stable_fitter_profile(fitter, 500, dax, 0.9, 1, &interval, &fit), 3,
                           &interval.estimate);
    stable_fitter_destroy(fitter);
    return ok;
}

static bool use_risk(outcome *r, stable_ctx *ctx)
{
    const stable_params laws[2] = {{1.7, 0.1, 0.006, 0.001, STABLE_S0, 0},
                                   {1.7, -1, 3, 0, STABLE_S1, 0}};
    stable_params sum;
    stable_risk risk;
    stable_backtest test;
    stable_data_finding finding;
    return record(r, stable_params_sum(laws, 3, &sum), 4, &sum) &&
           record(r, stable_params_combine(2, laws, dax, &sum), 4, &sum) &&
           record(r,
                  stable_risk_compare(ctx, laws, STABLE_LOWER, 3, 1000, dax, NULL, 1,
                                      &(double){0.03}, &risk),
                  7, &risk) &&
           record(r, stable_backtest_start(&test, STABLE_UPPER, 0.3), 0, NULL) &&
           record(r, stable_backtest_add(&test, 100, dax, dax + 100), 10, &test) &&
           record(r, stable_data_check(1000, dax, &finding), 4, &finding);
}

static bool use_models(visit *v, stable_ctx *ctx)
{
    enum { N = 300 };
    outcome *r = &v->so_far;
    const double p = 0.01;
    static double values[8], errors[8], y[N];
    stable_model_fit fit;
    stable_model *line = NULL, *garch = NULL;
    const bool ok =
        record(r, stable_regression_create(ctx, 1, NULL, STABLE_S0, &line), 0, NULL) &&
        record(r, stable_model_set_progress(line, on_progress, v), 0, NULL) &&
        record(r, stable_regression_fit(line, N, dax, dax + 1, NULL, &fit, values, errors, NULL), 5,
               values) &&
        record(r, stable_regression_predict(line, values, 9, dax, 1, &p, y, y + 9), 18, y) &&
        record(r, stable_garch_create(ctx, 1, 0, STABLE_GARCH_SYMMETRIC, &garch), 0, NULL) &&
        record(r, stable_garch_fit(garch, N, dax, &fit, values, errors, NULL), 7, values) &&
        record(r, stable_garch_filter(garch, values, N, dax, NULL, NULL, y, &fit.loglik), N, y) &&
        record(r,
               stable_garch_forecast(garch, values, N, dax, STABLE_FORECAST_SUM, 3, 1000, 1,
                                     STABLE_LOWER, 1, &p, y, y + 1),
               2, y) &&
        record(r, stable_garch_simulate(garch, values, 1, N, y), N, y);
    stable_model_destroy(line);
    stable_model_destroy(garch);
    return ok;
}

static bool use_elliptical(visit *v, stable_ctx *ctx)
{
    enum { N = 40, D = 2 };
    static const double lower[D] = {-1, -INFINITY}, upper[D] = {2, 0.5};
    const stable_elliptical_options options = {.progress = on_progress, .user = v};
    outcome *r = &v->so_far;
    static double loc[D], shape[D * D], x[N * D], y[N * (D + 2)];
    stable_elliptical_estimate fit;
    stable_elliptical *law = NULL;
    const bool ok =
        record(r, stable_elliptical_fit(ctx, 200, D, dax, &options, &fit, loc, shape, NULL, NULL),
               D * D, shape) &&
        record(r, stable_elliptical_create(ctx, 1.3, D, loc, shape, &law), 0, NULL) &&
        record(r, stable_elliptical_sample(law, 1, 0, N, x), N * D, x) &&
        record(r, stable_elliptical_logpdf(law, N, x, y), N, y) &&
        record(r, stable_elliptical_grad(law, N, x, y), N * (D + 2), y) &&
        record(r, stable_elliptical_radius(law, STABLE_ISF, D, upper, y), D, y) &&
        record(r, stable_elliptical_box(law, lower, upper, 1e-3, 1, y, y + 1), 2, y);
    stable_elliptical_destroy(law);
    return ok;
}

/* The second law is so far from its location that the values are summed one by one. */
static bool use_likelihood(outcome *r, stable_ctx *ctx)
{
    const stable_params laws[2] = {{1.6, 0.2, 0.006, 0, STABLE_S0, 0},
                                   {1 + 1e-6, 0.5, 0.01, 3183.1, STABLE_S1, 0}};
    double sums[5];
    stable_likelihood *likelihood;
    bool ok = record(r, stable_likelihood_create(ctx, 1000, dax, NULL, &likelihood), 0, NULL);
    for (size_t i = 0; i < TEST_COUNT(laws); i++)
        ok = ok && record(r, stable_likelihood_eval(likelihood, &laws[i], sums, sums + 1), 5, sums);
    stable_likelihood_destroy(likelihood);
    return ok;
}

/* On a context of its own, so that every table is built here. */
static void *use_everything(void *argument)
{
    static const stable_params laws[] = {{2, 0, 1, 0, STABLE_S0, 0},
                                         {1, 1, 1e-310, 0, STABLE_S1, 0},
                                         {0.05, -1, 3, 0, STABLE_S1, 0},
                                         {1.5, 0.5, 1, 0, STABLE_S1, 0}};
    visit *v = argument;
    outcome *r = &v->so_far;
    v->mode = read_mode();
    stable_ctx *ctx;
    stable_dist *dist = NULL;
    uint64_t hash = 0;
    bool ok = record(r, stable_ctx_create(&ctx), 0, NULL) &&
              record(r, stable_ctx_choose_device(ctx, test_device()), 0, NULL) &&
              record(r, stable_ctx_set_threads(ctx, 2), 0, NULL) &&
              record(r, stable_dist_create(ctx, &WORKLOAD_LAW, &dist), 0, NULL) &&
              record(r, run_workload(ctx, dist, WORKLOAD_LARGE / 4, &hash), 1, &hash);
    for (size_t i = 0; i < TEST_COUNT(laws); i++)
        ok = ok && use_law(r, ctx, &laws[i]);
    for (stable_method method = 0; method <= (test_on_opencl() ? 0 : STABLE_FIT_GRID); method++)
        ok = ok && use_fitter(v, ctx, method);
    ok = ok && use_intervals(r, ctx) && use_risk(r, ctx) && use_likelihood(r, ctx);
    ok = ok && (test_on_opencl() || (use_models(v, ctx) && use_elliptical(v, ctx)));
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return ok ? v : NULL;
}

START_TEST(the_mode_changes_no_bit_and_is_left_as_it_was)
{
    uint64_t want = 0;
    dax = test_dax();
    for (int mode = DEFAULT; mode < MODES; mode++) {
        if (test_on_opencl() && mode != DEFAULT && mode != TRAPS) /* each builds all programs */
            continue;
        visit v = {0};
        set_mode(mode);
        const bool ok = use_everything(&v);
        const uint64_t after = read_mode();
        set_mode(DEFAULT);
        want = mode == DEFAULT ? v.so_far.hash : want;
        ck_assert_msg(ok, "mode %d: %s", mode, stable_last_error());
        ck_assert_msg(v.so_far.hash == want, "mode %d changes a result", mode);
        ck_assert_msg(after == v.mode, "mode %d or its flags were changed", mode);
        ck_assert_msg(v.callbacks > 0 && v.callbacks_astray == 0, "mode %d, in callbacks", mode);
    }
}
END_TEST

START_TEST(every_call_fits_a_small_stack)
{
    visit v = {0};
    dax = test_dax();
    ck_assert_msg(test_on_small_stack(use_everything, &v), "status %d", v.so_far.status);
}
END_TEST

static bool is_lesser_isa(void)
{
    stable_ctx *best;
    const bool lesser =
        stable_ctx_create(&best) == STABLE_OK && !test_on_opencl() &&
        strcmp(stable_ctx_device_name(best), stable_ctx_device_name(test_ctx())) != 0;
    stable_ctx_destroy(best);
    return lesser;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("modes");
    TCase *tests = tcase_create("modes");
    if (!is_lesser_isa()) /* the guard is the same for all */
        tcase_add_test(tests, the_mode_changes_no_bit_and_is_left_as_it_was);
    if (!test_on_opencl())
        tcase_add_test(tests, every_call_fits_a_small_stack);
    suite_add_tcase(suite, tests);
    return suite;
}
