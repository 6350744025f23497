/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The cells of reports that people read. */
#ifndef STABLE_TOOLS_TABLE_H
#define STABLE_TOOLS_TABLE_H

#include <stdio.h>

/* A user's text, then spaces up to `width`, and one more. */
void table_text(FILE *out, const char *text, int width);

/* Raises `width` to that of the text. */
void table_widen(int *width, const char *text);

/* A space, then the number against the right of `width`; a dash for NaN. */
void table_number(FILE *out, double value, int width, int digits);

/* The digits that show a place far from 0 to a part in 10^4 of the scale. */
int place_digits(double place, double scale, int usual);

#endif
