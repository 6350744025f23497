/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "caption.h"

#include "words.h"

static size_t form_of(const char *label)
{
    size_t digits = 0;
    while (is_digit(label[digits]))
        digits++;
    return label[digits] ? 0 : digits;
}

size_t caption_form(const layout *table)
{
    size_t form = 0, lead = 0; /* Boyer and Moore's vote */
    for (size_t i = table->first; table->label != NO_COLUMN && i < table->counts.end; i++) {
        const size_t own = form_of(row_cell(&table->view->rows[i].row, table->label));
        form = lead ? form : own;
        lead = own == form ? lead + 1 : lead - 1;
    }
    return form;
}

static caption caption_among_names(const char *name)
{
    if (!*name)
        return CAPTION_NONE;
    /* "Total" and "Grand total", but not the company "Total SA". */
    const char *last = strrchr(name, ' ');
    return words_name_summary(last ? last : name) && words_count(name) <= 2 ? CAPTION_SUSPECT
                                                                            : CAPTION_USUAL;
}

caption caption_of(const layout *table, size_t form, const row *r)
{
    if (table->label == NO_COLUMN)
        return table->roles[0] == COLUMN_TEXT ? caption_among_names(r->text) : CAPTION_USUAL;
    const char *label = row_cell(r, table->label);
    if (!*label)
        return CAPTION_NONE;
    if (!is_digit(*label) || !is_digit(label[strlen(label) - 1])) {
        if (words_name_summary(label))
            return CAPTION_SUMMARY;
        if (!cell_has_digit(label))
            return cell_marks_missing(label) ? CAPTION_NONE : CAPTION_WORDS;
    }
    const size_t own = form_of(label);
    if (table->roles[table->label] == COLUMN_INDEX)
        return own || !words_count(label) ? CAPTION_USUAL : CAPTION_WORDS;
    return own == form ? CAPTION_USUAL : words_count(label) ? CAPTION_WORDS : CAPTION_OTHER_FORM;
}

bool caption_mentions_summary(const layout *table, const row *r)
{
    for (size_t c = 0; c < table->width; c++)
        if (words_name_summary(row_cell(r, c)))
            return true;
    return false;
}

/* "Copyright 2024 Example Ltd" is a sentence, but "about 500" and "12 EUR" are bad values. */
static bool is_sentence(const char *text, bool apart)
{
    return cell_classify(text) == CELL_WORD &&
           (!cell_has_digit(text) || (!is_digit(*text) && words_count(text) >= (apart ? 1 : 3)));
}

bool caption_is_prose(const layout *table, const bool *read, const row *r, caption kind, bool apart)
{
    size_t numbers = 0, sentences = 0, others = 0;
    for (size_t c = 0; c < table->width; c++) {
        const char *text = row_cell(r, c);
        if (!*text || (!read[c] && table->roles[c] != COLUMN_VALUES) ||
            options_call_missing(table->view->options, text))
            continue;
        if (cell_mark(text) != MARK_NONE)
            numbers++;
        else if (is_sentence(text, apart))
            sentences++;
        else
            others++;
    }
    if (caption_repeats_header(table, r))
        return true;
    if (table->label == NO_COLUMN) {
        /* A row with a name and a word is bad data, unless it stands apart. */
        const bool named = table->roles[0] != COLUMN_VALUES && !read[0];
        if (r->count != table->width && apart && is_sentence(r->text, true) && sentences)
            return true;
        return !numbers &&
               (named ? (r->count == 1 && *r->text) || (apart && !others) || (apart && sentences)
                      : sentences && !others);
    }
    if (kind == CAPTION_NONE)
        return !numbers && (sentences || (!others && r->used > 0));
    if (kind == CAPTION_WORDS || kind == CAPTION_SUMMARY)
        return !numbers || (apart && kind == CAPTION_WORDS);
    const char *label = row_cell(r, table->label);
    return (!numbers || apart) && cell_classify(label) == CELL_WORD &&
           (r->used == 1 || words_count(label) > 1);
}

bool caption_repeats_header(const layout *table, const row *r)
{
    for (size_t i = table->header_top; table->header && i < table->first; i++) {
        const row *names = &table->view->rows[i].row;
        if (names->size == r->size && memcmp(names->text, r->text, r->size) == 0)
            return true;
    }
    return false;
}
