/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "panels.h"

#include "tools/common/fail.h"
#include "tools/report/table.h"

#include <float.h>
#include <math.h>

enum { GAP = 95, PANEL_WIDTH = (SVG_WIDTH - SVG_LEFT - SVG_RIGHT - GAP) / 2, PANEL_HEIGHT = 265 };
enum { CURVE_POINTS = 401, MAX_BARS = 80 };

typedef struct {
    FILE *out;
    double top;
    const comparison *of;
    double median, weight, farthest;
    ranked sides[2]; /* by stable_tail */
} scene;

stable_status dist_function(const void *law, stable_fn fn, size_t n, const double *x, double *y)
{
    return stable_eval(law, fn, n, x, y);
}

static void evaluate(const scene *s, stable_fn fn, size_t n, const double *x, double *y)
{
    require(s->of->eval(s->of->law, fn, n, x, y));
}

static double quantile(const scene *s, double p)
{
    evaluate(s, STABLE_QUANTILE, 1, &p, &p);
    return p;
}

static chart begin_panel(const scene *s, int row, int column, const char *title, axis x, axis y)
{
    const chart c = {s->out,
                     SVG_LEFT + column * (PANEL_WIDTH + GAP),
                     s->top + 25 + row * (PANEL_HEIGHT + 80),
                     PANEL_WIDTH,
                     PANEL_HEIGHT,
                     x,
                     y,
                     title};
    chart_begin(&c);
    return c;
}

static void draw_density(const scene *s)
{
    const plotted_data *data = &s->of->data;
    const double scale = s->of->scale, step = s->of->tick;
    /* Nearly all of the law, but not so much of heavy tails that the peak is lost. */
    double from = fmax(quantile(s, 0.002), s->median - 10 * scale) - scale / 2;
    const double reach = fmin(quantile(s, 0.998), s->median + 10 * scale) + scale / 2 - from;
    size_t bars = (size_t)fmax(10, fmin(1.5 * sqrt((double)data->count), MAX_BARS - 2));
    double width = reach / (double)bars;
    if (step > 0) { /* each bar holds as many of the steps */
        width = step * ceil(width / step);
        bars = (size_t)fmin(reach / width + 2, MAX_BARS);
        from = data->values[0] + step * (floor((from - data->values[0]) / step + 0.5) - 0.5);
    }
    const double span = width * (double)bars;

    double heights[MAX_BARS] = {0}, x[CURVE_POINTS], y[CURVE_POINTS], tallest = 0, peak = 0;
    for (size_t i = 0; i < data->count; i++) {
        const double bar = (data->values[i] - from) / width;
        if (bar >= 0 && bar < (double)bars)
            heights[(size_t)bar] += data->weights ? data->weights[i] : 1;
    }
    for (size_t k = 0; k < bars; k++) {
        heights[k] /= s->weight * width;
        tallest = fmax(tallest, heights[k]);
    }
    for (size_t i = 0; i < CURVE_POINTS; i++)
        x[i] = from + span * (double)i / (CURVE_POINTS - 1);
    evaluate(s, STABLE_PDF, CURVE_POINTS, x, y);
    for (size_t i = 0; i < CURVE_POINTS; i++)
        peak = fmax(peak, y[i]);

    const double top = 1.08 * (tallest > 0 ? fmax(tallest, fmin(peak, 2 * tallest)) : peak);
    const chart c = begin_panel(s, 0, 0, "Density",
                                (axis){.least = from, .most = from + span, .title = s->of->name},
                                (axis){.most = top, .title = "density"});
    for (size_t k = 0; k < bars; k++)
        chart_bar(&c, from + width * (double)k, from + width * (double)(k + 1), heights[k]);
    chart_curve(&c, "law", CURVE_POINTS, x, y);
    chart_end(&c);
}

