/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The polynomials of a mean equation, 1 + side (c_1 L + ... + c_n L^n): `side` is -1 for AR and 1
 * for MA. Their roots lie outside the unit circle exactly if their partial autocorrelations r lie
 * between -1 and 1, so a search on those has plain bounds. */
#ifndef STABLE_LIB_FIT_MODELS_ARMA_H
#define STABLE_LIB_FIT_MODELS_ARMA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t order;
    double side;
} scl_polynomial;

void scl_arma_coefficients(scl_polynomial polynomial, const double *r, double *c);

/* The derivatives of c in r[k]. */
void scl_arma_slopes(scl_polynomial polynomial, const double *r, size_t k, double *slopes);

bool scl_arma_allowed(scl_polynomial polynomial, const double *c);

/* Replaces each NaN of c so that the polynomial is allowed, or returns false. */
bool scl_arma_complete(scl_polynomial polynomial, double *c);

/* Divides a series by an MA polynomial, in place: y[t] -= the sum of ma[j] y[t - 1 - j]. With a
 * `direction` of -1 time runs backwards from y. */
void scl_arma_unwind(size_t order, const double *ma, size_t n, double *y, ptrdiff_t direction);

#endif
