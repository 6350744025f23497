/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Likelihoods of prepared data
 *
 * For optimizers and samplers, which ask for one series' likelihood under many laws. The data is
 * compressed once, and a law then costs about the same at any n. */

/** Data, ready for its likelihood under any law. It never changes, so threads may share it. */
typedef struct stable_likelihood stable_likelihood;

/** Prepares a copy of n finite values, on the context's device. `weights` is NULL, or holds a
 * finite factor of 0 or more for each; a value of weight 0 is left out, whatever it is.
 * With no values the log-likelihood and its gradient are 0. */
STABLE_API stable_status stable_likelihood_create(stable_ctx *ctx, size_t n, const double *x,
                                                  const double *weights,
                                                  stable_likelihood **likelihood);

/** Gives what stable_loglik() would, for any valid law. `gradient` is NULL, or receives the
 * derivatives in alpha, beta, scale and loc; they are NaN where `loglik` is minus infinity.
 * `loglik` is within 1e-12 for each unit of weight, and a derivative within 1e-9 (over the scale,
 * for scale and loc); where a point's term is greater than that unit, relative to the term.
 * A result depends, bit for bit, only on the data, the device and the call's arguments. */
STABLE_API stable_status stable_likelihood_eval(stable_likelihood *likelihood,
                                                const stable_params *params, double *loglik,
                                                double gradient[4]);

/** Releases the data. */
STABLE_API void stable_likelihood_destroy(stable_likelihood *likelihood);
