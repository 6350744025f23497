/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Axes, curves and marks in SVG. */
#ifndef STABLE_TOOLS_CHART_H
#define STABLE_TOOLS_CHART_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    double least, most; /* of the decimal logarithm, on a log axis */
    bool log;
    const char *title;
} axis;

typedef struct {
    FILE *out;
    double left, top, width, height; /* pixels */
    axis x, y;
    const char *title;
} chart;

/* Draws the frame. What follows is clipped to it, until chart_end(). */
void chart_begin(const chart *c);
void chart_end(const chart *c);

/* These take values, not logarithms, and leave out NaN. */
void chart_curve(const chart *c, size_t count, const double *x, const double *y);
void chart_dot(const chart *c, double x, double y);
void chart_bar(const chart *c, double from, double to, double y);

void svg_begin(FILE *out, int width, int height);
void svg_text(FILE *out, double x, double y, const char *style, const char *text);

#endif
