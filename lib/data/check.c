/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "lib/error.h"
#include "lib/host.h"
#include "signs.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FEWEST = 10 }; /* values that can show a sign */

__attribute__((format(printf, 3, 4))) static void add_sign(stable_data_finding *finding,
                                                           uint32_t sign, const char *format, ...)
{
    char *end = strchr(finding->message, '\0');
    if (finding->signs)
        end = stpcpy(end, "; "); /* two parts never fill the message */
    finding->signs |= sign;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(end, sizeof finding->message - (size_t)(end - finding->message), format, arguments);
    va_end(arguments);
}

static void add_extreme(stable_data_finding *finding, const scl_extreme *end, size_t n)
{
    const bool low = end->side < 0;
    *(low ? &finding->low : &finding->high) = end->value;
    *(low ? &finding->low_count : &finding->high_count) = end->count;
    add_sign(finding, end->sign, "the %s value, %.15g, makes up %zu of the %zu, like %s",
             end->inner ? "outlying"
             : low      ? "lowest"
                        : "highest",
             end->value, end->count, n,
             end->sign == STABLE_DATA_CLIPPED ? "the limit of a clipped signal"
                                              : "a code for a missing value");
}

stable_status stable_data_check(size_t n, const double *data, stable_data_finding *finding)
{
    SCL_GUARD();
    if (!finding)
        return scl_fail_null("finding");
    *finding = (stable_data_finding){.low = NAN, .high = NAN};
    if (n && !data)
        return scl_fail_null("data");
    for (size_t i = 0; i < n; i++)
        if (!isfinite(data[i]))
            return scl_fail(STABLE_ERR_DATA, "data[%zu] is %g; all values must be finite", i,
                            data[i]);
    if (n < FEWEST)
        return STABLE_OK;

    double correlation;
    if (scl_follow_like_prices(n, data, &correlation))
        add_sign(finding, STABLE_DATA_PRICES,
                 "each value follows the one before, as prices do (rank correlation %.2f)",
                 correlation);
    scl_extreme ends[2];
    scl_judge_extremes(n, data, ends);
    for (size_t k = 0; k < 2; k++)
        if (ends[k].sign)
            add_extreme(finding, &ends[k], n);
    return STABLE_OK;
}
