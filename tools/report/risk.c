/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "risk.h"

#include "table.h"
#include "tools/common/number.h"

#include <math.h>
#include <stdlib.h>

static const char *tail_name(const options *given)
{
    return end_names[options_tail(given)];
}

void risks_clear(const options *given, risk_estimate *risks)
{
    for (size_t k = 0; k < given->risk_count; k++)
        risks[k] = (risk_estimate){
            {given->risks[k], NAN, NAN, NAN, NAN, NAN, NAN, {0}}, {NAN, NAN}, {NAN, NAN}};
}

bool risks_observable(const options *given)
{
    /* A sum feels the clipping of either tail. */
    return isinf(given->truncate[0]) && isinf(given->truncate[1]) &&
           isinf(given->clip[given->upper]) &&
           (given->horizon == 1 || isinf(given->clip[!given->upper]));
}

void risks_compare_many(const options *given, stable_ctx *ctx, size_t count,
                        const stable_params *laws, const size_t *starts, const double *values,
                        const double *weights, risk_estimate *risks)
{
    const size_t total = count * given->risk_count;
    stable_risk *tails = allocate(total, sizeof *tails);
    require(stable_risk_compare_many(ctx, count, laws, options_tail(given), given->horizon,
                                     risks_observable(given) ? starts : NULL, values, weights,
                                     given->risk_count, given->risks, tails));
    for (size_t k = 0; k < total; k++)
        risks[k].tail = tails[k];
    free(tails);
}

bool risks_compare(const options *given, stable_ctx *ctx, const stable_params *law, size_t n,
                   const double *values, const double *weights, risk_estimate *risks)
{
    risks_compare_many(given, ctx, 1, law, (const size_t[]){0, n}, values, weights, risks);
    return given->risk_count == 0 || !isnan(risks->tail.quantile);
}

void risks_advise(const options *given)
{
    for (size_t k = 0; k < given->risk_count; k++)
        if (given->risks[k] > 0.5)
            note("--risk %g is the %s %g%% of the values; for the outermost %g%% give --risk %g, "
                 "with --upper for the upper tail",
                 given->risks[k], tail_name(given), 100 * given->risks[k],
                 100 * (1 - given->risks[k]), 1 - given->risks[k]);
}

static void record_backtest(record *rec, const stable_backtest *test)
{
    record_begin_object(rec, "backtest");
    record_number(rec, (double)test->forecasts, "forecasts");
    record_number(rec, (double)test->hits, "hits");
    record_number(rec, test->expected, "expected");
    record_number(rec, test->kupiec_p_value, "kupiec_p_value");
    record_number(rec, test->independence_p_value, "independence_p_value");
    record_number(rec, test->christoffersen_p_value, "christoffersen_p_value");
    record_end(rec);
}

void risks_record(record *rec, const options *given, const risk_estimate *risks,
                  const stable_backtest *backtests)
{
    if (given->risk_count == 0)
        return;
    record_text(rec, tail_name(given), "tail");
    record_number(rec, (double)given->horizon, "horizon");
    record_begin_array(rec, "risk");
    for (size_t k = 0; k < given->risk_count; k++) {
        const stable_risk *tail = &risks[k].tail;
        char key[NUMBER_SIZE];
        number_format(key, tail->p);
        record_begin_item(rec, key);
        if (record_is_json(rec))
            record_number(rec, tail->p, "p");
        record_number(rec, tail->quantile, "quantile");
        record_number(rec, tail->shortfall, "shortfall");
        record_number(rec, tail->data_quantile, "data_quantile");
        record_number(rec, tail->data_shortfall, "data_shortfall");
        record_number(rec, tail->beyond, "beyond");
        record_number(rec, tail->expected, "expected");
        for (int end = 0; end < 2; end++)
            record_number(rec, risks[k].quantile_interval[end], "quantile_%s", end_names[end]);
        for (int end = 0; end < 2; end++)
            record_number(rec, risks[k].shortfall_interval[end], "shortfall_%s", end_names[end]);
        if (backtests)
            record_backtest(rec, &backtests[k]);
        record_end(rec);
    }
    record_end(rec);
}

