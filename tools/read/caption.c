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

static caption caption_among_names(const layout *table, const row *r, bool apart)
{
    for (size_t c = 0; c < table->width && table->roles[c] == COLUMN_TEXT; c++) {
        /* "Total" and "Grand total", but not the company "Total SA". */
        const char *name = row_cell(r, c), *last = name;
        for (const char *at = name; *at; at++)
            last = (*at == ' ' || *at == '_') && is_letter(at[1]) ? at : last;
        if ((words_name_summary(last) && words_count(name) <= 2) ||
            (apart && (words_name_summary(name) || words_name_statistic(name))))
            return CAPTION_SUSPECT;
    }
    return table->roles[0] == COLUMN_TEXT && !*r->text ? CAPTION_NONE : CAPTION_USUAL;
}

caption caption_of(const layout *table, size_t form, const row *r, bool apart)
{
    if (table->label == NO_COLUMN)
        return caption_among_names(table, r, apart);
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

/* What a row has where the values belong. */
typedef struct {
    size_t numbers, sentences, others;
} contents;

/* "Copyright 2024 Example Ltd" is a sentence, but "about 500" and "12 EUR" are bad values. */
static bool is_sentence(const char *text, size_t fewest_words)
{
    return cell_classify(text) == CELL_WORD &&
           (!cell_has_digit(text) || (!is_digit(*text) && words_count(text) >= fewest_words));
}

static contents contents_of(const layout *table, const bool *read, const row *r,
                            size_t fewest_words)
{
    contents found = {0};
    for (size_t c = 0; c < table->width; c++) {
        const char *text = row_cell(r, c);
        if (!*text || (!read[c] && table->roles[c] != COLUMN_VALUES))
            continue;
        if (cell_mark(text) != MARK_NONE)
            found.numbers++;
        else if (is_sentence(text, fewest_words) &&
                 !options_call_missing(table->view->options, text))
            found.sentences++;
        else
            found.others++;
    }
    return found;
}

static bool is_prose_without_label(const layout *table, const row *r, contents has, bool apart)
{
    const bool named = table->roles[0] != COLUMN_VALUES;
    if (apart && has.sentences && named && !has.numbers)
        return true;
    if (apart && (has.sentences || r->count > table->width) && is_sentence(r->text, 1))
        return true; /* cut up at its spaces or commas */
    if (has.numbers || has.others)
        return false;
    /* A name and a word are bad data, and a name and an empty cell are a missing value. */
    return named ? apart || r->count == 1 : has.sentences > 0;
}

bool caption_is_prose(const layout *table, const bool *read, const row *r, caption kind, bool apart)
{
    if (caption_repeats_header(table, r))
        return true;
    /* The less a row looks like data, the fewer words make it prose. */
    const contents has = contents_of(table, read, r, apart ? 1 : kind == CAPTION_USUAL ? 3 : 2);
    if (table->label == NO_COLUMN)
        return is_prose_without_label(table, r, has, apart);
    if (kind == CAPTION_NONE)
        return !has.numbers && (has.sentences || (!has.others && r->used > 0));
    if (kind == CAPTION_WORDS || kind == CAPTION_SUMMARY)
        return !has.numbers || (apart && kind == CAPTION_WORDS);
    const char *label = row_cell(r, table->label);
    return (!has.numbers || apart) && cell_classify(label) == CELL_WORD &&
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
