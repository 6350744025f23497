/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "order.h"

#include <math.h>

#define WAY_OUT "; to take the rows as they stand, remove that column"

bool order_follow(order *dates, const char *text, const char *clock, size_t line, problem *why)
{
    order next = *dates;
    if (!date_parse(text, clock, &next.last))
        return refuse(why, "line %zu: '%.40s' is no date that can be put in order" WAY_OUT, line,
                      text);
    bool ordered = false, moved = !dates->last_line;
    for (date_reading r = 0; r < DATE_READINGS; r++) {
        const double step = date_step(dates->last_line ? &dates->last : &next.last, &next.last, r);
        next.ruled_out[r] = next.ruled_out[r] || isnan(step) || step * next.heading[r] < 0;
        if (next.ruled_out[r])
            continue;
        ordered = true;
        moved = moved || step != 0;
        if (step != 0)
            next.heading[r] = step > 0 ? 1 : -1;
    }
    if (!ordered)
        return refuse(why,
                      "line %zu: '%.40s' is out of order after line %zu. Sort the rows" WAY_OUT,
                      line, text, dates->last_line);
    if (!moved && dates->daily && next.last.whole_day)
        return refuse(why,
                      "line %zu: '%.40s' is the date of line %zu too, so their order is unknown. "
                      "Keep one price a day" WAY_OUT,
                      line, text, dates->last_line);
    next.last_line = line;
    *dates = next;
    return true;
}

bool order_heading(const order *dates, int *heading)
{
    *heading = 0;
    for (date_reading r = 0; r < DATE_READINGS; r++) {
        /* A year of two digits seldom comes first. */
        if (dates->ruled_out[r] || !dates->heading[r] || (r == YEAR_FIRST && *heading))
            continue;
        if (*heading == -dates->heading[r])
            return false;
        *heading = dates->heading[r] > 0 ? 1 : -1;
    }
    return true;
}

void order_rewind(order *dates, int heading)
{
    dates->last_line = 0;
    for (date_reading r = 0; r < DATE_READINGS; r++)
        dates->heading[r] = (signed char)heading;
}
