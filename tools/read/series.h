/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads columns of numbers from a file as people save it. */
#ifndef STABLE_TOOLS_SERIES_H
#define STABLE_TOOLS_SERIES_H

#include "observation.h"
#include "omissions.h"
#include "problem.h"
#include "read_options.h"

#include <stable-cl/stable.h>

/* Where a window ends. */
typedef struct {
    size_t line;
    size_t label; /* its row's date or index, as an offset into the labels */
} place;

typedef struct {
    char *name;    /* "" if the column has none */
    size_t column; /* from 0 */
    double *values;
    double *weights; /* one for each value, or NULL */
    size_t count, capacity;
    place *ends; /* of each window, if the file is text */
    size_t end_count, end_capacity;
    size_t skipped, first_skipped_line; /* rows left out for a missing cell */
    /* Returns hide a code for a missing price, so the prices are checked, and then freed. */
    double *prices;
    stable_data_finding of_prices;
} series;

typedef struct {
    series *series;
    size_t count;
    char *labels;       /* NULL if the rows have none */
    omissions left_out; /* the lines and columns that no series uses */
    bool reversed;      /* the rows ran newest first, and were put oldest first */
} series_set;

/* Reads all of a file, of which nothing has been read yet. Free the set after a failure too. */
bool series_read(FILE *in, const read_options *options, series_set *set, problem *why);

/* Hands over each row as it arrives, and keeps none, unless they run newest first. The set has its
 * series' names from the first row on, and at the end all else but values, weights and places. */
bool series_stream(FILE *in, const read_options *options, const observer *to, series_set *set,
                   problem *why);

void series_set_free(series_set *set);

#endif
