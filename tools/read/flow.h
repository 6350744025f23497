/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Takes rows in the file's order, and passes them on oldest first and as returns, if so asked. */
#ifndef STABLE_TOOLS_FLOW_H
#define STABLE_TOOLS_FLOW_H

#include "series.h"

typedef struct flow flow;

/* The set has its series, and says whether the rows run newest first. */
flow *flow_open(const read_options *options, series_set *set, const observer *to, problem *why);

/* Whether --missing names this number. */
bool flow_is_code(const flow *f, double value);

/* NaN is a missing value or weight. */
bool flow_take(flow *f, const observation *next);

bool flow_finish(flow *f);

void flow_close(flow *f);

#endif
