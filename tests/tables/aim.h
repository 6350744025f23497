/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Laws and points where a table is most likely to be wrong: at modes, at zeta, at edges, and on
 * either side of every threshold in the kernels and the tables. */
#ifndef STABLE_TESTS_TABLES_AIM_H
#define STABLE_TESTS_TABLES_AIM_H

#include "tests/support/laws.h"

/* In either form, at any scale, and at location 0. */
stable_params aim_law(test_rng *rng);

void aim_points(test_rng *rng, const stable_params *law, size_t n, double *x);

#endif
