/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "report.h"

#include "tools/report/table.h"

#include <stdlib.h>

typedef struct {
    const model *m;
    const job *done;
    const stable_backtest *backtests;
} entry;

report report_start(const model *m, FILE *out)
{
    report r = {.m = m, .rows = {.out = out, .format = m->given->format}};
    table_widen(&r.name_width, "series");
    table_widen(&r.end_width, "end");
    return r;
}

bool report_names_left_out(const report *r)
{
    return r->rows.single || (r->rows.format != FORMAT_TABLE && !r->m->given->window);
}

void report_name_series(const report *r, const subject *of, char name[SERIES_NAME_SIZE])
{
    const char *file = r->show_files ? of->file : "";
    if (*of->name)
        snprintf(name, SERIES_NAME_SIZE, "%.300s%s%.200s", file, *file ? ":" : "", of->name);
    else
        snprintf(name, SERIES_NAME_SIZE, "%.300s%s@%zu", file, *file ? ":" : "", of->column);
}

static void name_end(const subject *of, char name[SERIES_NAME_SIZE])
{
    if (of->label)
        snprintf(name, SERIES_NAME_SIZE, "%s", of->label);
    else
        snprintf(name, SERIES_NAME_SIZE, "%zu", of->line);
}

void report_expect(report *r, const subject *of)
{
    char name[SERIES_NAME_SIZE];
    report_name_series(r, of, name);
    table_widen(&r->name_width, name);
    name_end(of, name);
    table_widen(&r->end_width, name);
}

size_t report_expect_series(report *r, const data_file *files, size_t count)
{
    size_t total = 0;
    for (const data_file *file = files; file < files + count; file++)
        for (size_t k = 0; k < file->set.count; k++, total++) {
            const subject of = source_subject(file, &file->set.series[k]);
            report_expect(r, &of);
        }
    return total;
}

static void print_heading(const report *r)
{
    FILE *out = r->rows.out;
    table_text(out, "series", r->name_width);
    if (r->m->given->window)
        table_text(out, "end", r->end_width);
    fprintf(out, "%8s", "n");
    r->m->print_heading(out, r->m->given);
    risks_print_heading(out, r->m->given);
    fputc('\n', out);
}

static void print_row(const report *r, const entry *e)
{
    FILE *out = r->rows.out;
    const options *given = r->m->given;
    char name[SERIES_NAME_SIZE];
    report_name_series(r, &e->done->of, name);
    table_text(out, name, r->name_width);
    name_end(&e->done->of, name);
    if (given->window)
        table_text(out, name, r->end_width);
    fprintf(out, "%8zu", e->done->of.count);
    if (*e->done->error) {
        fprintf(out, "  failed: %s", e->done->error);
    } else {
        r->m->print_cells(out, given, e->done);
        risks_print_cells(out, given, e->done->risks, e->backtests);
    }
    fputc('\n', out);
}

static void write_fields(record *rec, const void *user)
{
    const entry *e = user;
    const options *given = e->m->given;
    subject_record(rec, given, &e->done->of);
    e->m->write(rec, given, e->done);
    risks_record(rec, given, e->done->risks, e->backtests);
    subject_record_reading(rec, given, &e->done->of);
}

void report_add(report *r, const job *done, const stable_backtest *backtests)
{
    const entry e = {r->m, done, backtests};
    if (*done->error && r->rows.single)
        fail(EXIT_FAILURE, "%s: %s", done->of.file, done->error);
    r->failures += *done->error != '\0';
    if (r->rows.format != FORMAT_TABLE) {
        records_add(&r->rows, write_fields, &e);
    } else if (r->rows.single) {
        subject_print(r->rows.out, r->m->given, &done->of);
        r->m->print(r->rows.out, r->m->given, done);
        risks_print(r->rows.out, r->m->given, done->risks);
    } else {
        if (r->rows.count++ == 0)
            print_heading(r);
        print_row(r, &e);
    }
}

int report_finish(const report *r)
{
    records_end(&r->rows);
    if (r->failures)
        note("%zu of %zu fits failed", r->failures, r->rows.count);
    return r->failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
