/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Files as people save them give the right numbers, or a message that names the trouble. */
#include "config.h"

#include "tests/support/harness.h"
#include "tools/read/rows.h"
#include "tools/read/series.h"

#include <stdlib.h>

#define COLUMN(name) .columns = (const char *[]){name}, .column_count = 1
#define FIVE_ROWS "0.5\n1.5\n-2.5\n0.25\n3.5\n"
#define FOUR(rows) rows rows rows rows
#define MANY_ROWS FOUR(FIVE_ROWS)

typedef struct {
    const char *text;
    const char *expected; /* "name:values", or part of the message */
    read_options options;
} sample;

static const sample readable[] = {
    {"0.5\n-1\n2e3", ":0.5 -1 2000", {0}},
    {"\xEF\xBB\xBF"
     "0.5\r\n\r\n-1\r\n",
     ":0.5 -1",
     {0}},
    {"x\r0.5\r-1\r", "x:0.5 -1", {0}},
    {"  0.5 \n \t\n\" -1 \"\n", ":0.5 -1", {0}},
    {"DAX returns, 1991 to 1998\n\ndaily return\n0.5\n-1\n", "daily return:0.5 -1", {0}},
    {"10Y\n0.5\n-1\n", "10Y:0.5 -1", {0}},
    {"date,r\n2020-01-01,0.5\n,\n2020-01-02,-1\n", "r:0.5 -1", {0}},
    {"2020-01-01,0.5\n2020-01-02,-1\n", ":0.5 -1", {0}},
    {"Report,\nRows:,2\n,\ndate,r\n1/2/20,0.5\n1/3/20,-1\n", "r:0.5 -1", {0}},
    {"Report 2020\n1/2/20,0.5\n1/3/20,-1\n", ":0.5 -1", {0}},
    {"\"date\",\"a \"\"b\"\",\nc\"\n\"Jan 5, 2020\",\"0.5\"\n\"Jan 6, 2020\",\"-1\"\n",
     "a \"b\",\nc:0.5 -1",
     {0}},
    {"sep=;\nDatum;Wert\n01.02.2020;0,5\n02.02.2020;-1.234,5\n", "Wert:0.5 -1234.5", {0}},
    {"d;r\n2020-01-01;0.5\n2020-01-02;1.234\n", "r:0.5 1.234", {0}},
    {"d\tr\n5 Jan 2020\t0,5\n6 Jan 2020\t1,234\n", "r:0.5 1.234", {0}},
    {"d|r\n10:00:01|0.5\n10:00:02|-1\n", "r:0.5 -1", {0}},
    {"d,r,\n2020-01-01,0.5,\n2020-01-02,-1,\n", "r:0.5 -1", {0}},
    {"d,r,note\n2020-01-01,0.5\n2020-01-02,-1,5\" disk\n2020-01-03,2.5\n", "r:0.5 -1 2.5", {0}},
    {"r,d\n0.5,2020-01-01\n-1,2020-01-02\n", "r:0.5 -1", {0}},
    {"name,r\nAAPL,0.5\n3M,-1\n", "r:0.5 -1", {0}},
    {"Price,Close\nTicker,AAPL\nDate,\n2020-01-01,0.5\n2020-01-02,-1\n", "AAPL:0.5 -1", {0}},
    {"d,r\n,%\n2020-01-01,0.5\n2020-01-02,-1\n", "r:0.5 -1", {0}},
    {"d;r\n1. Dez 2020;0,5\n2. Jan 2021;1\nOkt 2021;2\n3. Jan 2022;3\n", "r:0.5 1 2 3", {0}},
    {"Market 2020,\n2020-01-01,0.5\n2020-01-02,-1\n", ":0.5 -1", {0}},
    {"# alpha = 1.5\n0.5\n-1\n", "# alpha = 1.5:0.5 -1", {0}},
    /* Numbers that are not data. */
    {"date,2020\n2020-01-01,0.5\n2020-01-02,-1\n", "2020:0.5 -1", {0}},
    {",0\n0,0.5\n1,-1.5\n2,2.5\n", "0:0.5 -1.5 2.5", {0}},
    {"\"\",\"x\"\n\"1\",0.5\n\"2\",-1\n\"3\",2\n", "x:0.5 -1 2", {0}},
    {"\"x\"\n\"1\" 0.5\n\"2\" -1\n\"3\" 2\n", "x:0.5 -1 2", {0}},
    {"# t r\n1   0.5\n2  -1\n3   2\n", ":0.5 -1 2", {0}},
    {"20200103,0.5\n20200102,-1\n20200101,2\n", ":0.5 -1 2", {0}},
    {"1\n2\n3\n", ":1 2 3", {0}},
    {"d,n\n2020-01-01,1\n2020-01-02,2\n2020-01-03,3\n", "n:1 2 3", {0}},
    {"2020\n0.5\n-1\n", "2020:0.5 -1", {.has_header_line = true, .header_line = 1}},
    /* Ways to write a number. */
    {"0,5\n-0,25\n", ":0.5 -0.25", {0}},
    {"r\n1,5\n2\n", "r:1.5 2", {0}},
    {"1,5\n2,05\n", ":1.5 2.05", {0}},
    {"1,5\n2,5\n", ":1.5 2.5", {.decimal = ','}},
    {"1,234.5\n987.5\n", ":1234.5 987.5", {0}},
    {"1 234,5\n2\u00A0345,05\n", ":1234.5 2345.05", {0}},
    {"1.234\n2.345\n", ":1.234 2.345", {0}},
    {"d;r\n1.1.20;1.234\n2.1.20;987\n", "r:1234 987", {.decimal = ','}},
    {"1.5%\n-2 %\n", ":0.015 -0.02", {0}},
    {"$1.5\n-$2\n(3.5)\n\u22124\n1'000.5\n1.5D+02\n", ":1.5 -2 -3.5 -4 1000.5 150", {0}},
    {"1.5-\n2.5\n", ":-1.5 2.5", {0}},
    /* Choices. */
    {"a,RET\n0.5,1.5\n", "RET:1.5", {COLUMN("ret")}},
    {"r,R\n0.5,1.5\n", "R:1.5", {COLUMN("R")}},
    {"a,b\n1,5\n7,3\n", "b:5 3", {COLUMN("b")}},
    {"a,b\n1,5\n7,3\n", "a:1 7", {COLUMN("1")}},
    {"d,a,a\nx,0.5,1.5\ny,2.5,3.5\n", "a:1.5 3.5", {COLUMN("@3")}},
    {"r\nn/a\n0.5\n\"\"\noops\n-1\n", "r:0.5 -1 skipped 3", {.skip_missing = true}},
    {"d,r\n1/1/20,0.5\n1/2/20,-1\nTotal,-0.5\n", "r:0.5 -1 skipped 1", {.skip_missing = true}},
    {FIVE_ROWS, ":1.5 0.25", {.value_share = {1, 2}}},
    {"a,b,c\n0.5,1.5,2.5\n", "c:2.5", {.all_columns = true, .column_share = {1, 2}}},
};

