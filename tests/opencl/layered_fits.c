/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fits on a device that is small, or that fails. */
#include "config.h"

#include "layered.h"
#include "tests/support/data.h"

enum { MOST_SERIES = 12, LENGTH = 150 };

/* Fits the first few stretches of the DAX on a new context. */
static stable_status fit_stretches(stable_method method, size_t series, long failing_call,
                                   stable_estimate *fits)
{
    size_t starts[MOST_SERIES + 1];
    for (size_t k = 0; k <= series; k++)
        starts[k] = k * LENGTH;
    stable_ctx *ctx = test_new_ctx();
    stable_fitter *fitter;
    test_ok(stable_fitter_create(ctx, method, &fitter));
    arm(failing_call);
    const stable_status status = stable_fitter_run_many(fitter, series, starts, test_dax(), fits);
    layer.countdown = 0;
    stable_fitter_destroy(fitter);
    stable_ctx_destroy(ctx);
    return status;
}

static void require_same(size_t series, const stable_estimate *a, const stable_estimate *b)
{
    for (size_t k = 0; k < series; k++)
        ck_assert(a[k].status == STABLE_OK && a[k].loglik == b[k].loglik &&
                  a[k].params.alpha == b[k].params.alpha && a[k].steps == b[k].steps);
}

/* The store of bins overflows, a round takes several pieces, and a grid goes one law at a time. */
START_TEST(a_small_device_gives_the_same_fits)
{
    const stable_method method = _i ? STABLE_FIT_GRID : STABLE_FIT_MLE;
    const size_t series = _i ? 1 : MOST_SERIES;
    stable_estimate large[MOST_SERIES], small[MOST_SERIES];
    const long before = layer.launches;
    test_ok(fit_stretches(method, series, 0, large));
    const long launches = layer.launches - before;
    layer.set = (layer_settings){.max_buffer = 32 << 10, .memory = 1 << 20};
    test_ok(fit_stretches(method, series, 0, small));
    ck_assert_int_gt(layer.launches - before - launches, launches);
    require_same(series, small, large);
}
END_TEST

START_TEST(work_groups_of_one_give_the_same_fits)
{
    stable_estimate usual[2], narrow[2];
    test_ok(fit_stretches(STABLE_FIT_MCCULLOCH, 2, 0, usual));
    layer.set.device_group = 1;
    test_ok(fit_stretches(STABLE_FIT_MCCULLOCH, 2, 0, narrow));
    require_same(2, narrow, usual);
}
END_TEST

/* Sending a fit's bins takes some 4 kB. */
START_TEST(a_round_moves_little_since_the_data_stays)
{
    stable_estimate fit;
    const size_t moved = layer.moved;
    const long launches = layer.launches;
    test_ok(fit_stretches(STABLE_FIT_MLE, 1, 0, &fit));
    const size_t rounds = (size_t)(layer.launches - launches) / 3;
    ck_assert_uint_gt(rounds, 5);
    ck_assert_uint_lt((layer.moved - moved) / rounds, 2000);
}
END_TEST

START_TEST(each_call_of_a_fit_fails_in_turn)
{
    stable_estimate wanted[2], fits[2];
    test_ok(fit_stretches(STABLE_FIT_MCCULLOCH, 2, 0, wanted));
    long k = 1;
    for (bool failed = true; failed; k++) {
        const long objects = layer.objects;
        const stable_status status = fit_stretches(STABLE_FIT_MCCULLOCH, 2, k, fits);
        failed = disarm(status);
        ck_assert(status == STABLE_OK || status == STABLE_ERR_DEVICE);
        ck_assert_int_eq(fits[0].status != STABLE_OK || fits[1].status != STABLE_OK,
                         status != STABLE_OK);
        for (size_t i = 0; i < 2; i++)
            if (fits[i].status == STABLE_OK)
                require_same(1, &fits[i], &wanted[i]);
        test_require(layer.objects == objects, "a leak after call %ld, %s", k, layer.failed);
    }
    ck_assert_int_gt(k, 40);
}
END_TEST

void add_fit_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_small_device_gives_the_same_fits, 0, 2);
    tcase_add_test(tests, work_groups_of_one_give_the_same_fits);
    tcase_add_test(tests, a_round_moves_little_since_the_data_stays);
    tcase_add_test(tests, each_call_of_a_fit_fails_in_turn);
}
