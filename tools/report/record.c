/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "record.h"

#include "tools/common/number.h"
#include "tools/common/text.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_DEPTH = 6, NAME_SIZE = 512 };

typedef enum { CSV_NAMES, CSV_VALUES, JSON_LINE, JSON_BLOCK } record_style;

typedef struct {
    char closer;
    const char *prefix, *key; /* of the names in CSV, or NULL */
} level;

struct record {
    FILE *out;
    record_style style;
    bool started; /* a comma comes next */
    size_t depth;
    level levels[MAX_DEPTH];
};

bool record_is_json(const record *rec)
{
    return rec->style >= JSON_LINE;
}

/* A block has a line for each of its own fields, and for each item of their arrays. */
static void separate(record *rec, bool item)
{
    if (rec->started)
        fputc(',', rec->out);
    if (rec->style == JSON_BLOCK && rec->depth == (item ? 1 : 0))
        fputs(item ? "\n    " : "\n  ", rec->out);
    else if (rec->style == JSON_BLOCK && rec->started)
        fputc(' ', rec->out);
    rec->started = true;
}

static void write_column_name(const record *rec, const char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789_.-";
    const level *in = &rec->levels[rec->depth];
    char whole[3 * NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s%s%s", in->prefix ? in->prefix : "", in->prefix ? "_" : "",
             name, in->key ? "_" : "", in->key ? in->key : "");
    if (*whole == '-' || whole[strspn(whole, plain)])
        text_write(rec->out, whole, TEXT_CSV);
    else
        fputs(whole, rec->out);
}

/* Starts a field, and returns whether its value is wanted. */
static bool field(record *rec, const char *name)
{
    separate(rec, false);
    if (rec->style == CSV_NAMES)
        write_column_name(rec, name);
    if (record_is_json(rec)) {
        text_write(rec->out, name, TEXT_JSON);
        fputs(rec->style == JSON_BLOCK ? ": " : ":", rec->out);
    }
    return rec->style != CSV_NAMES;
}

PRINTF_LIKE(2, 0) static bool formatted_field(record *rec, const char *format, va_list arguments)
{
    char name[NAME_SIZE] = "";
    if (rec->style != CSV_VALUES)
        vsnprintf(name, sizeof name, format, arguments);
    return field(rec, name);
}

static void put_number(const record *rec, double value)
{
    char text[NUMBER_SIZE];
    number_format(text, value);
    if (record_is_json(rec))
        fputs(isfinite(value) ? text : "null", rec->out);
    else
        fputs(isnan(value) ? "" : text, rec->out);
}

void record_number(record *rec, double value, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    if (formatted_field(rec, name, arguments))
        put_number(rec, value);
    va_end(arguments);
}

void record_text(record *rec, const char *text, const char *name, ...)
{
    va_list arguments;
    va_start(arguments, name);
    const bool wanted = formatted_field(rec, name, arguments);
    va_end(arguments);
    if (wanted && text && *text)
        text_write(rec->out, text, record_is_json(rec) ? TEXT_JSON : TEXT_CSV);
    else if (record_is_json(rec))
        fputs("null", rec->out);
}

void record_bool(record *rec, bool value, const char *name)
{
    if (field(rec, name))
        fputs(value ? "true" : "false", rec->out);
}

static void put_numbers(const record *rec, size_t count, const double *values)
{
    fputc('[', rec->out);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", rec->out);
        put_number(rec, values[i]);
    }
    fputc(']', rec->out);
}

void record_vector(record *rec, size_t count, const double *values, const char *name)
{
    if (rec->style == JSON_BLOCK && field(rec, name))
        put_numbers(rec, count, values);
}

void record_matrix(record *rec, size_t rows, size_t columns, const double *values, const char *name)
{
    if (rec->style != JSON_BLOCK)
        return;
    record_begin_array(rec, name);
    for (size_t i = 0; i < rows; i++) {
        separate(rec, true);
        put_numbers(rec, columns, values + i * columns);
    }
    record_end(rec);
}

static void begin(record *rec, const char *brackets, const char *prefix, const char *key)
{
    assert(rec->depth + 1 < MAX_DEPTH);
    const level outer = rec->levels[rec->depth];
    rec->levels[++rec->depth] =
        (level){brackets[1], prefix ? prefix : outer.prefix, key ? key : outer.key};
    if (record_is_json(rec)) {
        fputc(brackets[0], rec->out);
        rec->started = false;
    }
}

void record_begin_array(record *rec, const char *name)
{
    if (record_is_json(rec))
        field(rec, name);
    begin(rec, "[]", NULL, NULL);
}

void record_begin_item(record *rec, const char *key)
{
    if (record_is_json(rec))
        separate(rec, true);
    begin(rec, "{}", NULL, key);
}

void record_begin_object(record *rec, const char *name)
{
    if (record_is_json(rec))
        field(rec, name);
    begin(rec, "{}", name, NULL);
}

void record_end(record *rec)
{
    const char closer = rec->levels[rec->depth--].closer;
    if (!record_is_json(rec))
        return;
    if (rec->style == JSON_BLOCK && rec->depth == 0 && closer == ']' && rec->started)
        fputs("\n  ", rec->out);
    fputc(closer, rec->out);
    rec->started = true;
}

void records_add(record_list *list, record_fields *fields, const void *user)
{
    FILE *out = list->out;
    if (list->format == FORMAT_JSON) {
        fputs(list->single ? "{" : list->count ? ",\n{" : "[\n{", out);
        fields(&(record){.out = out, .style = list->single ? JSON_BLOCK : JSON_LINE}, user);
        fputs(list->single ? "\n}\n" : list->live ? "}\n" : "}", out);
    } else {
        for (record_style style = list->count ? CSV_VALUES : CSV_NAMES; style <= CSV_VALUES;
             style++) {
            fields(&(record){.out = out, .style = style}, user);
            fputc('\n', out);
        }
    }
    list->count++;
}

void records_end(const record_list *list)
{
    if (list->format == FORMAT_JSON && !list->single && list->count)
        fputs(list->live ? "]\n" : "\n]\n", list->out);
}
