/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "source.h"

#include "tools/common/number.h"
#include "tools/common/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REVERSED "the rows run newest first, and were put oldest first"

const char *const *source_paths(const options *given, size_t *count)
{
    static const char *const standard[] = {"-"};
    if (given->operand_count == 0 && isatty(STDIN_FILENO))
        fail(EXIT_USAGE, "%s needs a file, or data on standard input", given->command->name);
    *count = given->operand_count ? given->operand_count : 1;
    return given->operand_count ? given->operands : standard;
}

FILE *source_open(const char *path, data_file *file)
{
    const bool standard = strcmp(path, "-") == 0;
    *file = (data_file){.name = standard ? "standard input" : path};
    FILE *in = standard ? stdin : fopen(path, "rb");
    if (!in)
        fail(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    return in;
}

void source_close(FILE *in)
{
    if (in != stdin)
        fclose(in);
}

data_file source_read(const char *path, const read_options *reading)
{
    data_file file;
    FILE *in = source_open(path, &file);
    problem why;
    if (!series_read(in, reading, &file.set, &why))
        fail(EXIT_FAILURE, "%s: %s", file.name, why.text);
    source_close(in);
    file.whole_rows = reading->whole_rows;
    return file;
}

void source_note(const data_file *file, bool all)
{
    const series_set *set = &file->set;
    const size_t count = file->whole_rows && set->count ? 1 : set->count;
    for (const series *s = set->series; s < set->series + count; s++)
        if (s->skipped && file->whole_rows)
            note("%s: skipped %zu of the rows for a missing cell, the first on line %zu",
                 file->name, s->skipped, s->first_skipped_line);
        else if (s->skipped && s->first_skipped_line)
            note("%s: skipped %zu missing in column %zu, the first on line %zu", file->name,
                 s->skipped, s->column + 1, s->first_skipped_line);
        else if (s->skipped)
            note("%s: skipped %zu missing", file->name, s->skipped);
    for (size_t reason = 0; reason < OMIT_REASONS; reason++) {
        const omission *part = &set->left_out.by_reason[reason];
        if (part->count && (all || part->notable))
            note("%s: left out %s: %s", file->name, part->what, part->why);
    }
    if (all && set->reversed)
        note("%s: " REVERSED, file->name);
}

static double likelier_code(const stable_data_finding *found)
{
    return found->low_count >= found->high_count ? found->low : found->high;
}

/* Names the options for extremes that repeat, the likelier first. */
static void advise_on_extremes(const options *given, const stable_data_finding *found, char *advice,
                               size_t size)
{
    char low[NUMBER_SIZE], high[NUMBER_SIZE], mark[NUMBER_SIZE], clip[200], missing[200];
    number_format(low, isnan(found->low) ? given->clip[0] : found->low);
    number_format(high, isnan(found->high) ? given->clip[1] : found->high);
    number_format(mark, likelier_code(found));
    snprintf(clip, sizeof clip, "--clip %s,%s if they were clipped (with --tick if rounded too), ",
             low, high);
    snprintf(missing, sizeof missing, "--missing %s if that marks a missing value, ", mark);
    const bool code = found->signs & STABLE_DATA_MISSING_CODE;
    /* --missing sees the cells, not their changes; and piles at both ends are limits. */
    if (given->reading.returns != RETURNS_NONE || (!code && found->low_count && found->high_count))
        *missing = '\0';
    if (!(given->command->takes & TAKES_ESTIMATOR))
        *clip = '\0';
    snprintf(advice, size, "%s%s", code ? missing : clip, code ? clip : missing);
}

bool source_is_sample(const options *given, const series *s, unsigned ignored,
                      char refusal[REFUSAL_SIZE])
{
    stable_data_finding found;
    if (given->as_is || stable_data_check(s->count, s->values, &found) != STABLE_OK)
        return true; /* the fit names a value that is not finite */
    if (s->of_prices.signs & STABLE_DATA_MISSING_CODE & ~ignored) {
        char code[NUMBER_SIZE];
        number_format(code, likelier_code(&s->of_prices));
        snprintf(refusal, REFUSAL_SIZE,
                 "the price %s lies far from the rest, like a code for a missing value; give "
                 "--missing %s if it is one, or --as-is to take it as a price",
                 code, code);
        return false;
    }
    const double reach = given->tick;
    if (!(found.low > fmax(given->clip[0], given->truncate[0] + reach)) &&
        !(found.high < fmin(given->clip[1], given->truncate[1] - reach)))
        ignored |= STABLE_DATA_MISSING_CODE | STABLE_DATA_CLIPPED;
    found.signs &= ~ignored;
    if (!found.signs)
        return true;

    char advice[400] = "";
    if (found.signs & ~(unsigned)STABLE_DATA_PRICES)
        advise_on_extremes(given, &found, advice, sizeof advice);
    const bool prices =
        (found.signs & STABLE_DATA_PRICES) && given->reading.returns == RETURNS_NONE;
    snprintf(refusal, REFUSAL_SIZE, "%s; give %s%s%s--as-is to fit them as they are", found.message,
             advice, prices ? "--returns to fit their changes, " : "",
             *advice || prices ? "or " : "");
    return false;
}

void source_require_sample(const options *given, const data_file *file, const series *s,
                           unsigned ignored)
{
    char refusal[REFUSAL_SIZE];
    if (!source_is_sample(given, s, ignored, refusal))
        fail(EXIT_FAILURE, "%s: column %zu%s%.40s%s: %s", file->name, s->column + 1,
             *s->name ? " (" : "", s->name, *s->name ? ")" : "", refusal);
}

subject source_subject(const data_file *file, const series *s)
{
    return (subject){file->name, &file->set, s->name, s->column + 1, s->count, s->skipped, 0, NULL};
}

void subject_print(FILE *out, const options *given, const subject *of)
{
    static const char *const kinds[] = {"", " log returns", " simple returns", " differences"};
    fputs("data    ", out);
    text_write(out, of->file, TEXT_PLAIN);
    if (of->name && *of->name) {
        fputs(", column \"", out);
        text_write(out, of->name, TEXT_PLAIN);
        fputc('"', out);
    } else if (of->name && of->column > 1) {
        fprintf(out, ", column %zu", of->column);
    }
    fputc('\n', out);
    for (size_t reason = 0; of->set && reason < OMIT_REASONS; reason++) {
        const omission *part = &of->set->left_out.by_reason[reason];
        if (part->count) {
            fputs("        left out ", out);
            text_write(out, part->what, TEXT_PLAIN);
            fprintf(out, ": %s\n", part->why);
        }
    }
    if (of->set && of->set->reversed)
        fputs("        " REVERSED "\n", out);
    fprintf(out, "values  %zu%s", of->count, kinds[given->reading.returns]);
    if (given->reading.weights) {
        fputs(", weighted by column ", out);
        text_write(out, given->reading.weights, TEXT_PLAIN);
    }
    if (of->skipped)
        fprintf(out, " (%zu skipped as missing)", of->skipped);
    fputc('\n', out);
}

void subject_record(record *rec, const options *given, const subject *of)
{
    record_text(rec, of->file, "file");
    if (of->name) {
        record_number(rec, (double)of->column, "column");
        record_text(rec, of->name, "name");
    }
    if (given->window) {
        record_number(rec, (double)of->line, "end_line");
        record_text(rec, of->label, "end_label");
    }
    record_number(rec, (double)of->count, "n");
    record_number(rec, (double)of->skipped, "skipped");
}

/* An array in JSON, and one cell in CSV. */
static void record_left_out(record *rec, const series_set *set)
{
    char *text = NULL;
    size_t size;
    FILE *joined = text_open(&text, &size);
    record_begin_array(rec, "left_out");
    for (size_t reason = 0; set && reason < OMIT_REASONS; reason++) {
        const omission *part = &set->left_out.by_reason[reason];
        if (part->count && record_is_json(rec)) {
            record_begin_item(rec, NULL);
            record_text(rec, part->what, "what");
            record_text(rec, part->why, "why");
            record_number(rec, (double)part->count, "count");
            record_end(rec);
        } else if (part->count) {
            fprintf(joined, "%s%s: %s", ftell(joined) ? "; " : "", part->what, part->why);
        }
    }
    record_end(rec);
    text_close(joined);
    if (!record_is_json(rec))
        record_text(rec, text, "left_out");
    free(text);
}

void subject_record_reading(record *rec, const options *given, const subject *of)
{
    record_text(rec, returns_names[given->reading.returns], "returns");
    record_text(rec, given->reading.weights, "weights");
    if (given->window)
        return;
    record_bool(rec, of->set && of->set->reversed, "reversed");
    record_left_out(rec, of->set);
}
