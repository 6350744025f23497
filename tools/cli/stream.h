/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads numbers from standard input as they arrive, in constant memory. */
#ifndef STABLE_TOOLS_STREAM_H
#define STABLE_TOOLS_STREAM_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool raw;           /* binary doubles, not words between white space */
    bool probabilities; /* refuse numbers outside [0, 1] */
    void (*visit)(const double *values, size_t count, void *user); /* at most BLOCK_VALUES */
    void *user;
} stream;

/* Bad input ends the program, after the numbers ahead of it have been visited. */
void stream_read(const stream *input);

/* NULL if the word is a fit number, else what is wrong with it. */
const char *stream_parse(const stream *input, const char *word, double *value);

#endif
