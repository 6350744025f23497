/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "chart.h"

#include <float.h>
#include <math.h>

/* The least distance between ticks, in pixels: across, where their labels lie side by side, and
 * down. */
enum { TICKS_ACROSS = 50, TICKS_DOWN = 24, MAX_TICKS = 40 };

/* Where a value lies on the axis: in halves, whose differences cannot overflow, or in decades. */
static double place(const axis *a, double value)
{
    if (a->kind == AXIS_LINEAR)
        return value / 2;
    if (a->kind == AXIS_LOG)
        return log10(value);
    return fabs(value) < 1e8 * a->unit ? asinh(value / a->unit) / M_LN10
                                       : copysign(log10(fabs(value)) - log10(a->unit / 2), value);
}

static double value_at(const axis *a, double at)
{
    const double value = a->kind == AXIS_LINEAR ? 2 * at
                         : a->kind == AXIS_LOG  ? pow(10, at)
                         : fabs(at) < 8         ? a->unit * sinh(at * M_LN10)
                                        : copysign(pow(10, fabs(at) + log10(a->unit / 2)), at);
    return fmax(-DBL_MAX, fmin(value, DBL_MAX));
}

axis axis_padded(axis a)
{
    const double least = place(&a, a.least), most = place(&a, a.most);
    const double pad = most > least ? 0.04 * (most - least) : least != 0 ? fabs(least) / 10 : 0.5;
    a.least = value_at(&a, least - pad);
    a.most = value_at(&a, most + pad);
    return a;
}

/* A value's place in the frame, from 0 to 1; far-off ones are drawn in. NaN if it has none. */
static double fraction(const axis *a, double value)
{
    const double least = place(a, a->least);
    const double f = (place(a, value) - least) / (place(a, a->most) - least);
    return isnan(f) ? f : fmax(-10, fmin(f, 10));
}

/* The least of 1, 2 and 5 times a power of ten that reaches `least`. */
static double round_step(double least)
{
    const double unit = pow(10, floor(log10(least)));
    return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

/* Its label is `text`, or else the number. */
static void draw_tick(const chart *c, const axis *a, double value, const char *text)
{
    const double f = fraction(a, value);
    if (!(f >= -1e-9 && f <= 1 + 1e-9))
        return;
    const bool across = a == &c->x;
    double x = c->left + (across ? c->width * f : 0),
           y = c->top + (across ? 0 : c->height * (1 - f));
    fprintf(c->out, "<path class=\"grid\" d=\"M%.1f %.1f%c%.1f\"/>\n", x, y, across ? 'v' : 'h',
            across ? c->height : c->width);
    x -= across ? 0 : 6;
    y += across ? c->height + 18 : 4;
    const char *style = across ? "middle" : "end";
    const double decade = floor(log10(fabs(value)) + 0.1);
    char number[32];
    snprintf(number, sizeof number, "%.13g", value + 0.0);
    if (!text && a->kind != AXIS_LINEAR && value != 0 && fabs(decade) > 3)
        fprintf(c->out,
                "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">%s%s10<tspan dy=\"-5\" "
                "font-size=\"9\">%.0f</tspan></text>\n",
                x, y, style, value < 0 ? "-" : "",
                fabs(value) > 2 * pow(10, decade) ? "3\u00B7" : "", decade);
    else
        svg_text(c->out, x, y, style, text ? text : number);
}

static void draw_ticks(const chart *c, const axis *a)
{
    for (size_t k = 0; k < a->tick_count; k++)
        draw_tick(c, a, a->ticks[k].at, a->ticks[k].text);
    if (a->ticks)
        return;
    const double share = a == &c->x ? TICKS_ACROSS / c->width : TICKS_DOWN / c->height;
    const double gap = share * (place(a, a->most) - place(a, a->least));
    if (a->kind == AXIS_LINEAR) {
        const double step = round_step(2 * gap), first = ceil(a->least / step);
        for (int k = 0; k < MAX_TICKS; k++)
            draw_tick(c, a, (first + k) * step, NULL);
        return;
    }
    const double step = fmax(round_step(gap), 1);
    const double least = a->kind == AXIS_LOG ? a->least : value_at(a, 0.8 * gap);
    const double first = floor(log10(least) / step);
    for (int k = 0; k < 2 * MAX_TICKS; k += gap < 0.45 ? 1 : 2) { /* 1 and 3, where there is room */
        const double value = (k % 2 ? 3 : 1) * pow(10, (first + floor(k / 2.0)) * step);
        if (value >= least) {
            draw_tick(c, a, value, NULL);
            draw_tick(c, a, -value, NULL);
        }
    }
    draw_tick(c, a, 0, NULL);
}

void chart_begin(const chart *c)
{
    draw_ticks(c, &c->x);
    draw_ticks(c, &c->y);
    svg_text(c->out, c->left, c->top - 8, "title", c->title);
    svg_text(c->out, c->left + c->width / 2, c->top + c->height + 37, "middle", c->x.title);
    fprintf(c->out, "<g transform=\"translate(%.1f %.1f) rotate(-90)\">", c->left - 62,
            c->top + c->height / 2);
    svg_text(c->out, 0, 0, "middle", c->y.title);
    fprintf(c->out, "</g>\n<svg x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">\n", c->left,
            c->top, c->width, c->height);
}

void chart_end(const chart *c)
{
    fprintf(c->out, "</svg>\n<path class=\"frame\" d=\"M%.1f %.1fh%.1fv%.1fh%.1fz\"/>\n", c->left,
            c->top, c->width, c->height, -c->width);
}

static bool to_pixels(const chart *c, double *x, double *y)
{
    *x = c->width * fraction(&c->x, *x);
    *y = c->height * (1 - fraction(&c->y, *y));
    return !isnan(*x) && !isnan(*y);
}

void chart_curve(const chart *c, const char *style, size_t count, const double *x, const double *y)
{
    bool joined = false;
    fprintf(c->out, "<path class=\"%s\" d=\"", style);
    for (size_t i = 0; i < count; i++) {
        double across = x[i], down = y[i];
        const bool visible = to_pixels(c, &across, &down);
        if (visible)
            fprintf(c->out, "%c%.1f %.1f", joined ? 'L' : 'M', across, down);
        joined = visible;
    }
    fputs("\"/>\n", c->out);
}

void chart_dot(const chart *c, const char *style, double x, double y)
{
    if (to_pixels(c, &x, &y))
        fprintf(c->out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", style, x, y);
}

void chart_bar(const chart *c, double from, double to, double y)
{
    const double right = c->width * fraction(&c->x, to);
    if (y > 0 && to_pixels(c, &from, &y) && !isnan(right))
        fprintf(c->out, "<path class=\"bar\" d=\"M%.1f %.1fV%.1fH%.1fV%.1fz\"/>\n", from, c->height,
                y, right, c->height);
}
