/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The built-in CPU code leaves the process as it found it, and works after a fork. */
#include "config.h"

#include "workload.h"

#include <fenv.h>
#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef HAVE_LINK_H
#include <link.h>
#endif

/* A whole life of the library, with threads and a failure in it. Returns 0 if it goes wrong. */
static uint64_t use_library(void)
{
    stable_ctx *ctx = NULL;
    stable_dist *dist = NULL;
    uint64_t hash = 0;
    const bool ok = stable_ctx_create(&ctx) == STABLE_OK &&
                    stable_ctx_set_threads(ctx, 3) == STABLE_OK &&
                    stable_dist_create(ctx, &(stable_params){.alpha = 3}, &dist) != STABLE_OK &&
                    stable_dist_create(ctx, &WORKLOAD_LAW, &dist) == STABLE_OK &&
                    run_workload(ctx, dist, WORKLOAD_LARGE, &hash) == STABLE_OK;
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    return ok ? hash : 0;
}

static void on_gsl_error(const char *reason, const char *file, int line, int code)
{
    ck_abort_msg("GSL's error handler was called: %s (%d) at %s:%d", reason, code, file, line);
}

#ifdef HAVE_LINK_H
static int count_object(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)info;
    (void)size;
    ++*(int *)count;
    return 0;
}
#endif

typedef struct {
    void (*handlers[32])(int);
    int blocked[32];
    int rounding, loaded_objects;
    bool subnormals;
    char locale[256];
} process_state;

static void read_state(process_state *state)
{
    sigset_t mask;
    memset(state, 0, sizeof *state);
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    for (int number = 1; number < 32; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        state->handlers[number] = action.sa_handler;
        state->blocked[number] = sigismember(&mask, number);
    }
    state->rounding = fegetround();
#ifdef HAVE_LINK_H
    dl_iterate_phdr(count_object, &state->loaded_objects); /* an OpenCL driver would add some */
#endif
    volatile double tiny = DBL_MIN;
    tiny /= 4;
    state->subnormals = tiny * 4 == DBL_MIN;
    (void)snprintf(state->locale, sizeof state->locale, "%s", setlocale(LC_ALL, NULL));
}

START_TEST(the_process_is_left_as_it_was)
{
    process_state before, after;
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    gsl_error_handler_t *usual = gsl_set_error_handler(on_gsl_error);
    read_state(&before);
    ck_assert(use_library());
    read_state(&after);
    ck_assert(gsl_set_error_handler(usual) == on_gsl_error);
    ck_assert_mem_eq(before.handlers, after.handlers, sizeof before.handlers);
    ck_assert_mem_eq(before.blocked, after.blocked, sizeof before.blocked);
    ck_assert_int_eq(before.rounding, after.rounding);
    ck_assert_int_eq(before.loaded_objects, after.loaded_objects);
    ck_assert(after.subnormals);
    ck_assert_str_eq(before.locale, after.locale);
}
END_TEST

static void require_success(pid_t child)
{
    int status = -1;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    ck_assert_msg(status == 0, "the child ended with status %#x", (unsigned)status);
}

START_TEST(nothing_is_printed_and_no_file_is_needed)
{
    FILE *output = tmpfile();
    ck_assert_ptr_nonnull(output);
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        dup2(fileno(output), STDOUT_FILENO);
        dup2(fileno(output), STDERR_FILENO);
        const bool ok = setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}) == 0 && use_library();
        (void)fflush(NULL);
        _exit(!ok);
    }
    require_success(child);
    ck_assert_int_eq(lseek(fileno(output), 0, SEEK_END), 0);
    (void)fclose(output);
}
END_TEST

START_TEST(a_forked_child_goes_on_with_old_and_new_handles)
{
    stable_dist *dist = test_dist(WORKLOAD_LAW);
    uint64_t want, got;
    test_ok(stable_ctx_set_threads(test_ctx(), 3));
    test_ok(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &want));
    const pid_t child = fork();
    if (child == 0)
        _exit(run_workload(test_ctx(), dist, WORKLOAD_LARGE, &got) != STABLE_OK || got != want ||
              !use_library());
    require_success(child);
    stable_dist_destroy(dist);
}
END_TEST

TCase *manners_case(void)
{
    TCase *tests = tcase_create("manners");
    tcase_add_test(tests, the_process_is_left_as_it_was);
    tcase_add_test(tests, nothing_is_printed_and_no_file_is_needed);
    tcase_add_test(tests, a_forked_child_goes_on_with_old_and_new_handles);
    return tests;
}
