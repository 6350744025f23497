/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable-cl garch: the ARMA-GARCH model of a study. */
#include "config.h"

#include "commands.h"
#include "estimates.h"
#include "tools/common/argument.h"
#include "tools/common/progress.h"
#include "tools/plot/panels.h"
#include "tools/plot/plot.h"
#include "tools/report/table.h"
#include "tools/study/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_AR = STABLE_LOC + 1 };

/* A study's reports get no pointer of ours. */
static struct {
    stable_ctx *ctx;
    named_model m;
    size_t ar, ma, paths;
    uint64_t seed;
    stable_garch_kind kind;
    const batch *current;
} garch;

typedef struct {
    stable_model_fit fit;
    double mean, scale; /* of the next value */
    double numbers[];   /* the values, their errors and their covariance */
} result;

static estimates estimates_of(const job *done)
{
    const result *r = done->result;
    const size_t size = garch.m.size;
    return (estimates){&r->fit, r->numbers, r->numbers + size, r->numbers + 2 * size, *done->error};
}

static stable_params law_of(const job *done, double scale, double mean)
{
    const double *values = estimates_of(done).values;
    return (stable_params){values[STABLE_ALPHA], values[STABLE_BETA], scale, mean, STABLE_S1, 0};
}

typedef struct {
    double *means, *scales, *z; /* free the first */
} filtered;

static filtered filter(const job *done)
{
    const size_t n = done->count;
    double *room = allocate(n + 1, 3 * sizeof *room);
    const filtered f = {room, room + n + 1, room + 2 * (n + 1)};
    require(stable_garch_filter(garch.m.model, estimates_of(done).values, n, done->values, f.means,
                                f.scales, f.z, NULL));
    return f;
}

static int show_progress(const stable_progress *progress, void *user)
{
    (void)user;
    const batch *b = garch.current;
    if (b && b->total > 1)
        progress_count("fits", b->done + progress->done, b->total);
    return 0;
}

/* An AR term may follow a level, but not one that has no pull back: 20 / n is about Dickey and
 * Fuller's critical value at 1%. */
static void refuse_random_walk(const options *given, job *j)
{
    double sum = 0;
    for (size_t i = 0; i < garch.ar; i++)
        sum += estimates_of(j).values[FIRST_AR + i];
    const series values = {.values = (double *)j->values, .count = j->count};
    if (sum > 1 - 20 / (double)j->count &&
        source_is_sample(given, &values, ~(unsigned)STABLE_DATA_PRICES, j->error))
        *j->error = '\0';
}

/* Beside the law of the next value stand the residuals, as they would fall at its scale. */
static void forecast_next(const options *given, const batch *b)
{
    stable_params *laws = allocate(b->count, sizeof *laws);
    double *scaled = allocate(b->starts[b->count], sizeof *scaled);
    for (size_t k = 0; k < b->count; k++) {
        const job *j = &b->jobs[k];
        if (*j->error)
            continue;
        result *r = j->result;
        const filtered f = filter(j);
        r->mean = f.means[j->count], r->scale = f.scales[j->count];
        laws[k] = law_of(j, r->scale, r->mean);
        for (size_t t = 0; t < j->count; t++)
            scaled[b->starts[k] + t] = r->mean + r->scale * f.z[t];
        free(f.means);
    }
    if (given->risk_count && given->horizon == 1)
        risks_compare_many(given, garch.ctx, b->count, laws, b->starts, scaled, NULL,
                           b->jobs->risks);
    free(scaled);
    free(laws);
}

static void forecast_sum(const options *given, const job *j)
{
    const size_t count = given->risk_count, last = (given->horizon - 1) * count;
    double *quantiles = allocate(given->horizon, 2 * count * sizeof *quantiles);
    double *shortfalls = quantiles + last + count;
    require(stable_garch_forecast(garch.m.model, estimates_of(j).values, j->count, j->values,
                                  STABLE_FORECAST_SUM, given->horizon, garch.paths, garch.seed,
                                  options_tail(given), count, given->risks, quantiles, shortfalls));
    for (size_t k = 0; k < count; k++) {
        j->risks[k].tail.quantile = quantiles[last + k];
        j->risks[k].tail.shortfall = shortfalls[last + k];
    }
    free(quantiles);
}

static void fit_batch(const batch *b, void *user)
{
    const options *given = user;
    const size_t size = garch.m.size;
    stable_model_fit *fits = allocate(b->count, sizeof *fits);
    double *values = allocate(b->count, (2 + size) * size * sizeof *values);
    double *errors = values + b->count * size, *covariances = errors + b->count * size;
    garch.current = b;
    require(stable_garch_fit_many(garch.m.model, b->count, b->starts, b->values, fits, values,
                                  errors, covariances));
    garch.current = NULL;
    for (size_t k = 0; k < b->count; k++) {
        job *j = &b->jobs[k];
        result *r = j->result;
        r->fit = fits[k];
        memcpy(r->numbers, values + k * size, size * sizeof *values);
        memcpy(r->numbers + size, errors + k * size, size * sizeof *values);
        memcpy(r->numbers + 2 * size, covariances + k * size * size, size * size * sizeof *values);
        snprintf(j->error, sizeof j->error, "%s", fits[k].message);
        if (!*j->error && garch.ar > 0)
            refuse_random_walk(given, j);
        if (!*j->error && given->risk_count && given->horizon > 1)
            forecast_sum(given, j);
    }
    forecast_next(given, b);
    free(values);
    free(fits);
}

