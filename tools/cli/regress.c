/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable-cl regress: one column on others, with stable errors. */
#include "config.h"

#include "commands.h"
#include "estimates.h"
#include "tools/common/argument.h"
#include "tools/common/fail.h"
#include "tools/common/progress.h"
#include "tools/common/text.h"
#include "tools/plot/chart.h"
#include "tools/plot/panels.h"
#include "tools/plot/plot.h"
#include "tools/report/risk.h"
#include "tools/report/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LAW_SIZE = STABLE_LOC + 1, SCATTER_HEIGHT = 310 };

typedef struct {
    const options *given;
    stable_ctx *ctx;
    data_file file;
    const series *y; /* the regressors follow it */
    subject of;
    size_t regressors;
    named_model m;
    stable_model_fit fit;
    estimates found;
    double *fitted, *residuals;
    double *at, predicted; /* --at, or NULL; and loc + b.x there, or else 0 */
    risk_estimate *risks;
} regression;

static void read_rows(regression *r)
{
    const options *given = r->given;
    while (options_own_at(given, "on", r->regressors))
        r->regressors++;
    if (given->reading.column_count != 1 || r->regressors == 0)
        fail(EXIT_USAGE, "regress needs one --column Y, and --on X for each regressor");
    read_options reading = given->reading;
    reading.whole_rows = true;
    reading.column_count = 1 + r->regressors;
    reading.columns = allocate(reading.column_count, sizeof *reading.columns);
    for (size_t j = 0; j <= r->regressors; j++)
        reading.columns[j] = j ? options_own_at(given, "on", j - 1) : given->reading.columns[0];
    size_t files;
    r->file = source_read(source_paths(given, &files)[0], &reading);
    free(reading.columns);
    r->y = r->file.set.series;
    r->of = source_subject(&r->file, r->y);
    source_note(&r->file, options_own(given, "residuals"));
    /* A trend is no fault of a column, and nor is a category; the residuals are checked later. */
    for (size_t j = 0; j <= r->regressors; j++)
        source_require_sample(given, &r->file, r->y + j,
                              STABLE_DATA_PRICES | (j ? STABLE_DATA_CLIPPED : 0));
}

static int show_progress(const stable_progress *progress, void *user)
{
    (void)user;
    progress_show("fitting: step %llu", (unsigned long long)progress->steps);
    return 0;
}

static void make_model(regression *r)
{
    const char **names = allocate(r->regressors, sizeof *names);
    for (size_t j = 0; j < r->regressors; j++)
        names[j] = *r->y[1 + j].name ? r->y[1 + j].name : options_own_at(r->given, "on", j);
    stable_model *model;
    require(stable_regression_create(r->ctx, r->regressors, names, (stable_form)r->given->law.form,
                                     &model));
    free(names);
    require(stable_model_set_progress(model, show_progress, NULL));
    r->m = named_model_adopt(r->given, model);
    if (options_own(r->given, "no-intercept"))
        named_model_hold(&r->m, STABLE_LOC, 0);
    const char *at = options_own(r->given, "at"), *wanted = "a finite value for each --on";
    size_t count = r->regressors;
    r->at = at ? argument_list("at", at, wanted, &count) : NULL;
    for (size_t j = 0; at && j < r->regressors; j++)
        if (count != r->regressors || !isfinite(r->at[j]))
            argument_refuse("at", wanted, at);
}

static stable_params error_law(const regression *r, double loc)
{
    const double *v = r->found.values;
    return (stable_params){
        v[STABLE_ALPHA], v[STABLE_BETA], v[STABLE_SCALE], loc, r->given->law.form, 0};
}

