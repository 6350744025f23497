/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "progress.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DELAY 0.5
#define INTERVAL 0.1

static double due = INFINITY;
static volatile sig_atomic_t shown;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_clear(void)
{
    static const char erase[] = "\r\033[K";
    if (shown && write(STDERR_FILENO, erase, sizeof erase - 1) > 0)
        shown = 0;
}

/* Dies of the same signal, so that a calling shell sees the interrupt. */
static void on_signal(int number)
{
    progress_clear();
    raise(number);
}

void progress_enable(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGPIPE};
    if (!isatty(STDERR_FILENO))
        return;
    due = seconds_now() + FIRST_DELAY;
    for (size_t i = 0; i < COUNT(endings); i++) {
        const struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
        struct sigaction before;
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(endings[i], &action, NULL);
    }
}

void progress_show(const char *format, ...)
{
    if (isinf(due) || seconds_now() < due)
        return;
    due = seconds_now() + INTERVAL;
    if (tcgetpgrp(STDERR_FILENO) != getpgrp()) /* a background job keeps quiet */
        return;
    va_list arguments;
    va_start(arguments, format);
    shown = 1;
    fputc('\r', stderr);
    vfprintf(stderr, format, arguments);
    fputs("\033[K", stderr);
    fflush(stderr);
    va_end(arguments);
}

void progress_count(const char *what, uint64_t done, uint64_t total)
{
    if (total)
        progress_show("%s: %" PRIu64 " of %" PRIu64 " (%.0f%%)", what, done, total,
                      floor(100 * (double)done / (double)total));
    else
        progress_show("%s: %" PRIu64, what, done);
}
