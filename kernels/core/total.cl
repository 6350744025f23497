/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A compensated sum of doubles, for hosts and devices. In C it follows <math.h>. */

typedef struct {
    double sum, error;
} total;

/* Knuth's two-sum. */
static inline void add_term(total *t, double term)
{
    const double sum = t->sum + term, part = sum - t->sum;
    t->error += (t->sum - (sum - part)) + (term - part);
    t->sum = sum;
}

static inline double total_value(total t)
{
    return isfinite(t.sum) ? t.sum + t.error : t.sum;
}
