/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "guide.h"

#include <math.h>

double scl_guide_init(scl_guide *guide, const scl_shape *shape)
{
    /* Closest where a thin tail turns into a power, and stretched to reach |y| of about 100. */
    static const double share[PANEL_NODES] = {0, 0.1, 0.2, 0.27, 0.34, 0.42, 0.6, 1};
    const double log_y0 = shape->constants.log_y0, reach = 5 - fmin(log_y0, 0);
    double at_zero = 0;
    guide->count = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        scl_nodes nodes;
        nodes.orders = 2;
        for (int k = 0; k < PANEL_NODES; k++)
            nodes.argument[k] = log_y0 + reach * share[k];
        shape->family->tabulate(shape, TABLE_TAILS, sign, &nodes);
        at_zero = nodes.row[0][0][0];
        for (int i = 0; i < PANEL_NODES; i++) {
            const int k = sign < 0 ? PANEL_NODES - 1 - i : i;
            guide->at[guide->count].v = sign * reach * share[k];
            guide->at[guide->count].logit = nodes.row[0][0][k];
            guide->at[guide->count].per_logit = sign / nodes.row[0][1][k];
            guide->count += isfinite(nodes.row[0][0][k]);
        }
    }
    return at_zero;
}

double scl_guide_guess(const scl_guide *guide, double logit)
{
    int above = 0;
    while (above < guide->count && guide->at[above].logit < logit)
        above++;
    if (above == 0 || above == guide->count) { /* a heavy tail goes on straight */
        const int end = above > 0 ? above - 1 : 0;
        if (guide->count == 0 || guide->at[end].v * (logit - guide->at[end].logit) <= 0)
            return NAN;
        return guide->at[end].v + guide->at[end].per_logit * (logit - guide->at[end].logit);
    }
    /* Hermite's cubic, with slopes held to 3 times the chord's so that it rises throughout. */
    const double width = guide->at[above].logit - guide->at[above - 1].logit;
    const double rise = guide->at[above].v - guide->at[above - 1].v;
    const double first = fmin(guide->at[above - 1].per_logit * width, 3 * rise) - rise;
    const double last = fmin(guide->at[above].per_logit * width, 3 * rise) - rise;
    const double t = (logit - guide->at[above - 1].logit) / width;
    return guide->at[above - 1].v + t * (rise + (1 - t) * ((1 - t) * first - t * last));
}
