/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "chart.h"

#include "tools/common/text.h"

#include <math.h>

enum { MAX_TICKS = 8 };

void svg_begin(FILE *out, int width, int height)
{
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<style>\n"
            ".heading { font-size: 16px; font-weight: bold }\n"
            ".title { font-size: 13px; font-weight: bold }\n"
            ".middle { text-anchor: middle }\n"
            ".end { text-anchor: end }\n"
            ".grid { stroke: #e6e6e6 }\n"
            ".frame { fill: none; stroke: #777 }\n"
            ".bar { fill: #a9c8e4; stroke: white; stroke-width: 0.5 }\n"
            ".dot { fill: #2b6ca3 }\n"
            ".law { fill: none; stroke: #d1491f; stroke-width: 2; stroke-linejoin: round }\n"
            "</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
}

void svg_text(FILE *out, double x, double y, const char *style, const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, style);
    text_write(out, text, TEXT_XML);
    fputs("</text>\n", out);
}

static double along(const axis *a, double place)
{
    return (place - a->least) / (a->most - a->least);
}

/* A value's place in the frame, from 0 to 1; far-off ones are drawn in. NaN if it has none. */
static double fraction(const axis *a, double value)
{
    const double f = along(a, a->log ? log10(value) : value);
    return isnan(f) ? f : fmax(-10, fmin(f, 10));
}

static double tick_step(const axis *a)
{
    const double least = (a->most - a->least) / MAX_TICKS, unit = pow(10, floor(log10(least)));
    const double step = unit * (least <= unit       ? 1
                                : least <= 2 * unit ? 2
                                : least <= 5 * unit ? 5
                                                    : 10);
    return a->log ? fmax(step, 1) : step;
}

static void label_tick(FILE *out, double x, double y, const char *style, const axis *a, double at)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, style);
    if (a->log && fabs(at) > 3)
        fprintf(out, "10<tspan dy=\"-5\" font-size=\"9\">%.0f</tspan>", at);
    else
        fprintf(out, "%.13g", a->log ? pow(10, at) : at + 0.0);
    fputs("</text>\n", out);
}

static void draw_ticks(const chart *c, const axis *a)
{
    const double step = tick_step(a), first = ceil(a->least / step);
    for (int k = 0; k <= MAX_TICKS && (first + k) * step <= a->most; k++) {
        const double at = (first + k) * step;
        if (a == &c->x) {
            const double x = c->left + c->width * along(a, at);
            fprintf(c->out, "<path class=\"grid\" d=\"M%.1f %.1fv%.1f\"/>\n", x, c->top, c->height);
            label_tick(c->out, x, c->top + c->height + 18, "middle", a, at);
        } else {
            const double y = c->top + c->height * (1 - along(a, at));
            fprintf(c->out, "<path class=\"grid\" d=\"M%.1f %.1fh%.1f\"/>\n", c->left, y, c->width);
            label_tick(c->out, c->left - 6, y + 4, "end", a, at);
        }
    }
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

void chart_curve(const chart *c, size_t count, const double *x, const double *y)
{
    bool joined = false;
    fputs("<path class=\"law\" d=\"", c->out);
    for (size_t i = 0; i < count; i++) {
        double across = x[i], down = y[i];
        const bool visible = to_pixels(c, &across, &down);
        if (visible)
            fprintf(c->out, "%c%.1f %.1f", joined ? 'L' : 'M', across, down);
        joined = visible;
    }
    fputs("\"/>\n", c->out);
}

void chart_dot(const chart *c, double x, double y)
{
    if (to_pixels(c, &x, &y))
        fprintf(c->out, "<circle class=\"dot\" cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", x, y);
}

void chart_bar(const chart *c, double from, double to, double y)
{
    const double right = c->width * fraction(&c->x, to);
    if (y > 0 && to_pixels(c, &from, &y) && !isnan(right))
        fprintf(c->out, "<path class=\"bar\" d=\"M%.1f %.1fV%.1fH%.1fV%.1fz\"/>\n", from, c->height,
                y, right, c->height);
}
