/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "date.h"

#include "tools/common/number.h"
#include "words.h"

#include <math.h>
#include <string.h>

/* Only the order matters, so every month has 31 days. */
#define DAY 86400.0
#define YEAR (372 * DAY)
#define CENTURY (100 * YEAR)

typedef struct {
    double number[3];
    size_t digits[3], count;
    int month;        /* if it is given by name */
    bool other_words; /* than that name and those of one or two letters */
    bool timed;
    double seconds;
} pieces;

static double take_number(const char **text)
{
    double value = 0;
    for (; is_digit(**text); ++*text)
        value = 10 * value + (**text - '0');
    return value;
}

/* Reads on from the hour of 9:30, 09:30:15.25 PM or 09:30:15+01:00. */
static double take_time(const char **text, double hour)
{
    double seconds = 0, unit = 60;
    while (**text && strchr(unit >= 1 ? ":" : ".,:", **text) && is_digit((*text)[1])) {
        const char *start = ++*text;
        const double part = take_number(text);
        seconds += unit >= 1 ? part * unit : part / pow(10, (double)(*text - start));
        unit /= 60;
    }
    *text += strspn(*text, " ");
    if (word_length(*text) == 2 && strchr("aApP", **text) && strchr("mM", (*text)[1]))
        hour = fmod(hour, 12) + (strchr("pP", **text) ? 12 : 0);
    *text += word_length(*text);
    if ((**text == '+' || **text == '-') && is_digit((*text)[1])) {
        const double sign = *(*text)++ == '+' ? 1 : -1;
        double zone = take_number(text);
        if (**text == ':') {
            ++*text;
            zone = 100 * zone + take_number(text);
        } else if (zone < 15) {
            zone *= 100;
        }
        seconds -= sign * (3600 * floor(zone / 100) + 60 * fmod(zone, 100));
    }
    return 3600 * hour + seconds;
}

static void add_number(pieces *p, double number, size_t digits)
{
    if (p->count < 3) {
        p->number[p->count] = number;
        p->digits[p->count] = digits;
    }
    p->count++;
}

static pieces take_apart(const char *text)
{
    pieces p = {.count = 0};
    while (*text) {
        const char *start = text;
        if (!is_digit(*text)) {
            const size_t length = is_letter(*text) ? word_length(text) : 1;
            const int month = length > 2 ? word_month(text) : 0;
            p.month = month ? month : p.month;
            p.other_words = p.other_words || (length > 2 && !month);
            text += length;
            continue;
        }
        const double number = take_number(&text);
        const size_t digits = (size_t)(text - start);
        if (*text == ':' && digits <= 2) {
            p.seconds = take_time(&text, number);
            p.timed = true;
        } else if (p.count == 3 && digits >= 4) { /* 093015 */
            p.seconds = number / pow(10, (double)digits) * DAY;
            p.timed = true;
        } else if (digits == 8 && p.count == 0) {
            add_number(&p, floor(number / 10000), 4);
            add_number(&p, fmod(floor(number / 100), 100), 2);
            add_number(&p, fmod(number, 100), 2);
        } else {
            add_number(&p, number, digits);
        }
    }
    return p;
}

/* `year_digits` is 0 if there is no year. */
static void set_day(moment *when, date_reading reading, double year, size_t year_digits,
                    double month, double day)
{
    const bool valid = month >= 1 && month <= 12 && day >= 1 && day <= 31 &&
                       (year_digits == 4 || year_digits <= 2);
    when->at[reading] = valid ? year * YEAR + (31 * (month - 1) + day - 1) * DAY : NAN;
    when->cycle[reading] = year_digits == 4 ? 0 : year_digits ? CENTURY : YEAR;
}

static void set_only_reading(moment *when)
{
    for (date_reading r = 0; r < DATE_READINGS; r++) {
        when->at[r] = when->at[YEAR_FIRST];
        when->cycle[r] = when->cycle[YEAR_FIRST];
    }
}

static void read_with_named_month(const pieces *p, moment *when)
{
    const size_t year = p->count == 2 && p->digits[0] != 4;
    set_day(when, YEAR_FIRST, p->number[year], p->digits[year], p->month,
            p->count == 2 ? p->number[!year] : 1);
    set_only_reading(when);
    if (p->count == 1 && p->digits[0] != 4) /* Jan 20 */
        set_day(when, DAY_FIRST, 0, 0, p->month, p->number[0]);
}

static void read_numbers(const pieces *p, moment *when)
{
    const double *n = p->number;
    if (p->count == 3 && p->digits[0] == 4) {
        set_day(when, YEAR_FIRST, n[0], 4, n[1], n[2]);
        set_only_reading(when);
    } else if (p->count == 3) {
        set_day(when, MONTH_FIRST, n[2], p->digits[2], n[0], n[1]);
        set_day(when, DAY_FIRST, n[2], p->digits[2], n[1], n[0]);
        set_day(when, YEAR_FIRST, n[0], p->digits[0], n[1], n[2]);
    } else if (p->digits[0] == 4 || p->digits[1] == 4) { /* a month, quarter, week or day of it */
        const size_t year = p->digits[0] != 4;
        when->at[YEAR_FIRST] = n[!year] <= 366 ? n[year] * YEAR + n[!year] * DAY : NAN;
        set_only_reading(when);
    } else {
        set_day(when, MONTH_FIRST, 0, 0, n[0], n[1]);
        set_day(when, DAY_FIRST, 0, 0, n[1], n[0]);
        set_day(when, YEAR_FIRST, n[1], p->digits[1], n[0], 1); /* 12/20, or Q4 20 */
    }
}

bool date_parse(const char *text, const char *clock, moment *when)
{
    *when = (moment){.at = {NAN, NAN, NAN}};
    pieces p = take_apart(text);
    if (!p.timed && strchr(clock, ':')) {
        const pieces time = take_apart(clock);
        p.timed = time.count == 0;
        p.seconds = p.timed ? time.seconds : 0;
    }
    when->whole_day = !p.timed && p.count + (p.month != 0) == 3;
    double number;
    if ((p.count == 1 || p.count == 2 || !text[strspn(text, DIGITS)]) &&
        number_parse(text, &number)) {
        when->whole_day = when->whole_day && date_is_compact(number);
        when->at[YEAR_FIRST] = number * DAY;
        set_only_reading(when);
    } else if (p.month && (p.count == 1 || p.count == 2)) {
        read_with_named_month(&p, when);
    } else if (p.count == 3 || (p.count == 2 && !p.other_words)) { /* a word may be a month */
        read_numbers(&p, when);
    } else if (p.count == 0 && p.timed) {
        when->at[YEAR_FIRST] = 0;
        when->cycle[YEAR_FIRST] = DAY;
        set_only_reading(when);
    }
    bool possible = false;
    for (date_reading r = 0; r < DATE_READINGS; r++) {
        when->at[r] += p.seconds;
        possible = possible || isfinite(when->at[r]);
    }
    return possible;
}

double date_step(const moment *from, const moment *to, date_reading reading)
{
    const double step = to->at[reading] - from->at[reading];
    const double cycle = fmax(from->cycle[reading], to->cycle[reading]);
    return cycle > 0 ? remainder(step, cycle) : step;
}

bool date_is_compact(double number)
{
    const double month = number < 1e6 ? number : floor(number / 100);
    const double day = number < 1e6 ? 1 : fmod(number, 100);
    return month > 160000 && month < 220000 && fmod(month, 100) >= 1 && fmod(month, 100) <= 12 &&
           day >= 1 && day <= 31;
}
