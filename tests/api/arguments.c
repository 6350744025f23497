/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Bad input gets a status, and a message that names the value and what is allowed. */
#include "config.h"

#include "cases.h"

static const stable_params good = {1.5, 0.5, 1, 0, STABLE_S0, 0};

#define refused_as(status, call, word)                                                             \
    test_require((call) == (status) && strstr(stable_last_error(), word), "%s: \"%s\"", #call,     \
                 stable_last_error())
#define refused(call, word) refused_as(STABLE_ERR_ARGUMENT, call, word)
#define refused_null(call, name) refused(call, name " is NULL")

START_TEST(invalid_parameters)
{
    static const struct {
        stable_params law;
        const char *name, *value, *allowed;
    } cases[] = {
        {{0.015625, 0, 1, 0, 0, 0}, "alpha", "0.015625", "0.02"},
        {{2.5, 0, 1, 0, 0, 0}, "alpha", "2.5", "0.02"},
        {{2 + 2 * DBL_EPSILON, 0, 1, 0, 0, 0}, "alpha", "2.0000000000000004", "0.02"},
        {{NAN, 0, 1, 0, 0, 0}, "alpha", "nan", "0.02"},
        {{1, 1.25, 1, 0, 0, 0}, "beta", "1.25", "-1"},
        {{1, -1.25, 1, 0, 0, 0}, "beta", "-1.25", "-1"},
        {{1, NAN, 1, 0, 0, 0}, "beta", "nan", "-1"},
        {{1, 0, 0, 0, 0, 0}, "scale", "0", "finite"},
        {{1, 0, -3, 0, 0, 0}, "scale", "-3", "finite"},
        {{1, 0, INFINITY, 0, 0, 0}, "scale", "inf", "finite"},
        {{1, 0, 1, -INFINITY, 0, 0}, "loc", "-inf", "finite"},
        {{1, 0, 1, NAN, 0, 0}, "loc", "nan", "finite"},
        {{1, 0, 1, 0, 7, 0}, "form", "7", "S1"},
    };
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        stable_params converted;
        stable_dist *dist = (stable_dist *)&converted;
        refused(stable_dist_create(test_ctx(), &cases[i].law, &dist), cases[i].name);
        ck_assert_ptr_null(dist);
        refused(stable_dist_create(test_ctx(), &cases[i].law, &dist), cases[i].value);
        refused(stable_params_convert(&cases[i].law, STABLE_S1, &converted), cases[i].allowed);
    }
}
END_TEST