/* Each point against the law's quantile at the middle of its own share. */
static void draw_quantiles(const scene *s)
{
    enum { MOST = 2 * (RANKED_OUTERMOST + RANKED_BINS) };
    double x[MOST], y[MOST];
    axis both = {.kind = AXIS_SIGNED_LOG, .unit = 2 * s->of->scale};
    size_t count = 0;
    for (int tail = STABLE_LOWER; tail <= STABLE_UPPER; tail++) {
        const ranked *side = &s->sides[tail];
        for (size_t k = 0; k < side->count; k++) {
            x[count + k] = (side->points[k].beyond - side->points[k].weight / 2) / s->weight;
            y[count + k] = tail ? side->points[k].distance : -side->points[k].distance;
        }
        evaluate(s, tail ? STABLE_ISF : STABLE_QUANTILE, side->count, x + count, x + count);
        count += side->count;
    }
    for (size_t k = 0; k < count; k++) {
        x[k] = fmax(-DBL_MAX, fmin(x[k] - s->median, DBL_MAX));
        both.least = fmin(both.least, fmin(x[k], y[k]));
        both.most = fmax(both.most, fmax(x[k], y[k]));
    }
    if (both.most - both.least < 20 * both.unit) /* tails so light need no logarithm */
        both.kind = AXIS_LINEAR;
    axis across = axis_padded(both), up = across;
    across.title = "the law's, less its median";
    up.title = "the data's, less the same";
    const chart c = begin_panel(s, 0, 1, "Quantiles (QQ)", across, up);
    const double ends[] = {across.least, across.most};
    for (size_t k = 0; k < count; k++)
        chart_dot(&c, "dot", x[k], y[k]);
    chart_curve(&c, "line", 2, ends, ends);
    chart_end(&c);
}

static double least_share(const scene *s)
{
    double least = 1 / (double)s->of->data.count;
    for (const ranked *side = s->sides; side < s->sides + 2; side++)
        least = side->count ? fmin(least, side->points->beyond / s->weight) : least;
    return least;
}

/* Both tails have the same axes. */
static void draw_tail(const scene *s, stable_tail tail)
{
    const double scale = s->of->scale;
    char title[64];
    snprintf(title, sizeof title, "distance %s the median, %.*g", tail ? "above" : "below",
             place_digits(s->median, scale, 4), s->median);
    axis x = axis_padded(
        (axis){.kind = AXIS_LOG, .least = scale / 4, .most = fmax(s->farthest, 20 * scale)});
    x.title = title;
    const axis y = {
        .kind = AXIS_LOG, .least = 0.4 * least_share(s), .most = 1, .title = "probability beyond"};
    double distances[CURVE_POINTS], beyond[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        const double along = (double)i / (CURVE_POINTS - 1);
        distances[i] = exp((1 - along) * log(x.least) + along * log(x.most));
        beyond[i] = s->median + (tail ? distances[i] : -distances[i]);
    }
    evaluate(s, tail ? STABLE_SF : STABLE_CDF, CURVE_POINTS, beyond, beyond);
    const chart c = begin_panel(s, 1, (int)tail, tail ? "Upper tail" : "Lower tail", x, y);
    const ranked *side = &s->sides[tail];
    for (size_t k = 0; k < side->count && side->points[k].distance >= x.least; k++)
        chart_dot(&c, "dot", side->points[k].distance - s->of->tick / 2, /* where its step starts */
                  side->points[k].beyond / s->weight);
    chart_curve(&c, "law", CURVE_POINTS, distances, beyond);
    chart_end(&c);
}

void panels_draw(FILE *out, double top, const comparison *c)
{
    scene s = {.out = out, .top = top, .of = c};
    s.median = quantile(&s, 0.5);
    for (size_t i = 0; i < c->data.count; i++) {
        const double weight = c->data.weights ? c->data.weights[i] : 1;
        const double distance = fabs(c->data.values[i] - s.median);
        s.weight += weight;
        if (weight > 0 && distance > s.farthest)
            s.farthest = fmin(distance, DBL_MAX);
    }
    for (int tail = STABLE_LOWER; tail <= STABLE_UPPER; tail++)
        ranked_make(&s.sides[tail], &c->data, s.median, tail ? 1 : -1, c->scale, s.farthest);

    svg_key(out, svg_key(out, SVG_WIDTH - SVG_RIGHT - 165, top, "dot", "data"), top, "law",
            "fitted law");
    draw_density(&s);
    draw_quantiles(&s);
    draw_tail(&s, STABLE_LOWER);
    draw_tail(&s, STABLE_UPPER);
}
