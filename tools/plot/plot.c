/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "plot.h"

#include "tools/report/table.h"

#include <math.h>
#include <stdlib.h>

void plot_require_one(size_t series_count)
{
    if (series_count > 1)
        fail(EXIT_USAGE, "--plot draws one series, but there are %zu", series_count);
}

void plot_begin(svg *page, int height, const subject *of, const char *detail)
{
    const char *name = of->name ? of->name : "";
    char text[512];
    snprintf(text, sizeof text, "%.200s%s%.200s", name, *name ? ", in " : "", of->file);
    svg_begin(page, HEADING_HEIGHT + height);
    svg_text(page->out, SVG_LEFT, 30, "heading", text);
    svg_text(page->out, SVG_LEFT, 52, "", detail);
}

/* The law of the values as they are recorded, after truncation and clipping. */
typedef struct {
    const options *given;
    const stable_dist *dist;
    double lost[2]; /* the probability beyond each limit of the truncation */
} recorded_law;

static stable_status recorded_function(const void *law, stable_fn fn, size_t n, const double *x,
                                       double *y)
{
    const recorded_law *r = law;
    const double least = fmax(r->given->truncate[0], r->given->clip[0]);
    const double most = fmin(r->given->truncate[1], r->given->clip[1]);
    const double kept = 1 - r->lost[0] - r->lost[1];
    const double lost = r->lost[fn == STABLE_SF || fn == STABLE_ISF];
    const bool inverse = fn == STABLE_QUANTILE || fn == STABLE_ISF;
    double *at = allocate(n, sizeof *at);
    for (size_t i = 0; i < n; i++)
        at[i] = inverse ? lost + kept * x[i] : x[i];
    const stable_status status = stable_eval(r->dist, fn, n, at, y);
    for (size_t i = 0; i < n; i++)
        if (inverse)
            y[i] = fmax(least, fmin(y[i], most));
        else if (at[i] < least || at[i] > most)
            y[i] = fn == (at[i] < least ? STABLE_SF : STABLE_CDF) ? 1 : 0;
        else
            y[i] = fn == STABLE_PDF ? y[i] / kept : fmax(y[i] - lost, 0) / kept;
    free(at);
    return status;
}

void plot_law(const options *given, stable_ctx *ctx, const subject *of, const stable_params *law,
              const double *values, const double *weights)
{
    stable_dist *dist;
    require(stable_dist_create(ctx, law, &dist));
    recorded_law recorded = {given, dist, {0}};
    require(stable_eval(dist, STABLE_CDF, 1, &given->truncate[0], &recorded.lost[0]));
    require(stable_eval(dist, STABLE_SF, 1, &given->truncate[1], &recorded.lost[1]));
    const bool truncated = recorded.lost[0] + recorded.lost[1] > 0;
    const comparison against = {{of->count, values, weights},
                                given->reading.returns ? "return" : "value",
                                recorded_function,
                                &recorded,
                                law->scale,
                                given->tick};
    char detail[256];
    snprintf(detail, sizeof detail,
             "%zu values; S%d with \u03B1 = %.4g, \u03B2 = %.4g, scale = %.4g, location = %.*g%s",
             of->count, (int)law->form, law->alpha, law->beta, law->scale,
             place_digits(law->loc, law->scale, 4), law->loc, truncated ? "; truncated" : "");
    svg page;
    plot_begin(&page, PANELS_HEIGHT, of, detail);
    panels_draw(page.out, HEADING_HEIGHT, &against);
    svg_save(&page, given->plot);
    stable_dist_destroy(dist);
}

void plot_windows(const options *given, const subject *of, const timeline *t,
                  const char *const tracks[MAX_TRACKS], const stable_backtest *backtests)
{
    char detail[256];
    const int used = snprintf(detail, sizeof detail, "%zu values; windows of %zu, %zu apart",
                              of->count, given->window, given->step);
    if (backtests && !isnan(backtests->christoffersen))
        snprintf(detail + used, sizeof detail - (size_t)used,
                 "; at %g%%, %llu hits for %.1f expected, with p = %.2g (Kupiec) and %.2g "
                 "(Christoffersen)",
                 100 * backtests->p, (unsigned long long)backtests->hits, backtests->expected,
                 backtests->kupiec_p_value, backtests->christoffersen_p_value);
    int height = TIMELINE_HEIGHT;
    for (size_t k = 0; k < MAX_TRACKS && tracks[k]; k++)
        height += TRACK_HEIGHT;
    svg page;
    plot_begin(&page, height, of, detail);
    timeline_draw(page.out, HEADING_HEIGHT, t, given, tracks);
    svg_save(&page, given->plot);
}
