/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Fits
 *
 * A fitter holds an estimator and its options. One thread at a time may use it.
 * The caller's data is never changed. */

/** An estimator and its options. */
typedef struct stable_fitter stable_fitter;

/** An estimator. */
typedef enum {
    STABLE_FIT_MLE = 0,          /* maximum likelihood */
    STABLE_FIT_MCCULLOCH = 1,    /* five sample quantiles */
    STABLE_FIT_KOUTROUVELIS = 2, /* regression on the sample characteristic function */
    STABLE_FIT_MLE2D = 3,        /* likelihood over alpha and beta; the rest from quantiles */
    STABLE_FIT_GRID = 4,         /* the same objective, on a contracting grid */
    STABLE_METHOD_MAX_ENUM = 0x7fffffff
} stable_method;

/** The result of a fit. It needs no initialization. */
typedef struct {
    stable_params params; /* S0 unless the fitter was told otherwise; NaN after a failure */
    double loglik;
    double std_error[4];     /* by stable_param; NaN where there is none */
    int32_t status;          /* a stable_status */
    int32_t converged;       /* 1 or 0 */
    int32_t steps;           /* of the search */
    uint32_t at_bound;       /* bit 1 << p is set if parameter p ended on a bound */
    double covariance[4][4]; /* from the observed information; NaN where there is none */
    char message[160];       /* the cause of a failure, else empty */
    uint64_t reserved[8];
} stable_estimate;

/** How far a fitter has come. The library may add members at the end. */
typedef struct {
    uint64_t done, total; /* series, or replicates of a test */
    uint64_t steps;       /* taken so far in the search on a single series; else 0 */
    double loglik;        /* the best so far on a single series; else NaN */
} stable_progress;

/** Sees progress, on the calling thread. Returns 0 to go on, or anything else to cancel. */
typedef int (*stable_progress_fn)(const stable_progress *progress, void *user);

/** Replaces each of n values by its sum over all parts of a series, as MPI_Allreduce does with
 * MPI_SUM. The order of the additions may differ between parts. Returns 0, or anything else to
 * cancel. */
typedef int (*stable_reduce_fn)(size_t n, double *values, void *user);

/** Creates a fitter on the context's device. */
STABLE_API stable_status stable_fitter_create(stable_ctx *ctx, stable_method method,
                                              stable_fitter **fitter);

/** Sets the form of the estimates, and of a fixed location. The default is S0. */
STABLE_API stable_status stable_fitter_set_form(stable_fitter *fitter, stable_form form);

/** Holds a parameter at `value`, or frees it again if `value` is NaN. */
STABLE_API stable_status stable_fitter_set_fixed(stable_fitter *fitter, stable_param param,
                                                 double value);

/** Makes searches climb from a copy of `start` as well as from their own starts; NULL removes it.
 */
STABLE_API stable_status stable_fitter_set_start(stable_fitter *fitter, const stable_params *start);

/** Makes data[i] count weights[i] times in later runs, whose data must have n points in all.
 * Weights are finite and not negative. They are not copied: keep them until the last such run.
 * NULL restores equal weights. */
STABLE_API stable_status stable_fitter_set_weights(stable_fitter *fitter, size_t n,
                                                   const double *weights);

/** Makes a value x stand for the interval from x - tick / 2 to x + tick / 2; 0 makes it exact.
 * The log-likelihood then sums the logarithms of probabilities, and not of densities. */
STABLE_API stable_status stable_fitter_set_tick(stable_fitter *fitter, double tick);

/** Makes a value at or beyond a limit stand for all that lies beyond the limit, and for the limit's
 * tick. An infinite limit is none. This and the next two need STABLE_FIT_MLE. */
STABLE_API stable_status stable_fitter_set_clip(stable_fitter *fitter, double low, double high);

/** Says that values outside the limits were never recorded; an infinite limit is none. The limits
 * apply before any rounding, so they cut a tick that they cross. A value outside is an error. */
STABLE_API stable_status stable_fitter_set_truncation(stable_fitter *fitter, double low,
                                                      double high);

/** Makes data[i] the lower end of an interval that reaches to upper[i], in later runs, whose data
 * must have n points in all. Equal ends give an exact value, and an infinite one a censored value.
 * The array is not copied: keep it until the last such run. NULL removes it. */
STABLE_API stable_status stable_fitter_set_upper_ends(stable_fitter *fitter, size_t n,
                                                      const double *upper);

