/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* stable-cl: alpha-stable distributions on CPU vector units and OpenCL devices. */
#ifndef STABLE_CL_STABLE_H
#define STABLE_CL_STABLE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define STABLE_API __attribute__((visibility("default")))
#else
#define STABLE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/*** Errors and version
 *
 * A call that can fail returns a stable_status and leaves a message for stable_last_error().
 * Its outputs are then unspecified, except that a failed create call stores NULL.
 * The library never exits, prints or changes the state of the process.
 * Results do not depend on the floating-point mode (rounding, traps, flush to zero). A call leaves
 * that mode and the invalid, divide-by-zero and overflow flags as it found them, and runs callbacks
 * in the caller's mode. A call on the built-in CPU code fits a thread's stack of 64 KiB.
 * Destroy functions accept NULL, and handles may be destroyed in any order. */

/** The outcome of a call. */
typedef enum {
    STABLE_OK = 0,
    STABLE_ERR_ARGUMENT = 1,        /* a NULL pointer, or a value outside its range */
    STABLE_ERR_MEMORY = 2,          /* an allocation on the host failed */
    STABLE_ERR_NO_DEVICE = 3,       /* no device, or more than one, answers to the name */
    STABLE_ERR_UNUSABLE_DEVICE = 4, /* the device is unfit, or lacks doubles for this call */
    STABLE_ERR_KERNELS = 5,         /* the kernel files are missing or of another version */
    STABLE_ERR_DEVICE = 6,          /* an OpenCL call failed */
    STABLE_ERR_FORKED = 7,          /* OpenCL was started before this process was forked */
    STABLE_ERR_DATA = 8,            /* the data cannot be fitted: not finite, too few, too tied */
    STABLE_ERR_NO_CONVERGENCE = 9,  /* the search found no maximum */
    STABLE_ERR_SPIKE = 10,          /* the search collapsed onto one value of the data */
    STABLE_ERR_CANCELLED = 11,      /* a callback asked to stop */
    STABLE_STATUS_MAX_ENUM = 0x7fffffff
} stable_status;

/** Returns the version of the library in use, such as "1.0.0". */
STABLE_API const char *stable_version(void);

/** Returns a short, constant description of a status. */
STABLE_API const char *stable_strerror(stable_status status);

/** Returns the cause of this thread's last failure, and the remedy if there is one.
 * The text is empty before the first failure, and lasts until the thread's next. */
STABLE_API const char *stable_last_error(void);

/*** Contexts and devices
 *
 * A context says where work runs. Work runs there or fails: it is never moved to another device
 * or to single precision. Threads may share a context. */

/** Where work runs. */
typedef struct stable_ctx stable_ctx;

/** The kind of a device. */
typedef enum {
    STABLE_DEVICE_BUILTIN = 0, /* the library's own CPU code */
    STABLE_DEVICE_CPU = 1,     /* this and the rest are OpenCL devices */
    STABLE_DEVICE_GPU = 2,
    STABLE_DEVICE_OTHER = 3,
    STABLE_DEVICE_TYPE_MAX_ENUM = 0x7fffffff
} stable_device_type;

/** One entry of the device list. Text that does not fit is cut short. */
typedef struct {
    uint64_t memory;            /* bytes; 0 if unknown */
    int32_t type;               /* a stable_device_type */
    int32_t usable;             /* 1 for every call, or 0 with a reason */
    char id[32];                /* selects it in stable_ctx_choose_device(): "cpu:avx2", "0:1" */
    char name[128];             /* as stable_ctx_device_name() gives it */
    char platform[128];         /* "built-in", or the OpenCL platform's name */
    char reason[256];           /* why it is not usable */
    uint64_t usable_for_floats; /* 1 if at least stable_evalf() and stable_samplef() run on it */
    uint64_t reserved[7];
} stable_device_info;

/** Lists the built-in instruction sets that this CPU has, best first, then the OpenCL devices.
 * Stores at most `capacity` entries, and in `count` how many there are. `devices` may be NULL if
 * `capacity` is 0. This starts the OpenCL drivers; having none is not an error. */
