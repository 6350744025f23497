/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Chooses the columns to read, and names them. */
#ifndef STABLE_TOOLS_COLUMNS_H
#define STABLE_TOOLS_COLUMNS_H

#include "layout.h"
#include "series.h"

typedef struct {
    size_t weights; /* their column, or NO_COLUMN */
    bool *read;     /* for each column, whether it is chosen, for this share or another */
} column_choice;

/* Gives the set its series. Free the choice's array after a failure too. */
bool columns_choose(const layout *table, series_set *set, column_choice *choice, problem *why);

/* Adds the columns that are not read to the set's omissions. `numbers` says which have had one. */
void columns_omit(const layout *table, const bool *read, const bool *numbers, series_set *set);

#endif
