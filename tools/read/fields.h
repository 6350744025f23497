/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Turns the chosen cells of a row into numbers. */
#ifndef STABLE_TOOLS_FIELDS_H
#define STABLE_TOOLS_FIELDS_H

#include "columns.h"
#include "flow.h"

typedef struct {
    size_t column;
    char mark; /* the decimal mark, once it is known */
} field;

typedef struct {
    const layout *table;
    field *list; /* one for each series, then that of the weights if there are any */
    size_t count;
    const bool *read; /* the choice's */
    bool *numbers;    /* for the other columns without values, whether a number has turned up */
    size_t *watched, watched_count; /* those columns */
} fields;

fields fields_open(const layout *table, const series_set *set, const column_choice *choice);

/* A quick first try, which is false unless each field is a number. */
bool fields_are_numbers(const fields *f, const row *r, double *values);

/* Refuses a row whose cells may not be under their names. */
bool fields_check_width(const fields *f, const row *r, problem *why);

/* NaN for a missing value. */
bool fields_read(fields *f, const row *r, const flow *codes, double *values, problem *why);

/* Names the cell, and says what is wrong with it. */
bool fields_refuse(const fields *f, const field *bad, const row *r, problem *why);

/* Looks for numbers in the columns that seemed to have none. */
bool fields_watch(fields *f, const row *r, problem *why);

void fields_close(fields *f);

#endif
