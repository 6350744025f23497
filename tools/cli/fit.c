/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "commands.h"
#include "plot.h"
#include "tools/common/fail.h"
#include "tools/common/fitting.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    report out;
    stable_ctx *ctx;
    const double *first_series;
} fit_run;

static void refuse_to_overwrite(const char *plot, const char *path)
{
    struct stat drawn, data;
    if (stat(plot, &drawn) == 0 && S_ISREG(drawn.st_mode) &&
        (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &data) : stat(path, &data)) == 0 &&
        drawn.st_dev == data.st_dev && drawn.st_ino == data.st_ino)
        fail(EXIT_USAGE, "--plot %s would overwrite the data", plot);
}

static void take_result(const fit_result *result, void *user)
{
    fit_run *s = user;
    report_add(&s->out, result);
    if (s->out.given->plot && result->fit.estimate.status == STABLE_OK)
        plot_write(s->out.given->plot, s->ctx, result, s->first_series);
}

/* Sizes the table, and returns how many series the file has. */
static size_t expect(report *out, const data_file *file)
{
    for (const series *s = file->set.series; s < file->set.series + file->set.count; s++) {
        const size_t count = fitting_count(out->given, file, s);
        const fit_result last = fitting_describe(out->given, file, s, count - 1);
        report_expect(out, &last);
    }
    return file->set.count;
}

int run_fit(const options *given)
{
    if (given->operand_count == 0 && isatty(STDIN_FILENO))
        fail(EXIT_USAGE, "fit needs a file, or data on standard input");
    const size_t count = given->operand_count ? given->operand_count : 1;
    const char *const *paths = given->operand_count ? given->operands : (const char *[]){"-"};
    if (given->plot)
        refuse_to_overwrite(given->plot, paths[0]);

    fit_run s = {.out = {.given = given, .show_files = count > 1},
                 .ctx = options_context(given, options_device(given))};
    stable_fitter *fitter = fitting_create(given, s.ctx);
    data_file *files = allocate(count, sizeof *files);
    size_t series_count = 0;
    for (size_t i = 0; i < count; i++) {
        files[i] = fitting_read(paths[i], &given->reading);
        series_count += expect(&s.out, &files[i]);
    }
    if (given->plot && series_count > 1)
        fail(EXIT_USAGE, "--plot draws one series, but there are %zu", series_count);
    s.out.single = series_count == 1 && !given->window && !given->reading.all_columns;
    s.first_series = files[0].set.series[0].values;

    fitting_run(given, fitter, files, count, take_result, &s);

    for (size_t i = 0; i < count; i++)
        series_set_free(&files[i].set);
    free(files);
    stable_fitter_destroy(fitter);
    stable_ctx_destroy(s.ctx);
    return report_finish(&s.out);
}
