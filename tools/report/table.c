/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "table.h"

#include "tools/common/text.h"

#include <math.h>

void table_text(FILE *out, const char *text, int width)
{
    text_write(out, text, TEXT_PLAIN);
    fprintf(out, "%*s", text_width(text) < width ? width - text_width(text) + 1 : 1, "");
}

void table_widen(int *width, const char *text)
{
    *width = text_width(text) > *width ? text_width(text) : *width;
}

void table_number(FILE *out, double value, int width, int digits)
{
    if (isnan(value))
        fprintf(out, " %*s", width, "-");
    else
        fprintf(out, " %*.*g", width, digits, value);
}

int place_digits(double place, double scale, int usual)
{
    const double scales = fabs(place) / scale;
    return scales > 1 ? (int)fmin(17, fmax(usual, log10(scales) + 5)) : usual;
}
