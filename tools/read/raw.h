/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads one series of doubles in this machine's byte order. */
#ifndef STABLE_TOOLS_RAW_H
#define STABLE_TOOLS_RAW_H

#include "series.h"

bool raw_read(FILE *in, const read_options *options, series_set *set, problem *why);

#endif
