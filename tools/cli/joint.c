/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* fit --joint: one elliptical law for several columns, and a portfolio's risk under it. */
#include "config.h"

#include "joint.h"

#include "commands.h"
#include "tools/common/argument.h"
#include "tools/common/progress.h"
#include "tools/plot/svg.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double held_alpha(const options *given)
{
    double alpha = NAN;
    const char *text;
    for (size_t k = 0; (text = options_own_at(given, "fix", k)); k++) {
        alpha = strncmp(text, "alpha=", 6) == 0 ? argument_real("fix", text + 6) : NAN;
        if (!(alpha >= STABLE_ELLIPTICAL_ALPHA_MIN && alpha <= 2))
            argument_refuse("fix", "alpha=A, with A from 0.1 to 2, in a joint fit", text);
    }
    return alpha;
}

static void take_columns(joint_result *fit, const data_file *file)
{
    const size_t d = fit->d = file->set.count;
    fit->of = source_subject(file, file->set.series);
    fit->of.name = NULL;
    fit->weights = file->set.series->weights;
    fit->names = allocate(d, sizeof *fit->names);
    fit->rows = allocate(fit->of.count, d * sizeof *fit->rows);
    for (size_t j = 0; j < d; j++) {
        const series *s = &file->set.series[j];
        source_require_sample(fit->given, file, s, 0);
        char number[32];
        snprintf(number, sizeof number, "column %zu", s->column + 1);
        fit->names[j] = copy_text(*s->name ? s->name : number);
        for (size_t i = 0; i < s->count; i++)
            fit->rows[i * d + j] = s->values[i];
    }
}

static void take_portfolio(joint_result *fit, const char *text)
{
    static const char wanted[] = "a finite weight for each column, such as 0.5,0.3,0.2";
    size_t count;
    fit->holdings = argument_list("portfolio", text, wanted, &count);
    if (count != fit->d)
        fail(EXIT_USAGE, "--portfolio has %zu weights, but %zu columns are fitted", count, fit->d);
    double size = 0;
    for (size_t j = 0; j < count; j++)
        size += fabs(fit->holdings[j]);
    if (!(size > 0 && isfinite(size)))
        argument_refuse("portfolio", wanted, text);
}

static int show_progress(const stable_progress *progress, void *user)
{
    (void)user;
    progress_show("fitting: step %llu, log L %.6f", (unsigned long long)progress->steps,
                  progress->loglik);
    return 0;
}

/* The library counts only the columns that it was given. */
static _Noreturn void fail_to_fit(const joint_result *fit)
{
    const char *const cause = stable_last_error(), *const column = strstr(cause, "column ");
    const size_t j = column ? strtoul(column + strlen("column "), NULL, 10) : 0;
    if (j < 1 || j > fit->d)
        fail(EXIT_FAILURE, "%s: %s", fit->of.file, cause);
    fail(EXIT_FAILURE, "%s: %.40s: among the fitted columns, %s", fit->of.file, fit->names[j - 1],
         cause);
}

static void find_law(joint_result *fit, stable_ctx *ctx)
{
    const size_t d = fit->d;
    if (d > STABLE_ELLIPTICAL_D_MAX)
        fail(EXIT_FAILURE, "%s: there are %zu columns; a joint fit takes at most %d", fit->of.file,
             d, STABLE_ELLIPTICAL_D_MAX);
    fit->loc = allocate(2 * d * (d + 1), sizeof *fit->loc);
    fit->loc_se = fit->loc + d, fit->shape = fit->loc_se + d, fit->shape_se = fit->shape + d * d;
    const stable_elliptical_options how = {fit->held, fit->weights, .progress = show_progress};
    if (stable_elliptical_fit(ctx, fit->of.count, d, fit->rows, &how, &fit->estimate, fit->loc,
                              fit->shape, fit->loc_se, fit->shape_se) != STABLE_OK)
        fail_to_fit(fit);
    progress_clear();
    require(stable_elliptical_create(ctx, fit->estimate.alpha, d, fit->loc, fit->shape, &fit->law));
}

static void find_risks(joint_result *fit, stable_ctx *ctx)
{
    require(stable_elliptical_combine(fit->law, fit->holdings, &fit->portfolio));
    double *values = allocate(fit->of.count, sizeof *values);
    for (size_t i = 0; i < fit->of.count; i++)
        for (size_t j = 0; j < fit->d; j++)
            values[i] += fit->holdings[j] * fit->rows[i * fit->d + j];
    fit->risks = allocate(fit->given->risk_count, sizeof *fit->risks);
    risks_clear(fit->given, fit->risks);
    if (!risks_compare(fit->given, ctx, &fit->portfolio, fit->of.count, values, fit->weights,
                       fit->risks))
        fail(EXIT_FAILURE, "%s", stable_last_error());
    free(values);
}

static void free_result(joint_result *fit)
{
    for (size_t j = 0; j < fit->d; j++)
        free(fit->names[j]);
    free(fit->names), free(fit->rows), free(fit->loc), free(fit->holdings), free(fit->risks);
    stable_elliptical_destroy(fit->law);
}

static int run_joint(const options *given)
{
    const char *const portfolio = options_own(given, "portfolio");
    if (given->risk_count > 0 && !portfolio)
        fail(EXIT_USAGE, "--risk needs --portfolio in a joint fit");
    joint_result fit = {given, .held = held_alpha(given)};
    if (given->plot)
        svg_require_replaceable(given->plot);
    risks_advise(given);
    stable_ctx *ctx = options_context(given, options_device(given));

    size_t files;
    read_options reading = given->reading;
    reading.whole_rows = true, reading.all_columns = reading.column_count == 0;
    data_file file = source_read(*source_paths(given, &files), &reading);
    source_note(&file, given->format == FORMAT_CSV);
    take_columns(&fit, &file);
    if (portfolio)
        take_portfolio(&fit, portfolio);
    find_law(&fit, ctx);
    if (portfolio)
        find_risks(&fit, ctx);

    if (given->format == FORMAT_TABLE) {
        joint_print(stdout, &fit);
    } else {
        record_list list = {stdout, given->format, .single = true};
        records_add(&list, joint_record, &fit);
        records_end(&list);
    }
    if (given->plot)
        joint_plot(&fit);
    free_result(&fit);
    series_set_free(&file.set);
    stable_ctx_destroy(ctx);
    return EXIT_SUCCESS;
}

const command joint_command = {
    .name = "fit",
    .synopsis = "--joint [OPTION]... [FILE]",
    .summary = "Estimate one elliptical law from several columns",
    .max_operands = 1,
    .run = run_joint,
    .takes =
        TAKES_FILES | TAKES_ALL_COLUMNS | TAKES_WEIGHTS | TAKES_RISK | TAKES_PLOT | TAKES_DEVICE,
    .own = (const own_option[]){{"joint", NULL, "fit the chosen columns together; by default all"},
                                {"fix", "alpha=A", "hold alpha"},
                                {"portfolio", "W1,...", "report this weighted sum of the columns"},
                                {0}},
    .selector = "joint"};
