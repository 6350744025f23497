/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Draws a series against its fitted law: the density, and both tails on log axes. */
#ifndef STABLE_TOOLS_PLOT_H
#define STABLE_TOOLS_PLOT_H

#include "tools/common/report.h"

void plot_write(const char *path, stable_ctx *ctx, const fit_result *result, const double *values);

#endif
