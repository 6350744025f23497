/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "omissions.h"

#include "tools/common/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *why;
    bool notable;
} reasons[OMIT_REASONS] = {
    [OMIT_TITLE] = {"a title, or more of the header", false},
    [OMIT_BLANK] = {"blank", false},
    [OMIT_COMMENT] = {"a comment", false},
    [OMIT_REPEATED_HEADER] = {"the header again", true},
    [OMIT_SUMMARY] = {"a total or another summary", true},
    [OMIT_FOOTER] = {"words after the table", true},
    [OMIT_LATER_TABLE] = {"a second table, and all below it", true},
    [OMIT_DATES] = {"dates", false},
    [OMIT_INDEX] = {"an index", false},
    [OMIT_TEXT] = {"text", false},
    [OMIT_MIXED] = {"mostly text", true},
    [OMIT_EMPTY] = {"no numbers", false},
    [OMIT_NOT_CHOSEN] = {"not chosen", false},
};

static void append(omission *o, const char *text)
{
    o->what = reserve(o->what, &o->capacity, o->length + strlen(text) + 1, 1);
    o->length = (size_t)(stpcpy(o->what + o->length, text) - o->what);
}

void omit_lines(omissions *list, omission_reason reason, size_t first, size_t last)
{
    if (first > last)
        return;
    omission *o = &list->by_reason[reason];
    o->count += last - first + 1;
    if (o->run_count && o->runs[o->run_count - 1][1] + 1 == first) {
        o->runs[o->run_count - 1][1] = last;
    } else if (o->run_count < NAMED_RUNS) {
        o->runs[o->run_count][0] = first;
        o->runs[o->run_count++][1] = last;
    }
}

void omit_column(omissions *list, omission_reason reason, size_t column, const char *name)
{
    omission *o = &list->by_reason[reason];
    char text[128];
    snprintf(text, sizeof text, *name ? "%s%zu (%.48s)" : "%s%zu%s", o->count++ ? ", " : "",
             column + 1, name);
    append(o, text);
}

static void append_lines(omission *o)
{
    char text[64];
    size_t others = o->count;
    for (size_t k = 0; k < o->run_count; k++) {
        const size_t first = o->runs[k][0], last = o->runs[k][1];
        snprintf(text, sizeof text, "%s%zu", k ? ", " : "", first);
        append(o, text);
        snprintf(text, sizeof text, "-%zu", last);
        append(o, last > first ? text : "");
        others -= last - first + 1;
    }
    snprintf(text, sizeof text, " and %zu more", others);
    append(o, others ? text : "");
}

void omissions_finish(omissions *list)
{
    for (omission_reason reason = 0; reason < OMIT_REASONS; reason++) {
        omission *o = &list->by_reason[reason];
        if (!o->count)
            continue;
        char *columns = o->what;
        o->what = NULL;
        o->length = o->capacity = 0;
        append(o, columns ? "column" : "line");
        append(o, o->count > 1 ? "s " : " ");
        if (columns)
            append(o, columns);
        else
            append_lines(o);
        free(columns);
        o->why = reasons[reason].why;
        o->notable = reasons[reason].notable;
    }
}

void omissions_free(omissions *list)
{
    for (omission_reason reason = 0; reason < OMIT_REASONS; reason++)
        free(list->by_reason[reason].what);
}
