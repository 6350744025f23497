/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "cell.h"

#include "tools/common/number.h"
#include "words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\u00A0"
#define NARROW_SPACE "\u202F"

enum { MAX_NUMBER = 400 };

static const char *const spaces[] = {" ", NO_BREAK_SPACE, NARROW_SPACE, NULL};
static const char *const minuses[] = {"-", "\u2212", "\u2013", NULL};
static const char *const currencies[] = {"$", "\u20AC", "\u00A3", "\u00A5", NULL};
static const char *const bounds[] = {"<", ">", "~", "\u2264", "\u2265", "\u2248", NULL};
static const char *const group_marks[] = {" ", NO_BREAK_SPACE, NARROW_SPACE, "'", "\u2019", NULL};

/* These two step over what they are given, if the text starts with it. */
static bool take(const char **text, char c)
{
    const bool found = **text == c;
    *text += found;
    return found;
}

static bool take_any(const char **text, const char *const *choices)
{
    for (; !is_digit(**text) && *choices; choices++)
        if (**text == **choices && strncmp(*text, *choices, strlen(*choices)) == 0) {
            *text += strlen(*choices);
            return true;
        }
    return false;
}

static size_t copy_digits(const char **text, char **out)
{
    size_t count = 0;
    for (; is_digit(**text); count++)
        *(*out)++ = *(*text)++;
    return count;
}

/* Copies the digits before the decimal mark, without their thousands separators. */
static size_t copy_whole_part(const char **text, char mark, char **out)
{
    const bool leading_zero = **text == '0';
    const size_t count = copy_digits(text, out);
    if (count == 0 || count > 3 || leading_zero)
        return count;
    const char *next = *text;
    while (**text != mark &&
           (take(&next, '.') || take(&next, ',') || take_any(&next, group_marks)) &&
           strspn(next, DIGITS) == 3) {
        copy_digits(&next, out);
        *text = next;
    }
    return count;
}

/* Rewrites a number in C's notation. */
static bool normalize(const char *text, char mark, char *out)
{
    bool parentheses = take(&text, '(');
    bool negative = parentheses || (!take(&text, '+') && take_any(&text, minuses));
    if (take_any(&text, currencies)) {
        while (take_any(&text, spaces))
            ;
        if (!negative && strcmp(text, "-") == 0) /* an accountant's 0 */
            text = "0";
        parentheses = parentheses || (!negative && take(&text, '('));
        negative = negative || parentheses || take_any(&text, minuses);
    }
    char *sign = out++;
    *sign = negative ? '-' : '+';
    size_t digits = copy_whole_part(&text, mark, &out);
    if (take(&text, mark)) {
        *out++ = '.';
        digits += copy_digits(&text, &out);
    }
    long exponent = 0;
    if (*text && strchr("eEdD", *text) && is_digit(text[1 + (text[1] == '-' || text[1] == '+')])) {
        char *end;
        exponent = strtol(text + 1, &end, 10);
        exponent = exponent < -9999 ? -9999 : exponent;
        text = end;
    }
    parentheses = parentheses && !take(&text, ')');
    take_any(&text, spaces);
    if (take(&text, '%'))
        exponent -= 2;
    else
        take_any(&text, currencies);
    if (!negative && take(&text, '-'))
        *sign = '-';
    *out = '\0';
    if (exponent)
        snprintf(out, NUMBER_SIZE, "e%ld", exponent);
    return digits && (!parentheses || take(&text, ')')) && !*text;
}

bool cell_number(const char *text, char mark, double *value)
{
    char plain[MAX_NUMBER + NUMBER_SIZE];
    const bool read =
        (mark == '.' && number_parse(text, value)) ||
        (strlen(text) < MAX_NUMBER && normalize(text, mark, plain) && number_parse(plain, value));
    return read && isfinite(*value);
}

