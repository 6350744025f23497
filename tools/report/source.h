/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads a command's files, refuses numbers that are no sample, and reports what was left out. */
#ifndef STABLE_TOOLS_SOURCE_H
#define STABLE_TOOLS_SOURCE_H

#include "record.h"
#include "tools/read/series.h"

enum { REFUSAL_SIZE = 832 };

typedef struct {
    const char *name; /* the path, or "standard input" */
    series_set set;
    bool whole_rows; /* its series have skipped the same rows */
} data_file;

/* The values that one result describes: a series, or one of its windows. */
typedef struct {
    const char *file;
    const series_set *set; /* says what the file had beside them; may be NULL */
    const char *name;      /* the column's, or ""; NULL if the result is of several columns */
    size_t column;         /* from 1 */
    size_t count, skipped;
    size_t line;       /* on which a window ends */
    const char *label; /* that line's date or index, or NULL */
} subject;

/* The operands, or "-" if there are none. */
const char *const *source_paths(const options *given, size_t *count);

/* "-" is standard input. Sets the file's name. */
FILE *source_open(const char *path, data_file *file);
void source_close(FILE *in);

/* Reads all of a file, or ends the program. Free the set with series_set_free(). */
data_file source_read(const char *path, const read_options *reading);

/* Says on standard error what was left out: missing cells, and what may have been meant as data.
 * With `all`, titles, dates and other columns too, for reports that do not name them. */
void source_note(const data_file *file, bool all);

/* Whether a series passes as a sample, or --as-is was given. If not, writes the cause and the
 * options. `ignored` is a mask of stable_data_sign. */
bool source_is_sample(const options *given, const series *s, unsigned ignored,
                      char refusal[REFUSAL_SIZE]);

/* Ends the program unless that holds for the series. */
void source_require_sample(const options *given, const data_file *file, const series *s,
                           unsigned ignored);

subject source_subject(const data_file *file, const series *s);

/* The first lines of a full report: the source, the count and what was left out. */
void subject_print(FILE *out, const options *given, const subject *of);

/* The first fields of a record, from `file` to `skipped`; and those on how it was read. */
void subject_record(record *rec, const options *given, const subject *of);
void subject_record_reading(record *rec, const options *given, const subject *of);

#endif
