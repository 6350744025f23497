/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The layout of McCulloch's tables, for the estimator and for their generator. */
#ifndef STABLE_LIB_FIT_MCCULLOCH_GRID_H
#define STABLE_LIB_FIT_MCCULLOCH_GRID_H

/* Row i has alpha = i / SCL_PER_UNIT, and column j has beta = (j - 1) / SCL_PER_UNIT. The outermost
 * rows and columns are extrapolated, to give the interpolation its slopes. */
enum { SCL_PER_UNIT = 20, SCL_ALPHAS = 2 * SCL_PER_UNIT + 2, SCL_BETAS = SCL_PER_UNIT + 3 };

/* Functions of the quantiles of the standard S0 law, in forms that stay finite as alpha nears 0. */
enum {
    SCL_TAILS,  /* alpha log((q95 - q05) / (q75 - q25)), even in beta */
    SCL_SKEW,   /* (q95 + q05 - 2 q50) / (q95 - q05), odd */
    SCL_WIDTH,  /* alpha log(q75 - q25), even */
    SCL_MEDIAN, /* q50 / (q75 - q25), odd */
    SCL_INDICES
};

#endif
