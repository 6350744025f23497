/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Models
 *
 * A model says which parameters there are and which of them are held. It keeps no data and no
 * estimate: the parameters' values are an array, in the order of their names, that a fit writes and
 * other calls read. Threads may share a model while none of them changes it.
 *
 * Fits are by maximum likelihood. Each writes a stable_model_fit, the `values`, their `std_errors`
 * and their square `covariance`, which is the inverse of the observed information. The last two may
 * be NULL, and are NaN for a parameter that is held, is on a bound or has no effect. After a
 * failure of the data or the search all three are NaN. Messages count rows from 1. */

/** A regression or a GARCH model, on the device that its context had when it was made. */
typedef struct stable_model stable_model;

/** The outcome of a model's fit. It needs no initialization. */
typedef struct {
    double loglik;     /* NaN after a failure */
    uint64_t at_bound; /* bit 1 << i is set if parameter i ended on a bound, which is no failure */
    int32_t status;    /* a stable_status */
    int32_t steps;     /* of the search */
    char message[256]; /* the cause of a failure, else empty */
    uint64_t reserved[8];
} stable_model_fit;

/** Returns the number of parameters; 0 for NULL. */
STABLE_API size_t stable_model_size(const stable_model *model);

/** Returns a parameter's name, valid as long as the model; "" if there is no such parameter. */
STABLE_API const char *stable_model_name(const stable_model *model, size_t param);

/** Holds a parameter at `value`, or frees it again if `value` is NaN. */
STABLE_API stable_status stable_model_set_fixed(stable_model *model, size_t param, double value);

/** Sets the callback that sees the progress of fits and forecasts and can cancel them; NULL removes
 * it. */
STABLE_API stable_status stable_model_set_progress(stable_model *model, stable_progress_fn progress,
                                                   void *user);

/** Releases a model. */
STABLE_API void stable_model_destroy(stable_model *model);

/*** Regression
 *
 * y = loc + b.x + e, where e is stable with a location of 0. The parameters are alpha, beta, scale
 * and loc, in the places that stable_param gives them, and then the slopes b. For no intercept,
 * hold loc at 0. `x` has a row of the regressors for each y, and may be NULL if there are none. */

/** The most regressors that a regression may have. */
#define STABLE_REGRESSORS_MAX 1000

/** Creates a regression whose errors have `form`. In S1 and with alpha > 1, loc + b.x is the mean
 * of y; in S0 it is near the mode. `names` has one for each regressor, and is copied; NULL stands
 * for x1, x2 and so on. */
STABLE_API stable_status stable_regression_create(stable_ctx *ctx, size_t regressors,
                                                  const char *const *names, stable_form form,
                                                  stable_model **model);

/** Fits n rows. `weights` is NULL, or says how many times each row counts. A failure is both
 * returned and stored. */
STABLE_API stable_status stable_regression_fit(const stable_model *model, size_t n, const double *x,
                                               const double *y, const double *weights,
                                               stable_model_fit *fit, double *values,
                                               double *std_errors, double *covariance);

/** Sets fitted[i] to loc + b.x for each of n rows, so that y[i] - fitted[i] is a residual, and
 * quantiles[i * count + k] to the quantile of that row's y at p[k]. Either may be NULL. The values
 * are taken as exact. A row with a NaN gets NaN. */
STABLE_API stable_status stable_regression_predict(const stable_model *model, const double *values,
                                                   size_t n, const double *x, size_t count,
                                                   const double *p, double *fitted,
                                                   double *quantiles);

/*** ARMA and GARCH
 *
 *     x[t] - mu = sum of ar_i (x[t-i] - mu) + sum of ma_j e[t-j] + e[t],    e[t] = s[t] z[t]
 *     s[t] = omega + a (|e[t-1]| - gamma e[t-1]) + b s[t-1]
 *
 * The z[t] are standard S1 with 1.001 <= alpha <= 2, so their mean is 0. Before the data, x - mu
 * and e are 0, and the first scale is omega + (a + b) mean|e|. The mean equation is stationary and
 * invertible; omega > 0, a >= 0, 0 <= b <= 1 and |gamma| <= 1.
 *
 * The parameters are alpha, beta, omega, mu, ar1 and so on, ma1 and so on, and then those of a, b
 * and gamma that the model has. Series run from oldest to newest. */

