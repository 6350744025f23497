/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads one series of doubles in this machine's byte order. */
#ifndef STABLE_TOOLS_RAW_H
#define STABLE_TOOLS_RAW_H

#include "flow.h"
#include "input.h"

/* Whether each share of the values is a stretch of the file, which is all that is then read. */
static inline bool raw_seeks_share(const read_options *options)
{
    return options->raw && options->value_share.parts > 1 && options->returns == RETURNS_NONE;
}

/* `kept` is the series in which the flow ends, or NULL. Values that need no second look go
 * straight there. */
bool raw_read(input *in, const read_options *options, flow *to, series *kept, problem *why);

#endif
