/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Axes, curves and marks in SVG. */
#ifndef STABLE_TOOLS_CHART_H
#define STABLE_TOOLS_CHART_H

#include "svg.h"

#include <stdbool.h>

typedef struct {
    double at;
    const char *text;
} tick;

typedef enum {
    AXIS_LINEAR,
    AXIS_LOG,
    AXIS_SIGNED_LOG /* linear within `unit` of 0, and logarithmic beyond */
} axis_kind;

typedef struct {
    axis_kind kind;
    double least, most, unit;
    const char *title;
    const tick *ticks; /* or NULL for round numbers */
    size_t tick_count;
} axis;

/* Moves both ends out a little, so that marks at them show whole. */
axis axis_padded(axis a);

typedef struct {
    FILE *out;
    double left, top, width, height; /* pixels */
    axis x, y;
    const char *title;
} chart;

/* Draws the frame. What follows is clipped to it, until chart_end(). */
void chart_begin(const chart *c);
void chart_end(const chart *c);

/* These leave out NaN. A curve's style is "law", "line", "line2", "line3" or "series", and a dot's
 * is "dot" or "hit". */
void chart_curve(const chart *c, const char *style, size_t count, const double *x, const double *y);
void chart_dot(const chart *c, const char *style, double x, double y);
void chart_bar(const chart *c, double from, double to, double y);

#endif