static void fit(regression *r)
{
    const size_t n = r->y->count, size = r->m.size;
    double *x = allocate(n, r->regressors * sizeof *x);
    for (size_t t = 0; t < n; t++)
        for (size_t j = 0; j < r->regressors; j++)
            x[t * r->regressors + j] = r->y[1 + j].values[t];
    r->fitted = allocate(2 * n + (2 + size) * size, sizeof(double));
    r->residuals = r->fitted + n;
    double *values = r->residuals + n;
    r->found = (estimates){&r->fit, values, values + size, values + 2 * size, false};
    if (stable_regression_fit(r->m.model, n, x, r->y->values, r->y->weights, &r->fit, values,
                              values + size, values + 2 * size) != STABLE_OK)
        fail(EXIT_FAILURE, "%s: %s", r->file.name, stable_last_error());
    progress_clear();
    require(stable_regression_predict(r->m.model, values, n, x, 0, NULL, r->fitted, NULL));
    free(x);
    for (size_t t = 0; t < n; t++)
        r->residuals[t] = r->y->values[t] - r->fitted[t];
    char refusal[REFUSAL_SIZE];
    if (!source_is_sample(r->given, &(series){.values = r->residuals, .count = n},
                          ~(unsigned)STABLE_DATA_PRICES, refusal))
        fail(EXIT_FAILURE, "%s: in the residuals, %s", r->file.name, refusal);
}

/* The tails of y at --at, or else of the error, beside the residuals'. */
static void predict(regression *r)
{
    const size_t n = r->y->count;
    if (r->at)
        require(stable_regression_predict(r->m.model, r->found.values, 1, r->at, 0, NULL,
                                          &r->predicted, NULL));
    double *shifted = allocate(n, sizeof *shifted);
    for (size_t t = 0; t < n; t++)
        shifted[t] = r->predicted + r->residuals[t];
    const stable_params law = error_law(r, r->predicted);
    r->risks = allocate(r->given->risk_count, sizeof *r->risks);
    risks_clear(r->given, r->risks);
    if (!risks_compare(r->given, r->ctx, &law, n, shifted, r->y->weights, r->risks))
        fail(EXIT_FAILURE, "the law of the sum over --horizon overflows");
    free(shifted);
}

static void write_fields(record *rec, const void *user)
{
    const regression *r = user;
    subject_record(rec, r->given, &r->of);
    record_text(rec, r->given->law.form == STABLE_S0 ? "S0" : "S1", "form");
    estimates_record(rec, &r->m, &r->found, LAW_SIZE);
    if (r->at)
        record_number(rec, r->predicted, "predicted");
    risks_record(rec, r->given, r->risks, NULL);
    subject_record_reading(rec, r->given, &r->of);
}

static void print(FILE *out, const regression *r)
{
    subject_print(out, r->given, &r->of);
    fprintf(out, "model   loc + slopes times %zu regressor%s + a stable error\nform    S%d\n",
            r->regressors, r->regressors > 1 ? "s" : "", (int)r->given->law.form);
    estimates_print(out, &r->m, &r->found);
    if (r->at)
        fprintf(out, "\nat %s the fit is %.*g\n", options_own(r->given, "at"),
                place_digits(r->predicted, r->found.values[STABLE_SCALE], 7), r->predicted);
    else if (r->given->risk_count)
        fputs("\nThe tails are the error's; --at gives them for a row.\n", out);
    risks_print(out, r->given, r->risks);
}

static axis axis_over(size_t n, const double *x, double margin, const char *title)
{
    axis a = {AXIS_LINEAR, x[0] - margin, x[0] + margin, 0, title, NULL, 0};
    for (size_t t = 0; t < n; t++)
        a.least = fmin(a.least, x[t]), a.most = fmax(a.most, x[t]);
    return axis_padded(a);
}

