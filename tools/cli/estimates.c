/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "estimates.h"

#include "tools/common/argument.h"
#include "tools/common/fail.h"
#include "tools/common/number.h"
#include "tools/common/text.h"
#include "tools/report/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void named_model_hold(named_model *m, size_t param, double value)
{
    if (stable_model_set_fixed(m->model, param, value) != STABLE_OK)
        fail(EXIT_USAGE, "--fix: %s", stable_last_error());
    m->held[param] = true;
}

named_model named_model_adopt(const options *given, stable_model *model)
{
    const size_t size = stable_model_size(model);
    named_model m = {model, size, allocate(size, sizeof(bool))};
    const char **names = allocate(size, sizeof *names), *text;
    for (size_t i = 0; i < size; i++)
        names[i] = stable_model_name(model, i);
    for (size_t k = 0; (text = options_own_at(given, "fix", k)); k++) {
        char *name = copy_text(text), *equals = strrchr(name, '=');
        if (!equals)
            argument_refuse("fix", "NAME=VALUE, such as beta=0", text);
        *equals = '\0';
        const size_t param = argument_choice("fix", name, names, size, NULL);
        for (size_t i = param + 1; i < size; i++)
            if (strcmp(names[i], names[param]) == 0)
                fail(EXIT_USAGE, "--fix: two parameters are named %s; rename the column", name);
        named_model_hold(&m, param, argument_real("fix", equals + 1));
        free(name);
    }
    free(names);
    return m;
}

void named_model_free(named_model *m)
{
    stable_model_destroy(m->model);
    free(m->held);
}

static bool at_bound(const estimates *e, size_t i)
{
    return !e->failed && i < 64 && e->fit->at_bound >> i & 1;
}

void estimates_print(FILE *out, const named_model *m, const estimates *e)
{
    int width = 6;
    for (size_t i = 0; i < m->size; i++)
        table_widen(&width, stable_model_name(m->model, i));
    fprintf(out, "\n%*s %15s %12s\n", width, "", "estimate", "std. error");
    for (size_t i = 0; i < m->size; i++) {
        table_text(out, stable_model_name(m->model, i), width);
        table_number(out, e->values[i], 14,
                     e->errors[i] > 0 ? place_digits(e->values[i], 100 * e->errors[i], 7) : 7);
        if (m->held[i])
            fprintf(out, " %12s", "fixed");
        else
            table_number(out, e->errors[i], 12, 4);
        fputs(at_bound(e, i) ? "  at a bound\n" : "\n", out);
    }
    fprintf(out, "\nlog L   %.6f\n", e->fit->loglik);
}

static void record_names(record *rec, const named_model *m, const estimates *e, bool held)
{
    char *text = NULL;
    size_t size;
    FILE *names = text_open(&text, &size);
    for (size_t i = 0; i < m->size; i++)
        if (held ? m->held[i] : at_bound(e, i))
            fprintf(names, "%s%s", ftell(names) ? " " : "", stable_model_name(m->model, i));
    text_close(names);
    record_text(rec, text, "%s", held ? "fixed" : "at_bound");
    free(text);
}

void estimates_record(record *rec, const named_model *m, const estimates *e, size_t plain)
{
    const double unit = e->failed ? NAN : 1;
    for (size_t i = 0; i < plain; i++)
        record_number(rec, unit * e->values[i], "%s", stable_model_name(m->model, i));
    for (size_t i = 0; i < plain; i++)
        record_number(rec, unit * e->errors[i], "%s_se", stable_model_name(m->model, i));
    if (plain < m->size) {
        record_begin_array(rec, "slopes");
        for (size_t i = plain; i < m->size; i++) {
            record_begin_item(rec, stable_model_name(m->model, i));
            if (record_is_json(rec))
                record_text(rec, stable_model_name(m->model, i), "name");
            record_number(rec, e->values[i], "slope");
            record_number(rec, e->errors[i], "slope_se");
            record_end(rec);
        }
        record_end(rec);
    }
    record_number(rec, unit * e->fit->loglik, "loglik");
    record_names(rec, m, e, true);
    record_names(rec, m, e, false);
    record_number(rec, e->fit->steps, "steps");
    if (!e->failed)
        record_matrix(rec, m->size, m->size, e->covariance, "covariance");
}

void print_columns(FILE *out, const char *heading, size_t rows, size_t count,
                   const double *const *columns)
{
    fprintf(out, "%s\n", heading);
    for (size_t t = 0; t < rows; t++) {
        for (size_t j = 0; j < count; j++) {
            char text[NUMBER_SIZE];
            number_format(text, columns[j][t]);
            fprintf(out, "%s%c", text, j + 1 < count ? ',' : '\n');
        }
    }
}