START_TEST(null_pointers)
{
    stable_ctx *ctx = test_ctx();
    stable_dist *dist = test_dist(good), *made = dist;
    stable_params params;
    stable_gradient g;
    double x = 0.5;
    size_t count;
    refused_null(stable_list_devices(1, NULL, &count), "devices");
    refused_null(stable_list_devices(0, NULL, NULL), "count");
    refused_null(stable_ctx_create(NULL), "ctx");
    refused_null(stable_ctx_choose_device(ctx, NULL), "device");
    refused_null(stable_ctx_choose_device(NULL, "cpu"), "ctx");
    refused_null(stable_params_convert(NULL, STABLE_S0, &params), "params");
    refused_null(stable_ctx_set_threads(NULL, 1), "ctx");
    refused_null(stable_params_convert(&good, STABLE_S0, NULL), "converted");
    refused_null(stable_dist_create(NULL, &good, &made), "ctx");
    ck_assert_ptr_null(made);
    refused_null(stable_dist_create(ctx, NULL, &made), "params");
    refused_null(stable_dist_create(ctx, &good, NULL), "dist");
    refused_null(stable_eval(dist, STABLE_PDF, 1, NULL, &x), "x");
    refused_null(stable_eval(dist, STABLE_PDF, 1, &x, NULL), "y");
    refused_null(stable_eval(NULL, STABLE_PDF, 1, &x, &x), "dist");
    refused_null(stable_eval_each(NULL, STABLE_PDF, 1, &good, &x, &x), "ctx");
    refused_null(stable_eval_each(ctx, STABLE_PDF, 1, NULL, &x, &x), "params");
    refused_null(stable_eval_each(ctx, STABLE_PDF, 1, &good, NULL, &x), "x");
    refused_null(stable_eval_each(ctx, STABLE_PDF, 1, &good, &x, NULL), "y");
    refused_null(stable_sample(NULL, 0, 0, 1, &x), "dist");
    refused_null(stable_sample(dist, 0, 0, 1, NULL), "y");
    refused_null(stable_shortfall(NULL, STABLE_LOWER, 1, &x, &x), "dist");
    refused_null(stable_shortfall(dist, STABLE_LOWER, 1, NULL, &x), "p");
    refused_null(stable_shortfall(dist, STABLE_LOWER, 1, &x, NULL), "y");
    refused_null(stable_mode(NULL, &x), "dist");
    refused_null(stable_mode(dist, NULL), "mode");
    refused_null(stable_grad(NULL, 1, &x, &g), "dist");
    refused_null(stable_grad(dist, 1, NULL, &g), "x");
    refused_null(stable_grad(dist, 1, &x, NULL), "y");
    refused_null(stable_grad_each(NULL, 1, &good, &x, &g), "ctx");
    refused_null(stable_grad_each(ctx, 1, NULL, &x, &g), "params");
    refused_null(stable_grad_each(ctx, 1, &good, NULL, &g), "x");
    refused_null(stable_grad_each(ctx, 1, &good, &x, NULL), "y");
    refused_null(stable_loglik(NULL, 1, &x, NULL, &x, NULL), "dist");
    refused_null(stable_loglik(dist, 1, NULL, NULL, &x, NULL), "x");
    refused_null(stable_loglik(dist, 1, &x, NULL, NULL, NULL), "loglik");
    ck_assert_str_eq(stable_ctx_device_name(NULL), "");
    stable_ctx_destroy(NULL);
    stable_dist_destroy(NULL);
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(unknown_enumerators)
{
    stable_dist *dist = test_dist(good);
    stable_params params;
    double x = 0.5;
    refused(stable_eval(dist, (stable_fn)8, 1, &x, &x), "8");
    refused(stable_eval(dist, (stable_fn)-1, 1, &x, &x), "STABLE_PDF");
    refused(stable_eval_each(test_ctx(), (stable_fn)99, 1, &good, &x, &x), "99");
    refused(stable_shortfall(dist, (stable_tail)2, 1, &x, &x), "STABLE_UPPER");
    refused(stable_params_convert(&good, (stable_form)5, &params), "5");
    stable_dist_destroy(dist);
}
END_TEST

START_TEST(a_failed_choice_leaves_the_device)
{
    static const char *const unknown[] = {"cpu:sparc", "no such device", "99:99"};
    stable_ctx *ctx = test_new_ctx();
    const char *name = stable_ctx_device_name(ctx);
    for (size_t i = 0; i < TEST_COUNT(unknown); i++)
        refused_as(STABLE_ERR_NO_DEVICE, stable_ctx_choose_device(ctx, unknown[i]), unknown[i]);
    refused_as(STABLE_ERR_NO_DEVICE, stable_ctx_choose_device(ctx, ""), "cpu");
    ck_assert_str_eq(stable_ctx_device_name(ctx), name);
    test_ok(stable_ctx_choose_device(ctx, "CPU:Generic"));
    ck_assert_str_eq(name, stable_ctx_device_name(test_ctx())); /* the old text is still valid */
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(auto_is_the_gpu_or_else_the_cpu)
{
    stable_ctx *chosen = test_new_ctx(), *automatic = test_new_ctx();
    if (stable_ctx_choose_device(chosen, "gpu") != STABLE_OK)
        test_ok(stable_ctx_choose_device(chosen, "cpu"));
    test_ok(stable_ctx_choose_device(automatic, "auto"));
    ck_assert_str_eq(stable_ctx_device_name(automatic), stable_ctx_device_name(chosen));
    stable_ctx_destroy(chosen);
    stable_ctx_destroy(automatic);
}
END_TEST

START_TEST(the_list_starts_with_the_built_in_devices)
{
    stable_device_info devices[64] = {0};
    size_t count, again;
    test_ok(stable_list_devices(0, NULL, &count));
    test_ok(stable_list_devices(1, devices, &again));
    ck_assert(count > 0 && again == count && devices[1].id[0] == '\0');
    test_ok(stable_list_devices(TEST_COUNT(devices), devices, &count));

    stable_ctx *ctx;
    test_ok(stable_ctx_create(&ctx));
    ck_assert_str_eq(stable_ctx_device_name(ctx), devices[0].name);
    size_t i = 0;
    for (; i < count && devices[i].type == STABLE_DEVICE_BUILTIN; i++) {
        test_ok(stable_ctx_choose_device(ctx, devices[i].id));
        ck_assert(devices[i].usable && !strcmp(stable_ctx_device_name(ctx), devices[i].name));
    }
    ck_assert(i > 0 && !strcmp(devices[i - 1].id, "cpu:generic"));
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(the_environment_sets_defaults)
{
    static const char *const bad[][2] = {
        {"STABLE_CL_THREADS", "many"},     {"STABLE_CL_THREADS", "-1"},
        {"STABLE_CL_THREADS", "2.5"},      {"STABLE_CL_THREADS", "99999999999"},
        {"STABLE_CL_DEVICE", "cpu:sparc"},
    };
    stable_ctx *ctx;
    for (size_t i = 0; i < TEST_COUNT(bad); i++) {
        setenv(bad[i][0], bad[i][1], 1);
        ctx = test_ctx();
        ck_assert(stable_ctx_create(&ctx) != STABLE_OK && !ctx);
        ck_assert(strstr(stable_last_error(), bad[i][0]) && strstr(stable_last_error(), bad[i][1]));
        unsetenv(bad[i][0]);
    }
    setenv("STABLE_CL_DEVICE", "cpu:generic", 1);
    setenv("STABLE_CL_THREADS", "3", 1);
    test_ok(stable_ctx_create(&ctx));
    unsetenv("STABLE_CL_DEVICE");
    unsetenv("STABLE_CL_THREADS");
    ck_assert_ptr_nonnull(strstr(stable_ctx_device_name(ctx), "generic"));
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(every_status_has_its_own_text)
{
    const stable_status unknown = STABLE_ERR_CANCELLED + 1;
    for (stable_status a = STABLE_OK; a <= unknown; a++)
        for (stable_status b = STABLE_OK; b < a; b++)
            ck_assert_str_ne(stable_strerror(a), stable_strerror(b));
    ck_assert_str_eq(stable_strerror((stable_status)-1), stable_strerror(unknown));
    ck_assert_str_eq(stable_version(), PACKAGE_VERSION);
}
END_TEST

TCase *arguments_case(void)
{
    TCase *tests = tcase_create("arguments");
    tcase_add_test(tests, invalid_parameters);
    tcase_add_test(tests, null_pointers);
    tcase_add_test(tests, unknown_enumerators);
    tcase_add_test(tests, a_failed_choice_leaves_the_device);
    tcase_add_test(tests, auto_is_the_gpu_or_else_the_cpu);
    tcase_add_test(tests, the_list_starts_with_the_built_in_devices);
    tcase_add_test(tests, the_environment_sets_defaults);
    tcase_add_test(tests, every_status_has_its_own_text);
    return tests;
}