static void write_fields(record *rec, const options *given, const job *done)
{
    (void)given;
    const result *r = done->result;
    const estimates e = estimates_of(done);
    estimates_record(rec, &garch.m, &e, garch.m.size);
    record_number(rec, e.failed ? NAN : r->mean, "next_mean");
    record_number(rec, e.failed ? NAN : r->scale, "next_scale");
    record_text(rec, done->error, "error");
}

static void name_model(char name[80])
{
    static const char *const kinds[] = {"GARCH", "asymmetric GARCH", "a constant scale"};
    const int used =
        garch.ar + garch.ma ? snprintf(name, 80, "ARMA(%zu, %zu) with ", garch.ar, garch.ma) : 0;
    snprintf(name + used, 80 - (size_t)used, "%s", kinds[garch.kind]);
}

static void print(FILE *out, const options *given, const job *done)
{
    (void)given;
    const result *r = done->result;
    const estimates e = estimates_of(done);
    char name[80];
    name_model(name);
    fprintf(out, "model   %s\n", name);
    estimates_print(out, &garch.m, &e);
    fprintf(out, "\nThe next value has the mean %.*g and the scale %.5g.\n",
            place_digits(r->mean, r->scale, 5), r->mean, r->scale);
}

static void print_heading(FILE *out, const options *given)
{
    (void)given;
    for (size_t i = 0; i < garch.m.size; i++)
        fprintf(out, " %11s ", stable_model_name(garch.m.model, i));
    fprintf(out, " %13s %11s", "loglik", "next-scale");
}

/* A star marks a bound. */
static void print_cells(FILE *out, const options *given, const job *done)
{
    (void)given;
    const result *r = done->result;
    for (size_t i = 0; i < garch.m.size; i++) {
        table_number(out, r->numbers[i], 11,
                     i == STABLE_LOC ? place_digits(r->numbers[i], r->scale, 5) : 5);
        fputc(r->fit.at_bound >> i & 1 ? '*' : ' ', out);
    }
    fprintf(out, " %13.4f", r->fit.loglik);
    table_number(out, r->scale, 11, 5);
}

static double track(const job *done, size_t k)
{
    const result *r = done->result;
    return k <= STABLE_BETA ? r->numbers[k] : r->scale;
}

static timeline *follow(const options *shown, const job *done, const filtered *f,
                        const stable_dist *dist)
{
    const size_t count = shown->risk_count < MAX_QUANTILES ? shown->risk_count : MAX_QUANTILES;
    double z[MAX_QUANTILES];
    require(stable_eval(dist, shown->upper ? STABLE_ISF : STABLE_QUANTILE, count, shown->risks, z));
    const series_set *set = done->of.set;
    timeline *line = timeline_create();
    for (size_t t = 0; t < done->count; t++) {
        if (set->labels && t < set->series->end_count)
            timeline_label(line, t, set->labels + set->series->ends[t].label);
        timeline_add(line, TIMELINE_VALUES, t, done->values[t]);
        if (shown->upper ? f->z[t] > z[0] : f->z[t] < z[0])
            timeline_add(line, TIMELINE_HITS, t, done->values[t]);
        for (size_t k = 0; k < count; k++)
            timeline_add(line, TIMELINE_QUANTILES + k, t, f->means[t] + f->scales[t] * z[k]);
    }
    return line;
}

static void plot(const job *done, void *user)
{
    options shown = *(const options *)user;
    double usual = 0.01;
    if (shown.risk_count == 0)
        shown.risks = &usual, shown.risk_count = 1;
    shown.horizon = 1;
    const stable_params law = law_of(done, 1, 0);
    stable_dist *dist;
    require(stable_dist_create(garch.ctx, &law, &dist));
    const filtered f = filter(done);
    timeline *line = follow(&shown, done, &f, dist);
    char name[80], detail[256];
    name_model(name);
    snprintf(detail, sizeof detail,
             "%zu values; %s, fitted to all of them; \u03B1 = %.4g, \u03B2 = %.4g", done->count,
             name, law.alpha, law.beta);
    svg page;
    plot_begin(&page, TIMELINE_HEIGHT + PANELS_HEIGHT, &done->of, detail);
    timeline_draw(page.out, HEADING_HEIGHT, line, &shown, NULL);
    panels_draw(page.out, HEADING_HEIGHT + TIMELINE_HEIGHT,
                &(comparison){
                    {done->count, f.z, NULL}, "standardized residual", dist_function, dist, 1, 0});
    svg_save(&page, shown.plot);
    free(line);
    free(f.means);
    stable_dist_destroy(dist);
}