static const sample refused[] = {
    {"", "no numbers", {0}},
    {"r\n", "no numbers", {0}},
    {"n/a\n0.5\n-1\n", "line 1: 'n/a'", {0}},
    {"NA\n0.5\n-1\n", "line 1: 'NA'", {0}},
    {"r\nNaN\n0.5\n-1\n", "line 2: 'NaN'", {0}},
    {"#DIV/0!\n0.5\n-1\n", "line 1: '#DIV/0!'", {0}},
    {"0.5x\n0.5\n-1\n", "line 1: '0.5x'", {0}},
    {"1.2.3\n0.5\n-1\n", "line 1: '1.2.3'", {0}},
    {"0.5\nr\n0.5\n-1\n", "line 2: 'r'", {0}},
    {"0.5\r\n\r\n1e999\r\n", "line 3: '1e999'", {0}},
    {"\"\"\n0.5\n-1\n", "line 1: the cell is empty", {0}},
    {"d,r\n2020-01-01,\n2020-01-02,0.5\n", "line 2, column 2 (r): the cell is empty", {0}},
    {"2020-01-01,\n2020-01-02,0.5\n", "line 1, column 2: the cell is empty", {0}},
    {"2020-01-01,oops\n2020-01-02,0.5\n", "line 1, column 2: 'oops'", {0}},
    {"2020-01-01\n2020-01-02,0.5\n2020-01-03,0.5\n", "line 1, column 2: the cell is empty", {0}},
    {"name,r\nA,\nB,0.5\n", "line 2, column 2 (r)", {0}},
    {"\"d\ne\",r\n2020-01-01,0.5\n2020-01-02\n", "line 4, column 2 (r)", {0}},
    {"d,r\n1/1/20,0.5\n1/2/20,-1\nTotal,-0.5\n", "line 4: 'Total'", {0}},
    {"d,r\n1/1/20,0.5\n1/2/20,0.5\n1/3/20,1,5\n", "line 4 has 3 cells", {.skip_missing = true}},
    {"1 0.5 0.7\n2 0.5\n3 0.5 0.7\n", "line 2 has 2 cells", {COLUMN("2")}},
    {"0.5\n1.5\n2.5\n0,5\n", "line 4: '0,5' has a decimal comma", {.skip_missing = true}},
    {"d,r\n1/1/20,0,5\n1/2/20,-1,5\n", "no column 'r'", {COLUMN("r")}},
    {"d,r,n\n1/1/20,0.5,\"a\n1/2/20,1.5,\"b\"\n", "line 2 opens a quote", {0}},
    {"0.5\n\"1.5\n2.5\n", "line 2 opens a quote", {0}},
    {"\uFF10\uFF0E\uFF15\n0.5\n", "line 1: ", {0}},
    {"d;r\n1. Dez 2020;\n2. Jan 2021;1\n3. Jan 2021;2\n", "line 2, column 2 (r)", {0}},
    {"1/1/20,0.5\n1/2/20,-1\nTotal 2020,-0.5\n", "line 3: 'Total 2020'", {0}},
    /* Ambiguities. */
    {"unknown,0.4\n1/1/20,0.5\n1/2/20,-1\n", "line 1: '0.4' could be a column's name", {0}},
    {"d,r\n,4\n1/1/20,5\n1/2/20,7\n", "line 2: '4' could be a column's name", {0}},
    {"r\nabout 0.5\n1.5\n", "--header 2 for a name, or --header 1 for data", {0}},
    {"size,rank\n90,1\n40,2\n7,3\n", "2 columns hold numbers", {0}},
    {"987\n12\n" FOUR(FOUR("1.234\n-12.345\n")), "line 3: '1.234' has a decimal mark or", {0}},
    {"d,open,close\n1/1/20,0.5,1.5\n", "@2  open\n  @3  close", {0}},
    {"id,r\n7,0.5x\n3,1.5x\n", "2 columns hold numbers", {0}},
    {"i,r\n1,a\n2,b\n3,c\n", "no column looks like data", {0}},
    {"1,5\n2,7\n", "line 1: '1,5' could be one number or two", {0}},
    {"\"1,234\"\n987\n", "line 1: '1,234' has a decimal mark or a thousands", {0}},
    {"d;r\n1.1.20;987\n2.1.20;1.234\n", "line 3, column 2 (r): '1.234' has a decimal mark or", {0}},
    {"2020\n" MANY_ROWS, "line 1: '2020' could be a column's name", {0}},
    {"a,a\n0.5,1.5\n", "could mean @1 or @2", {COLUMN("a")}},
    {",0,1\n0,0.5,1.5\n1,0.5,1.5\n2,0.5,1.5\n", "could mean @1 or @3", {COLUMN("1")}},
    {MANY_ROWS, "is text", {.raw = true}},
};

