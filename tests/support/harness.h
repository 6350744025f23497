/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs one suite of check tests on each device.
 *
 * A test program defines test_suite() and links a main():
 *   $(TEST_EACH_ISA) runs the suite on each built-in instruction set that the machine has;
 *   $(TEST_BEST_ISA) runs it on the best of them alone;
 *   $(TEST_OPENCL)   runs it on the first usable OpenCL device. With none it skips, or fails if
 *                    STABLE_TEST_REQUIRE_OPENCL is 1.
 * STABLE_TEST_DEVICE makes any of them run on that device alone.
 *
 * On the CPU each test has a process of its own. OpenCL does not survive a fork, so there all tests
 * share one process and one context, and programs are built once. */
#ifndef STABLE_TESTS_HARNESS_H
#define STABLE_TESTS_HARNESS_H

#include <check.h>
#include <stable-cl/stable.h>
#include <stdbool.h>

#define TEST_COUNT(array) (sizeof(array) / sizeof *(array))

/* As ck_assert_msg(), but free when it holds: check logs each passing assertion to a file. */
#define test_require(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

#define test_ok(call) test_require((call) == STABLE_OK, "%s: %s", #call, stable_last_error())

/* Defined by the test program, and called once for each device. */
Suite *test_suite(void);

/* The device under test, as stable_ctx_choose_device() takes it. */
const char *test_device(void);

/* Whether that is an OpenCL device. */
bool test_on_opencl(void);

/* The shared context on that device. Do not destroy it or move it to another device. */
stable_ctx *test_ctx(void);

/* A context of the caller's own on that device. On OpenCL it builds its programs again. */
stable_ctx *test_new_ctx(void);

/* A law on the shared context, which the caller destroys. */
stable_dist *test_dist(stable_params params);

/* One value, through stable_eval(). */
double test_eval(const stable_dist *dist, stable_fn fn, double x);

/* Returns work(argument), from a thread whose stack, and whose helpers' stacks, have 64 KiB. */
void *test_on_small_stack(void *(*work)(void *), void *argument);

/* For the main() functions. */

enum { TEST_SKIP = 77, TEST_ERROR = 99 }; /* automake's exit codes */

/* STABLE_TEST_DEVICE, or NULL. */
const char *test_requested_device(void);

/* Runs the suite on one device and returns an exit code. */
int test_run_on(const char *device);

#endif
