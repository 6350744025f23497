/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Risk and sums
 *
 * The law of a sum, a law's tail beside the data's own, and the backtest of forecast quantiles.
 * Quantiles and shortfalls keep their signs. A value is beyond a quantile if it is below it, in
 * the lower tail, or above it, in the upper. */

/** Writes the law of the sum of `count` independent values of one law, in that law's form.
 * `count` is above 0 and need not be whole: the result is then Levy motion at that time.
 * `sum` may be `law`. */
STABLE_API stable_status stable_params_sum(const stable_params *law, double count,
                                           stable_params *sum);

/** Writes the law of the sum of factors[i] X[i], where the n values X[i] are independent and have
 * the laws laws[i], all of one alpha. NULL stands for factors of 1. The result has the form of
 * laws[0], and may replace any of them. */
STABLE_API stable_status stable_params_combine(size_t n, const stable_params *laws,
                                               const double *factors, stable_params *sum);

/** One tail of a law, and of the data that it should describe. */
typedef struct {
    double p;                   /* the tail's probability */
    double quantile, shortfall; /* the law's: where the tail begins, and its mean */
    double data_quantile;       /* the outermost value with a share p of the data at or beyond it */
    double data_shortfall;      /* the mean of that share, in which that value counts in part */
    double beyond, expected;    /* the values beyond the law's quantile; p times all of them */
    uint64_t reserved[5];
} stable_risk;

/** Sets risks[k] for each of `count` probabilities 0 < p[k] < 1, for the sum of `horizon` values
 * of `law`. The data is n finite values, and is summed in separate runs of `horizon` that end with
 * its last. `weights` is NULL, or says how many times each value counts.
 * The data's quantile and shortfall are NaN if p[k] is less than the share of one run. All four of
 * the data's members are NaN if it has no run, or has weights and `horizon` is not 1. */
STABLE_API stable_status stable_risk_compare(stable_ctx *ctx, const stable_params *law,
                                             stable_tail tail, size_t horizon, size_t n,
                                             const double *data, const double *weights,
                                             size_t count, const double *p, stable_risk *risks);

/** The same for many laws, on all threads. The kth has the data from data[starts[k]] up to, but
 * without, data[starts[k + 1]], or none if `starts` is NULL, and `count` results from
 * risks[k * count] on. These are NaN if the law, or its sum, is not valid, as after a failed fit.
 */
STABLE_API stable_status stable_risk_compare_many(stable_ctx *ctx, size_t series,
                                                  const stable_params *laws, stable_tail tail,
                                                  size_t horizon, const size_t *starts,
                                                  const double *data, const double *weights,
                                                  size_t count, const double *p,
                                                  stable_risk *risks);

/** A backtest of forecast quantiles. Each statistic is a likelihood ratio, with its p-value from
 * the chi-squared law, and is NaN while there are too few forecasts to form it. */
typedef struct {
    double p;                                      /* the tail's probability */
    uint64_t forecasts, hits;                      /* a hit is an outcome beyond its forecast */
    double expected;                               /* hits: p times the forecasts */
    double kupiec, kupiec_p_value;                 /* is the share of hits p? */
    double independence, independence_p_value;     /* is a hit as likely after a hit? */
    double christoffersen, christoffersen_p_value; /* both at once: conditional coverage */
    uint64_t pairs[2][2]; /* counts of neighbours, by whether the first and the second is a hit */
    int32_t tail;         /* a stable_tail */
    int32_t last;         /* 1 after a hit, 0 after none, -1 at the start or after a gap */
    uint64_t reserved[8];
} stable_backtest;

/** Starts a backtest of the quantiles of a tail that has probability 0 < p < 1. */
STABLE_API stable_status stable_backtest_start(stable_backtest *backtest, stable_tail tail,
                                               double p);

/** Adds n outcomes, in order of time, each with the quantile that was forecast for it, and brings
 * the statistics up to date. A NaN in either makes a gap. The tests assume that no two outcomes
 * share a period, so leave out sums that overlap. */
STABLE_API stable_status stable_backtest_add(stable_backtest *backtest, size_t n,
                                             const double *outcomes, const double *quantiles);
