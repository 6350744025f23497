/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Where kernels come from, and when they are built. */
#include "config.h"

#include "layered.h"

#include <glob.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 4096 };

/* Links each kernel file into `folder`, or removes those links. */
static void mirror(const char *kernels, const char *folder, bool remove)
{
    char path[PATH_SIZE];
    glob_t files;
    snprintf(path, sizeof path, "%s/*/*.cl", kernels);
    ck_assert_int_eq(glob(path, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char parent[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", folder, files.gl_pathv[i] + strlen(kernels));
        dirname(memcpy(parent, path, sizeof parent));
        mkdir(parent, 0700);
        ck_assert_int_eq(remove ? unlink(path) : symlink(files.gl_pathv[i], path), 0);
        rmdir(parent); /* once it is empty */
    }
    globfree(&files);
}

/* Replaces a link by a copy of its file with one bit changed. */
static void alter(const char *path)
{
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    const size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    text[size / 2] ^= 1;
    unlink(path);
    file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fwrite(text, 1, size, file);
    fclose(file);
}

START_TEST(kernels_are_found_and_held_to_their_version)
{
    const char *setting = getenv("STABLE_CL_KERNEL_DIR");
    char *kernels = realpath(setting ? setting : SCL_KERNEL_DIR, NULL);
    char folder[] = "my \"odd\" kernels XXXXXX", path[PATH_SIZE];
    ck_assert_ptr_nonnull(kernels);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/stable/exact.cl", folder);
    setenv("STABLE_CL_KERNEL_DIR", folder, 1);

    stable_ctx *ctx;
    test_ok(stable_ctx_create(&ctx));
    ck_assert_int_eq(stable_ctx_choose_device(ctx, test_device()), STABLE_ERR_KERNELS);
    expect_message(folder);
    expect_message("STABLE_CL_KERNEL_DIR");

    mirror(kernels, folder, false);
    test_ok(stable_ctx_choose_device(ctx, test_device()));
    alter(path);
    ck_assert_int_eq(stable_ctx_choose_device(ctx, test_device()), STABLE_ERR_KERNELS);
    expect_message(path);
    expect_message("another version");
    mirror(kernels, folder, true);
    rmdir(folder);
    setenv("STABLE_CL_KERNEL_DIR", kernels, 1);
    free(kernels);

    /* The device that was opened has no more need of the files. */
    call_inputs in = call_inputs_make(3, 0);
    double y[3];
    test_ok(call_on_host(ctx, NULL, CALL_EACH, &in, y));
    ck_assert(call_is_right(CALL_EACH, &in, y));
    call_inputs_free(&in);
    stable_ctx_destroy(ctx);
}
END_TEST

START_TEST(programs_are_built_when_first_needed_and_once)
{
    const long before = layer.builds;
    stable_ctx *ctx = test_new_ctx();
    ck_assert_int_eq(layer.builds - before, 1);
    call_inputs in = call_inputs_make(3, 0);
    for (int round = 0; round < 2; round++) {
        stable_dist *dist;
        double y[3];
        test_ok(stable_dist_create(ctx, &call_law, &dist));
        test_ok(call_on_host(ctx, dist, CALL_LOGPDF, &in, y));
        test_ok(call_on_host(ctx, dist, CALL_CDF, &in, y));
        ck_assert_int_eq(layer.builds - before, 2);
        stable_dist_destroy(dist);
    }
    call_inputs_free(&in);
    stable_ctx_destroy(ctx);
}
END_TEST

void add_source_tests(TCase *tests)
{
    tcase_add_test(tests, kernels_are_found_and_held_to_their_version);
    tcase_add_test(tests, programs_are_built_when_first_needed_and_once);
}
