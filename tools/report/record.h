/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A result as a JSON object or a line of CSV. One function gives the fields for both. */
#ifndef STABLE_TOOLS_RECORD_H
#define STABLE_TOOLS_RECORD_H

#include "tools/common/fail.h"
#include "tools/common/options.h"

#include <stdio.h>

typedef struct record record;

/* Gives the same names, in the same order, for every record of one report. */
typedef void record_fields(record *rec, const void *user);

/* Records go to `out` in `format`, which is not FORMAT_TABLE. */
typedef struct {
    FILE *out;
    report_format format;
    bool single;  /* JSON is one object, and not an array of them */
    bool live;    /* a record's line is ended before the next is known */
    size_t count; /* so far */
} record_list;

void records_add(record_list *list, record_fields *fields, const void *user);
void records_end(const record_list *list);

/* Names are made as by printf(), and may hold a user's text. NaN, NULL and "" are null in JSON and
 * empty in CSV. An infinity is null in JSON. */
PRINTF_LIKE(3, 4) void record_number(record *rec, double value, const char *name, ...);
PRINTF_LIKE(3, 4) void record_text(record *rec, const char *text, const char *name, ...);
void record_bool(record *rec, bool value, const char *name);

/* These two are for a single JSON object. Other records leave them out. */
void record_vector(record *rec, size_t count, const double *values, const char *name);
void record_matrix(record *rec, size_t rows, size_t columns, const double *values,
                   const char *name);

/* An array of objects. In CSV their fields are columns, named FIELD_KEY. */
void record_begin_array(record *rec, const char *name);
void record_begin_item(record *rec, const char *key);

/* An object. In CSV its fields are columns, named NAME_FIELD. */
void record_begin_object(record *rec, const char *name);

/* Ends the innermost array, item or object. */
void record_end(record *rec);

bool record_is_json(const record *rec);

#endif
