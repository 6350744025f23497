/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Doubles to and from decimal text, exactly, and several times as fast as the C library. */
#ifndef STABLE_TOOLS_NUMBER_H
#define STABLE_TOOLS_NUMBER_H

#include <stdbool.h>

enum { NUMBER_SIZE = 40 }; /* number_format() may write on this many bytes */

/* Reads a whole string as strtod() does in the C locale. */
bool number_parse(const char *text, double *value);

/* Writes in the style of %g, with 15 digits if they surely read back as `value`, else with 17.
 * Returns the end of the text, where it has put a null byte. */
char *number_format(char *out, double value);

#endif
