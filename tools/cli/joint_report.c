/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A joint fit, for people, as a record, and as a plot. */
#include "config.h"

#include "joint.h"

#include "tools/plot/plot.h"
#include "tools/report/table.h"

#include <math.h>
#include <stdlib.h>

enum { WIDEST_MATRIX = 12 }; /* columns that a terminal can show */

static double scale_of(const joint_result *fit, size_t j)
{
    return sqrt(fit->shape[j * (fit->d + 1)]);
}

static double scale_se_of(const joint_result *fit, size_t j)
{
    return fit->shape_se[j * (fit->d + 1)] / (2 * scale_of(fit, j));
}

static void print_columns(FILE *out, const joint_result *fit, int width)
{
    fprintf(out, "\n%*s %14s %12s %14s %12s", width + 1, "", "loc", "std. error", "scale",
            "std. error");
    fputs(fit->holdings ? "    portfolio\n" : "\n", out);
    for (size_t j = 0; j < fit->d; j++) {
        table_text(out, fit->names[j], width);
        table_number(out, fit->loc[j], 14, place_digits(fit->loc[j], scale_of(fit, j), 7));
        table_number(out, fit->loc_se[j], 12, 4);
        table_number(out, scale_of(fit, j), 14, 7);
        table_number(out, scale_se_of(fit, j), 12, 4);
        if (fit->holdings)
            table_number(out, fit->holdings[j], 12, 7);
        fputc('\n', out);
    }
}

static void print_correlations(FILE *out, const joint_result *fit, int width)
{
    if (fit->d > WIDEST_MATRIX) {
        fputs("\n--json gives the shape, which is too wide to show here.\n", out);
        return;
    }
    fputs("\ncorrelations of the shape\n", out);
    for (size_t j = 0; j < fit->d; j++) {
        table_text(out, fit->names[j], width);
        for (size_t k = 0; k <= j; k++)
            fprintf(out, " %7.4f",
                    fit->shape[j * fit->d + k] / scale_of(fit, j) / scale_of(fit, k));
        fputc('\n', out);
    }
}

void joint_print(FILE *out, const joint_result *fit)
{
    int width = 6;
    for (size_t j = 0; j < fit->d; j++)
        table_widen(&width, fit->names[j]);
    subject_print(out, fit->given, &fit->of);
    fprintf(out, "method  maximum likelihood, of one elliptical law for %zu column%s\n", fit->d,
            fit->d > 1 ? "s" : "");
    fprintf(out, "\n%*s %14s %12s\n", width + 1, "", "estimate", "std. error");
    table_text(out, "alpha", width);
    table_number(out, fit->estimate.alpha, 14, 7);
    if (isnan(fit->held))
        table_number(out, fit->estimate.alpha_std_error, 12, 4);
    else
        fprintf(out, " %12s", "fixed");
    fputs(fit->estimate.at_bound ? "  at a bound\n" : "\n", out);
    print_columns(out, fit, width);
    print_correlations(out, fit, width);
    fprintf(out, "\nlog L   %.6f\n", fit->estimate.loglik);
    if (!fit->holdings)
        return;
    const stable_params *sum = &fit->portfolio;
    fprintf(out, "\nthe portfolio has that alpha, beta 0, scale %.7g and loc %.*g\n", sum->scale,
            place_digits(sum->loc, sum->scale, 7), sum->loc);
    risks_print(out, fit->given, fit->risks);
}

/* JSON has whole arrays instead. */
static void record_cells(record *rec, const joint_result *fit)
{
    for (size_t j = 0; j < fit->d; j++) {
        record_number(rec, fit->loc[j], "loc_%s", fit->names[j]);
        record_number(rec, fit->loc_se[j], "loc_se_%s", fit->names[j]);
    }
    for (size_t j = 0; j < fit->d; j++) {
        for (size_t k = j; k < fit->d; k++) {
            const char *const first = fit->names[j], *const second = fit->names[k];
            record_number(rec, fit->shape[j * fit->d + k], "shape_%s_%s", first, second);
            record_number(rec, fit->shape_se[j * fit->d + k], "shape_se_%s_%s", first, second);
        }
    }
}

