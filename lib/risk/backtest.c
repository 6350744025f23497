/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The backtests of Kupiec (1995) and Christoffersen (1998), from running counts. */
#include "config.h"

#include "checks.h"
#include "host.h"

#include <math.h>

_Static_assert(sizeof(stable_backtest) == 184, "public structs have the same layout everywhere");

/* One cell's part of a likelihood ratio. A difference of logs cannot overflow at a tiny p. */
static double deviance(double seen, double expected)
{
    return seen > 0 ? 2 * seen * (log(seen) - log(expected)) : 0;
}

static double independence(const stable_backtest *b)
{
    double firsts[2] = {0}, seconds[2] = {0}, sum = 0;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            firsts[i] += (double)b->pairs[i][j];
            seconds[j] += (double)b->pairs[i][j];
        }
    const double all = firsts[0] + firsts[1];
    if (all == 0)
        return NAN;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            sum += deviance((double)b->pairs[i][j], firsts[i] * seconds[j] / all);
    return fmax(sum, 0);
}

static void update(stable_backtest *b)
{
    const double all = (double)b->forecasts, hits = (double)b->hits;
    b->expected = b->p * all;
    b->kupiec = all == 0
                    ? NAN
                    : fmax(deviance(hits, b->expected) + deviance(all - hits, (1 - b->p) * all), 0);
    b->independence = independence(b);
    b->christoffersen = b->kupiec + b->independence;
    b->kupiec_p_value = erfc(sqrt(b->kupiec / 2));
    b->independence_p_value = erfc(sqrt(b->independence / 2));
    b->christoffersen_p_value = exp(-b->christoffersen / 2);
}

static stable_status check(stable_tail tail, double p)
{
    const stable_status status = scl_check_tail(tail);
    return status == STABLE_OK ? scl_check_tail_probability(p) : status;
}

stable_status stable_backtest_start(stable_backtest *backtest, stable_tail tail, double p)
{
    SCL_GUARD();
    if (!backtest)
        return scl_fail_null("backtest");
    const stable_status status = check(tail, p);
    if (status != STABLE_OK)
        return status;
    *backtest = (stable_backtest){.p = p, .tail = (int32_t)tail, .last = -1};
    update(backtest);
    return STABLE_OK;
}

stable_status stable_backtest_add(stable_backtest *backtest, size_t n, const double *outcomes,
                                  const double *quantiles)
{
    SCL_GUARD();
    if (!backtest)
        return scl_fail_null("backtest");
    if (n && (!outcomes || !quantiles))
        return scl_fail_null(outcomes ? "quantiles" : "outcomes");
    if (check((stable_tail)backtest->tail, backtest->p) != STABLE_OK || backtest->last > 1)
        return scl_fail(STABLE_ERR_ARGUMENT, "call stable_backtest_start() on the backtest first");
    for (size_t i = 0; i < n; i++) {
        if (isnan(outcomes[i]) || isnan(quantiles[i])) {
            backtest->last = -1;
            continue;
        }
        const int hit = backtest->tail == STABLE_LOWER ? outcomes[i] < quantiles[i]
                                                       : outcomes[i] > quantiles[i];
        backtest->forecasts++;
        backtest->hits += (uint64_t)hit;
        if (backtest->last >= 0)
            backtest->pairs[backtest->last][hit]++;
        backtest->last = hit;
    }
    update(backtest);
    return STABLE_OK;
}
