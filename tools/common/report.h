/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Prints fits on standard output, as a table, CSV or JSON. */
#ifndef STABLE_TOOLS_REPORT_H
#define STABLE_TOOLS_REPORT_H

#include "options.h"

typedef struct {
    const char *file;
    const char *name; /* the column's, or "" */
    size_t column;    /* from 1 */
    size_t count, skipped;
    size_t line;         /* on which a window ends */
    const char *label;   /* that line's date or index, or NULL */
    stable_goodness fit; /* only the estimate, unless a test was asked for */
} fit_result;

typedef struct {
    const options *given;
    bool single;     /* one fit, shown in full; else a row each */
    bool show_files; /* a table's rows name their files */
    int name_width, end_width;
    size_t rows, failures;
} report;

/* Makes room in the table for a result that is to come. */
void report_expect(report *out, const fit_result *result);

/* A single fit that failed ends the program. */
void report_add(report *out, const fit_result *result);

/* Returns the exit status. */
int report_finish(const report *out);

/* The digits that show a place far from 0 to a part in 10^4 of the scale. */
int place_digits(double place, double scale, int usual);

/* For report.c. */

void record_write(const report *out, const fit_result *result);

static inline double result_parameter(const fit_result *result, size_t p)
{
    const stable_params *law = &result->fit.estimate.params;
    return (const double[]){law->alpha, law->beta, law->scale, law->loc}[p];
}

#endif
