/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads files and fits their series in batches, for both programs. */
#ifndef STABLE_TOOLS_FITTING_H
#define STABLE_TOOLS_FITTING_H

#include "options.h"
#include "report.h"
#include "tools/read/series.h"

typedef struct {
    const char *name; /* the path, or "standard input" */
    series_set set;
} data_file;

/* Reads a file, or standard input for "-", and says how many cells it skipped. */
data_file fitting_read(const char *path, const read_options *reading);

stable_fitter *fitting_create(const options *given, stable_ctx *ctx);

/* How many fits a series makes: one, or one for each window. */
size_t fitting_count(const options *given, const data_file *file, const series *s);

/* A result that names the kth of them and awaits its estimate. */
fit_result fitting_describe(const options *given, const data_file *file, const series *s, size_t k);

typedef void result_sink(const fit_result *result, void *user);

/* Fits each series, or each of its windows, and hands over the results in order. */
void fitting_run(const options *given, stable_fitter *fitter, const data_file *files, size_t count,
                 result_sink *sink, void *user);

#endif
