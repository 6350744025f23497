/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Many series at once, long series on several threads, and one series in several parts. */
#include "config.h"

#include "fits.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void require_same(const stable_estimate *a, const stable_estimate *b)
{
    ck_assert(a->status == b->status && a->steps == b->steps && a->at_bound == b->at_bound);
    stable_params laws[2] = {a->params, b->params};
    for (int i = 0; i < 4; i++)
        ck_assert(test_same_bits(1, member(&laws[0], i), member(&laws[1], i)));
    ck_assert(test_same_bits(1, &a->loglik, &b->loglik));
    ck_assert(test_same_bits(4, a->std_error, b->std_error));
}

enum { SERIES = 24, SPAN = 20 };

static size_t starts[SERIES + 1];
static double data[SERIES * SERIES * SPAN];
static stable_estimate fits[SERIES];

/* The first is empty, and the sixth has a NaN. */
static void make_series(void)
{
    test_rng rng = test_seed(1);
    for (size_t k = 0; k < SERIES; k++) {
        starts[k + 1] = starts[k] + k * SPAN + (k ? 80 : 0);
        draw(test_standard_law(&rng, 0.8), k, starts[k + 1] - starts[k], data + starts[k]);
    }
    data[starts[5] + 3] = NAN;
}

START_TEST(a_batch_equals_its_series_one_by_one)
{
    make_series();
    stable_fitter *fitter = new_fitter(_i);
    test_ok(stable_ctx_set_threads(test_ctx(), 3));
    const size_t series = _i == STABLE_FIT_GRID ? 7 : SERIES;
    test_ok(stable_fitter_run_many(fitter, series, starts, data, fits));
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    for (size_t k = 0; k < series; k++) {
        stable_estimate alone;
        ck_assert_int_eq(
            stable_fitter_run(fitter, starts[k + 1] - starts[k], data + starts[k], &alone),
            k == 0 || k == 5 ? STABLE_ERR_DATA : STABLE_OK);
        require_same(&fits[k], &alone);
        ck_assert_str_eq(fits[k].message, alone.message);
    }
    stable_fitter_destroy(fitter);
}
END_TEST

static int stop_after_three(const stable_progress *progress, void *user)
{
    test_require(pthread_equal(pthread_self(), *(pthread_t *)user), "on another thread");
    test_require(progress->total == SERIES, "a wrong total");
    return progress->done >= 3;
}

START_TEST(a_cancelled_batch_marks_what_it_left)
{
    make_series();
    pthread_t self = pthread_self();
    stable_fitter *fitter = new_fitter(STABLE_FIT_MLE);
    test_ok(stable_ctx_set_threads(test_ctx(), 1));
    test_ok(stable_fitter_set_progress(fitter, stop_after_three, &self));
    ck_assert_int_eq(stable_fitter_run_many(fitter, SERIES, starts, data, fits),
                     STABLE_ERR_CANCELLED);
    size_t cancelled = 0;
    for (size_t k = 0; k < SERIES; k++)
        cancelled += fits[k].status == STABLE_ERR_CANCELLED && isnan(fits[k].loglik);
    ck_assert(cancelled > 0 && cancelled <= SERIES - 3);
    stable_fitter_destroy(fitter);
}
END_TEST

START_TEST(a_long_series_is_the_same_on_any_threads)
{
    enum { N = 400000 };
    static double x[N];
    const stable_params law = {1.2, 0.5, 1, 0, STABLE_S0, 0};
    draw(law, 2, N, x);
    for (unsigned k = 0; k < 2; k++) {
        test_ok(stable_ctx_set_threads(test_ctx(), 1 + 2 * k));
        fits[k] = plain_fit(_i, N, x);
    }
    require_same(&fits[0], &fits[1]);
    require_close(fits[0].params, law, 0.02);
    ck_assert_double_eq_tol(fits[0].loglik, loglik_of(fits[0].params, N, x), 1e-12 * N);
}
END_TEST

/* Threads stand in for processes. */
enum { PARTS = 4 };

typedef struct {
    stable_fitter *fitter;
    size_t n, count;
    const double *x;
    double *values;
    stable_estimate fit;
} part;

static part parts[PARTS];
static pthread_barrier_t barrier;

