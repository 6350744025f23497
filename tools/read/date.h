/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Reads dates and times well enough to put them in order. */
#ifndef STABLE_TOOLS_DATE_H
#define STABLE_TOOLS_DATE_H

#include <stdbool.h>

/* 01/02/03 is read in each of these ways, until the dates around it rule one out. */
typedef enum { MONTH_FIRST, DAY_FIRST, YEAR_FIRST, DATE_READINGS } date_reading;

typedef struct {
    double at[DATE_READINGS];    /* grows with time; NaN if the reading is impossible */
    double cycle[DATE_READINGS]; /* after which `at` starts again, as a clock does; else 0 */
    bool whole_day;              /* it names a day, and no time of day */
} moment;

/* Takes a date, a time, or a plain number, such as an index or 20201231. `clock` is the next cell,
 * which counts if it is a time of day. */
bool date_parse(const char *text, const char *clock, moment *when);

/* Positive if `to` is the later one; NaN if either lacks that reading. */
double date_step(const moment *from, const moment *to, date_reading reading);

/* Whether a whole number is a day or a month, as 20201231 and 202012 are. */
bool date_is_compact(double number);

#endif
