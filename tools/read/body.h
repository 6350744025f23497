/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads a table from its first row of data to the end of the file. Each line is used, or is left
 * out for a reason that is recorded, or stops the reading. */
#ifndef STABLE_TOOLS_BODY_H
#define STABLE_TOOLS_BODY_H

#include "layout.h"
#include "series.h"

/* The input has in hand the bytes of the layout's preview. */
bool body_read(input *in, const layout *table, const observer *to, series_set *set, problem *why);

#endif
