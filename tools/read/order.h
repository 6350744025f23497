/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Follows the dates down a table, to find which way time runs and where it fails to. */
#ifndef STABLE_TOOLS_ORDER_H
#define STABLE_TOOLS_ORDER_H

#include "date.h"
#include "problem.h"

/* All zeros is a table with no rows yet. */
typedef struct {
    moment last;
    size_t last_line;
    signed char heading[DATE_READINGS]; /* 1 if it runs oldest first, -1 if newest; 0 if unknown */
    bool ruled_out[DATE_READINGS];
    bool daily; /* a day may have only one row */
} order;

/* Takes the next date, with the cell after it. A refusal leaves the order as it was. */
bool order_follow(order *dates, const char *text, const char *clock, size_t line, problem *why);

/* 1, -1 or 0 as above. False if the readings that are left disagree. */
bool order_heading(const order *dates, int *heading);

/* Starts again from the top, knowing which way time runs. */
void order_rewind(order *dates, int heading);

#endif
