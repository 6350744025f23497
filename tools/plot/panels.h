/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Draws data against a law: the density, the quantiles, and the tails on log axes. */
#ifndef STABLE_TOOLS_PANELS_H
#define STABLE_TOOLS_PANELS_H

#include "chart.h"
#include "ranked.h"

#include <stable-cl/stable.h>

enum { PANELS_HEIGHT = 690 };

/* As stable_eval(), for the pdf, cdf, sf, quantile and isf. `y` may be `x`. */
typedef stable_status law_function(const void *law, stable_fn fn, size_t n, const double *x,
                                   double *y);

/* That function for a stable_dist. */
law_function dist_function;

typedef struct {
    plotted_data data;
    const char *name; /* of the values, for an axis */
    law_function *eval;
    const void *law;
    double scale; /* about the width of the law's peak */
    double tick;  /* the step to which the values were rounded, or 0 */
} comparison;

/* Fills the page's width, from `top` down. */
void panels_draw(FILE *out, double top, const comparison *c);

#endif
