/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "reference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BATCH = 1021 }; /* rows in a call; no multiple of a vector's length */

/* Fields are parted by white space, and more may follow. */
static bool parse_row(char *line, reference_row *row)
{
    *row = (reference_row){.params.scale = 1};
    char *next = line + strcspn(line, " \t\r\n"), *end;
    if (next == line || (size_t)(next - line) >= sizeof row->region)
        return false;
    memcpy(row->region, line, (size_t)(next - line));

    double form = 0;
    double *const inputs[] = {&form, &row->params.alpha, &row->params.beta, &row->x};
    long double *const values[] = {&row->logpdf, &row->logcdf, &row->logsf, &row->slope};
    for (size_t i = 0; i < 8; i++, next = end) {
        if (i < 4)
            *inputs[i] = strtod(next, &end);
        else
            *values[i - 4] = strtold(next, &end);
        if (end == next || !strchr(" \t\r\n", *end))
            return false;
    }
    row->params.form = form == 1 ? STABLE_S1 : STABLE_S0;
    if (isnan(row->slope)) /* outside the support */
        row->slope = 0;
    return form == 0 || form == 1;
}

size_t reference_read(FILE *in, reference_table *table)
{
    char line[1024];
    size_t number = 0, capacity = 0;
    *table = (reference_table){0};
    while (fgets(line, sizeof line, in)) {
        number++;
        if ((number == 1 && strstr(line, "region")) || (*line && !line[strspn(line, " \t\r\n")]))
            continue;
        if (table->count == capacity) {
            capacity = 2 * capacity + 64;
            reference_row *rows = realloc(table->rows, capacity * sizeof *rows);
            if (!rows)
                return number;
            table->rows = rows;
        }
        if (!parse_row(line, &table->rows[table->count++]))
            return number;
    }
    return table->count ? 0 : number + 1;
}

/* Tries every function on up to MAX_BATCH rows: of one law, or else through stable_eval_each(). */
static stable_status score_batch(stable_ctx *ctx, const stable_dist *dist, double scale,
                                 reference_row *rows, size_t count)
{
    stable_params params[MAX_BATCH];
    double x[MAX_BATCH], y[MAX_BATCH];
    reference_row *tried[MAX_BATCH];
    for (stable_fn fn = STABLE_PDF; fn <= STABLE_ISF; fn++) {
        size_t n = 0;
        for (size_t i = 0; i < count; i++) {
            /* Each function starts at another row, so that rows visit each lane of a vector. */
            tried[n] = &rows[(i + fn) % count];
            const reference_row scaled = reference_scaled(*tried[n], scale);
            params[n] = scaled.params;
            y[n] = NAN;
            n += reference_argument(fn, &scaled, &x[n]);
        }
        const stable_status status =
            dist ? stable_eval(dist, fn, n, x, y) : stable_eval_each(ctx, fn, n, params, x, y);
        if (status != STABLE_OK)
            return status;
        for (size_t i = 0; i < n; i++) {
            const reference_row scaled = reference_scaled(*tried[i], scale);
            const double error = reference_error(fn, &scaled, y[i]);
            if (error > tried[i]->worst.error)
                tried[i]->worst = (reference_result){error, scale, x[i], y[i], fn, !dist};
        }
    }
    return STABLE_OK;
}

static size_t rows_of_one_law(const reference_row *rows, size_t most)
{
    size_t count = 1;
    while (count < most && rows[count].params.alpha == rows->params.alpha &&
           rows[count].params.beta == rows->params.beta &&
           rows[count].params.form == rows->params.form)
        count++;
    return count;
}

stable_status reference_score(stable_ctx *ctx, reference_table *table,
                              void (*progress)(size_t done, size_t total))
{
    enum { PASSES = 4 };
    stable_status status = STABLE_OK;
    for (size_t pass = 0; pass < PASSES; pass++) {
        const double scale = pass % 2 ? 4 : 1;
        for (size_t done = 0, count; done < table->count && status == STABLE_OK; done += count) {
            reference_row *rows = table->rows + done;
            stable_dist *dist = NULL;
            count = table->count - done < MAX_BATCH ? table->count - done : MAX_BATCH;
            if (pass < 2) {
                const stable_params law = reference_scaled(*rows, scale).params;
                count = rows_of_one_law(rows, count);
                status = stable_dist_create(ctx, &law, &dist);
            }
            if (status == STABLE_OK)
                status = score_batch(ctx, dist, scale, rows, count);
            stable_dist_destroy(dist);
            if (progress)
                progress(pass * table->count + done + count, PASSES * table->count);
        }
    }
    return status;
}

size_t reference_print_failures(FILE *out, const reference_table *table, double tolerance,
                                size_t most)
{
    static const char *const names[] = {"pdf", "logpdf", "cdf",      "logcdf",
                                        "sf",  "logsf",  "quantile", "isf"};
    size_t over = 0;
    for (const reference_row *r = table->rows; r < table->rows + table->count; r++)
        if (r->worst.error > tolerance && over++ < most)
            fprintf(out,
                    "  %s%s S%d alpha=%.17g beta=%.17g scale=%g at %.17g: %.17g, off by %.1e\n",
                    names[r->worst.fn], r->worst.each ? " (each)" : "", (int)r->params.form,
                    r->params.alpha, r->params.beta, r->worst.scale, r->worst.argument,
                    r->worst.value, r->worst.error);
    return over;
}
