/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One fit as a line of CSV or a JSON object. Both have the same fields. */
#include "config.h"

#include "report.h"

#include "number.h"
#include "text.h"

#include <math.h>
#include <string.h>

typedef enum { CSV_NAMES, CSV_VALUES, JSON_LINE, JSON_BLOCK } record_style;

typedef struct {
    record_style style;
    bool started;
} record;

/* Starts a field, and returns whether its value is wanted. */
static bool field(record *rec, const char *name, const char *suffix)
{
    if (rec->started)
        putchar(',');
    if (rec->style == JSON_BLOCK)
        fputs("\n  ", stdout);
    if (rec->style == CSV_NAMES)
        printf("%s%s", name, suffix);
    else if (rec->style != CSV_VALUES)
        printf(rec->style == JSON_BLOCK ? "\"%s%s\": " : "\"%s%s\":", name, suffix);
    rec->started = true;
    return rec->style != CSV_NAMES;
}

static void put_number(const record *rec, double value)
{
    char text[NUMBER_SIZE];
    number_format(text, value);
    if (rec->style == CSV_VALUES)
        fputs(isnan(value) ? "" : text, stdout);
    else
        fputs(isfinite(value) ? text : "null", stdout);
}

static void number_field(record *rec, const char *name, const char *suffix, double value)
{
    if (field(rec, name, suffix))
        put_number(rec, value);
}

static void text_field(record *rec, const char *name, const char *text)
{
    if (!field(rec, name, ""))
        return;
    if (text && *text)
        text_write(stdout, text, rec->style == CSV_VALUES ? TEXT_CSV : TEXT_JSON);
    else if (rec->style != CSV_VALUES)
        fputs("null", stdout);
}

static void parameter_set_field(record *rec, const char *name, unsigned set)
{
    char names[32] = "", *end = names;
    for (size_t p = 0; p < 4; p++)
        if (set >> p & 1)
            end = stpcpy(stpcpy(end, end > names ? " " : ""), parameter_names[p]);
    text_field(rec, name, names);
}

static void write_covariance(record *rec, const stable_estimate *estimate)
{
    field(rec, "covariance", "");
    for (size_t i = 0; i < 4; i++)
        for (size_t k = 0; k < 4; k++) {
            fputs(k ? ", " : i ? "],\n    [" : "[\n    [", stdout);
            put_number(rec, estimate->covariance[i][k]);
        }
    fputs("]\n  ]", stdout);
}

static void write_test(record *rec, const options *given, const stable_goodness *fit, double unit)
{
    number_field(rec, "ks", "", unit * fit->ks);
    number_field(rec, "ks", "_p_value", unit * fit->ks_p_value);
    number_field(rec, "ad", "", unit * fit->ad);
    number_field(rec, "ad", "_p_value", unit * fit->ad_p_value);
    number_field(rec, "replicates", "", unit * (double)fit->replicates);
    number_field(rec, "level", "", given->level);
    for (size_t p = 0; p < 4; p++) {
        number_field(rec, parameter_names[p], "_lower", unit * fit->lower[p]);
        number_field(rec, parameter_names[p], "_upper", unit * fit->upper[p]);
    }
}

static void write_fields(record_style style, const options *given, const fit_result *r)
{
    const stable_estimate *estimate = &r->fit.estimate;
    const double unit = estimate->status == STABLE_OK ? 1 : NAN; /* blanks a failure's numbers */
    record rec = {style, false};
    text_field(&rec, "file", r->file);
    number_field(&rec, "column", "", (double)r->column);
    text_field(&rec, "name", r->name);
    if (given->window) {
        number_field(&rec, "end_line", "", (double)r->line);
        text_field(&rec, "end_label", r->label);
    }
    number_field(&rec, "n", "", (double)r->count);
    number_field(&rec, "skipped", "", (double)r->skipped);
    text_field(&rec, "method", method_names[given->method]);
    text_field(&rec, "form", given->law.form == STABLE_S0 ? "S0" : "S1");
    unsigned fixed = 0;
    for (size_t p = 0; p < 4; p++) {
        number_field(&rec, parameter_names[p], "", unit * result_parameter(r, p));
        fixed |= isnan(given->fixed[p]) ? 0 : 1U << p;
    }
    for (size_t p = 0; p < 4; p++)
        number_field(&rec, parameter_names[p], "_se", unit * estimate->std_error[p]);
    number_field(&rec, "loglik", "", unit * estimate->loglik);
    if (given->test)
        write_test(&rec, given, &r->fit, unit);
    parameter_set_field(&rec, "fixed", fixed);
    parameter_set_field(&rec, "at_bound", estimate->at_bound & ~fixed);
    number_field(&rec, "steps", "", estimate->steps);
    if (field(&rec, "converged", ""))
        fputs(estimate->converged ? "true" : "false", stdout);
    text_field(&rec, "error", estimate->message);
    if (style == JSON_BLOCK)
        write_covariance(&rec, estimate);
}

void record_write(const report *out, const fit_result *result)
{
    if (out->given->format == FORMAT_JSON) {
        fputs(out->single ? "{" : out->rows ? ",\n{" : "[\n{", stdout);
        write_fields(out->single ? JSON_BLOCK : JSON_LINE, out->given, result);
        fputs(out->single ? "\n}\n" : "}", stdout);
        return;
    }
    for (record_style style = out->rows ? CSV_VALUES : CSV_NAMES; style <= CSV_VALUES; style++) {
        write_fields(style, out->given, result);
        putchar('\n');
    }
}
