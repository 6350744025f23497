/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A fitted law, in full, as the cells of a row, and as the fields of a record. */
#include "config.h"

#include "law.h"
#include "tools/report/table.h"

#include <math.h>
#include <string.h>

static const char *const method_titles[] = {
    "maximum likelihood", "McCulloch's quantiles", "Koutrouvelis' regression",
    "likelihood over alpha and beta", "likelihood over alpha and beta, on a grid"};

static int digits_for(const stable_goodness *fit, size_t p, int usual)
{
    const stable_params *law = &fit->estimate.params;
    return p == STABLE_LOC ? place_digits(law->loc, law->scale, usual) : usual;
}

/* In place of the standard error. */
static bool shows_interval(const options *given, const job *done, size_t p)
{
    return law_near_bound(given, done, p) &&
           !isnan(((const stable_goodness *)done->result)->lower[p]);
}

static void print_recording(FILE *out, const options *given)
{
    if (given->tick > 0)
        fprintf(out, "        rounded to steps of %.15g\n", given->tick);
    if (isfinite(given->clip[0]) || isfinite(given->clip[1]))
        fprintf(out, "        clipped at %.15g and %.15g\n", given->clip[0], given->clip[1]);
    if (isfinite(given->truncate[0]) || isfinite(given->truncate[1]))
        fprintf(out, "        recorded only from %.15g to %.15g\n", given->truncate[0],
                given->truncate[1]);
}

static void print_estimates(FILE *out, const options *given, const job *done)
{
    const stable_goodness *fit = done->result;
    fprintf(out, "\n%-6s %14s %12s", "", "estimate", "std. error");
    if (given->test || !isnan(fit->lower[STABLE_ALPHA]) || !isnan(fit->lower[STABLE_BETA]))
        fprintf(out,
                given->method == STABLE_FIT_MLE ? " %12g%% profile interval"
                                                : " %10g%% bootstrap interval",
                100 * given->level);
    fputc('\n', out);
    for (size_t p = 0; p < 4; p++) {
        const bool fixed = !isnan(given->fixed[p]);
        fprintf(out, "%-6s", parameter_names[p]);
        table_number(out, law_parameter(done, p), 14, digits_for(fit, p, 7));
        if (fixed)
            fprintf(out, " %12s", "fixed");
        else
            table_number(out, shows_interval(given, done, p) ? NAN : fit->estimate.std_error[p], 12,
                         4);
        if (!isnan(fit->lower[p]) && !fixed) {
            table_number(out, fit->lower[p], 16, digits_for(fit, p, 5));
            table_number(out, fit->upper[p], 14, digits_for(fit, p, 5));
        }
        fputs(!fixed && (fit->estimate.at_bound >> p & 1) ? "  at a bound\n" : "\n", out);
    }
}

void law_print(FILE *out, const options *given, const job *done)
{
    const stable_goodness *fit = done->result;
    print_recording(out, given);
    fprintf(out, "method  %s\nform    S%d\n", method_titles[given->method], (int)given->law.form);
    print_estimates(out, given, done);
    fprintf(out, "\nlog L   %.6f\n", fit->estimate.loglik);
    if (!given->test)
        return;
    fprintf(out, "\n%-18s %10s %9s\n", "test", "statistic", "p-value");
    fprintf(out, "%-18s %10.4g %9.3g\n", "Kolmogorov-Smirnov", fit->ks, fit->ks_p_value);
    fprintf(out, "%-18s %10.4g %9.3g\n", "Anderson-Darling", fit->ad, fit->ad_p_value);
    fprintf(out, "From %llu refitted replicates. A small p-value speaks against a stable law.\n",
            (unsigned long long)fit->replicates);
    if (fit->tick > 0 && given->tick == 0)
        fprintf(out, "The data is rounded to steps of %.6g, and so were they. --tick fits it so.\n",
                fit->tick);
}

void law_print_heading(FILE *out, const options *given)
{
    fputs(" form", out);
    for (size_t p = 0; p < 4; p++)
        fprintf(out, p < STABLE_SCALE ? " %9s %12s" : " %12s %8s", parameter_names[p], "s.e.");
    fprintf(out, " %13s", "loglik");
    if (given->test)
        fprintf(out, " %7s %7s", "KS-p", "AD-p");
}

