/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "report.h"

#include "fail.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_SIZE = 512 };

static const char *const method_titles[] = {
    "maximum likelihood", "McCulloch's quantiles", "Koutrouvelis' regression",
    "likelihood over alpha and beta", "likelihood over alpha and beta, on a grid"};

static void name_series(const report *out, const fit_result *r, char name[NAME_SIZE])
{
    const char *file = out->show_files ? r->file : "";
    if (*r->name)
        snprintf(name, NAME_SIZE, "%.300s%s%.200s", file, *file ? ":" : "", r->name);
    else
        snprintf(name, NAME_SIZE, "%.300s%s@%zu", file, *file ? ":" : "", r->column);
}

static void name_end(const fit_result *r, char name[NAME_SIZE])
{
    if (r->label)
        snprintf(name, NAME_SIZE, "%s", r->label);
    else
        snprintf(name, NAME_SIZE, "%zu", r->line);
}

static void widen(int *width, const char *text)
{
    *width = text_width(text) > *width ? text_width(text) : *width;
}

void report_expect(report *out, const fit_result *result)
{
    char name[NAME_SIZE];
    name_series(out, result, name);
    widen(&out->name_width, name);
    name_end(result, name);
    widen(&out->end_width, name);
}

static void print_padded(const char *text, int width)
{
    text_write(stdout, text, TEXT_PLAIN);
    printf("%*s", text_width(text) < width ? width - text_width(text) + 1 : 1, "");
}

static void print_number(double value, int width, int digits)
{
    if (isnan(value))
        printf(" %*s", width, "-");
    else
        printf(" %*.*g", width, digits, value);
}

int place_digits(double place, double scale, int usual)
{
    const double scales = fabs(place) / scale;
    return scales > 1 ? (int)fmin(17, fmax(usual, log10(scales) + 5)) : usual;
}

static int digits_for(const fit_result *r, size_t p, int usual)
{
    const stable_params *law = &r->fit.estimate.params;
    return p == STABLE_LOC ? place_digits(law->loc, law->scale, usual) : usual;
}

static void print_source(const options *given, const fit_result *r)
{
    fputs("data    ", stdout);
    text_write(stdout, r->file, TEXT_PLAIN);
    if (*r->name) {
        fputs(", column \"", stdout);
        text_write(stdout, r->name, TEXT_PLAIN);
        putchar('"');
    } else if (r->column > 1) {
        printf(", column %zu", r->column);
    }
    printf("\nvalues  %zu", r->count);
    if (r->skipped)
        printf(" (%zu skipped)", r->skipped);
    printf("\nmethod  %s\nform    S%d\n", method_titles[given->method], (int)given->law.form);
}

static void print_single(const options *given, const fit_result *r)
{
    const stable_goodness *fit = &r->fit;
    print_source(given, r);
    printf("\n%-6s %14s %12s", "", "estimate", "std. error");
    if (given->test)
        printf(" %11g%% bootstrap interval", 100 * given->level);
    putchar('\n');
    for (size_t p = 0; p < 4; p++) {
        const bool fixed = !isnan(given->fixed[p]);
        printf("%-6s", parameter_names[p]);
        print_number(result_parameter(r, p), 14, digits_for(r, p, 7));
        if (fixed)
            printf(" %12s", "fixed");
        else
            print_number(fit->estimate.std_error[p], 12, 4);
        if (given->test && !fixed) {
            print_number(fit->lower[p], 16, digits_for(r, p, 5));
            print_number(fit->upper[p], 14, digits_for(r, p, 5));
        }
        puts(!fixed && (fit->estimate.at_bound >> p & 1) ? "  at a bound" : "");
    }
    printf("\nlog L   %.6f\n", fit->estimate.loglik);
    if (given->test) {
        printf("\n%-18s %10s %9s\n", "test", "statistic", "p-value");
        printf("%-18s %10.4g %9.3g\n", "Kolmogorov-Smirnov", fit->ks, fit->ks_p_value);
        printf("%-18s %10.4g %9.3g\n", "Anderson-Darling", fit->ad, fit->ad_p_value);
        printf("From %llu refitted replicates. A small p-value speaks against a stable law.\n",
               (unsigned long long)fit->replicates);
    }
}

static void print_heading(report *out)
{
    widen(&out->name_width, "series");
    widen(&out->end_width, "end");
    print_padded("series", out->name_width);
    if (out->given->window)
        print_padded("end", out->end_width);
    printf("%8s form", "n");
    for (size_t p = 0; p < 4; p++)
        printf(" %*s %8s", p < STABLE_SCALE ? 9 : 12, parameter_names[p], "s.e.");
    printf(" %13s", "loglik");
    if (out->given->test)
        printf(" %7s %7s", "KS-p", "AD-p");
    putchar('\n');
}

static void print_row(const report *out, const fit_result *r)
{
    const stable_estimate *estimate = &r->fit.estimate;
    char name[NAME_SIZE];
    name_series(out, r, name);
    print_padded(name, out->name_width);
    name_end(r, name);
    if (out->given->window)
        print_padded(name, out->end_width);
    printf("%8zu   S%d", r->count, (int)out->given->law.form);
    if (estimate->status != STABLE_OK) {
        printf("  failed: %s\n", estimate->message);
        return;
    }
    for (size_t p = 0; p < 4; p++) {
        if (p < STABLE_SCALE)
            printf(" %9.5f", result_parameter(r, p));
        else
            print_number(result_parameter(r, p), 12, digits_for(r, p, 6));
        print_number(estimate->std_error[p], 8, 3);
    }
    printf(" %13.4f", estimate->loglik);
    if (out->given->test) {
        print_number(r->fit.ks_p_value, 7, 3);
        print_number(r->fit.ad_p_value, 7, 3);
    }
    putchar('\n');
}

void report_add(report *out, const fit_result *result)
{
    const bool failed = result->fit.estimate.status != STABLE_OK;
    if (failed && out->single)
        fail(EXIT_FAILURE, "%s: %s", result->file, result->fit.estimate.message);
    if (out->given->format != FORMAT_TABLE) {
        record_write(out, result);
    } else if (out->single) {
        print_single(out->given, result);
    } else {
        if (out->rows == 0)
            print_heading(out);
        print_row(out, result);
    }
    out->rows++;
    out->failures += failed;
}

int report_finish(const report *out)
{
    if (out->given->format == FORMAT_JSON && !out->single)
        puts("\n]");
    if (out->failures)
        note("%zu of %zu fits failed", out->failures, out->rows);
    return out->failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
