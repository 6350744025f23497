/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The checks of a joint fit's data, and its first law, from each column's quantiles. */
#include "config.h"

#include "joint.h"

#include "error.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { SAMPLE = 400 }; /* rows, which give the scales to a tenth */

static stable_status check_rows(scl_joint_fit *fit, size_t *counted)
{
    for (size_t i = 0; i < fit->n; i++) {
        const double weight = scl_weight_at(fit, i);
        if (!(weight >= 0 && isfinite(weight)))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "weights[%zu] is %g; it must be finite and not negative", i, weight);
        for (size_t j = 0; j < fit->d; j++)
            if (!isfinite(fit->x[i * fit->d + j]))
                return scl_fail(STABLE_ERR_DATA,
                                "row %zu of column %zu (counting from 1) is %g; the data must be "
                                "finite",
                                i + 1, j + 1, fit->x[i * fit->d + j]);
        fit->count += weight;
        *counted += weight > 0;
    }
    if (*counted < fit->d + 2)
        return scl_fail(
            STABLE_ERR_DATA,
            "there are too few rows, %zu; a joint fit of %zu columns needs at least %zu", *counted,
            fit->d, fit->d + 2);
    if (!isfinite(fit->count))
        return scl_fail(STABLE_ERR_ARGUMENT, "the sum of the weights overflows");
    return STABLE_OK;
}

/* Takes the jth column's distances from `centre` in every `stride`th row that counts, and leaves
 * out those of 0 if `apart`. Returns how many. */
static size_t take_column(const scl_joint_fit *fit, size_t j, size_t stride, double centre,
                          bool apart, double values[SAMPLE])
{
    size_t taken = 0;
    for (size_t i = 0, wait = 0; i < fit->n && taken < SAMPLE; i++) {
        const double value = fit->x[i * fit->d + j] - centre;
        if (scl_weight_at(fit, i) == 0 || (apart && value == 0))
            continue;
        if (wait == 0)
            values[taken++] = apart ? fabs(value) : value, wait = stride;
        wait--;
    }
    return taken;
}

stable_status scl_joint_start(scl_joint_fit *fit)
{
    size_t counted = 0;
    SCL_TRY(check_rows(fit, &counted));
    const size_t d = fit->d, stride = 1 + (counted - 1) / SAMPLE;
    double values[SAMPLE], tails = 0;
    for (size_t j = 0; j < d; j++) {
        size_t n = take_column(fit, j, stride, 0, false, values);
        const double median = gsl_stats_select(values, 1, n, n / 2);
        n = take_column(fit, j, stride, median, true, values);
        if (n == 0)
            return scl_fail(STABLE_ERR_DATA, "column %zu (counting from 1) is constant", j + 1);
        const double spread = gsl_stats_select(values, 1, n, n / 2);
        if (!(spread > 1e-140 && spread < 1e140))
            return scl_fail(STABLE_ERR_DATA,
                            "column %zu (counting from 1) has a spread of %g, whose square a shape "
                            "cannot hold; change its unit",
                            j + 1, spread);
        tails += log(gsl_stats_select(values, 1, n, n * 9 / 10) / spread);
        fit->affine[AFFINE_LOC + j] = median;
        fit->spread[j] = spread, fit->shape[j * (d + 1)] = spread * spread;
    }
    /* The log of that ratio of quantiles, times alpha, lies between 1.7 and 2 for every alpha. */
    fit->alpha = fmax(fmin(1.75 * (double)d / tails, 1.85), STABLE_ELLIPTICAL_ALPHA_MIN);
    return STABLE_OK;
}