mark_evidence cell_mark(const char *text)
{
    double by_point, by_comma;
    const bool point = cell_number(text, '.', &by_point), comma = cell_number(text, ',', &by_comma);
    if (point && comma)
        return by_point == by_comma ? MARK_ANY : MARK_EITHER;
    return point ? MARK_POINT : comma ? MARK_COMMA : MARK_NONE;
}

bool cell_has_digit(const char *text)
{
    return strpbrk(text, DIGITS) != NULL;
}

static bool is_among(const char *text, const char *const *words)
{
    while (*words && strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

bool cell_marks_missing(const char *text)
{
    static const char *const marks[] = {"",     "na",   "n/a",  "nan", "null", ".",
                                        "-nan", "n.a.", "<na>", "#nv", NULL};
    /* Bloomberg adds a reason, as in "#N/A N/A". */
    return is_among(text, marks) || (strncasecmp(text, "#n/a", 4) == 0 && !cell_has_digit(text));
}

static bool stands_for_number(const char *text)
{
    static const char *const words[] = {"none", "nil", "missing", "\\N",    "-",      "--",
                                        "..",   "?",   "nd",      "\u2013", "\u2014", NULL};
    double not_finite;
    const bool spreadsheet_error = text[0] == '#' && text[1] >= 'A' && text[1] <= 'Z' &&
                                   !strchr(text, ' ') && strchr("!?", text[strlen(text) - 1]);
    return cell_marks_missing(text) || is_among(text, words) || spreadsheet_error ||
           number_parse(text, &not_finite);
}

/* Two or more runs of digits and few letters, or digits and a month's name. */
static bool is_date(const char *text)
{
    size_t runs = 0, digits = 0, letters = 0, months = 0;
    for (const char *c = text; *c; c++) {
        const bool letter = is_letter(*c);
        runs += is_digit(*c) && !is_digit(c[1]);
        digits += is_digit(*c);
        months += letter && (c == text || strchr(" -/." DIGITS, c[-1])) && word_month(c);
        letters += letter;
    }
    return months ? digits >= 2 && letters <= 18 : runs >= 2 && 2 * letters < digits;
}

/* 31.12.20, 31.12.2020 or 2020.12.31, which start as a decimal number does. */
static bool is_dotted_date(const char *text)
{
    size_t lengths[3];
    for (size_t k = 0; k < 3; k++) {
        lengths[k] = strspn(text, DIGITS);
        text += lengths[k];
        if (!lengths[k] || (k < 2 && !take(&text, '.')))
            return false;
    }
    return lengths[1] <= 2 && (lengths[0] == 4 || lengths[2] == 2 || lengths[2] == 4);
}

static bool is_garbled(const char *text)
{
    /* Full-width signs and digits, U+FF0B to U+FF19. */
    if (strncmp(text, "\xEF\xBC", 2) == 0 && (unsigned char)text[2] >= 0x8B &&
        (unsigned char)text[2] <= 0x99)
        return true;
    if (take_any(&text, bounds))
        return cell_has_digit(text) && !is_letter(*text);
    (void)(take(&text, '+') || take_any(&text, minuses));
    take_any(&text, currencies);
    text += strspn(text, DIGITS);
    return (take(&text, '.') || take(&text, ',')) && is_digit(*text);
}

const char *cell_last_number(const char *text)
{
    const char *last = text;
    for (const char *c = text; *c; c++)
        last = strchr(" <>~*", *c) ? c + 1 : last;
    return last > text && !strpbrk(text, "#=:%") && cell_mark(last) != MARK_NONE ? last : NULL;
}

cell_kind cell_classify(const char *text)
{
    double value;
    if (!*text)
        return CELL_EMPTY;
    if (cell_number(text, '.', &value) || cell_number(text, ',', &value))
        return text[strspn(text, DIGITS)] ? CELL_NUMBER : CELL_INTEGER;
    if (stands_for_number(text))
        return CELL_MISSING;
    if (is_garbled(text))
        return is_dotted_date(text) ? CELL_DATE : CELL_GARBLED;
    return is_date(text) ? CELL_DATE : CELL_WORD;
}