void law_print_cells(FILE *out, const options *given, const job *done)
{
    const stable_goodness *fit = done->result;
    fprintf(out, "   S%d", (int)given->law.form);
    for (size_t p = 0; p < 4; p++) {
        if (p < STABLE_SCALE)
            fprintf(out, " %9.5f", law_parameter(done, p));
        else
            table_number(out, law_parameter(done, p), 12, digits_for(fit, p, 6));
        char interval[32];
        snprintf(interval, sizeof interval, "%.2f..%.2f", fit->lower[p], fit->upper[p]);
        if (shows_interval(given, done, p))
            fprintf(out, " %12s", interval);
        else
            table_number(out, fit->estimate.std_error[p], p < STABLE_SCALE ? 12 : 8, 3);
    }
    fprintf(out, " %13.4f", fit->estimate.loglik);
    if (given->test) {
        table_number(out, fit->ks_p_value, 7, 3);
        table_number(out, fit->ad_p_value, 7, 3);
    }
}

static void write_parameter_set(record *rec, unsigned set, const char *name)
{
    char names[32] = "", *end = names;
    for (size_t p = 0; p < 4; p++)
        if (set >> p & 1)
            end = stpcpy(stpcpy(end, end > names ? " " : ""), parameter_names[p]);
    record_text(rec, names, "%s", name);
}

static void write_intervals(record *rec, const options *given, const stable_goodness *fit,
                            double unit)
{
    record_number(rec, given->level, "level");
    for (size_t p = 0; p < 4; p++) {
        record_number(rec, unit * fit->lower[p], "%s_lower", parameter_names[p]);
        record_number(rec, unit * fit->upper[p], "%s_upper", parameter_names[p]);
    }
}

static void write_test(record *rec, const stable_goodness *fit, double unit)
{
    record_number(rec, unit * fit->ks, "ks");
    record_number(rec, unit * fit->ks_p_value, "ks_p_value");
    record_number(rec, unit * fit->ad, "ad");
    record_number(rec, unit * fit->ad_p_value, "ad_p_value");
    record_number(rec, unit * (double)fit->replicates, "replicates");
}

/* Scripts may count the columns of CSV, so new fields come after `error`. */
void law_write(record *rec, const options *given, const job *done)
{
    const stable_goodness *fit = done->result;
    const stable_estimate *estimate = &fit->estimate;
    const double unit = *done->error ? NAN : 1; /* blanks a failure's numbers */
    record_text(rec, method_names[given->method], "method");
    record_text(rec, given->law.form == STABLE_S0 ? "S0" : "S1", "form");
    unsigned fixed = 0;
    for (size_t p = 0; p < 4; p++) {
        record_number(rec, unit * law_parameter(done, p), "%s", parameter_names[p]);
        fixed |= isnan(given->fixed[p]) ? 0 : 1U << p;
    }
    for (size_t p = 0; p < 4; p++)
        record_number(rec, estimate->at_bound >> p & 1 ? NAN : unit * estimate->std_error[p],
                      "%s_se", parameter_names[p]);
    record_number(rec, unit * estimate->loglik, "loglik");
    if (given->test) {
        write_test(rec, fit, unit);
        write_intervals(rec, given, fit, unit);
    }
    write_parameter_set(rec, fixed, "fixed");
    write_parameter_set(rec, estimate->at_bound & ~fixed, "at_bound");
    record_number(rec, estimate->steps, "steps");
    record_bool(rec, estimate->converged, "converged");
    record_text(rec, done->error, "error");
    if (!given->test)
        write_intervals(rec, given, fit, unit);
    record_number(rec, given->test && !*done->error ? fit->tick : given->tick, "tick");
    for (int end = 0; end < 2; end++)
        record_number(rec, given->clip[end], "clip_%s", end_names[end]);
    for (int end = 0; end < 2; end++)
        record_number(rec, given->truncate[end], "truncate_%s", end_names[end]);
    double covariance[16];
    memcpy(covariance, estimate->covariance, sizeof covariance);
    record_matrix(rec, 4, 4, covariance, "covariance");
}
