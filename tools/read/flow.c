/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "flow.h"

#include "cell.h"
#include "labels.h"

#include <math.h>
#include <stdlib.h>

struct flow {
    const read_options *options;
    series_set *set;
    const observer *to;
    problem *why;
    double *codes;    /* the number that each --missing stands for, or NaN */
    double *previous; /* each series' last price, or NaN */
    double *changes;
    /* Rows that wait for older ones: each has its values, then its weight. */
    double *waiting;
    place *places;
    size_t waiting_count, waiting_capacity, place_capacity;
    label_store labels;
};

flow *flow_open(const read_options *options, series_set *set, const observer *to, problem *why)
{
    flow *f = allocate(1, sizeof *f);
    *f = (flow){.options = options,
                .set = set,
                .to = to,
                .why = why,
                .codes = allocate(options->missing_count, sizeof(double)),
                .previous = allocate(set->count, sizeof(double)),
                .changes = allocate(set->count, sizeof(double))};
    for (size_t k = 0; k < options->missing_count; k++)
        if (!cell_number(options->missing[k], '.', &f->codes[k]) &&
            !cell_number(options->missing[k], ',', &f->codes[k]))
            f->codes[k] = NAN;
    for (size_t k = 0; k < set->count; k++)
        f->previous[k] = NAN;
    return f;
}

bool flow_is_code(const flow *f, double value)
{
    for (size_t k = 0; k < f->options->missing_count; k++)
        if (fabs(value - f->codes[k]) <= 1e-14 * fabs(f->codes[k])) /* messages show 15 digits */
            return true;
    return false;
}

static double change(returns_kind kind, double from, double to)
{
    if (kind == RETURNS_DIFF)
        return to - from;
    return kind == RETURNS_LOG ? log(to / from) : (to - from) / from;
}

/* A return runs from the last price that is present, as it does over a weekend. */
static bool pass_on(flow *f, const observation *next)
{
    observation passed = *next;
    if (f->options->returns != RETURNS_NONE) {
        bool any = false;
        for (size_t k = 0; k < f->set->count; k++) {
            f->changes[k] = change(f->options->returns, f->previous[k], next->values[k]);
            if (isinf(f->changes[k]))
                return refuse(f->why, "%s %zu: its return is too large for a double",
                              f->options->raw ? "value" : "line", next->line);
            any = any || !isnan(f->changes[k]);
            if (!isnan(next->values[k]))
                f->previous[k] = next->values[k];
        }
        if (!any)
            return true;
        passed.prices = next->values;
        passed.values = f->changes;
    }
    if (!isnan(next->weight))
        f->to->take(&passed, f->to->user);
    return true;
}

static void put_by(flow *f, const observation *next)
{
    const size_t count = f->set->count, at = f->waiting_count++;
    f->waiting =
        reserve(f->waiting, &f->waiting_capacity, f->waiting_count, (count + 1) * sizeof(double));
    f->places = reserve(f->places, &f->place_capacity, f->waiting_count, sizeof *f->places);
    memcpy(f->waiting + at * (count + 1), next->values, count * sizeof(double));
    f->waiting[at * (count + 1) + count] = next->weight;
    f->places[at] = (place){next->line, label_keep(&f->labels, next->label)};
}

static bool refuse_price(const flow *f, size_t line, const series *s, double price)
{
    problem_add(f->why, "%s %zu", f->options->raw ? "value" : "line", line);
    if (*s->name)
        problem_add(f->why, " (%.40s)", s->name);
    problem_add(f->why,
                ": a price of %.15g has no return. If the numbers are returns already, leave out "
                "--returns; if they can be 0 or less, give --returns=diff; if this one marks a "
                "missing price, give --missing %.15g",
                price, price);
    return false;
}

bool flow_take(flow *f, const observation *next)
{
    const read_options *options = f->options;
    const bool ratios = options->returns == RETURNS_LOG || options->returns == RETURNS_SIMPLE;
    size_t present = 0;
    for (size_t k = 0; k < f->set->count; k++) {
        if (ratios && next->values[k] <= 0)
            return refuse_price(f, next->line, &f->set->series[k], next->values[k]);
        present += isnan(next->values[k]) ? 0 : 1;
    }
    if (present < f->set->count || isnan(next->weight)) {
        const bool whole = options->whole_rows || isnan(next->weight);
        for (size_t k = 0; k < f->set->count; k++) {
            series *s = &f->set->series[k];
            if ((whole || isnan(next->values[k])) && s->skipped++ == 0)
                s->first_skipped_line = next->line;
        }
        /* A price without a weight still starts the next return. */
        if (!present || (options->whole_rows && present < f->set->count))
            return true;
    }
    if (!f->set->reversed)
        return pass_on(f, next);
    put_by(f, next);
    return true;
}

bool flow_finish(flow *f)
{
    const size_t count = f->set->count;
    for (size_t at = f->waiting_count; at-- > 0;) {
        const double *values = f->waiting + at * (count + 1);
        const place *where = &f->places[at];
        if (!pass_on(f, &(observation){where->line, f->labels.text + where->label, values,
                                       values[count], NULL}))
            return false;
    }
    return true;
}

void flow_close(flow *f)
{
    free(f->codes);
    free(f->previous);
    free(f->changes);
    free(f->waiting);
    free(f->places);
    free(f->labels.text);
    free(f);
}
