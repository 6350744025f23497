/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The dates or the index of one table. */
#ifndef STABLE_TOOLS_TIMELINE_H
#define STABLE_TOOLS_TIMELINE_H

#include "caption.h"
#include "order.h"

typedef struct {
    const layout *table;
    size_t form;  /* see caption_form() */
    order at_top; /* what the preview shows */
    bool ordered_at_top;
    order so_far; /* if the order matters */
    char last[64];
} timeline;

/* Finds from the preview whether the rows must be turned round. */
bool timeline_start(timeline *t, const layout *table, bool *reversed, problem *why);

/* Takes the next row of data. If the order matters, refuses one that breaks it. */
bool timeline_follow(timeline *t, const row *r, problem *why);

/* 1 if the row goes on from the last one, -1 if it starts again or its date is of another form,
 * and 0 if there is no telling. */
int timeline_continuity(const timeline *t, const row *r, caption kind);

#endif
