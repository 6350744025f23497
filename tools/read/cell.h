/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What one cell of a table holds. */
#ifndef STABLE_TOOLS_CELL_H
#define STABLE_TOOLS_CELL_H

#include <stdbool.h>

typedef enum {
    CELL_EMPTY,
    CELL_MISSING, /* n/a, NaN, #DIV/0! and the like */
    CELL_INTEGER, /* digits alone */
    CELL_NUMBER,  /* any other number, under one decimal mark or both */
    CELL_DATE,    /* or a time */
    CELL_GARBLED, /* starts as a decimal number or a bound does, but is no number */
    CELL_WORD
} cell_kind;

cell_kind cell_classify(const char *text);

static inline bool cell_is_number(cell_kind kind)
{
    return kind == CELL_INTEGER || kind == CELL_NUMBER;
}

bool cell_has_digit(const char *text);

/* Whether it is empty, or a usual mark of a missing value. Others, such as a dash, which
 * accountants write for 0, are CELL_MISSING but are not left out unasked. */
bool cell_marks_missing(const char *text);

/* The number that ends text such as "about 0.5" and "EUR 500", but no comment or setting; else
 * NULL. */
const char *cell_last_number(const char *text);

/* Reads a finite number whose decimal mark is '.' or ','. It may have thousands separators, a
 * currency sign, a percent sign, and parentheses or a last sign for a minus. */
bool cell_number(const char *text, char mark, double *value);

/* Which decimal mark a cell calls for. */
typedef enum {
    MARK_NONE,  /* it is no number */
    MARK_ANY,   /* 12 */
    MARK_POINT, /* 0.5 */
    MARK_COMMA, /* 0,5 */
    MARK_EITHER /* 1,234 */
} mark_evidence;

mark_evidence cell_mark(const char *text);

#endif
