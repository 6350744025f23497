/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Listing and choosing among odd platforms and unfit devices. */
#include "config.h"

#include "layered.h"
#include "tools/reference/floats.h"

#define GPU(title) .name = (title), .type = CL_DEVICE_TYPE_GPU

static const mock_platform crowd[] = {
    {.name = "Empty"},
    {.name = "Broken", .broken = true},
    {.name = "Chip Maker",
     .devices = {{GPU("Inside"), .units = 500, .integrated = true},
                 {.name = "  Padded Processor ", .type = CL_DEVICE_TYPE_CPU, .units = 900}}},
    {.name = "Card Maker",
     .devices = {{GPU("Card 9"), .units = 2},
                 {GPU("Card 90"), .units = 8},
                 {GPU("Card 90"), .units = 8}}},
    {.name = "Unfit",
     .devices = {{GPU("Single"), .units = 99, .no_doubles = true},
                 {GPU("Sloppy"), .units = 98, .bad_exp = true},
                 {GPU("Ancient"), .units = 97, .old = true}}},
    {.name = "Worse", .devices = {{GPU("Hopeless"), .no_doubles = true, .bad_exp = true}}},
    {.name = NULL},
};
static const mock_platform *const unfit_alone = &crowd[4];
static const mock_platform no_devices[] = {{.name = "Empty"}, {.name = "Void"}, {.name = NULL}};
static const mock_platform no_gpu[] = {
    {.name = "Maker", .devices = {{.name = "Processor", .type = CL_DEVICE_TYPE_CPU}}},
    {.name = NULL}};

START_TEST(lists_every_device_with_its_reason)
{
    static const struct {
        const char *id, *name, *platform, *reason;
    } expected[] = {
        {"1:0", "unknown device", "Broken", "clGetDeviceIDs failed with CL_OUT_OF_HOST_MEMORY"},
        {"2:0", "Inside", "Chip Maker", ""},
        {"2:1", "Padded Processor", "Chip Maker", ""},
        {"3:0", "Card 9", "Card Maker", ""},
        {"3:1", "Card 90", "Card Maker", ""},
        {"3:2", "Card 90", "Card Maker", ""},
        {"4:0", "Single", "Unfit", "no double precision"},
        {"4:1", "Sloppy", "Unfit", "known-answer test: exp"},
        {"4:2", "Ancient", "Unfit", "older than OpenCL 1.2"},
        {"5:0", "Hopeless", "Worse", "no double precision, and its single precision fails"},
    };
    layer.set.platforms = crowd;
    layer.set.memory = 1 << 30;
    stable_device_info devices[16];
    size_t count, counted;
    test_ok(stable_list_devices(TEST_COUNT(devices), devices, &count));
    test_ok(stable_list_devices(0, NULL, &counted));
    ck_assert_uint_eq(counted, count);
    const stable_device_info *info = devices + count - TEST_COUNT(expected);
    ck_assert_int_eq(info[-1].type, STABLE_DEVICE_BUILTIN);
    ck_assert_int_eq(info[1].type, STABLE_DEVICE_GPU);
    ck_assert_int_eq(info[2].type, STABLE_DEVICE_CPU);
    ck_assert_uint_eq(info[1].memory, 1 << 30);
    for (size_t i = 0; i < TEST_COUNT(expected); i++) {
        ck_assert_str_eq(info[i].id, expected[i].id);
        ck_assert_str_eq(info[i].name, expected[i].name);
        ck_assert_str_eq(info[i].platform, expected[i].platform);
        ck_assert_int_eq(info[i].usable, !*expected[i].reason);
        ck_assert_int_eq(info[i].usable, !*info[i].reason);
        const bool floats_only = info[i].id[0] == '4' && info[i].id[2] < '2';
        ck_assert_uint_eq(info[i].usable_for_floats, info[i].usable || floats_only);
        ck_assert_msg(strstr(info[i].reason, expected[i].reason), "%s", info[i].reason);
    }
}
END_TEST

static const struct {
    const char *name;
    const mock_device *device;
} choices[] = {
    {"gpu", &crowd[3].devices[1]},    {"auto", &crowd[3].devices[1]},
    {"3:2", &crowd[3].devices[2]},    {"card 9", &crowd[3].devices[0]},
    {"INSIDE", &crowd[2].devices[0]}, {"processor", &crowd[2].devices[1]},
};