/* Enough to tell a tail's quantile from its shortfall, however far both lie from 0. */
static int tail_digits(const stable_risk *tail, int usual)
{
    return place_digits(tail->quantile, 100 * fabs(tail->shortfall - tail->quantile), usual);
}

static void print_measure(FILE *out, const char *name, double fitted, double own,
                          const double *interval, int digits)
{
    fprintf(out, "%-13s", name);
    table_number(out, fitted, 12, digits);
    table_number(out, own, 12, digits);
    if (!isnan(interval[0]) || !isnan(interval[1])) {
        table_number(out, interval[0], 16, digits);
        table_number(out, interval[1], 14, digits);
    }
    fputc('\n', out);
}

void risks_print(FILE *out, const options *given, const risk_estimate *risks)
{
    for (const risk_estimate *r = risks; r < risks + given->risk_count; r++) {
        const stable_risk *tail = &r->tail;
        fprintf(out, "\nthe %s %g%%", tail_name(given), 100 * tail->p);
        if (given->horizon > 1)
            fprintf(out, " of sums of %zu values", given->horizon);
        fprintf(out, "\n%-13s %12s %12s", "", "fitted", "data");
        if (!isnan(r->quantile_interval[0]))
            fprintf(out, " %12g%% profile interval", 100 * given->level);
        fputc('\n', out);
        const int digits = tail_digits(tail, 5);
        print_measure(out, "quantile", tail->quantile, tail->data_quantile, r->quantile_interval,
                      digits);
        print_measure(out, "shortfall", tail->shortfall, tail->data_shortfall,
                      r->shortfall_interval, digits);
        if (!isnan(tail->beyond))
            print_measure(out, "count beyond", tail->expected, tail->beyond,
                          (const double[]){NAN, NAN}, 7);
    }
}

static void print_title(FILE *out, const char *name, double p)
{
    char title[64];
    snprintf(title, sizeof title, "%s(%g)", name, p);
    fprintf(out, " %16s", title);
}

void risks_print_heading(FILE *out, const options *given)
{
    for (size_t k = 0; k < given->risk_count; k++) {
        print_title(out, "quantile", given->risks[k]);
        print_title(out, "shortfall", given->risks[k]);
        if (given->window)
            fprintf(out, " %6s", "hits");
        else
            fprintf(out, " %14s %14s %8s", "data-quantile", "data-shortfall", "beyond");
    }
}

void risks_print_cells(FILE *out, const options *given, const risk_estimate *risks,
                       const stable_backtest *backtests)
{
    for (size_t k = 0; k < given->risk_count; k++) {
        const stable_risk *tail = &risks[k].tail;
        const int digits = tail_digits(tail, 5);
        table_number(out, tail->quantile, 16, digits);
        table_number(out, tail->shortfall, 16, digits);
        if (given->window) {
            table_number(out, backtests ? (double)backtests[k].hits : NAN, 6, 17);
        } else {
            table_number(out, tail->data_quantile, 14, digits);
            table_number(out, tail->data_shortfall, 14, digits);
            table_number(out, tail->beyond, 8, 8);
        }
    }
}

void backtests_print_heading(FILE *out, const options *given, int width)
{
    fprintf(out, "backtest of the %s quantiles, on ", tail_name(given));
    if (given->horizon > 1)
        fprintf(out, "sums of the next %zu values that do not overlap\n", given->horizon);
    else
        fputs("the value after each window\n", out);
    table_text(out, "series", width);
    fprintf(out, "%8s %10s %8s %9s %10s %15s %17s\n", "p", "forecasts", "hits", "expected",
            "Kupiec-p", "independence-p", "Christoffersen-p");
}

void backtests_print(FILE *out, const options *given, const char *name, int width,
                     const stable_backtest *backtests)
{
    for (const stable_backtest *test = backtests; test < backtests + given->risk_count; test++) {
        table_text(out, name, width);
        fprintf(out, "%8g %10llu %8llu %9.1f", test->p, (unsigned long long)test->forecasts,
                (unsigned long long)test->hits, test->expected);
        table_number(out, test->kupiec_p_value, 10, 3);
        table_number(out, test->independence_p_value, 15, 3);
        table_number(out, test->christoffersen_p_value, 17, 3);
        fputc('\n', out);
    }
}