/* For --residuals, in place of a study. */
static int print_series(const model *m)
{
    const options *given = m->given;
    size_t files;
    const char *const *paths = source_paths(given, &files);
    data_file file = source_read(paths[0], &given->reading);
    if (files > 1 || file.set.count > 1 || given->window || given->plot)
        fail(EXIT_USAGE, "--residuals takes one series, with no --window or --plot");
    const series *s = file.set.series;
    source_note(&file, true);
    source_require_sample(given, &file, s, m->ignored_signs);
    job j = {.count = s->count,
             .values = s->values,
             .result = allocate(1, m->result_size),
             .risks = allocate(given->risk_count, sizeof(risk_estimate))};
    fit_batch(&(batch){1, &j, (const size_t[]){0, s->count}, s->values, NULL, 0, 1}, m->user);
    if (*j.error)
        fail(EXIT_FAILURE, "%s: %s", file.name, j.error);
    const filtered f = filter(&j);
    print_columns(stdout, "value,mean,scale,residual", s->count, 4,
                  (const double *[]){s->values, f.means, f.scales, f.z});
    free(f.means);
    free(j.risks);
    free(j.result);
    series_set_free(&file.set);
    return EXIT_SUCCESS;
}

static uint64_t whole_option(const options *given, const char *name, uint64_t most)
{
    const char *text = options_own(given, name);
    return text ? argument_whole(name, text, 0, most) : 0;
}

static void make_model(const options *given)
{
    const bool asymmetric = options_own(given, "asymmetric"),
               constant = options_own(given, "constant-scale");
    if (asymmetric && constant)
        fail(EXIT_USAGE, "--asymmetric moves the scale, so it cannot go with --constant-scale");
    garch.kind = asymmetric ? STABLE_GARCH_ASYMMETRIC
                 : constant ? STABLE_GARCH_CONSTANT
                            : STABLE_GARCH_SYMMETRIC;
    garch.ar = (size_t)whole_option(given, "ar", STABLE_ARMA_ORDER_MAX);
    garch.ma = (size_t)whole_option(given, "ma", STABLE_ARMA_ORDER_MAX);
    garch.paths = (size_t)whole_option(given, "paths", 100000000);
    garch.seed = whole_option(given, "seed", UINT64_MAX);
    garch.ctx = options_context(given, options_device(given));
    stable_model *made;
    require(stable_garch_create(garch.ctx, garch.ar, garch.ma, garch.kind, &made));
    require(stable_model_set_progress(made, show_progress, NULL));
    garch.m = named_model_adopt(given, made);
}

static int run_garch(const options *asked)
{
    options given = *asked;
    given.reading.in_time_order = true;
    if (given.plot && !given.window) /* for the dates */
        given.reading.window = given.reading.step = 1;
    make_model(&given);
    const size_t size = garch.m.size;
    const model m = {.given = &given,
                     .result_size = sizeof(result) + (2 + size) * size * sizeof(double),
                     .ignored_signs = garch.ar > 0 ? STABLE_DATA_PRICES : 0,
                     .fit = fit_batch,
                     .user = &given,
                     .write = write_fields,
                     .print = print,
                     .print_heading = print_heading,
                     .print_cells = print_cells,
                     .plot = plot,
                     .tracks = {"alpha", "beta", "scale of the next value"},
                     .track = track};
    const int status = options_own(&given, "residuals") ? print_series(&m) : study_run(&m);
    named_model_free(&garch.m);
    stable_ctx_destroy(garch.ctx);
    return status;
}

const command garch_command = {
    .name = "garch",
    .synopsis = "[OPTION]... [FILE]...",
    .summary = "Fit a series whose scale moves, and forecast its risk",
    .max_operands = SIZE_MAX,
    .run = run_garch,
    .takes = TAKES_FILES | TAKES_ALL_COLUMNS | TAKES_RISK | TAKES_WINDOWS | TAKES_PLOT | TAKES_RAW |
             TAKES_DEVICE,
    .own =
        (const own_option[]){{"ar", "P", "autoregressive terms of the mean (default 0)"},
                             {"ma", "Q", "moving-average terms of the mean (default 0)"},
                             {"asymmetric", NULL, "let falls and rises move the scale unequally"},
                             {"constant-scale", NULL, "fit ARMA alone"},
                             {"fix", "NAME=VALUE", "hold a parameter; repeatable"},
                             {"paths", "N", "for --horizon: the paths to simulate"},
                             {"seed", "K", "for --horizon (default 0)"},
                             {"residuals", NULL, "print each value's fit as CSV, not the report"},
                             {0}}};