/* Residuals against fitted values, with one dot at most in each cell of a fine grid. */
static void draw_scatter(FILE *out, const regression *r)
{
    enum { ACROSS = 260, DOWN = 80 };
    const size_t n = r->y->count;
    const double scale = r->found.values[STABLE_SCALE];
    chart c = {out,
               SVG_LEFT,
               HEADING_HEIGHT + 25,
               SVG_WIDTH - SVG_LEFT - SVG_RIGHT,
               SCATTER_HEIGHT - 80,
               axis_over(n, r->fitted, scale / 100, "fitted value"),
               axis_over(n, r->residuals, scale, "residual"),
               "Residuals"};
    c.y.kind = AXIS_SIGNED_LOG, c.y.unit = 3 * scale;
    const double low = asinh(c.y.least / c.y.unit), high = asinh(c.y.most / c.y.unit);
    bool *taken = allocate((ACROSS + 1) * (DOWN + 1), sizeof *taken);
    chart_begin(&c);
    for (size_t t = 0; t < n; t++) {
        const double across = (r->fitted[t] - c.x.least) / (c.x.most - c.x.least);
        const double down = (asinh(r->residuals[t] / c.y.unit) - low) / (high - low);
        bool *cell = &taken[(size_t)(fmin(across, 1) * ACROSS) * (DOWN + 1) +
                            (size_t)(fmin(down, 1) * DOWN)];
        if (!*cell && (!r->y->weights || r->y->weights[t] > 0)) {
            chart_dot(&c, "dot", r->fitted[t], r->residuals[t]);
            *cell = true;
        }
    }
    chart_curve(&c, "law", 2, (const double[]){c.x.least, c.x.most}, (const double[]){0, 0});
    chart_end(&c);
    free(taken);
}

static void plot(const regression *r)
{
    const stable_params law = error_law(r, 0);
    stable_dist *dist;
    require(stable_dist_create(r->ctx, &law, &dist));
    char detail[256];
    snprintf(detail, sizeof detail,
             "%zu rows on %zu regressor%s; errors in S%d with \u03B1 = %.4g, \u03B2 = %.4g, scale "
             "= %.4g",
             r->y->count, r->regressors, r->regressors > 1 ? "s" : "", (int)law.form, law.alpha,
             law.beta, law.scale);
    svg page;
    plot_begin(&page, SCATTER_HEIGHT + PANELS_HEIGHT, &r->of, detail);
    draw_scatter(page.out, r);
    panels_draw(page.out, HEADING_HEIGHT + SCATTER_HEIGHT,
                &(comparison){{r->y->count, r->residuals, r->y->weights},
                              "residual",
                              dist_function,
                              dist,
                              law.scale,
                              0});
    svg_save(&page, r->given->plot);
    stable_dist_destroy(dist);
}

static int run_regress(const options *given)
{
    if (given->plot)
        svg_require_replaceable(given->plot);
    risks_advise(given);
    regression r = {.given = given, .ctx = options_context(given, options_device(given))};
    read_rows(&r);
    make_model(&r);
    fit(&r);
    predict(&r);
    if (options_own(given, "residuals")) {
        print_columns(stdout, "value,fitted,residual", r.y->count, 3,
                      (const double *[]){r.y->values, r.fitted, r.residuals});
    } else if (given->format == FORMAT_TABLE) {
        print(stdout, &r);
    } else {
        record_list list = {.out = stdout, .format = given->format, .single = true};
        records_add(&list, write_fields, &r);
        records_end(&list);
    }
    if (given->plot)
        plot(&r);
    free(r.risks);
    free(r.at);
    free(r.fitted);
    named_model_free(&r.m);
    series_set_free(&r.file.set);
    stable_ctx_destroy(r.ctx);
    return EXIT_SUCCESS;
}

const command regress_command = {
    .name = "regress",
    .synopsis = "--column Y --on X [--on X]... [OPTION]... [FILE]",
    .summary = "Fit a linear regression with stable errors",
    .max_operands = 1,
    .run = run_regress,
    .takes = TAKES_FILES | TAKES_WEIGHTS | TAKES_RISK | TAKES_PLOT | TAKES_FORM | TAKES_DEVICE,
    .own = (const own_option[]){
        {"on", "X", "a regressor's column; repeatable"},
        {"no-intercept", NULL, "hold loc at 0"},
        {"fix", "NAME=VALUE", "hold a parameter, or a column's slope; repeatable"},
        {"at", "X1,X2,...", "predict at these values of the regressors"},
        {"residuals", NULL, "print each row's fit as CSV, not the report"},
        {0}}};
