/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Simulated series that are samples, and others that are not, for a test and for a study. */
#ifndef STABLE_TESTS_DATA_SERIES_H
#define STABLE_TESTS_DATA_SERIES_H

#include <gsl/gsl_rng.h>
#include <stable-cl/stable.h>

typedef struct {
    const char *name;
    void (*draw)(gsl_rng *rng, size_t n, double *x); /* with new parameters each time */
    uint32_t signs; /* of which stable_data_check() should find one; 0 for a sample */
} series_kind;

extern const series_kind series_kinds[]; /* ends with a null name */

/* How many of `trials` series show one of their kind's signs, or any sign if they are samples. */
size_t count_flagged(const series_kind *kind, size_t n, size_t trials);

#endif
