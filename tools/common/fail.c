/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fail.h"

#include "progress.h"
#include "text.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *program_name = "stable-cl";
void (*fail_hook)(int exit_status, const char *message);

void note(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    progress_clear();
    fflush(stdout);
    fprintf(stderr, "%s: ", program_name);
    text_write(stderr, message, TEXT_MESSAGE);
    fputc('\n', stderr);
    fflush(stderr);
}

void fail(int exit_status, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    if (fail_hook)
        fail_hook(exit_status, message);
    note("%s", message);
    exit(exit_status);
}

void require(stable_status status)
{
    if (status != STABLE_OK)
        fail(EXIT_FAILURE, "%s", stable_last_error());
}

static void *present(void *memory)
{
    if (!memory)
        fail(EXIT_FAILURE, "out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return present(calloc(count ? count : 1, size));
}

void *resize(void *array, size_t count, size_t size)
{
    size_t bytes;
    const bool overflows = __builtin_mul_overflow(count ? count : 1, size, &bytes);
    return present(overflows ? NULL : realloc(array, bytes));
}

char *copy_text(const char *text)
{
    return present(strdup(text));
}
