/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "data.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

FILE *test_open_data(const char *name)
{
    const char *folder = getenv("STABLE_TEST_DATA");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "data", name);
    FILE *file = fopen(path, "r");
    test_require(file, "cannot open %s; set STABLE_TEST_DATA to the data folder", path);
    return file;
}

bool test_read_row(FILE *table, char word[32], size_t n, double *numbers)
{
    char line[1024];
    if ((ftell(table) == 0 && !fgets(line, sizeof line, table)) || !fgets(line, sizeof line, table))
        return false;
    char *next = line + strcspn(line, "\t");
    (void)snprintf(word, 32, "%.*s", (int)(next - line), line);
    for (size_t i = 0; i < n; i++) {
        const char *start = next;
        numbers[i] = strtod(start, &next);
        test_require(next > start, "unreadable row: %s", line);
    }
    return true;
}

const double *test_dax(void)
{
    static double returns[TEST_DAX_COUNT];
    FILE *file = test_open_data("dax.txt");
    size_t n = 0;
    for (char line[64]; n < TEST_DAX_COUNT && fgets(line, sizeof line, file); n++)
        returns[n] = strtod(line, NULL);
    (void)fclose(file);
    ck_assert_uint_eq(n, TEST_DAX_COUNT);
    return returns;
}
