/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One line on a terminal that shows how long work is going. */
#ifndef STABLE_TOOLS_PROGRESS_H
#define STABLE_TOOLS_PROGRESS_H

#include "fail.h"

#include <stdint.h>

/* Turns the line on, if standard error is a terminal. It first shows half a second later. */
void progress_enable(void);

/* These may be called as often as is handy. A total of 0 is unknown. */
PRINTF_LIKE(1, 2) void progress_show(const char *format, ...);
void progress_count(const char *what, uint64_t done, uint64_t total);

void progress_clear(void);

/* A monotonic clock. */
double seconds_now(void);

#endif
