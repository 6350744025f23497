/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tells by its words whether a row under the header is data. */
#ifndef STABLE_TOOLS_CAPTION_H
#define STABLE_TOOLS_CAPTION_H

#include "layout.h"

/* What a row has where the others have their date, index or name. */
typedef enum {
    CAPTION_USUAL,
    CAPTION_NONE,       /* an empty cell */
    CAPTION_OTHER_FORM, /* 2020 among 202012 or 2020-12-31 */
    CAPTION_WORDS,      /* in place of a date or an index */
    CAPTION_SUMMARY,    /* "Total" there */
    CAPTION_SUSPECT     /* "Total" among names, where it may be one */
} caption;

/* The digits in most of the table's dates if they are plain numbers, and else 0. */
size_t caption_form(const layout *table);

/* `apart` says that a blank line, words or a summary are above the row. */
caption caption_of(const layout *table, size_t form, const row *r, bool apart);

/* Whether any of the row's text speaks of a total. */
bool caption_mentions_summary(const layout *table, const row *r);

/* Whether the row is a title, a header or a footer. `read` says which columns are read. */
bool caption_is_prose(const layout *table, const bool *read, const row *r, caption kind,
                      bool apart);

bool caption_repeats_header(const layout *table, const row *r);

#endif
