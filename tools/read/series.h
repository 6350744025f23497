/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads columns of numbers from a file as people save it. */
#ifndef STABLE_TOOLS_SERIES_H
#define STABLE_TOOLS_SERIES_H

#include "problem.h"
#include "read_options.h"

/* Where a window ends. */
typedef struct {
    size_t line;
    size_t label; /* its row's date or index, as an offset into the labels */
} place;

typedef struct {
    char *name;    /* "" if the column has none */
    size_t column; /* from 0 */
    double *values;
    size_t count, capacity;
    place *ends; /* of each window, if the file is text */
    size_t end_count, end_capacity;
    size_t skipped, first_skipped_line;
    char mark; /* the decimal mark, once it is known */
} series;

typedef struct {
    series *series;
    size_t count;
    char *labels; /* NULL if the rows have none */
    size_t labels_size, labels_capacity;
} series_set;

/* Free the set after a failure too. */
bool series_read(FILE *in, const read_options *options, series_set *set, problem *why);

void series_set_free(series_set *set);

#endif
