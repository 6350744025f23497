/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fits a moving window, and backtests its forecasts. Values pass through one at a time, so a row
 * cannot depend on any that follow it, and memory is that of a window and a batch. */
#ifndef STABLE_TOOLS_WINDOWS_H
#define STABLE_TOOLS_WINDOWS_H

#include "report.h"

/* Each returns the exit status. The first takes files that have been read. */
int windows_of_files(report *out, const data_file *files, size_t count);
int windows_of_stream(report *out, const char *path);

#endif
