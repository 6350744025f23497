/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "text.h"

#include "fail.h"

#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#define REPLACEMENT "\xEF\xBF\xBD"

/* Decodes one character and returns its length. A stray byte decodes as 0. */
static size_t decode(const char *text, wchar_t *c)
{
    static bool ready;
    if ((unsigned char)*text < 0x80) {
        *c = (unsigned char)*text;
        return 1;
    }
    if (!ready)
        setlocale(LC_CTYPE, "C.UTF-8");
    ready = true;
    mbstate_t state = {0};
    const size_t length = mbrtowc(c, text, strnlen(text, MB_LEN_MAX), &state);
    if (length <= MB_LEN_MAX)
        return length;
    *c = 0;
    return 1;
}

/* What stands for a character in a style; NULL if it stands for itself. */
static const char *escape(wchar_t c, text_style style)
{
    switch (c) {
    case '"':
        return style == TEXT_JSON ? "\\\"" : style == TEXT_CSV ? "\"\"" : NULL;
    case '\\':
        return style == TEXT_JSON ? "\\\\" : NULL;
    case '&':
        return style == TEXT_XML ? "&amp;" : NULL;
    case '<':
        return style == TEXT_XML ? "&lt;" : NULL;
    case '>':
        return style == TEXT_XML ? "&gt;" : NULL;
    case '\n':
        return style == TEXT_JSON ? "\\n" : style == TEXT_MESSAGE ? NULL : " ";
    case '\r':
        return style == TEXT_JSON ? "\\r" : " ";
    case '\t':
        return style == TEXT_JSON ? "\\t" : " ";
    default:
        return iswprint((wint_t)c) ? NULL : REPLACEMENT;
    }
}

/* Spreadsheets run such a cell, quoted or not, unless an apostrophe comes first. */
static bool is_formula(const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    return first && strchr("=+-@", first);
}

void text_write(FILE *out, const char *text, text_style style)
{
    const bool quoted = style == TEXT_JSON || style == TEXT_CSV;
    if (quoted)
        fputs(style == TEXT_CSV && is_formula(text) ? "\"'" : "\"", out);
    while (*text) {
        wchar_t c;
        const size_t length = decode(text, &c);
        const char *other = escape(c, style);
        fwrite(other ? other : text, 1, other ? strlen(other) : length, out);
        text += length;
    }
    if (quoted)
        fputc('"', out);
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        wchar_t c;
        text += decode(text, &c);
        width += iswprint((wint_t)c) ? wcwidth(c) : 1;
    }
    return width;
}

FILE *text_open(char **text, size_t *size)
{
    FILE *stream = open_memstream(text, size);
    if (!stream)
        fail(EXIT_FAILURE, "out of memory");
    return stream;
}

void text_close(FILE *stream)
{
    if (ferror(stream) || fclose(stream) != 0)
        fail(EXIT_FAILURE, "out of memory");
}
