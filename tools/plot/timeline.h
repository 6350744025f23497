/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Values, forecasts and estimates over time, in memory that does not grow. Time is cut into spans,
 * which double when they run out; each keeps its least and greatest, so no extreme is lost. */
#ifndef STABLE_TOOLS_TIMELINE_H
#define STABLE_TOOLS_TIMELINE_H

#include "tools/common/options.h"

#include <stdio.h>

enum { MAX_QUANTILES = 3, MAX_TRACKS = 4 };

/* The lines: one for each of the first few --risk, and one for each estimate. */
enum {
    TIMELINE_VALUES,
    TIMELINE_HITS, /* of the first --risk */
    TIMELINE_QUANTILES,
    TIMELINE_TRACKS = TIMELINE_QUANTILES + MAX_QUANTILES,
    TIMELINE_LINES = TIMELINE_TRACKS + MAX_TRACKS
};

enum { TIMELINE_HEIGHT = 310, TRACK_HEIGHT = 135 };

typedef struct timeline timeline;

/* Free it with free(). */
timeline *timeline_create(void);

/* `time` counts values from 0. What is not finite is left out. */
void timeline_add(timeline *t, size_t line, uint64_t time, double y);

/* Gives a time its date. */
void timeline_label(timeline *t, uint64_t time, const char *label);

/* The values under the quantiles of given->risks, and below them a chart for each of the names in
 * `tracks`, up to MAX_TRACKS or a NULL. It fills the page's width, from `top` down. */
void timeline_draw(FILE *out, double top, const timeline *t, const options *given,
                   const char *const *tracks);

#endif
