/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Writes results, and ends the command when a write fails. */
#ifndef STABLE_TOOLS_OUTPUT_H
#define STABLE_TOOLS_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#define STANDARD_OUTPUT "standard output"

enum { BLOCK_VALUES = 1 << 16 }; /* a stream is worked on in blocks of this many */

/* Turns values into lines of `width` each, in NUMBER_SIZE bytes a value. Returns the length. */
size_t output_format(char *text, const double *values, size_t count, size_t width);

/* `name` is the stream's, for a message. */
void output_bytes(FILE *out, const char *name, const void *bytes, size_t size);
void output_values(FILE *out, const char *name, const double *values, size_t count, size_t width,
                   bool raw);
void output_flush(FILE *out, const char *name);

FILE *output_open(const char *path);
void output_close(FILE *out, const char *name);

#endif