static int all_reduce(size_t n, double *values, void *user)
{
    part *own = user;
    own->count = n;
    own->values = values;
    double *sums = calloc(n, sizeof *sums);
    int broken = !sums;
    pthread_barrier_wait(&barrier);
    /* Each part adds in an order of its own, as MPI allows. */
    for (size_t turn = 0; turn < PARTS; turn++) {
        const size_t k = ((size_t)(own - parts) + turn) % PARTS;
        broken |= parts[k].count != n;
        for (size_t i = 0; !broken && i < n; i++)
            sums[i] += parts[k].values[i];
    }
    pthread_barrier_wait(&barrier);
    if (!broken)
        memcpy(values, sums, n * sizeof *sums);
    free(sums);
    return broken;
}

static void *fit_part(void *argument)
{
    part *own = argument;
    (void)stable_fitter_run(own->fitter, own->n, own->x, &own->fit);
    return NULL;
}

static int cancel(const stable_progress *progress, void *user)
{
    (void)user;
    return progress->steps == 2;
}

/* One part is empty, and one has only three points. */
static stable_estimate fit_in_parts(int method, size_t n, const double *x, bool cancelled)
{
    const size_t cuts[PARTS + 1] = {0, 3, 3, n / 3, n};
    pthread_t threads[PARTS];
    ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, PARTS), 0);
    for (size_t k = 0; k < PARTS; k++) {
        parts[k] = (part){new_fitter(method), cuts[k + 1] - cuts[k], .x = x + cuts[k]};
        test_ok(stable_fitter_set_reduce(parts[k].fitter, all_reduce, &parts[k]));
    }
    test_ok(stable_fitter_set_progress(parts[2].fitter, cancelled ? cancel : NULL, NULL));
    for (size_t k = 0; k < PARTS; k++)
        ck_assert_int_eq(pthread_create(&threads[k], NULL, fit_part, &parts[k]), 0);
    for (size_t k = 0; k < PARTS; k++) {
        ck_assert_int_eq(pthread_join(threads[k], NULL), 0);
        require_same(&parts[k].fit, &parts[0].fit);
        stable_fitter_destroy(parts[k].fitter);
    }
    pthread_barrier_destroy(&barrier);
    return parts[0].fit;
}

START_TEST(parts_agree_with_the_whole)
{
    enum { N = TEST_DAX_COUNT };
    draw((stable_params){_i == STABLE_FIT_MLE ? 0.4 : 0.8, 0.9, 1, 0, STABLE_S0, 0}, 4, N, data);
    const double *const series[2] = {test_dax(), data};
    for (size_t k = 0; k < 2; k++) {
        const stable_estimate whole = plain_fit(_i, N, series[k]);
        const stable_estimate spread = fit_in_parts(_i, N, series[k], false);
        require_close(spread.params, whole.params, 1e-6);
        ck_assert_double_eq_tol(spread.loglik / whole.loglik, 1, 1e-12);
    }
}
END_TEST

START_TEST(one_part_fails_them_all)
{
    memcpy(data, test_dax(), 600 * sizeof *data);
    ck_assert_int_eq(fit_in_parts(STABLE_FIT_MLE, 600, data, true).status, STABLE_ERR_CANCELLED);
    data[207] = NAN;
    for (size_t bad_parts = 1; bad_parts <= 2; bad_parts++) {
        const stable_estimate fit = fit_in_parts(STABLE_FIT_MLE, 600, data, false);
        ck_assert_int_eq(fit.status, STABLE_ERR_DATA);
        ck_assert(strstr(fit.message, bad_parts == 1 ? "another part" : "index 1 is infinite"));
        ck_assert(strstr(parts[3].fit.message, "index 7 is NaN"));
        data[1] = HUGE_VAL;
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("fits on threads");
    TCase *tests = tcase_create("threads");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, a_batch_equals_its_series_one_by_one, 0, METHODS);
    tcase_add_test(tests, a_cancelled_batch_marks_what_it_left);
    tcase_add_loop_test(tests, a_long_series_is_the_same_on_any_threads, 0, STABLE_FIT_MLE2D);
    tcase_add_loop_test(tests, parts_agree_with_the_whole, 0, METHODS);
    tcase_add_test(tests, one_part_fails_them_all);
    suite_add_tcase(suite, tests);
    return suite;
}
