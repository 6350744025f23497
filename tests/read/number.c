/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The command's own conversions, against the C library's. */
#include "config.h"

#include "tests/support/harness.h"
#include "tools/common/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIALS = 200000 };

static uint64_t random_bits(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 32;
}

static double random_double(void)
{
    const double fraction = (double)(random_bits() >> 11) * 0x1p-53;
    const int range = random_bits() % 2 ? 70 : 1020;
    return ldexp(2 * fraction - 1, (int)(random_bits() % (uint64_t)(2 * range)) - range);
}

static void expect_parsed(const char *text)
{
    double value;
    const double expected = strtod(text, NULL);
    test_require(number_parse(text, &value) && value == expected &&
                     !signbit(value) == !signbit(expected),
                 "%s is misread", text);
}

static void expect_round_trip(double value)
{
    char text[NUMBER_SIZE];
    const char *end = number_format(text, value);
    test_require(strtod(text, NULL) == value && end == text + strlen(text), "%a became %s", value,
                 text);
}

START_TEST(formats_as_percent_g_does)
{
    static const char *const texts[] = {"0",
                                        "-0",
                                        "1",
                                        "-0.5",
                                        "0.1",
                                        "100",
                                        "0.0001",
                                        "1e-05",
                                        "1234.5678",
                                        "0.95",
                                        "1e+17",
                                        "1e+22",
                                        "1e+300",
                                        "inf",
                                        "-inf",
                                        "nan",
                                        "1e-100",
                                        "0.30000000000000004",

                                        "10000000000000000",
                                        "9007199254740992",
                                        "-1.5e-07",
                                        "1.7976931348623157e+308"};
    for (size_t i = 0; i < TEST_COUNT(texts); i++) {
        char text[NUMBER_SIZE];
        number_format(text, strtod(texts[i], NULL));
        ck_assert_str_eq(text, texts[i]);
    }
}
END_TEST

START_TEST(printed_values_read_back)
{
    for (int i = 0; i < TRIALS; i++)
        expect_round_trip(random_double());
    for (int e = -1074; e <= 1023; e++) {
        const double edges[] = {ldexp(1, e), pow(10, floor(e * 0.301))};
        for (size_t k = 0; k < TEST_COUNT(edges); k++) {
            expect_round_trip(edges[k]);
            expect_round_trip(nextafter(edges[k], 0));
            expect_round_trip(nextafter(edges[k], INFINITY));
        }
    }
}
END_TEST

START_TEST(parses_as_strtod_does)
{
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740995",
                                       "1e23",
                                       "-0",
                                       "-0.0e5",
                                       ".5",
                                       "5.",
                                       "+1E+2",
                                       "1e-400",
                                       "2.2250738585072011e-308",
                                       "18446744073709551616",
                                       "0.000000000000000000000000123",
                                       "1e0001",
                                       "0x1p-3",
                                       "100000000000000000000000",
                                       "00000000000000000000001.5"};
    char text[400];
    for (size_t i = 0; i < TEST_COUNT(hard); i++)
        expect_parsed(hard[i]);
    for (int i = 0; i < TRIALS; i++) {
        const double value = random_double();
        snprintf(text, sizeof text, i % 8 ? "%.*g" : "%.*f", 1 + i % 21, value);
        expect_parsed(text);
        /* As near to the middle of two doubles as 19 digits come. */
        snprintf(text, sizeof text, "%.18Le", ((long double)value + nextafter(value, 0)) / 2);
        expect_parsed(text);
    }
}
END_TEST

START_TEST(refuses_other_text)
{
    static const char *const texts[] = {"",    "-",     ".",   "e5", "1e",
                                        "1e+", "1.2.3", "1,5", "1 ", "--1"};
    double value;
    for (size_t i = 0; i < TEST_COUNT(texts); i++)
        ck_assert_msg(!number_parse(texts[i], &value), "'%s' is taken", texts[i]);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("numbers");
    TCase *tests = tcase_create("numbers");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, formats_as_percent_g_does);
    tcase_add_test(tests, printed_values_read_back);
    tcase_add_test(tests, parses_as_strtod_does);
    tcase_add_test(tests, refuses_other_text);
    suite_add_tcase(suite, tests);
    return suite;
}
