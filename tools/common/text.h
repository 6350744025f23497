/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Writes a user's text so that it stays text: never markup, a formula or a terminal command. */
#ifndef STABLE_TOOLS_TEXT_H
#define STABLE_TOOLS_TEXT_H

#include <stdio.h>

typedef enum {
    TEXT_PLAIN,   /* on one line of a terminal */
    TEXT_MESSAGE, /* the same, but line breaks stay */
    TEXT_JSON,    /* a quoted string */
    TEXT_CSV,     /* a quoted cell */
    TEXT_XML      /* character data */
} text_style;

/* Text is UTF-8. Other bytes, and control characters that the style cannot hold, become U+FFFD. */
void text_write(FILE *out, const char *text, text_style style);

/* The columns that TEXT_PLAIN takes on a terminal. */
int text_width(const char *text);

/* A stream that writes into memory. After text_close() the caller has the text, and frees it. */
FILE *text_open(char **text, size_t *size);
void text_close(FILE *stream);

#endif