STABLE_API stable_status stable_list_devices(size_t capacity, stable_device_info *devices,
                                             size_t *count);

/** Creates a context on the built-in CPU code, which needs no file and does not touch OpenCL.
 * The environment variables STABLE_CL_DEVICE and STABLE_CL_THREADS change its defaults; a bad
 * value fails the call. */
STABLE_API stable_status stable_ctx_create(stable_ctx **ctx);

/** Chooses the device for later calls and later handles; existing handles keep theirs.
 * `device` is "cpu"; "cpu:generic", "cpu:avx2", "cpu:avx512" or "cpu:neon" for one instruction
 * set; "gpu" for the best usable GPU; "auto" for that or else "cpu"; "P:D" for an OpenCL platform
 * and device by number; or part of one device's or platform's name, in any letter case.
 * A device that is usable for floats alone can be chosen by number or name; calls on doubles then
 * fail. A failed choice leaves the earlier device in place. */
STABLE_API stable_status stable_ctx_choose_device(stable_ctx *ctx, const char *device);

/** Sets the most host threads that one call may use, for the context and all its handles.
 * 0, the default, means the CPUs that this process may use. Threads end before a call returns. */
STABLE_API stable_status stable_ctx_set_threads(stable_ctx *ctx, unsigned threads);

/** Returns the name of the context's device, valid as long as the context; "" for NULL. */
STABLE_API const char *stable_ctx_device_name(const stable_ctx *ctx);

/** Releases a context. Handles made from it stay usable. */
STABLE_API void stable_ctx_destroy(stable_ctx *ctx);

/*** Laws
 *
 * A law has an index 0.02 <= alpha <= 2, a skewness -1 <= beta <= 1, a finite scale above 0 and
 * a finite location. At alpha = 2 it is Gaussian with variance 2 scale^2. */

/** The least alpha that the library accepts. */
#define STABLE_ALPHA_MIN 0.02

/** Nolan's parameterizations, which differ in the location alone. S0 is continuous in alpha. */
typedef enum { STABLE_S0 = 0, STABLE_S1 = 1, STABLE_FORM_MAX_ENUM = 0x7fffffff } stable_form;

/** The parameters of a law. */
typedef struct {
    double alpha, beta, scale, loc;
    int32_t form;     /* a stable_form */
    int32_t reserved; /* ignored */
} stable_params;

/** A parameter's place in arrays of four. */
typedef enum {
    STABLE_ALPHA = 0,
    STABLE_BETA = 1,
    STABLE_SCALE = 2,
    STABLE_LOC = 3,
    STABLE_PARAM_MAX_ENUM = 0x7fffffff
} stable_param;

/** One law, ready to evaluate. Threads may share it. */
typedef struct stable_dist stable_dist;

/** Checks `params` and writes the same law in `form`. `converted` may be `params`. */
STABLE_API stable_status stable_params_convert(const stable_params *params, stable_form form,
                                               stable_params *converted);

/** Creates a law on the context's device. Its tables grow as it is used, to less than 1 MiB. */
STABLE_API stable_status stable_dist_create(stable_ctx *ctx, const stable_params *params,
                                            stable_dist **dist);

/** Releases a law. */
STABLE_API void stable_dist_destroy(stable_dist *dist);

/*** Values and samples
 *
 * Values have a relative error under 1e-13, beyond what the rounding of the argument and of the
 * value's logarithm explains. On one device a result depends, bit for bit, only on the call, the
 * law and the argument. An element with no answer (NaN, a probability outside [0, 1], invalid
 * parameters in an array) gets NaN, and the call succeeds. Infinite x, and probabilities of 0
 * and 1, give the limits. If n is 0, arrays may be NULL. */

