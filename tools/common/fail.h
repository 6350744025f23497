/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* How a command ends when it cannot go on. */
#ifndef STABLE_TOOLS_FAIL_H
#define STABLE_TOOLS_FAIL_H

#include <stable-cl/stable.h>
#include <stddef.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { EXIT_USAGE = 2, MESSAGE_SIZE = 4096 };

extern const char *program_name;

/* If set, fail() calls this, which must not return, to report and exit. */
extern void (*fail_hook)(int exit_status, const char *message);

/* Writes one message on standard error. */
PRINTF_LIKE(1, 2) void note(const char *format, ...);

/* Writes one message and exits. */
PRINTF_LIKE(2, 3) _Noreturn void fail(int exit_status, const char *format, ...);

/* Exits with the library's message unless the call succeeded. */
void require(stable_status status);

/* As calloc() and reallocarray(), but they exit when memory runs out. */
void *allocate(size_t count, size_t size);
void *resize(void *array, size_t count, size_t size);

/* Doubles an array's capacity until it holds `needed` elements. */
static inline void *reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return array;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return resize(array, *capacity, size);
}

char *copy_text(const char *text);

#endif