/** Sets the callback that sees progress and can cancel; NULL removes it. */
STABLE_API stable_status stable_fitter_set_progress(stable_fitter *fitter,
                                                    stable_progress_fn progress, void *user);

/** Makes stable_fitter_run() and stable_fitter_profile() treat their data as one part of a series
 * that is spread over several processes. Each must run at once, with the same options, and each
 * gets the same estimate, or the same status. A part that has failed alone gets the cause, and the
 * rest a message that begins "another part". A part may be empty. NULL removes the hook. */
STABLE_API stable_status stable_fitter_set_reduce(stable_fitter *fitter, stable_reduce_fn reduce,
                                                  void *user);

/** Fits one series. A failure is both returned and stored; an estimate at a bound succeeds. */
STABLE_API stable_status stable_fitter_run(stable_fitter *fitter, size_t n, const double *data,
                                           stable_estimate *estimate);

/** Fits many series, of which the kth is data[starts[k]] up to, but without, data[starts[k + 1]].
 * Each has its own status; the call succeeds when only single series fail. */
STABLE_API stable_status stable_fitter_run_many(stable_fitter *fitter, size_t series,
                                                const size_t *starts, const double *data,
                                                stable_estimate *estimates);

/** A quantity of a law. The first four have the values of stable_param. */
typedef enum {
    STABLE_OF_ALPHA = 0,
    STABLE_OF_BETA = 1,
    STABLE_OF_SCALE = 2,
    STABLE_OF_LOC = 3,      /* in the fitter's form */
    STABLE_OF_QUANTILE = 4, /* the value beyond which the tail has probability p */
    STABLE_OF_SHORTFALL = 5,
    STABLE_QUANTITY_MAX_ENUM = 0x7fffffff
} stable_quantity;

/** A confidence interval. Zero it, and set the first member; for a quantile or a shortfall, the
 * first four. */
typedef struct {
    int32_t quantity;              /* a stable_quantity */
    int32_t tail;                  /* a stable_tail */
    double p;                      /* the tail's probability, between 0 and 1 */
    double horizon;                /* the law is that of the sum of so many values; 0 means 1 */
    double estimate, lower, upper; /* the results, which may be infinite; NaN after a failure */
    uint64_t reserved[4];
} stable_interval;

/** Fits a series by maximum likelihood, and finds `count` profile-likelihood intervals at a `level`
 * such as 0.95. Each holds the values that a likelihood-ratio test would not reject. They serve on
 * and near the bounds, where standard errors do not. A fixed parameter's is its value. */
STABLE_API stable_status stable_fitter_profile(stable_fitter *fitter, size_t n, const double *data,
                                               double level, size_t count,
                                               stable_interval *intervals,
                                               stable_estimate *estimate);

/** The same for many series, as in stable_fitter_run_many(). The kth series has `count` intervals
 * from intervals[k * count] on. */
STABLE_API stable_status stable_fitter_profile_many(stable_fitter *fitter, size_t series,
                                                    const size_t *starts, const double *data,
                                                    double level, size_t count,
                                                    stable_interval *intervals,
                                                    stable_estimate *estimates);

/** A fit with its goodness, from a parametric bootstrap, and its intervals. */
typedef struct {
    stable_estimate estimate;
    double ks, ks_p_value;     /* Kolmogorov-Smirnov */
    double ad, ad_p_value;     /* Anderson-Darling */
    double lower[4], upper[4]; /* by stable_param: profiles for STABLE_FIT_MLE, else percentiles */
    uint64_t replicates;       /* those that could be refitted, and so were used */
    double tick;               /* the rounding that the test was told or found; else 0 */
    uint64_t reserved[7];
} stable_goodness;

/** Fits a series, draws `replicates` series of its length from the fitted law and refits each.
 * They are rounded, clipped, truncated and grouped as the data is. Without a tick the test looks
 * for one, and gives the estimate that allows for it if there is no other. `level` is that of the
 * intervals, such as 0.95. Weights, a reduction hook and overlapping intervals are refused. */
STABLE_API stable_status stable_fitter_test(stable_fitter *fitter, size_t n, const double *data,
                                            size_t replicates, uint64_t seed, double level,
                                            stable_goodness *goodness);

/** Releases a fitter. */
STABLE_API void stable_fitter_destroy(stable_fitter *fitter);