/** A function of a law. */
typedef enum {
    STABLE_PDF = 0,
    STABLE_LOGPDF = 1,
    STABLE_CDF = 2,
    STABLE_LOGCDF = 3,
    STABLE_SF = 4, /* 1 - cdf, with its own digits */
    STABLE_LOGSF = 5,
    STABLE_QUANTILE = 6, /* the inverse of cdf */
    STABLE_ISF = 7,      /* the inverse of sf */
    STABLE_ILOGCDF = 14, /* the inverse of logcdf: a quantile from a log probability */
    STABLE_ILOGSF = 15,  /* the inverse of logsf */
    STABLE_FN_MAX_ENUM = 0x7fffffff
} stable_fn;

/** Sets y[i] = fn(x[i]) for one law. `y` may be `x`. */
STABLE_API stable_status stable_eval(const stable_dist *dist, stable_fn fn, size_t n,
                                     const double *x, double *y);

/** Sets y[i] = fn(x[i]) under the law params[i]. `y` may be `x`. */
STABLE_API stable_status stable_eval_each(stable_ctx *ctx, stable_fn fn, size_t n,
                                          const stable_params *params, const double *x, double *y);

/** Draws n samples. y[i] depends on the law, `seed` and `offset + i` alone, so any split over
 * calls, threads or machines gives one stream. Devices agree to rounding. */
STABLE_API stable_status stable_sample(const stable_dist *dist, uint64_t seed, uint64_t offset,
                                       size_t n, double *y);

/** Draws y[i] from the law params[i], at the place `offset + i` of the stream. It is the sample
 * that stable_sample() has there, to rounding. */
STABLE_API stable_status stable_sample_each(stable_ctx *ctx, uint64_t seed, uint64_t offset,
                                            size_t n, const stable_params *params, double *y);

/** Sets y[2 i] and y[2 i + 1] to the real and imaginary parts of the characteristic function,
 * E exp(i t[i] X). So `y` may be an array of n complex doubles. */
STABLE_API stable_status stable_cf(const stable_dist *dist, size_t n, const double *t, double *y);

/** A tail of a law. */
typedef enum { STABLE_LOWER = 0, STABLE_UPPER = 1, STABLE_TAIL_MAX_ENUM = 0x7fffffff } stable_tail;

/** Sets y[i] to the expected shortfall: the signed mean of the tail that has probability p[i].
 * It is infinite where that tail has no mean. `y` may be `p`. */
STABLE_API stable_status stable_shortfall(const stable_dist *dist, stable_tail tail, size_t n,
                                          const double *p, double *y);

/** Finds the point at which the density is greatest. */
STABLE_API stable_status stable_mode(const stable_dist *dist, double *mode);

/** Finds the differential entropy, -E log pdf(X), within 1e-12 times the larger of it and 1. */
STABLE_API stable_status stable_entropy(const stable_dist *dist, double *entropy);

/*** Floats
 *
 * A value v is within 1e-6 + 4 * 2^-23 (|log v| + |x dlog v/dx|) of the exact one, relatively,
 * until a float underflows; its logarithm is within that, absolutely, beyond it too. An OpenCL
 * device uses float arithmetic alone, so these calls run on one that has no doubles. */

/** stable_eval() on floats. On a device, the first call for a law and function builds a table. */
STABLE_API stable_status stable_evalf(const stable_dist *dist, stable_fn fn, size_t n,
                                      const float *x, float *y);

/** The samples of stable_sample(), to a float's rounding. The CPU rounds them. A device is within
 * 2^-20 (1 / alpha + |log z|) (|y| + |loc| + scale) of them, where loc is that of S0, and z is 2 +
 * |y - loc| / scale. */
STABLE_API stable_status stable_samplef(const stable_dist *dist, uint64_t seed, uint64_t offset,
                                        size_t n, float *y);

/*** Gradients and likelihood
 *
 * Derivatives are taken in the law's own form, and are one-sided at alpha = 2 and beta = 1 or -1.
 * They are NaN where the density is 0, and for alpha in S1 at alpha = 1 unless beta is 0. */

/** The log density at a point, and its derivatives. */
typedef struct {
    double logpdf;
    double alpha, beta, scale, loc, x;
} stable_gradient;

/** Sets y[i] to the gradient at x[i] for one law. */
STABLE_API stable_status stable_grad(const stable_dist *dist, size_t n, const double *x,
                                     stable_gradient *y);

