/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The data is counted into bins and never sorted, so any length takes a few passes and makes a
 * small file. */
#include "config.h"

#include "plot.h"

#include "chart.h"
#include "tools/common/fail.h"
#include "tools/common/output.h"

#include <float.h>
#include <math.h>

enum { WIDTH = 900, HEIGHT = 760, LEFT = 85, RIGHT = 25, GAP = 95 };
enum { CURVE_POINTS = 601, MAX_BARS = 120, TAIL_BINS = 160 };

typedef struct {
    FILE *out;
    const stable_dist *dist;
    const double *values;
    size_t count;
    double scale, median;
} scene;

static double quantile(const scene *s, double p)
{
    require(stable_eval(s->dist, STABLE_QUANTILE, 1, &p, &p));
    return p;
}

static void draw_density(const scene *s)
{
    /* Nearly all of the law, but not so much of heavy tails that the peak is lost. */
    const double from = fmax(quantile(s, 0.002), s->median - 12 * s->scale) - s->scale / 2;
    const double span = fmin(quantile(s, 0.998), s->median + 12 * s->scale) + s->scale / 2 - from;
    const size_t bars = (size_t)fmax(10, fmin(1.5 * sqrt((double)s->count), MAX_BARS));
    const double bar_width = span / (double)bars;

    double heights[MAX_BARS] = {0}, x[CURVE_POINTS], y[CURVE_POINTS], tallest = 0, peak = 0;
    for (size_t i = 0; i < s->count; i++) {
        const double bar = (s->values[i] - from) / bar_width;
        if (bar >= 0 && bar < (double)bars)
            heights[(size_t)bar]++;
    }
    for (size_t k = 0; k < bars; k++) {
        heights[k] /= (double)s->count * bar_width;
        tallest = fmax(tallest, heights[k]);
    }
    for (size_t i = 0; i < CURVE_POINTS; i++)
        x[i] = from + span * (double)i / (CURVE_POINTS - 1);
    require(stable_eval(s->dist, STABLE_PDF, CURVE_POINTS, x, y));
    for (size_t i = 0; i < CURVE_POINTS; i++)
        peak = fmax(peak, y[i]);

    const double top = 1.08 * (tallest > 0 ? fmax(tallest, fmin(peak, 2 * tallest)) : peak);
    const chart c = {s->out,
                     LEFT,
                     95,
                     WIDTH - LEFT - RIGHT,
                     270,
                     {from, from + span, false, "value"},
                     {0, top, false, "density"},
                     "Density"};
    chart_begin(&c);
    for (size_t k = 0; k < bars; k++)
        chart_bar(&c, from + bar_width * (double)k, from + bar_width * (double)(k + 1), heights[k]);
    chart_curve(&c, CURVE_POINTS, x, y);
    chart_end(&c);
}

/* Each bin of distances gives one exact point: its nearest value, and the share that is as far. */
static void draw_tail_data(const scene *s, const chart *c, double side)
{
    size_t counts[TAIL_BINS] = {0}, beyond = 0;
    double nearest[TAIL_BINS] = {0};
    const double least = pow(10, c->x.least), per_decade = TAIL_BINS / (c->x.most - c->x.least);
    for (size_t i = 0; i < s->count; i++) {
        const double distance = side * (s->values[i] - s->median);
        if (distance < least)
            continue;
        const size_t bin = (size_t)fmin(fabs(log10(distance / least)) * per_decade, TAIL_BINS - 1);
        if (counts[bin]++ == 0 || distance < nearest[bin])
            nearest[bin] = distance;
    }
    for (size_t bin = TAIL_BINS; bin-- > 0;) {
        beyond += counts[bin];
        if (counts[bin])
            chart_dot(c, nearest[bin], (double)beyond / (double)s->count);
    }
}

/* `side` is -1 or 1. Both tails have the same axes. */
static void draw_tail(const scene *s, double side, double farthest)
{
    char title[64];
    snprintf(title, sizeof title, "distance %s the median, %.*g", side < 0 ? "below" : "above",
             place_digits(s->median, s->scale, 4), s->median);
    const double width = (WIDTH - LEFT - RIGHT - GAP) / 2.0;
    const double least = log10(s->scale) - 0.7, most = fmax(log10(farthest), least + 2);
    const chart c = {s->out,
                     side < 0 ? LEFT : LEFT + width + GAP,
                     445,
                     width,
                     260,
                     {least, most + 0.06 * (most - least), true, title},
                     {log10(0.4 / (double)s->count), 0, true, "probability beyond"},
                     side < 0 ? "Lower tail" : "Upper tail"};
    double distances[CURVE_POINTS], y[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        distances[i] = pow(10, least + (c.x.most - least) * (double)i / (CURVE_POINTS - 1));
        y[i] = s->median + side * distances[i];
    }
    require(stable_eval(s->dist, side < 0 ? STABLE_CDF : STABLE_SF, CURVE_POINTS, y, y));
    chart_begin(&c);
    draw_tail_data(s, &c, side);
    chart_curve(&c, CURVE_POINTS, distances, y);
    chart_end(&c);
}

static void draw_heading(FILE *out, const fit_result *r)
{
    const stable_params *law = &r->fit.estimate.params;
    char text[512];
    snprintf(text, sizeof text, "%.200s%s%.200s", r->name, *r->name ? ", in " : "", r->file);
    svg_text(out, LEFT, 30, "heading", text);
    snprintf(text, sizeof text,
             "%zu values; S%d with \u03B1 = %.4g, \u03B2 = %.4g, scale = %.4g, location = %.*g",
             r->count, (int)law->form, law->alpha, law->beta, law->scale,
             place_digits(law->loc, law->scale, 4), law->loc);
    svg_text(out, LEFT, 52, "", text);

    const int x = WIDTH - RIGHT - 180;
    fprintf(out,
            "<path class=\"bar\" d=\"M%d 77h12v11h-12z\"/>\n"
            "<circle class=\"dot\" cx=\"%d\" cy=\"83\" r=\"2.5\"/>\n"
            "<path class=\"law\" d=\"M%d 83h26\"/>\n",
            x, x + 20, x + 85);
    svg_text(out, x + 30, 87, "", "data");
    svg_text(out, x + 118, 87, "", "fitted law");
}

void plot_write(const char *path, stable_ctx *ctx, const fit_result *result, const double *values)
{
    const stable_params *law = &result->fit.estimate.params;
    stable_dist *dist;
    require(stable_dist_create(ctx, law, &dist));
    scene s = {output_open(path), dist, values, result->count, law->scale, 0};
    s.median = quantile(&s, 0.5);
    double farthest = 0;
    for (size_t i = 0; i < s.count; i++)
        farthest = fabs(values[i] - s.median) > farthest ? fabs(values[i] - s.median) : farthest;

    svg_begin(s.out, WIDTH, HEIGHT);
    draw_heading(s.out, result);
    draw_density(&s);
    draw_tail(&s, -1, fmin(farthest, DBL_MAX));
    draw_tail(&s, 1, fmin(farthest, DBL_MAX));
    fputs("</svg>\n", s.out);
    output_close(s.out, path);
    stable_dist_destroy(dist);
}
