/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A shape's Cholesky factor and its inverse, a row at a time. GSL's own decomposition would call
 * its error handler, which aborts, on a matrix that is not positive. */
#include "config.h"

#include "law.h"

#include <gsl/gsl_cblas.h>
#include <math.h>
#include <string.h>

size_t scl_affine_factor(double *affine, size_t d, const double *shape, double least)
{
    double *const factor = affine + AFFINE_FACTOR(d), *const inverse = affine + AFFINE_INVERSE(d);
    const int stride = (int)PADDED(d);
    for (size_t j = 0; j < d; j++) {
        double *const row = factor + j * PADDED(d), *const inverse_row = inverse + j * PADDED(d);
        const int before = (int)j;
        memcpy(row, shape + j * d, j * sizeof *row);
        cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, before, factor, stride,
                    row, 1);
        const double pivot = shape[j * d + j] - cblas_ddot(before, row, 1, row, 1);
        if (!(pivot > least * fabs(shape[j * d + j])))
            return j;
        row[j] = sqrt(pivot);
        inverse_row[j] = 1 / row[j];
        memset(inverse_row, 0, j * sizeof *row);
        for (int k = 0; k < before; k++)
            cblas_daxpy(k + 1, -row[k] * inverse_row[j], inverse + (size_t)k * PADDED(d), 1,
                        inverse_row, 1);
    }
    return d;
}

double scl_affine_log_scale(const double *affine, size_t d)
{
    double sum = 0;
    for (size_t j = 0; affine[AFFINE_SHAPED] != 0 && j < d; j++)
        sum += log(affine[AFFINE_FACTOR(d) + j * (PADDED(d) + 1)]);
    return sum;
}
