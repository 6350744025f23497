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

/** Replaces each of n values by its sum over all parts of a series, the same bits in every part,
 * as MPI_Allreduce does with MPI_SUM. Returns 0, or anything else to cancel. */
typedef int (*stable_reduce_fn)(size_t n, double *values, void *user);

/** Creates a fitter on the context's device. */
STABLE_API stable_status stable_fitter_create(stable_ctx *ctx, stable_method method,
                                              stable_fitter **fitter);

/** Sets the form of the estimates, and of a fixed location. The default is S0. */
STABLE_API stable_status stable_fitter_set_form(stable_fitter *fitter, stable_form form);

/** Holds a parameter at `value`, or frees it again if `value` is NaN. */
STABLE_API stable_status stable_fitter_set_fixed(stable_fitter *fitter, stable_param param,
                                                 double value);

/** Starts searches from a copy of `start`, or from the data's quantiles if it is NULL. */
STABLE_API stable_status stable_fitter_set_start(stable_fitter *fitter, const stable_params *start);

/** Makes data[i] count weights[i] times in later runs, whose data must have n points in all.
 * Weights are finite and not negative. They are not copied: keep them until the last such run.
 * NULL restores equal weights. */
STABLE_API stable_status stable_fitter_set_weights(stable_fitter *fitter, size_t n,
                                                   const double *weights);

/** Sets the callback that sees progress and can cancel; NULL removes it. */
STABLE_API stable_status stable_fitter_set_progress(stable_fitter *fitter,
                                                    stable_progress_fn progress, void *user);

/** Makes stable_fitter_run() treat its data as one part of a series that is spread over several
 * processes. Each must run at once, with the same options, and each gets the same estimate or a
 * failure. A part may be empty. NULL removes the hook. */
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

/** A fit with its goodness and its intervals, from a parametric bootstrap. */
typedef struct {
    stable_estimate estimate;
    double ks, ks_p_value;     /* Kolmogorov-Smirnov */
    double ad, ad_p_value;     /* Anderson-Darling */
    double lower[4], upper[4]; /* percentile intervals, by stable_param */
    uint64_t replicates;       /* those that could be refitted, and so were used */
    uint64_t reserved[8];
} stable_goodness;

/** Fits a series, draws `replicates` series of its length from the fitted law and refits each.
 * `level` is that of the intervals, such as 0.95. Weights and a reduction hook are refused. */
STABLE_API stable_status stable_fitter_test(stable_fitter *fitter, size_t n, const double *data,
                                            size_t replicates, uint64_t seed, double level,
                                            stable_goodness *goodness);

/** Releases a fitter. */
STABLE_API void stable_fitter_destroy(stable_fitter *fitter);
