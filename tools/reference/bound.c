/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The error that one result is charged. */
#include "config.h"

#include "reference.h"

#include <float.h>
#include <math.h>

#define LOG_TINY (-690.0L) /* values under e^-690 may lose digits or flush to 0 */

static double excess(long double error, long double log_value, long double x_slope)
{
    const long double rest = fabsl(error) - 16 * DBL_EPSILON * (fabsl(log_value) + fabsl(x_slope));
    return isnan(rest) ? INFINITY : (double)fmaxl(0, rest);
}

static double log_error(double got, long double want, long double x_slope)
{
    if (isinf((double)want))
        return got == (double)want ? 0 : INFINITY;
    return excess(got - want, want, x_slope);
}

static double value_error(double got, long double log_want, long double x_slope)
{
    if (isinf(log_want))
        return got == 0 ? 0 : INFINITY;
    if (log_want < LOG_TINY)
        return got >= 0 && got <= expl(LOG_TINY + 1) ? 0 : INFINITY;
    return excess(got / expl(log_want) - 1, log_want, x_slope);
}

/* |d log(tail) / dx|. Past e^-1e15 the two logarithms cancel, and the density's slope serves. */
static long double hazard(const reference_row *r, long double log_tail)
{
    return log_tail < -1e15L ? fabsl(r->slope) : expl(r->logpdf - log_tail);
}

/* The logarithm of a probability near 1 is minus the other tail, and is held to its digits. */
static double log_tail_error(double got, const reference_row *r, long double want,
                             long double other)
{
    if (want <= other)
        return log_error(got, want, r->x * hazard(r, want));
    return value_error(-expm1(got), other, r->x * hazard(r, other));
}

double reference_error(stable_fn fn, const reference_row *row, double value)
{
    const long double small = fminl(row->logcdf, row->logsf), x = row->x;
    switch (fn) {
    case STABLE_PDF:
        return value_error(value, row->logpdf, x * row->slope);
    case STABLE_LOGPDF:
        return log_error(value, row->logpdf, x * row->slope);
    case STABLE_CDF:
        return value_error(value, row->logcdf, x * hazard(row, row->logcdf));
    case STABLE_SF:
        return value_error(value, row->logsf, x * hazard(row, row->logsf));
    case STABLE_LOGCDF:
        return log_tail_error(value, row, row->logcdf, row->logsf);
    case STABLE_LOGSF:
        return log_tail_error(value, row, row->logsf, row->logcdf);
    default:
        return excess((value - x) * hazard(row, small), small, x * hazard(row, small));
    }
}

bool reference_argument(stable_fn fn, const reference_row *row, double *argument)
{
    *argument = row->x;
    if (fn != STABLE_QUANTILE && fn != STABLE_ISF)
        return true;
    const long double tail = fn == STABLE_QUANTILE ? row->logcdf : row->logsf;
    const long double small = fminl(row->logcdf, row->logsf);
    *argument = (double)expl(tail);
    return small > (tail == small ? LOG_TINY : logl(0.01L)); /* nearer 1, p has too few digits */
}

reference_row reference_scaled(reference_row row, double scale)
{
    row.params.scale = scale;
    if (row.params.form == STABLE_S1 && row.params.alpha == 1) /* undo S1's shift */
        row.params.loc = (double)(-row.params.beta * scale * logl(scale) / asinl(1));
    row.x *= scale;
    row.logpdf -= logl(scale);
    row.slope /= scale;
    return row;
}
