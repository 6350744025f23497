/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Notices a value that is the sum of those above it. */
#ifndef STABLE_TOOLS_TOTALS_H
#define STABLE_TOOLS_TOTALS_H

#include <math.h>

/* All zeros is a column with no values yet. */
typedef struct {
    double all, part; /* since the top, and since the last subtotal */
    double size;      /* the sum of the magnitudes */
    double count;     /* of values other than 0 */
    double recent[2]; /* the last of those */
} totals;

static inline void totals_add(totals *t, double value)
{
    if (value == 0)
        return;
    t->all += value;
    t->part += value;
    t->size += fabs(value);
    t->count++;
    t->recent[1] = t->recent[0];
    t->recent[0] = value;
}

/* How likely an ordinary value is to match a sum as well as this one does; 1 if it matches none. */
double totals_chance(const totals *t, double value);

#endif