/** Sets y[i] to the gradient at x[i] under the law params[i]. */
STABLE_API stable_status stable_grad_each(stable_ctx *ctx, size_t n, const stable_params *params,
                                          const double *x, stable_gradient *y);

/** As stable_grad(), for `fn` of STABLE_LOGPDF, STABLE_LOGCDF or STABLE_LOGSF, whose value takes
 * the place of logpdf. The derivatives of a tail's logarithm are NaN where that tail is 0. */
STABLE_API stable_status stable_grad_of(const stable_dist *dist, stable_fn fn, size_t n,
                                        const double *x, stable_gradient *y);

/** The same under the law params[i]. */
STABLE_API stable_status stable_grad_of_each(stable_ctx *ctx, stable_fn fn, size_t n,
                                             const stable_params *params, const double *x,
                                             stable_gradient *y);

/** Sums the log density over x, on the law's device. `weights` is NULL, or holds a factor for each
 * point; a point of weight 0 is left out. `gradient` is NULL, or receives the sum's derivatives
 * in alpha, beta, scale and loc. */
STABLE_API stable_status stable_loglik(const stable_dist *dist, size_t n, const double *x,
                                       const double *weights, double *loglik, double gradient[4]);

/*** Strided arrays
 *
 * These calls take each parameter, the argument and each result as an array with a step and a type
 * of its own, as array languages hold them. An output may be the very same array as an input, and
 * must not otherwise overlap one.
 *
 * If all points have one law, they get the speed and the bits of the calls on a stable_dist: those
 * on floats if the argument and the result are floats. If not, each has the cost of
 * stable_eval_each(), except that on the CPU points with one alpha and beta share tables whatever
 * their scale and location. */

/** The type of an array's elements. */
typedef enum { STABLE_DOUBLE = 0, STABLE_FLOAT = 1, STABLE_TYPE_MAX_ENUM = 0x7fffffff } stable_type;

/** An array whose element i lies i times `stride` bytes from `data`, aligned or not. */
typedef struct {
    void *data;
    ptrdiff_t stride; /* may be negative; for an input, 0 repeats one value */
    int32_t type;     /* a stable_type */
    int32_t reserved; /* ignored */
} stable_array;

/** A law for each point. */
typedef struct {
    stable_array alpha, beta, scale, loc;
    int32_t form;     /* a stable_form */
    int32_t reserved; /* ignored */
} stable_laws;

/** Fails, naming the parameter, unless all n laws are valid. The calls below give such a law NaN.
 */
STABLE_API stable_status stable_laws_check(size_t n, const stable_laws *laws);

/** Sets y[i] = fn(x[i]) under the ith law. */
STABLE_API stable_status stable_eval_strided(stable_ctx *ctx, stable_fn fn, size_t n,
                                             const stable_laws *laws, const stable_array *x,
                                             const stable_array *y);

/** Draws y[i] from the ith law, at the place `offset + i` of the stream. */
STABLE_API stable_status stable_sample_strided(stable_ctx *ctx, uint64_t seed, uint64_t offset,
                                               size_t n, const stable_laws *laws,
                                               const stable_array *y);

/** Gives stable_grad_of() at x[i] under the ith law. `y` has an
 * array for each member of stable_gradient, in order; one whose data is NULL is left out. */
STABLE_API stable_status stable_grad_strided(stable_ctx *ctx, stable_fn fn, size_t n,
                                             const stable_laws *laws, const stable_array *x,
                                             const stable_array y[6]);

/** Gives the real and imaginary parts of the ith law's characteristic function at t[i]. */
STABLE_API stable_status stable_cf_strided(stable_ctx *ctx, size_t n, const stable_laws *laws,
                                           const stable_array *t, const stable_array y[2]);

/* clang-format off */
#include "parts/data.h"
#include "parts/fit.h"
#include "parts/likelihood.h"
#include "parts/risk.h"
#include "parts/elliptical.h"
#include "parts/models.h"
/* clang-format on */

#ifdef __cplusplus
}
#endif

#endif
