/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The files under data/, which STABLE_TEST_DATA names. */
#ifndef STABLE_TESTS_DATA_H
#define STABLE_TESTS_DATA_H

#include <stable-cl/stable.h>
#include <stdbool.h>
#include <stdio.h>

/* Opens one of them, or fails the test. */
FILE *test_open_data(const char *name);

/* Reads the next row of a table that has a word and then n numbers in each. Passes over the
 * heading, and returns false at the end. */
bool test_read_row(FILE *table, char word[32], size_t n, double *numbers);

enum { TEST_DAX_COUNT = 1859 };

/* The daily log returns of the DAX. */
const double *test_dax(void);

/* Their maximum-likelihood law, and its log-likelihood. */
#define TEST_DAX_LAW                                                                               \
    ((stable_params){1.741237138, -0.116507236, 0.006036398237, 0.000939102744, STABLE_S0, 0})
#define TEST_DAX_LOGLIK 5970.712493932

#endif
