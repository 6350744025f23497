/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "words.h"

#include <string.h>
#include <strings.h>

static bool in_word(char c)
{
    return is_letter(c) || (unsigned char)c >= 0x80;
}

size_t word_length(const char *text)
{
    size_t length = 0;
    while (in_word(text[length]))
        length++;
    return length;
}

/* Whether a word of `list`, which has spaces around each, is this one or starts with it. */
static bool is_listed(const char *list, const char *word, size_t length, bool whole)
{
    char wanted[16] = " "; /* room for the longest */
    if (length + 3 > sizeof wanted)
        return false;
    for (size_t i = 0; i < length; i++)
        wanted[i + 1] = (char)(is_letter(word[i]) ? word[i] | 0x20 : word[i]);
    wanted[length + 1] = whole ? ' ' : '\0';
    return strstr(list, wanted) != NULL;
}

int word_month(const char *text)
{
    /* English, German, French, Spanish, Italian, Portuguese and Dutch. */
    static const char *const months[] = {
        " january januari janvier enero gennaio janeiro j\u00E4nner ",
        " february februari f\u00E9vrier fevrier febrero febbraio fevereiro ",
        " march m\u00E4rz mrz mars marzo mar\u00E7o maart mrt ",
        " april avril abril aprile ",
        " mayo maio maggio mei ",
        " june juni juin junio giugno junho ",
        " july juli juillet julio luglio julho ",
        " augustus ao\u00FBt aout agosto ",
        " september septembre septiembre settembre setembro ",
        " october oktober octobre octubre ottobre outubro ",
        " november novembre noviembre novembro ",
        " december dezember d\u00E9cembre decembre diciembre dicembre dezembro "};
    const size_t length = word_length(text);
    for (int month = 0; length >= 3 && month < 12; month++)
        if (is_listed(months[month], text, length, false))
            return month + 1;
    return 0;
}

/* Counts the words that are in the list, or all of them if there is none. */
static size_t count_listed(const char *text, const char *list)
{
    size_t count = 0;
    while (*text) {
        const size_t length = word_length(text);
        count += length > 1 && (!list || is_listed(list, text, length, true));
        text += length ? length : 1;
    }
    return count;
}

size_t words_count(const char *text)
{
    return count_listed(text, NULL);
}

bool words_name_summary(const char *text)
{
    return count_listed(text, " total totals subtotal sum mean average avg median count "
                              "summe gesamt zwischensumme ergebnis mittelwert somme moyenne "
                              "suma totale totaal ") > 0;
}

bool words_name_statistic(const char *text)
{
    return count_listed(text,
                        " min max minimum maximum sd std stdev stddev deviation variance skew "
                        "skewness kurtosis observations ") > 0;
}

bool words_name_time(const char *text)
{
    return strcasecmp(text, "t") == 0 || words_name_dates(text) ||
           count_listed(text, " time day week period zeit ") > 0;
}

bool words_name_dates(const char *text)
{
    return count_listed(text, " date dates datetime timestamp year yyyymm yyyymmdd "
                              "datum jahr fecha ann\u00E9e ") > 0;
}
