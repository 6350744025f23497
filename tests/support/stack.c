/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "harness.h"

#include <pthread.h>
#include <unistd.h>

#if defined __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* A sanitizer's frames are larger, and so are those of a build without optimization. */
#if defined SANITIZED || defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__ ||            \
    !defined __OPTIMIZE__
enum { STACK = 8 << 20 };
#else
enum { STACK = 64 << 10 };
#endif

void *test_on_small_stack(void *(*work)(void *), void *argument)
{
    const long least = sysconf(_SC_THREAD_STACK_MIN);
    pthread_attr_t small;
    pthread_t thread;
    void *result;
    pthread_attr_init(&small);
    ck_assert_int_eq(pthread_attr_setstacksize(&small, (size_t)(least > STACK ? least : STACK)), 0);
    pthread_attr_setguardsize(&small, 1 << 20); /* which no frame can step over */
#ifdef __GLIBC__
    pthread_attr_t usual;
    pthread_getattr_default_np(&usual);
    pthread_setattr_default_np(&small); /* for the library's helpers */
#endif
    ck_assert_int_eq(pthread_create(&thread, &small, work, argument), 0);
    pthread_join(thread, &result);
#ifdef __GLIBC__
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
#endif
    pthread_attr_destroy(&small);
    return result;
}
