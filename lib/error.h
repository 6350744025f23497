/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The message behind stable_last_error(). */
#ifndef STABLE_LIB_ERROR_H
#define STABLE_LIB_ERROR_H

#include <stable-cl/stable.h>

/* Each thread has one, which the C library takes out of its stack. */
enum { SCL_MESSAGE_SIZE = 2048 };

/* Records this thread's message, which may quote the previous one, and returns `status`. */
stable_status scl_fail(stable_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));

/* Returns from the caller unless `call` gives STABLE_OK. */
#define SCL_TRY(call)                                                                              \
    do {                                                                                           \
        const stable_status tried = (call);                                                        \
        if (tried != STABLE_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

/* Inline, so that static analysis sees that these never return STABLE_OK. */
static inline stable_status scl_fail_null(const char *argument)
{
    (void)scl_fail(STABLE_ERR_ARGUMENT, "%s is NULL; it must be a valid pointer", argument);
    return STABLE_ERR_ARGUMENT;
}

static inline stable_status scl_fail_memory(const char *purpose)
{
    (void)scl_fail(STABLE_ERR_MEMORY, "out of memory for %s", purpose);
    return STABLE_ERR_MEMORY;
}

#endif
