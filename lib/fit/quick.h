/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The estimators that need no search. */
#ifndef STABLE_LIB_FIT_QUICK_H
#define STABLE_LIB_FIT_QUICK_H

#include "options.h"
#include "series.h"

/* McCulloch (1986): the law that matches five quantiles of the series. */
scl_guess scl_mcculloch(const scl_series *series, const scl_options *options);

/* Gives a law the scale and location that match the series' quartiles at its alpha and beta.
 * `slopes` is NULL, or receives the derivatives of log scale and of loc in alpha and beta. */
void scl_mcculloch_tie(const scl_series *series, const scl_options *options, scl_guess *guess,
                       double slopes[2][2]);

/* Koutrouvelis (1980): regression on the series' characteristic function. */
scl_guess scl_koutrouvelis(scl_series *series, const scl_options *options, unsigned threads);

#endif
