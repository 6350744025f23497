/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Writes a table in one of many ways that people and programs do, and says what is in it. */
#ifndef STABLE_TESTS_READ_WRITER_H
#define STABLE_TESTS_READ_WRITER_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_ROWS = 60, MAX_SERIES = 3 };

typedef struct {
    char *text; /* the caller frees it */
    size_t size;
    size_t lines, columns, rows, series;
    double values[MAX_SERIES][MAX_ROWS]; /* in the file's order; NaN where one is missing */
    bool has_header, newest_first;
    size_t damaged_line;
} written_table;

/* `damage`, unless it is NULL, takes the place of one value. */
written_table write_table(unsigned long seed, const char *damage);

#endif
