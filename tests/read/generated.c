/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The reader's one rule, on generated files: each line and each column is used or named as left
 * out, and a damaged value stops the reading at its line. */
#include "config.h"

#include "tests/support/harness.h"
#include "tools/read/series.h"
#include "writer.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { FILES = 1500 };

static const read_options in_order = {.all_columns = true, .in_time_order = true};

static FILE *store(const written_table *t, bool packed)
{
    FILE *file = tmpfile();
    test_require(file, "no temporary file");
    gzFile out = gzdopen(dup(fileno(file)), packed ? "w" : "wT");
    test_require(gzwrite(out, t->text, (unsigned)t->size) > 0 && gzclose(out) == Z_OK, "no room");
    lseek(fileno(file), 0, SEEK_SET);
    return file;
}

static bool has_values(const series *s, const written_table *t, size_t k)
{
    size_t count = 0;
    for (size_t i = 0; i < t->rows; i++) {
        const double value = t->values[k][t->newest_first ? t->rows - 1 - i : i];
        if (!isnan(value) && (count == s->count || fabs(s->values[count++] - value) > 1e-6))
            return false;
    }
    return count == s->count && count + s->skipped == t->rows;
}

static const char *fault(const series_set *set, const written_table *t)
{
    if (set->count != t->series || set->reversed != t->newest_first)
        return "the series are wrong";
    for (size_t k = 0; k < set->count; k++)
        if (!has_values(&set->series[k], t, k))
            return "the values are wrong";
    size_t lines = t->has_header + t->rows, columns = t->series;
    for (omission_reason reason = 0; reason < OMIT_REASONS; reason++)
        *(reason < OMIT_DATES ? &lines : &columns) += set->left_out.by_reason[reason].count;
    if (columns != t->columns)
        return "a column is not accounted for";
    /* A title may pass for a header. */
    return lines == t->lines || lines + !t->has_header == t->lines ? NULL
                                                                   : "a line is not accounted for";
}

START_TEST(uses_or_names_everything)
{
    for (unsigned long seed = 0; seed < FILES; seed++) {
        written_table t = write_table(seed, NULL);
        FILE *file = store(&t, seed % 8 == 0);
        series_set set;
        problem why;
        const char *trouble = series_read(file, &in_order, &set, &why) ? fault(&set, &t) : why.text;
        test_require(!trouble, "seed %lu: %s\n%.1500s", seed, trouble, t.text);
        series_set_free(&set);
        fclose(file);
        free(t.text);
    }
}
END_TEST

START_TEST(stops_at_a_damaged_value)
{
    static const char *const damages[] = {"<500", "12.5x", "1.2.3", "~7", "-inf"};
    for (unsigned long seed = 0; seed < FILES; seed++) {
        written_table t = write_table(seed, damages[seed % TEST_COUNT(damages)]);
        FILE *file = store(&t, false);
        series_set set;
        problem why;
        const bool good = series_read(file, &in_order, &set, &why);
        test_require(!good && strtoul(why.text + strlen("line "), NULL, 10) == t.damaged_line &&
                         !strstr(why.text, "missing"),
                     "seed %lu, line %zu: %s\n%.1500s", seed, t.damaged_line, why.text, t.text);
        series_set_free(&set);
        fclose(file);
        free(t.text);
    }
}
END_TEST

/* Writes one more row each time the reader waits, so a reader that wants two would hang. */
typedef struct {
    int fd, written, taken;
} feeder;

enum { FED_ROWS = 30, FIRST_ROWS = 10 };

static void feed(void *user)
{
    feeder *f = user;
    ck_assert(f->written <= FIRST_ROWS || f->taken == f->written - 1);
    if (f->written == FED_ROWS)
        close(f->fd);
    else
        dprintf(f->fd, "09:00:%02d,%d.5\n", f->written, f->written * f->written);
    f->written++;
}

static void take(const observation *next, void *user)
{
    feeder *f = user;
    ck_assert_double_eq(next->values[0], 2 * f->taken + 1);
    ck_assert_uint_eq(next->line, (size_t)f->taken + 2);
    f->taken++;
}

START_TEST(hands_over_each_row_as_it_arrives)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    FILE *in = fdopen(ends[0], "r");
    feeder f = {.fd = ends[1]};
    const read_options options = {.returns = RETURNS_DIFF, .window = FIRST_ROWS, .step = 1};
    series_set set;
    problem why;
    ck_assert_msg(series_stream(in, &options, &(observer){take, feed, &f}, &set, &why), "%s",
                  why.text);
    ck_assert_int_eq(f.taken, FED_ROWS - 1);
    ck_assert_ptr_null(set.series->values);
    series_set_free(&set);
    fclose(in);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("generated files");
    TCase *tests = tcase_create("generated files");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, uses_or_names_everything);
    tcase_add_test(tests, stops_at_a_damaged_value);
    tcase_add_test(tests, hands_over_each_row_as_it_arrives);
    suite_add_tcase(suite, tests);
    return suite;
}
