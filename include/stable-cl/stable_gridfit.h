/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The grid estimator of libstable-opencl, for programs written against it. See stable_api.h. */
#ifndef STABLE_CL_STABLE_GRIDFIT_H
#define STABLE_CL_STABLE_GRIDFIT_H

#include "stable_api.h"

STABLE_COMPAT_FIT(stable_fit_grid, STABLE_FIT_GRID)

#endif
