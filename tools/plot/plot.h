/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The pages of --plot. */
#ifndef STABLE_TOOLS_PLOT_H
#define STABLE_TOOLS_PLOT_H

#include "panels.h"
#include "timeline.h"
#include "tools/report/source.h"

enum { HEADING_HEIGHT = 70 };

/* Ends the program if there are more series than one. */
void plot_require_one(size_t series_count);

/* Starts a page with `height` pixels below a heading that names the data, and a line of detail. */
void plot_begin(svg *page, int height, const subject *of, const char *detail);

/* A series against its law. */
void plot_law(const options *given, stable_ctx *ctx, const subject *of, const stable_params *law,
              const double *values, const double *weights);

/* Its windows over time. `backtests` may be NULL. */
void plot_windows(const options *given, const subject *of, const timeline *t,
                  const char *const tracks[MAX_TRACKS], const stable_backtest *backtests);

#endif
