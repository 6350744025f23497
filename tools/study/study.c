/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "queue.h"
#include "tools/plot/plot.h"
#include "windows.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void take_result(const job *done, const void *tag, void *user)
{
    report *out = user;
    (void)tag;
    report_add(out, done, NULL);
    if (out->m->given->plot && !*done->error)
        out->m->plot(done, out->m->user);
}

void study_series(report *r, const data_file *files, size_t count, size_t total)
{
    queue *jobs = queue_create(r->m, total, 0, take_result, r);
    for (const data_file *file = files; file < files + count; file++)
        for (size_t k = 0; k < file->set.count; k++)
            queue_add_series(jobs, file, &file->set.series[k]);
    queue_destroy(jobs);
}

/* A pipe, a socket or a device, whose data may be yet to come. */
static bool is_stream(const char *path)
{
    struct stat about;
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &about) : stat(path, &about)) == 0 &&
           !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode);
}

int study_run(const model *m)
{
    const options *given = m->given;
    if (given->plot)
        svg_require_replaceable(given->plot);
    size_t count;
    const char *const *paths = source_paths(given, &count);
    risks_advise(given);
    report out = report_start(m, stdout);
    out.show_files = count > 1;
    if (given->window && count == 1 && is_stream(paths[0]))
        return windows_of_stream(&out, paths[0]);

    data_file *files = allocate(count, sizeof *files);
    for (size_t i = 0; i < count; i++)
        files[i] = source_read(paths[i], &given->reading);
    const size_t total = report_expect_series(&out, files, count);
    if (given->plot)
        plot_require_one(total);
    out.rows.single = total == 1 && !given->window && !given->reading.all_columns;
    for (size_t i = 0; i < count; i++)
        source_note(&files[i], !report_names_left_out(&out));
    if (!given->window)
        study_series(&out, files, count, total);
    const int status = given->window ? windows_of_files(&out, files, count) : report_finish(&out);
    for (size_t i = 0; i < count; i++)
        series_set_free(&files[i].set);
    free(files);
    return status;
}
