/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The arguments that the calls on tails share. Each check names a bad value and what is allowed. */
#ifndef STABLE_LIB_RISK_CHECKS_H
#define STABLE_LIB_RISK_CHECKS_H

#include "error.h"

static inline stable_status scl_check_tail(stable_tail tail)
{
    if (tail == STABLE_LOWER || tail == STABLE_UPPER)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "tail is %d; it must be STABLE_LOWER or STABLE_UPPER",
                    (int)tail);
}

static inline stable_status scl_check_tail_probability(double p)
{
    if (p > 0 && p < 1)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "p is %.17g; it must be above 0 and below 1", p);
}

#endif
