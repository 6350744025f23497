/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The functions of lib/cpu/elementary.h, for a caller that is not built for their instruction set.
 */
#ifndef STABLE_TESTS_TABLES_ELEMENTARY_H
#define STABLE_TESTS_TABLES_ELEMENTARY_H

typedef enum { EXP, EXPM1, LOG, SIN, COS, ATAN2 } elementary_fn;

/* fn(x), or atan2(x, other), in a lane whose neighbours hold `other`. */
double elementary_value(elementary_fn fn, double x, double other);

#endif
