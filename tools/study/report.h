/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Prints a study's fits, as a table, CSV or JSON. */
#ifndef STABLE_TOOLS_REPORT_H
#define STABLE_TOOLS_REPORT_H

#include "model.h"

enum { SERIES_NAME_SIZE = 512 };

typedef struct {
    const model *m;
    record_list rows; /* a single fit is shown in full, in any format */
    bool show_files;  /* a table's rows name their files */
    int name_width, end_width;
    size_t failures;
} report;

report report_start(const model *m, FILE *out);

/* Whether the report itself says what the files had beside the values. */
bool report_names_left_out(const report *r);

void report_name_series(const report *r, const subject *of, char name[SERIES_NAME_SIZE]);

/* Makes room in the table for a row that is to come. */
void report_expect(report *r, const subject *of);

/* The same for a row for each series of the files. Returns their number. */
size_t report_expect_series(report *r, const data_file *files, size_t count);

/* In study.c: fits and adds those `total` series. */
void study_series(report *r, const data_file *files, size_t count, size_t total);

/* A single fit that failed ends the program. `backtests` may be NULL. */
void report_add(report *r, const job *done, const stable_backtest *backtests);

/* Returns the exit status. */
int report_finish(const report *r);

#endif