static void record_arrays(record *rec, const joint_result *fit)
{
    record_begin_array(rec, "columns");
    for (size_t j = 0; j < fit->d; j++) {
        const series *s = &fit->of.set->series[j];
        record_begin_item(rec, NULL);
        record_number(rec, (double)s->column + 1, "column");
        record_text(rec, s->name, "name");
        record_end(rec);
    }
    record_end(rec);
    record_vector(rec, fit->d, fit->loc, "loc");
    record_vector(rec, fit->d, fit->loc_se, "loc_se");
    record_matrix(rec, fit->d, fit->d, fit->shape, "shape");
    record_matrix(rec, fit->d, fit->d, fit->shape_se, "shape_se");
}

void joint_record(record *rec, const void *user)
{
    const joint_result *fit = user;
    subject_record(rec, fit->given, &fit->of);
    record_number(rec, (double)fit->d, "dimension");
    record_number(rec, fit->estimate.alpha, "alpha");
    record_number(rec, fit->estimate.alpha_std_error, "alpha_se");
    record_number(rec, fit->estimate.loglik, "loglik");
    (record_is_json(rec) ? record_arrays : record_cells)(rec, fit);
    record_text(rec, isnan(fit->held) ? "" : "alpha", "fixed");
    record_text(rec, fit->estimate.at_bound ? "alpha" : "", "at_bound");
    record_number(rec, fit->estimate.steps, "steps");
    if (fit->holdings) {
        record_begin_object(rec, "portfolio");
        record_vector(rec, fit->d, fit->holdings, "weights");
        record_number(rec, fit->portfolio.scale, "scale");
        record_number(rec, fit->portfolio.loc, "loc");
        record_end(rec);
        risks_record(rec, fit->given, fit->risks, NULL);
    }
    subject_record_reading(rec, fit->given, &fit->of);
}

/*** The plot. A radius is positive and spans decades, so the panels show its logarithm. */

static stable_status log_radius_function(const void *law, stable_fn fn, size_t n, const double *x,
                                         double *y)
{
    const bool inverse = fn == STABLE_QUANTILE || fn == STABLE_ISF;
    double *at = allocate(n, sizeof *at);
    for (size_t i = 0; i < n; i++)
        at[i] = inverse ? x[i] : pow(10, x[i]);
    const stable_status status = stable_elliptical_radius(law, fn, n, at, y);
    for (size_t i = 0; i < n; i++)
        y[i] = inverse ? log10(y[i]) : fn == STABLE_PDF ? y[i] * at[i] * M_LN10 : y[i];
    free(at);
    return status;
}

void joint_plot(const joint_result *fit)
{
    const size_t n = fit->of.count;
    double *radii = allocate(n, sizeof *radii), ends[] = {1e-9, 0.25, 0.75};
    require(stable_elliptical_distance(fit->law, n, fit->rows, radii));
    require(log_radius_function(fit->law, STABLE_QUANTILE, 3, ends, ends));
    for (size_t i = 0; i < n; i++) /* a point at the location stays on the page */
        radii[i] = fmax(log10(radii[i]), ends[0]);
    const comparison against = {{n, radii, fit->weights},
                                "log\u2081\u2080 of the radius",
                                log_radius_function,
                                fit->law,
                                .scale = (ends[2] - ends[1]) / 2};
    char detail[256];
    snprintf(detail, sizeof detail,
             "%zu points of %zu columns, \u03B1 = %.4g: the logarithms of their radii under the "
             "fitted location and shape",
             n, fit->d, fit->estimate.alpha);
    svg page;
    plot_begin(&page, PANELS_HEIGHT, &fit->of, detail);
    panels_draw(page.out, HEADING_HEIGHT, &against);
    svg_save(&page, fit->given->plot);
    free(radii);
}
