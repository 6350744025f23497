/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "timeline.h"

static bool follow(const layout *table, order *dates, const row *r, problem *why)
{
    return order_follow(dates, layout_label(table, r), row_cell(r, table->label + 1), r->line, why);
}

bool timeline_start(timeline *t, const layout *table, bool *reversed, problem *why)
{
    *t = (timeline){.table = table, .form = caption_form(table)};
    t->ordered_at_top = table->label != NO_COLUMN;
    problem ignored;
    const row *last = NULL;
    for (size_t i = table->first; i < table->counts.end && t->ordered_at_top; i++) {
        const row *r = &table->view->rows[i].row;
        moment when;
        if (caption_of(table, t->form, r, false) != CAPTION_USUAL ||
            !date_parse(layout_label(table, r), "", &when))
            continue;
        t->ordered_at_top = follow(table, &t->at_top, r, &ignored);
        last = r;
    }
    const read_options *options = table->view->options;
    int heading;
    const bool agreed = order_heading(&t->at_top, &heading);
    if (!agreed && last && t->ordered_at_top && options_need_order(options))
        return refuse(why,
                      "line %zu: '%.40s' and the dates above it run forwards or backwards, "
                      "depending on which part is the day; write them as 2020-12-31",
                      last->line, layout_label(table, last));
    order_rewind(&t->at_top, heading ? heading : 1);
    t->so_far = t->at_top;
    t->so_far.daily = options->returns != RETURNS_NONE;
    *reversed = options_need_order(options) && heading < 0;
    return true;
}

bool timeline_follow(timeline *t, const row *r, problem *why)
{
    if (!memccpy(t->last, layout_label(t->table, r), '\0', sizeof t->last))
        t->last[0] = '\0';
    return !options_need_order(t->table->view->options) || follow(t->table, &t->so_far, r, why);
}

int timeline_continuity(const timeline *t, const row *r, caption kind)
{
    if (kind == CAPTION_OTHER_FORM)
        return -1;
    problem ignored;
    order dates = t->at_top;
    if (!t->ordered_at_top || kind != CAPTION_USUAL ||
        !order_follow(&dates, t->last, "", 1, &ignored))
        return 0;
    return order_follow(&dates, layout_label(t->table, r), "", r->line, &ignored) ? 1 : -1;
}
