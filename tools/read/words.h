/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The few words that the reader knows. Case does not matter. */
#ifndef STABLE_TOOLS_WORDS_H
#define STABLE_TOOLS_WORDS_H

#include <stdbool.h>
#include <stddef.h>

#define DIGITS "0123456789"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The bytes of the word that the text starts with. All beyond ASCII count as letters. */
size_t word_length(const char *text);

/* 1 to 12 if the text starts with a month's name, or three or more of its letters; else 0. */
int word_month(const char *text);

size_t words_count(const char *text);

/* "Total", "Mean", "2020 subtotal" and the like. */
bool words_name_summary(const char *text);

/* "Max", "Std dev" and the like, which may also be names. */
bool words_name_statistic(const char *text);

/* "Time", "day" and the like, which may also be durations. */
bool words_name_time(const char *text);

/* "Date", "observation_date", "Year" and the like. */
bool words_name_dates(const char *text);

#endif
