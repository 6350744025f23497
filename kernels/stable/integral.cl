/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The exact evaluator. It follows common.cl. */

/* clang-format off */
#include "kernels/core/root.cl"
#include "kernels/stable/rules.cl"
#include "kernels/stable/exponent.cl"
#include "kernels/stable/contour.cl"
#include "kernels/stable/path.cl"
#include "kernels/stable/exact.cl"
#include "kernels/stable/peak.cl"
#include "kernels/stable/quantile.cl"
#include "kernels/stable/direct.cl"
/* clang-format on */
