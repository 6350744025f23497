/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Chooses the columns to read. */
#ifndef STABLE_TOOLS_COLUMNS_H
#define STABLE_TOOLS_COLUMNS_H

#include "layout.h"

/* `chosen` has room for the table's width plus the options' column count. */
bool columns_choose(const layout *table, const read_options *options, size_t *chosen, size_t *count,
                    problem *why);

#endif
