/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "writer.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICK(w, ...)                                                                               \
    pick(w, (const char *[]){__VA_ARGS__}, sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))

typedef enum {
    LABEL_NONE,
    LABEL_NAME,
    LABEL_INDEX, /* this and the rest are in order */
    LABEL_ISO,
    LABEL_AMERICAN,
    LABEL_GERMAN,
    LABEL_MONTH_NAME,
    LABEL_COMPACT,
    LABEL_UNIX,
    LABEL_KINDS
} label_kind;

typedef struct {
    gsl_rng *rng;
    FILE *out;
    written_table *table;
    const char *separator, *line_end, *quote, *missing;
    label_kind label;
    bool comma, ledger, notes;
    size_t cells; /* on this line so far */
} writer;

static bool one_in(const writer *w, unsigned long n)
{
    return gsl_rng_uniform_int(w->rng, n) == 0;
}

static const char *pick(const writer *w, const char *const *choices, size_t count)
{
    return choices[gsl_rng_uniform_int(w->rng, count)];
}

static void put_cell(writer *w, const char *text)
{
    const char *quote = strstr(text, w->separator) ? "\"" : *text ? w->quote : "";
    fprintf(w->out, "%s%s%s%s", w->cells++ ? w->separator : "", quote, text, quote);
}

static void end_line(writer *w, const char *text)
{
    fprintf(w->out, "%s%s", text, w->line_end);
    w->table->lines++;
    w->cells = 0;
}

static void put_number(writer *w, double value)
{
    char text[64];
    snprintf(text, sizeof text,
             !w->ledger  ? "%.2f"
             : value < 0 ? "$(%.2f)"
                         : "$%.2f",
             w->ledger ? fabs(value) : value);
    if (w->comma && !isnan(value))
        *strchr(text, '.') = ',';
    put_cell(w, isnan(value) ? w->missing : text);
}

static void put_label(writer *w, int step)
{
    static const char *const months[] = {"Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May"};
    const int days = 3 * step + step / 5, day = days % 28 + 1, month = (10 + days / 28) % 12 + 1;
    const int year = 1999 + (10 + days / 28) / 12;
    char text[LABEL_KINDS][40] = {""};
    snprintf(text[LABEL_NAME], sizeof *text, "desk %c", 'a' + step % 26);
    snprintf(text[LABEL_INDEX], sizeof *text, "%d", step + 1);
    snprintf(text[LABEL_ISO], sizeof *text, "%d-%02d-%02d", year, month, day);
    snprintf(text[LABEL_AMERICAN], sizeof *text, "%d/%d/%02d", month, day, year % 100);
    snprintf(text[LABEL_GERMAN], sizeof *text, "%02d.%02d.%d", day, month, year);
    snprintf(text[LABEL_MONTH_NAME], sizeof *text, "%s %d, %d", months[days / 28], day, year);
    snprintf(text[LABEL_COMPACT], sizeof *text, "%d%02d%02d", year, month, day);
    snprintf(text[LABEL_UNIX], sizeof *text, "%d", 1600000000 + 60 * days);
    if (w->label != LABEL_NONE)
        put_cell(w, text[w->label]);
}

/* `corner` is NULL for a header that is one cell short. */
static void put_header(writer *w, const char *corner, const char *const *names)
{
    if (corner && w->label != LABEL_NONE)
        put_cell(w, corner);
    for (size_t k = 0; k < w->table->series && k < MAX_SERIES; k++)
        put_cell(w, names[k]);
    if (w->notes)
        put_cell(w, "note");
    end_line(w, "");
}

static void put_sums(writer *w, const char *caption, size_t from, size_t end)
{
    if (w->label != LABEL_NONE)
        put_cell(w, caption);
    for (size_t k = 0; k < w->table->series; k++) {
        double sum = 0;
        for (size_t i = from; i < end; i++)
            sum += isnan(w->table->values[k][i]) ? 0 : w->table->values[k][i];
        put_number(w, sum);
    }
    if (w->notes)
        put_cell(w, "ok");
    end_line(w, "");
}

