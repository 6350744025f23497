/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The real loader with no working driver. It reads its environment once, so each test has a
 * process of its own. */
#include "config.h"

#include "tests/support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void expect_cpu_alone(void)
{
    stable_device_info devices[16];
    size_t count;
    test_ok(stable_list_devices(TEST_COUNT(devices), devices, &count));
    ck_assert_uint_ge(count, 1);
    for (size_t i = 0; i < count; i++)
        ck_assert_int_eq(devices[i].type, STABLE_DEVICE_BUILTIN);

    stable_ctx *ctx;
    test_ok(stable_ctx_create(&ctx));
    const char *const names[] = {"gpu", "0:0", "nvidia"};
    for (size_t i = 0; i < TEST_COUNT(names); i++) {
        ck_assert_int_eq(stable_ctx_choose_device(ctx, names[i]), STABLE_ERR_NO_DEVICE);
        ck_assert_ptr_nonnull(strstr(stable_last_error(), "driver is missing"));
        ck_assert_ptr_nonnull(strstr(stable_last_error(), "nvidia-opencl-icd"));
    }
    test_ok(stable_ctx_choose_device(ctx, "auto"));
    ck_assert_str_eq(stable_ctx_device_name(ctx), devices[0].name);
    stable_ctx_destroy(ctx);
}

/* The one .icd file's contents, or NULL for none. */
static const char *const icd_files[] = {NULL, "", "libno-such-driver.so\n", "libm.so.6\n"};

START_TEST(broken_or_missing_icd_file)
{
    char folder[] = "icd-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/driver.icd", folder);
    if (icd_files[_i]) {
        FILE *file = fopen(path, "w");
        ck_assert_ptr_nonnull(file);
        fputs(icd_files[_i], file);
        fclose(file);
    }
    unsetenv("OCL_ICD_FILENAMES");
    setenv("OCL_ICD_VENDORS", folder, 1);
    size_t count;
    const stable_status status = stable_list_devices(0, NULL, &count);
    unlink(path);
    rmdir(folder);
    test_ok(status);
    expect_cpu_alone();
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("no driver");
    TCase *tests = tcase_create("loader");
    tcase_add_loop_test(tests, broken_or_missing_icd_file, 0, TEST_COUNT(icd_files));
    suite_add_tcase(suite, tests);
    return suite;
}
