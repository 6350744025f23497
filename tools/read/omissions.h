/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The lines and columns of a file that were left out, and why. */
#ifndef STABLE_TOOLS_OMISSIONS_H
#define STABLE_TOOLS_OMISSIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    OMIT_TITLE,
    OMIT_BLANK,
    OMIT_COMMENT,
    OMIT_REPEATED_HEADER,
    OMIT_SUMMARY,
    OMIT_FOOTER,
    OMIT_LATER_TABLE,
    OMIT_DATES, /* this and the rest are columns */
    OMIT_INDEX,
    OMIT_TEXT,
    OMIT_MIXED,
    OMIT_EMPTY,
    OMIT_NOT_CHOSEN,
    OMIT_REASONS
} omission_reason;

enum { NAMED_RUNS = 8 }; /* of lines; any others are only counted */

/* All that was left out for one reason. */
typedef struct {
    size_t count;    /* of lines or columns; 0 if there are none */
    char *what;      /* "lines 3-5, 9" or "columns 2 (Open), 3 (High)", with the user's text */
    const char *why; /* "a second table, and all below it" */
    bool notable;    /* worth a note on standard error too */
    size_t runs[NAMED_RUNS][2], run_count; /* the first line of each, and the last */
    size_t length, capacity;               /* of what */
} omission;

typedef struct {
    omission by_reason[OMIT_REASONS];
} omissions;

/* Lines come in order. */
void omit_lines(omissions *list, omission_reason reason, size_t first, size_t last);

/* `column` counts from 0. */
void omit_column(omissions *list, omission_reason reason, size_t column, const char *name);

/* Puts the lines into words, once all are in. */
void omissions_finish(omissions *list);

void omissions_free(omissions *list);

#endif