/** The most AR terms that a model may have, and the most MA terms. */
#define STABLE_ARMA_ORDER_MAX 20

/** How a series' scale moves. */
typedef enum {
    STABLE_GARCH_SYMMETRIC = 0,  /* with a and b */
    STABLE_GARCH_ASYMMETRIC = 1, /* with a, b and gamma */
    STABLE_GARCH_CONSTANT = 2,   /* not at all: ARMA alone, with omega for its scale */
    STABLE_GARCH_KIND_MAX_ENUM = 0x7fffffff
} stable_garch_kind;

/** Creates a model with `ar` and `ma` terms in its mean equation. */
STABLE_API stable_status stable_garch_create(stable_ctx *ctx, size_t ar, size_t ma,
                                             stable_garch_kind kind, stable_model **model);

/** Fits one series. A failure is both returned and stored. */
STABLE_API stable_status stable_garch_fit(const stable_model *model, size_t n, const double *data,
                                          stable_model_fit *fit, double *values, double *std_errors,
                                          double *covariance);

/** Fits many series on the context's threads. The kth is data[starts[k]] up to, but without,
 * data[starts[k + 1]], and its results follow those of the one before in each array.
 * Each has its own status; the call succeeds when only single series fail. */
STABLE_API stable_status stable_garch_fit_many(const stable_model *model, size_t series,
                                               const size_t *starts, const double *data,
                                               stable_model_fit *fits, double *values,
                                               double *std_errors, double *covariances);

/** Writes the n + 1 `means` and `scales` of each value given those before it, of which the last are
 * for the value that follows the data; the n standardized `residuals` z; and the log-likelihood.
 * Any of the four may be NULL. */
STABLE_API stable_status stable_garch_filter(const stable_model *model, const double *values,
                                             size_t n, const double *data, double *means,
                                             double *scales, double *residuals, double *loglik);

/** What a forecast is of, h steps ahead. */
typedef enum {
    STABLE_FORECAST_VALUE = 0, /* the hth value after the data */
    STABLE_FORECAST_SUM = 1,   /* the sum of the first h, such as a log return over h days */
    STABLE_FORECAST_MAX_ENUM = 0x7fffffff
} stable_forecast;

/** Sets quantiles[(h - 1) * count + k], and the same place of `shortfalls`, for the tail of
 * probability 0 < p[k] < 1 at each step h up to `horizon`. Either may be NULL. The first step is
 * exact. Later ones come from `paths` paths drawn with `seed`; 0 stands for enough to put 2,000 in
 * the least tail, which gives errors of about 1%. */
STABLE_API stable_status stable_garch_forecast(const stable_model *model, const double *values,
                                               size_t n, const double *data, stable_forecast of,
                                               size_t horizon, size_t paths, uint64_t seed,
                                               stable_tail tail, size_t count, const double *p,
                                               double *quantiles, double *shortfalls);

/** Forecasts each value from the `window` values before it alone, on the context's threads. The
 * model is fitted anew for every `step` forecasts: `fits` and `values` get the results of
 * (n - window) / step + 1 windows, as in stable_garch_fit_many().
 * With m = n - window + 1, quantiles[k * m + i] and the same place of `shortfalls` are for
 * data[window + i] and the tail of probability p[k], or NaN if that fit failed. The last is for the
 * value that follows the data, and stable_backtest_add() takes the others as they lie.
 * Any of the four may be NULL. */
STABLE_API stable_status stable_garch_roll(const stable_model *model, size_t n, const double *data,
                                           size_t window, size_t step, stable_tail tail,
                                           size_t count, const double *p, stable_model_fit *fits,
                                           double *values, double *quantiles, double *shortfalls);

/** Draws a series of n values, after a run-in that forgets its start. A longer series with the same
 * seed begins with the shorter. */
STABLE_API stable_status stable_garch_simulate(const stable_model *model, const double *values,
                                               uint64_t seed, size_t n, double *y);
