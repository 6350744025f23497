/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An SVG file that replaces only another, and does so whole or not at all. */
#ifndef STABLE_TOOLS_SVG_H
#define STABLE_TOOLS_SVG_H

#include <stdio.h>

/* The page's width, and the margins that charts leave for their axes, in pixels. */
enum { SVG_WIDTH = 900, SVG_LEFT = 85, SVG_RIGHT = 25 };

typedef struct {
    FILE *out; /* into memory, until it is saved */
    char *text;
    size_t size;
} svg;

/* Ends the program if the path names a file with anything but an SVG in it, or cannot be written.
 * svg_save() checks this too; call it before long work. */
void svg_require_replaceable(const char *path);

void svg_begin(svg *page, int height);
void svg_save(svg *page, const char *path);

/* `style` is "", "heading", "title", "middle" or "end". */
void svg_text(FILE *out, double x, double y, const char *style, const char *text);

/* A key of the legend, for the style of a dot or a curve. Returns the x at which the next goes. */
double svg_key(FILE *out, double x, double y, const char *style, const char *text);

#endif
