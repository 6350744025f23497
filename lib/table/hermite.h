/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Hermite's interpolant of values and two derivatives at 8 nodes, less its last term.
 * A derivative costs an integral one more sum, so this takes a fifth of the integrals that plain
 * interpolation of the same accuracy would. */
#ifndef STABLE_LIB_TABLE_HERMITE_H
#define STABLE_LIB_TABLE_HERMITE_H

#include "shape.h"

/* Fills `count` rows, each with an estimate of its truncation error. The radius is a power of two.
 */
void scl_hermite(const scl_nodes *nodes, int count, double centre, double radius,
                 double rows[][ROW_SIZE], double errors[]);

#endif