static void put_rows(writer *w, const char *damage)
{
    written_table *t = w->table;
    const size_t damaged = gsl_rng_uniform_int(w->rng, t->rows);
    const bool subtotals = w->label != LABEL_NONE && one_in(w, 5), gaps = one_in(w, 2);
    for (size_t i = 0; i < t->rows; i++) {
        put_label(w, (int)(t->newest_first ? t->rows - 1 - i : i));
        for (size_t k = 0; k < t->series; k++) {
            const double value = round(gsl_ran_levy(w->rng, 1e5, 1.5)) / 100;
            t->values[k][i] = gaps && one_in(w, 8) ? NAN : value;
            if (damage && i == damaged && k == 0) {
                put_cell(w, damage);
                t->damaged_line = t->lines + 1;
            } else {
                put_number(w, t->values[k][i]);
            }
        }
        if (w->notes)
            put_cell(w, PICK(w, "ok", "late", "revised"));
        end_line(w, "");
        if (subtotals && i % 10 == 9)
            put_sums(w, "Subtotal", i - 9, i + 1);
    }
}

static void put_all(writer *w, const char *damage)
{
    static const char *const names[] = {"first", "second", "third"}, *const units[] = {"USD", "USD",
                                                                                       "USD"};
    const bool ordered = w->label >= LABEL_INDEX, spaces = *w->separator == ' ';
    fputs(one_in(w, 5) ? "\xEF\xBB\xBF" : "", w->out);
    if (one_in(w, 3)) {
        end_line(w, PICK(w, "Fund figures for the board", "# made by a script",
                         "Report of 3 May 2021 by the risk office"));
        end_line(w, "");
    }
    if (w->table->has_header) {
        put_header(w,
                   !ordered                 ? "desk"
                   : one_in(w, 4)           ? NULL
                   : spaces || one_in(w, 2) ? "Date"
                                            : "",
                   names);
        if (ordered && !spaces && one_in(w, 6))
            put_header(w, "Currency", units);
    }
    put_rows(w, damage);
    if (one_in(w, 3))
        put_sums(w, spaces ? "Total" : PICK(w, "Total", "", "Yhteensa"), 0, w->table->rows);
    if (w->label >= LABEL_ISO && one_in(w, 4)) {
        end_line(w, "");
        end_line(w, "Yearly sums");
        put_header(w, "Year", names);
        put_sums(w, "1999", 0, 5);
        put_sums(w, "2000", 5, 9);
    }
    if (one_in(w, 3)) {
        end_line(w, "");
        end_line(w, PICK(w, "Source: the desk", "Copyright 2021 Example Ltd",
                         "All figures are provisional"));
    }
}

written_table write_table(unsigned long seed, const char *damage)
{
    written_table t = {0};
    writer w = {.rng = gsl_rng_alloc(gsl_rng_taus2), .table = &t};
    w.out = open_memstream(&t.text, &t.size);
    if (!w.rng || !w.out)
        abort();
    gsl_rng_set(w.rng, seed + 1);
    w.separator = PICK(&w, ",", ",", ";", "\t", " ", "|");
    w.line_end = PICK(&w, "\n", "\n", "\r\n", "\r");
    w.quote = one_in(&w, 4) ? "\"" : "";
    w.label = (label_kind)gsl_rng_uniform_int(w.rng, LABEL_KINDS);
    w.comma = *w.separator == ';' && one_in(&w, 2);
    w.ledger = one_in(&w, 6);
    w.notes = one_in(&w, 4);
    t.series = 1 + gsl_rng_uniform_int(w.rng, MAX_SERIES);
    t.columns = t.series + w.notes + (w.label != LABEL_NONE);
    w.missing = *w.separator == ' ' || t.columns == t.series
                    ? "NA"
                    : PICK(&w, "", "NA", "#N/A", ".", "null");
    t.rows = 20 + gsl_rng_uniform_int(w.rng, MAX_ROWS - 20);
    t.has_header = !one_in(&w, 4);
    t.newest_first = w.label >= LABEL_INDEX && one_in(&w, 3);
    put_all(&w, damage);
    fclose(w.out);
    gsl_rng_free(w.rng);
    return t;
}
