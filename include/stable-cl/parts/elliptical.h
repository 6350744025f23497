/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Elliptical laws in many dimensions
 *
 * The sub-Gaussian law with E exp(i t.X) = exp(i t.loc - (t' shape t)^(alpha / 2)). With the
 * identity for its shape it is isotropic. At alpha = 2 it is Gaussian with covariance 2 shape, and
 * for d = 1 it is the symmetric law whose scale is the root of the shape.
 *
 * Points are rows of d values, and a matrix is d rows of d. A logarithm v has an error under 1e-12,
 * beyond 16 eps (d + |v| + |r dv/dr|) and the rounding of the radius r. A point with a NaN gets
 * NaN, and the call succeeds. If n is 0, arrays may be NULL. Inputs and outputs must not overlap,
 * unless a call allows it. */

/** The least alpha of an elliptical law. */
#define STABLE_ELLIPTICAL_ALPHA_MIN 0.1

/** The most dimensions of an elliptical law. */
#define STABLE_ELLIPTICAL_D_MAX 1000

/** The most coordinates that a box may bound. */
#define STABLE_BOX_D_MAX 20

/** One elliptical law, ready to evaluate. Threads may share it. */
typedef struct stable_elliptical stable_elliptical;

/** Creates a law on the context's device, for 0.1 <= alpha <= 2 and 1 <= d <= 1000. `loc` is NULL
 * for 0, and `shape` NULL for the identity. A shape must be symmetric and positive definite. */
STABLE_API stable_status stable_elliptical_create(stable_ctx *ctx, double alpha, size_t d,
                                                  const double *loc, const double *shape,
                                                  stable_elliptical **law);

/** Sets y[i] to the log density at the ith of n points. */
STABLE_API stable_status stable_elliptical_logpdf(const stable_elliptical *law, size_t n,
                                                  const double *x, double *y);

/** Sets the ith row of y, of d + 2 values, to the log density at the ith point, its derivative in
 * alpha, and those in the d coordinates. That in alpha is from the left at 2. */
STABLE_API stable_status stable_elliptical_grad(const stable_elliptical *law, size_t n,
                                                const double *x, double *y);

/** Sets r[i] to the radius of the ith point, sqrt((x - loc)' shape^-1 (x - loc)). */
STABLE_API stable_status stable_elliptical_distance(const stable_elliptical *law, size_t n,
                                                    const double *x, double *r);

/** Sets y[i] = fn(r[i]) under the law of the radius of X. `y` may be `r`. */
STABLE_API stable_status stable_elliptical_radius(const stable_elliptical *law, stable_fn fn,
                                                  size_t n, const double *r, double *y);

/** Draws n points. The ith depends on the law, `seed` and `offset + i` alone, so any split over
 * calls, threads or machines gives one stream. Devices agree to rounding. */
STABLE_API stable_status stable_elliptical_sample(const stable_elliptical *law, uint64_t seed,
                                                  uint64_t offset, size_t n, double *y);

/** Writes the law of the sum of factors[j] X[j], such as a portfolio's return. It is symmetric, so
 * its parameters are the same in both forms. */
STABLE_API stable_status stable_elliptical_combine(const stable_elliptical *law,
                                                   const double *factors, stable_params *sum);

/** Creates the law of `count` distinct coordinates, numbered from 0, on the device of `law`. */
STABLE_API stable_status stable_elliptical_marginal(const stable_elliptical *law, size_t count,
                                                    const size_t *coordinates,
                                                    stable_elliptical **marginal);

/** Estimates the probability that lower[j] < X[j] <= upper[j] for all j, on the host, from
 * random shifts of a lattice. Limits may be infinite, and NULL stands for all such. Up to 20
 * coordinates may have a finite one. `error`, unless NULL, receives a bound that holds for about 99
 * seeds in 100. The work ends once that is under `tolerance`, or after 2^23 points. */
STABLE_API stable_status stable_elliptical_box(const stable_elliptical *law, const double *lower,
                                               const double *upper, double tolerance, uint64_t seed,
                                               double *probability, double *error);

/** Releases a law. */
STABLE_API void stable_elliptical_destroy(stable_elliptical *law);

/** The options of a joint fit. All zeros are the defaults. */
typedef struct {
    double alpha;                /* to be held; 0 or NaN to fit it */
    const double *weights;       /* NULL, or how many times each point counts */
    stable_progress_fn progress; /* or NULL */
    void *user;                  /* for `progress` */
    uint64_t reserved[8];        /* ignored */
} stable_elliptical_options;

/** The result of a joint fit, but for its arrays. It needs no initialization. */
typedef struct {
    double alpha, alpha_std_error; /* the error is NaN if alpha is held or on a bound */
    double loglik;
    int32_t steps;    /* of the search */
    int32_t at_bound; /* 1 if alpha was fitted and ended at 0.1 or 2, else 0 */
    uint64_t reserved[8];
} stable_elliptical_estimate;

/** Fits alpha, the location and the shape to n points by maximum likelihood, on the host.
 * `options` may be NULL, and so may the standard errors, which are laid out as `loc` and `shape`.
 * The data must be finite, with at least d + 2 points and no collinear columns. */
STABLE_API stable_status stable_elliptical_fit(stable_ctx *ctx, size_t n, size_t d, const double *x,
                                               const stable_elliptical_options *options,
                                               stable_elliptical_estimate *estimate, double *loc,
                                               double *shape, double *loc_std_error,
                                               double *shape_std_error);