START_TEST(chooses_the_device_that_is_meant)
{
    layer.set.platforms = crowd;
    stable_ctx *ctx;
    stable_dist *dist;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, choices[_i].name));
    ck_assert_ptr_eq(layer.opened, choices[_i].device);

    call_inputs in = call_inputs_make(5, 0);
    double y[5];
    const long launches = layer.launches;
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    test_ok(call_on_host(ctx, dist, CALL_SAMPLE, &in, y));
    ck_assert_int_gt(layer.launches, launches);
    ck_assert(call_is_right(CALL_SAMPLE, &in, y));
    call_inputs_free(&in);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
}
END_TEST

static const struct {
    const mock_platform *platforms;
    const char *name;
    stable_status status;
    const char *message;
} refusals[] = {
    {crowd, "Card 90", STABLE_ERR_NO_DEVICE, "3:1 Card 90 (Card Maker), 3:2 Card 90"},
    {crowd, "maker", STABLE_ERR_NO_DEVICE, "matches 5 devices"},
    {crowd, "Empty", STABLE_ERR_NO_DEVICE, "2:0 Inside"},
    {crowd, "0:0", STABLE_ERR_NO_DEVICE, "no device \"0:0\""},
    {crowd, "3:3", STABLE_ERR_NO_DEVICE, "no device \"3:3\""},
    {crowd, "broken", STABLE_ERR_DEVICE, "clGetDeviceIDs"},
    {crowd, "ancient", STABLE_ERR_UNUSABLE_DEVICE, "older"},
    {crowd, "5:0", STABLE_ERR_UNUSABLE_DEVICE, "known-answer"},
    {unfit_alone, "gpu", STABLE_ERR_UNUSABLE_DEVICE, "Sloppy: its double precision fails"},
    {no_devices, "gpu", STABLE_ERR_NO_DEVICE, "driver is missing. Install"},
    {no_gpu, "gpu", STABLE_ERR_NO_DEVICE, "0:0 Processor"},
};

START_TEST(refuses_and_stays_on_the_cpu)
{
    layer.set.platforms = refusals[_i].platforms;
    stable_ctx *ctx;
    test_ok(stable_ctx_create(&ctx));
    const char *cpu = stable_ctx_device_name(ctx);
    ck_assert_int_eq(stable_ctx_choose_device(ctx, refusals[_i].name), refusals[_i].status);
    expect_message(refusals[_i].message);
    if (refusals[_i].platforms != crowd)
        test_ok(stable_ctx_choose_device(ctx, "auto"));
    ck_assert_str_eq(stable_ctx_device_name(ctx), cpu);
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(a_device_without_sound_doubles_runs_floats_alone)
{
    layer.set.platforms = crowd;
    stable_ctx *ctx, *peer;
    stable_dist *dist;
    stable_fitter *fitter;
    stable_estimate estimate;
    test_ok(stable_ctx_create(&peer));
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, _i ? "4:1" : "single"));
    float_score worst = {0};
    const long launches = layer.launches;
    test_ok(reference_score_floats(ctx, peer, &call_law, 1, 1000, &worst));
    ck_assert(worst.share > 0 && worst.share <= 1 && layer.launches > launches);

    call_inputs in = call_inputs_make(40, 0);
    double y[6 * 40];
    test_ok(stable_dist_create(ctx, &call_law, &dist));
    for (call_kind kind = 0; kind < CALL_KINDS; kind++) {
        ck_assert_int_eq(call_on_host(ctx, dist, kind, &in, y), STABLE_ERR_UNUSABLE_DEVICE);
        expect_message("stable_evalf");
    }
    test_ok(stable_fitter_create(ctx, STABLE_FIT_MLE, &fitter));
    ck_assert_int_eq(stable_fitter_run(fitter, in.n, in.x, &estimate), STABLE_ERR_UNUSABLE_DEVICE);
    call_inputs_free(&in);
    stable_fitter_destroy(fitter);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    stable_ctx_destroy(peer);
}
END_TEST

void add_choice_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_device_without_sound_doubles_runs_floats_alone, 0, 2);
    tcase_add_test(tests, lists_every_device_with_its_reason);
    tcase_add_loop_test(tests, chooses_the_device_that_is_meant, 0, TEST_COUNT(choices));
    tcase_add_loop_test(tests, refuses_and_stays_on_the_cpu, 0, TEST_COUNT(refusals));
}
