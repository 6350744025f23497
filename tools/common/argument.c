/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "argument.h"

#include "fail.h"
#include "number.h"

#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Noreturn void argument_refuse(const char *option, const char *wanted, const char *text)
{
    fail(EXIT_USAGE, "--%s takes %s, not '%s'", option, wanted, text);
}

double argument_real(const char *option, const char *text)
{
    double value;
    if (!number_parse(text, &value) || !isfinite(value))
        argument_refuse(option, "a number such as 1.5", text);
    return value;
}

uint64_t argument_whole(const char *option, const char *text, uint64_t least, uint64_t most)
{
    char *end, wanted[80];
    double value;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    bool good = *text >= '0' && *text <= '9' && errno == 0;
    if (good && *end) {
        good = strpbrk(text, "eE") && number_parse(text, &value) && value == floor(value) &&
               value < 0x1p64;
        number = good ? (uint64_t)value : 0;
    }
    if (good && number >= least && number <= most)
        return number;
    snprintf(wanted, sizeof wanted, "a whole number from %llu to %llu", (unsigned long long)least,
             (unsigned long long)most);
    argument_refuse(option, wanted, text);
}

size_t argument_choice(const char *option, const char *text, const char *const *words, size_t count,
                       const char *signs)
{
    char wanted[128], *end = wanted;
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(text, words[i]) == 0 || (signs && *text && *text == signs[i] && !text[1]))
            return i;
        end = stpcpy(stpcpy(end, i == 0 ? "" : i + 1 < count ? ", " : " or "), words[i]);
    }
    argument_refuse(option, wanted, text);
}

double argument_fraction(const char *option, const char *text, const char *example)
{
    char wanted[80];
    double value;
    if (number_parse(text, &value) && value > 0 && value < 1)
        return value;
    snprintf(wanted, sizeof wanted, "a number between 0 and 1, such as %s", example);
    argument_refuse(option, wanted, text);
}

double *argument_list(const char *option, const char *text, const char *wanted, size_t *count)
{
    char *copy = copy_text(text);
    double *values = allocate(strlen(text) / 2 + 1, sizeof *values);
    *count = 0;
    for (char *rest = copy, *word; (word = strsep(&rest, ",")); ++*count)
        if (!number_parse(word, &values[*count]) || isnan(values[*count]))
            argument_refuse(option, wanted, text);
    free(copy);
    return values;
}