/* Describes the first series, or gives the message. */
static bool read_bytes(const char *bytes, size_t size, const read_options *options, problem *result)
{
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    rewind(file);
    series_set set;
    const bool good = series_read(file, options, &set, result);
    if (good) {
        problem_add(result, "%s:", set.series->name);
        for (size_t i = 0; i < set.series->count; i++)
            problem_add(result, i ? " %.15g" : "%.15g", set.series->values[i]);
        if (set.series->skipped)
            problem_add(result, " skipped %zu", set.series->skipped);
    }
    series_set_free(&set);
    fclose(file);
    return good;
}

static void expect_refusal(const char *bytes, size_t size, const read_options *options,
                           const char *part)
{
    problem result;
    const bool good = read_bytes(bytes, size, options, &result);
    ck_assert_msg(!good && strstr(result.text, part), "wanted \"%s\", got \"%.200s\"", part,
                  result.text);
}

START_TEST(reads_the_right_values)
{
    const sample *s = &readable[_i];
    problem result;
    const bool good = read_bytes(s->text, strlen(s->text), &s->options, &result);
    ck_assert_str_eq(result.text, s->expected);
    ck_assert(good);
}
END_TEST

START_TEST(names_the_trouble)
{
    const sample *s = &refused[_i];
    expect_refusal(s->text, strlen(s->text), &s->options, s->expected);
}
END_TEST

START_TEST(refuses_utf16)
{
    static const char text[] = {'\xFF', '\xFE', '1', 0, '\n', 0};
    expect_refusal(text, sizeof text, &(read_options){0}, "UTF-16");
}
END_TEST

START_TEST(holds_to_the_line_limit)
{
    static char text[4 * MAX_LINE];
    problem result;
    memset(text, 'x', sizeof text);
    expect_refusal(text, sizeof text, &(read_options){0}, "line 1 is longer than the limit");
    stpcpy(text + MAX_LINE + 1, "\n0.5\n");
    expect_refusal(text, strlen(text), &(read_options){0}, "line 1 is longer than the limit");
    stpcpy(text + MAX_LINE, "\nr\n0.5\n");
    ck_assert(read_bytes(text, strlen(text), &(read_options){0}, &result));
    ck_assert_str_eq(result.text, "r:0.5");
}
END_TEST

/* Far past the preview, with CRLF split by every kind of boundary. */
START_TEST(counts_lines_of_a_long_file)
{
    enum { LINES = 800000, LENGTH = 5 };
    static char text[LINES * LENGTH + 4];
    char *end = text;
    for (int i = 0; i < LINES; i++)
        end = stpcpy(end, "0.5\r\n");
    end = stpcpy(end, "n/a");
    expect_refusal(text, (size_t)(end - text), &(read_options){0}, "line 800001: 'n/a'");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("reader");
    TCase *tests = tcase_create("reader");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, reads_the_right_values, 0, TEST_COUNT(readable));
    tcase_add_loop_test(tests, names_the_trouble, 0, TEST_COUNT(refused));
    tcase_add_test(tests, refuses_utf16);
    tcase_add_test(tests, holds_to_the_line_limit);
    tcase_add_test(tests, counts_lines_of_a_long_file);
    suite_add_tcase(suite, tests);
    return suite;
}
