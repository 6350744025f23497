/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Writes part of a stream of samples, in constant memory. */
#ifndef STABLE_TOOLS_DRAW_H
#define STABLE_TOOLS_DRAW_H

#include <stable-cl/stable.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const stable_dist *dist;
    uint64_t seed, offset, count;
    bool raw;
} draw;

void draw_write(const draw *samples, FILE *out, const char *name);

#endif
