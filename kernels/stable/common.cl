/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What every program that knows a law has. It follows a vocabulary and core/layout.cl. */

/* clang-format off */
#include "kernels/core/complex.cl"
#include "kernels/stable/law.cl"
#include "kernels/stable/functions.cl"
#include "kernels/core/table.cl"
/* clang-format on */
