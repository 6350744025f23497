/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Numbered series of the kinds that mislead a search for the maximum. bench/fit-maximum.c goes
 * through thousands, and the tests keep those that need some part of the search. */
#ifndef STABLE_TESTS_FIT_AWKWARD_H
#define STABLE_TESTS_FIT_AWKWARD_H

#include <gsl/gsl_randist.h>
#include <stable-cl/stable.h>

enum { AWKWARD_KINDS = 5, AWKWARD_LONGEST = 2000 };

extern const char *const awkward_names[AWKWARD_KINDS];

typedef struct {
    size_t kind, n;
    double x[AWKWARD_LONGEST], weights[AWKWARD_LONGEST];
} awkward;

/* Makes the series, and may give a new fitter weights, a fixed parameter or a far start. */
stable_status make_awkward(size_t number, awkward *series, stable_fitter *fitter);

#endif
