/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "rows.h"

#include "tools/common/fail.h"

#include <csv.h>
#include <stdlib.h>

#define LENIENT (CSV_REPALL_NL | CSV_EMPTY_IS_NULL)
#define STRICT (LENIENT | CSV_STRICT | CSV_STRICT_FINI)

enum { STRIDE = 1 << 16 }; /* bytes parsed between looks at the length limit */

struct row_parser {
    struct csv_parser csv;
    char separator;
    row_visitor *visit;
    void *user;
    problem *why;
    row current;
    size_t text_capacity, start_capacity;
    size_t unended;   /* bytes in whole strides since a row last ended */
    bool lone_quotes; /* the first cell is "", which is not a blank line */
    bool quotes;      /* there have been some, so a cell may hold a line break */
    bool after_return, stopped;
};

void row_copy(row *to, const row *from)
{
    row_free(to);
    *to = *from;
    to->text = memcpy(allocate(from->size, 1), from->text, from->size);
    to->start = memcpy(allocate(from->count, sizeof *from->start), from->start,
                       from->count * sizeof *from->start);
}

void row_free(row *copy)
{
    free(copy->text);
    free(copy->start);
}

static void refuse_length(row_parser *p)
{
    p->stopped = !refuse(p->why,
                         "line %zu is longer than the limit of %d bytes, or opens a quote "
                         "that is never closed",
                         p->current.line, MAX_LINE);
}

static void on_cell(void *bytes, size_t size, void *user)
{
    row_parser *p = user;
    row *r = &p->current;
    const char *cell = bytes ? bytes : "";
    if (p->stopped || (!bytes && p->separator == ' '))
        return;
    if (r->size + size > MAX_LINE) {
        refuse_length(p);
        return;
    }
    for (; size && *cell == ' '; size--)
        cell++;
    while (size && cell[size - 1] == ' ')
        size--;

    r->start = reserve(r->start, &p->start_capacity, r->count + 1, sizeof *r->start);
    r->text = reserve(r->text, &p->text_capacity, r->size + size + 1, 1);
    char *copy = memcpy(r->text + r->size, cell, size);
    copy[size] = '\0';
    r->start[r->count++] = r->size;
    r->size += size + 1;
    if (size)
        r->used = r->count;
    p->lone_quotes = bytes && r->count == 1;
    for (const char *c = copy; p->quotes && (c = strpbrk(c, "\r\n")); c++)
        r->breaks += *c == '\n' || c[1] != '\n';
}

static void on_row(int ending, void *user)
{
    row_parser *p = user;
    row *r = &p->current;
    if (!p->stopped && (r->used || p->lone_quotes))
        p->stopped = !p->visit(r, p->user);
    const bool rest_of_crlf = ending == '\n' && p->after_return && r->count == 0;
    r->line += r->breaks + !rest_of_crlf;
    r->count = r->used = r->size = r->breaks = p->unended = 0;
    p->after_return = ending == '\r';
    p->lone_quotes = false;
}

row_parser *rows_open(char separator, size_t line, row_visitor *visit, void *user, problem *why)
{
    row_parser *p = allocate(1, sizeof *p);
    *p = (row_parser){
        .separator = separator, .visit = visit, .user = user, .why = why, .current.line = line};
    csv_init(&p->csv, STRICT);
    csv_set_delim(&p->csv, (unsigned char)separator);
    csv_set_blk_size(&p->csv, STRIDE);
    return p;
}

/* A quote in a cell that has none around it, as in 5" disk, is let through. One that is out of
 * place in a quoted cell is not, since that cell may have swallowed rows. */
static void parse(row_parser *p, const char *bytes, size_t size)
{
    size_t done = 0;
    while ((done += csv_parse(&p->csv, bytes + done, size - done, on_cell, on_row, p)) < size &&
           !p->stopped) {
        if (csv_error(&p->csv) != CSV_EPARSE)
            fail(EXIT_FAILURE, "%s", csv_strerror(csv_error(&p->csv)));
        if (p->csv.quoted) {
            p->stopped =
                !refuse(p->why, "line %zu opens a quote that does not close at the end of a cell",
                        p->current.line);
            return;
        }
        csv_set_opts(&p->csv, LENIENT);
        done += csv_parse(&p->csv, bytes + done, 1, on_cell, on_row, p);
        csv_set_opts(&p->csv, STRICT);
    }
}

bool rows_feed(row_parser *p, const char *bytes, size_t size)
{
    if (memchr(bytes, '\0', size))
        p->stopped = !refuse(p->why, "it holds null bytes, so it is not UTF-8 text. Save a "
                                     "spreadsheet as CSV; convert UTF-16 with 'iconv -f UTF-16 -t "
                                     "UTF-8'; give --raw for binary doubles");
    p->quotes = p->quotes || memchr(bytes, '"', size);
    for (size_t done = 0; done < size && !p->stopped; done += STRIDE) {
        const size_t part = size - done < STRIDE ? size - done : STRIDE;
        p->unended += part;
        parse(p, bytes + done, part);
        if (!p->stopped && p->unended > MAX_LINE + 2 * STRIDE)
            refuse_length(p);
    }
    return !p->stopped;
}

bool rows_finish(row_parser *p)
{
    if (!p->stopped && csv_fini(&p->csv, on_cell, on_row, p) != 0)
        return refuse(p->why, "line %zu opens a quote that is never closed", p->current.line);
    return !p->stopped;
}

void rows_close(row_parser *p)
{
    csv_free(&p->csv);
    row_free(&p->current);
    free(p);
}
