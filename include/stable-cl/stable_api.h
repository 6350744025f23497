/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The interface of libstable and libstable-opencl, for programs written against them.
 *
 * All of it is inline, over <stable-cl/stable.h>, and none of it belongs to the ABI.
 * A failure gives NaN, NULL or -1, and stable_last_error() has its cause.
 * from-libstable.md in the documentation lists the differences. */
#ifndef STABLE_CL_STABLE_API_H
#define STABLE_CL_STABLE_API_H

#include "stable.h"

/* Programs count on libstable's header to include these. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What stable_checkparams() and stable_setparams() return. */
enum { NOVALID = -1, STABLE, ALFA_1, GAUSS, CAUCHY, LEVY, STABLE_B1, ALFA_1_B1 };

/* Quadrature rules, for stable_set_METHOD() and its kin. */
enum {
    STABLE_QAG2,
    STABLE_QUADSTEP,
    STABLE_QROMBPOL,
    STABLE_QROMBRAT,
    STABLE_QNG,
    STABLE_QAG1,
    STABLE_QAG5,
    STABLE_VECT,
    STABLE_OCL
};

/* Names that start with stable_compat_ or STABLE_COMPAT_ are private to this header. */
#define STABLE_COMPAT_BOUND 1e-13
enum { STABLE_COMPAT_AHEAD = 8 };

typedef struct StableDistStruct {
    /* To read. mu_0 and mu_1 are the location in S0 and in S1. */
    double alfa, beta, sigma, mu_0, mu_1;
    int ZONE;
    short gpu_enabled;

    /* May be set, to no effect. */
    short parallel_gridfit;
    size_t gpu_queues;

    /* Private. */
    stable_params params;
    stable_dist *on_cpu, *on_gpu;
    stable_ctx *gpu_ctx;
    const char *first_device; /* of gpu_ctx, to tell whether the caller has chosen another */
    uint64_t seed, drawn;
    double ahead[STABLE_COMPAT_AHEAD]; /* ends with the stream's next `ready` samples */
    unsigned ready;
} StableDist;

/* Weak, so that all the source files of a program share one. */
struct stable_compat_globals {
    stable_ctx *cpu_ctx;
    unsigned threads;
    FILE *log, *integrand_log;
};
extern struct stable_compat_globals stable_compat_state;
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) struct stable_compat_globals stable_compat_state;

/* The context of every call that is not for the GPU, or NULL. */
static inline stable_ctx *stable_compat_cpu(void)
{
    stable_ctx *known = __atomic_load_n(&stable_compat_state.cpu_ctx, __ATOMIC_ACQUIRE), *fresh;
    if (known || stable_ctx_create(&fresh) != STABLE_OK)
        return known;
    if (stable_ctx_choose_device(fresh, "cpu") != STABLE_OK) {
        stable_ctx_destroy(fresh);
        return NULL;
    }
    if (__atomic_compare_exchange_n(&stable_compat_state.cpu_ctx, &known, fresh, 0,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return fresh;
    stable_ctx_destroy(fresh);
    return known;
}

/*** Settings */

/* 0 means all CPUs. */
static inline void stable_set_THREADS(unsigned int threads)
{
    __atomic_store_n(&stable_compat_state.threads, threads, __ATOMIC_RELAXED);
    (void)stable_ctx_set_threads(stable_compat_cpu(), threads);
}

static inline unsigned int stable_get_THREADS(void)
{
    const unsigned threads = __atomic_load_n(&stable_compat_state.threads, __ATOMIC_RELAXED);
    return threads ? threads : (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
}

/* Accuracy is fixed, so these setters do nothing, and the getters say what is in force. */
#define STABLE_COMPAT_SETTING(type, name, value)                                                   \
    static inline void stable_set_##name(type ignored)                                             \
    {                                                                                              \
        (void)ignored;                                                                             \
    }                                                                                              \
    static inline type stable_get_##name(void)                                                     \
    {                                                                                              \
        return value;                                                                              \
    }
STABLE_COMPAT_SETTING(double, relTOL, STABLE_COMPAT_BOUND)
STABLE_COMPAT_SETTING(double, absTOL, 0)
STABLE_COMPAT_SETTING(double, ALFA_TH, 0)
STABLE_COMPAT_SETTING(double, BETA_TH, 0)
STABLE_COMPAT_SETTING(double, XXI_TH, 0)
STABLE_COMPAT_SETTING(double, THETA_TH, 0)
STABLE_COMPAT_SETTING(unsigned int, IT_MAX, 0)
STABLE_COMPAT_SETTING(unsigned int, INV_MAXITER, 0)
STABLE_COMPAT_SETTING(int, METHOD, 0)
STABLE_COMPAT_SETTING(int, METHOD2, 0)
STABLE_COMPAT_SETTING(int, METHOD3, 0)
#undef STABLE_COMPAT_SETTING

/* These open a file for the program to write and close. The library writes nothing to it. */
static inline FILE *stable_set_FLOG(const char *filename)
{
    return stable_compat_state.log = fopen(filename, "w");
}

static inline FILE *stable_get_FLOG(void)
{
    return stable_compat_state.log;
}

static inline FILE *stable_set_FINTEG(const char *filename)
{
    return stable_compat_state.integrand_log = fopen(filename, "w");
}

static inline FILE *stable_get_FINTEG(void)
{
    return stable_compat_state.integrand_log;
}

/*** Laws */

static inline int stable_checkparams(double alfa, double beta, double sigma, double mu,
                                     int parametrization)
{
    stable_params params = {alfa, beta, sigma, mu, parametrization, 0};
    if (stable_params_convert(&params, parametrization ? STABLE_S1 : STABLE_S0, &params) !=
        STABLE_OK)
        return NOVALID;
    if (alfa == 1)
        return beta == 0 ? CAUCHY : ALFA_1;
    return alfa == 2 ? GAUSS : alfa == 0.5 && (beta == 1 || beta == -1) ? LEVY : STABLE;
}

/* Returns the law's zone, or NOVALID and leaves `dist` as it was. */
static inline int stable_setparams(StableDist *dist, double alfa, double beta, double sigma,
                                   double mu, int parametrization)
{
    const stable_params params = {alfa, beta, sigma, mu, parametrization, 0};
    const int zone = stable_checkparams(alfa, beta, sigma, mu, parametrization);
    stable_params s0, s1;
    stable_dist *on_cpu = NULL, *on_gpu = NULL;
    if (!dist || zone == NOVALID)
        return NOVALID;
    if (alfa == dist->params.alpha && beta == dist->params.beta && sigma == dist->params.scale &&
        mu == dist->params.loc && parametrization == dist->params.form)
        return zone; /* and keeps its tables */

    stable_ctx *cpu = stable_compat_cpu();
    if (!cpu || stable_params_convert(&params, STABLE_S0, &s0) != STABLE_OK ||
        stable_params_convert(&params, STABLE_S1, &s1) != STABLE_OK ||
        stable_dist_create(cpu, &params, &on_cpu) != STABLE_OK ||
        (dist->gpu_enabled && stable_dist_create(dist->gpu_ctx, &params, &on_gpu) != STABLE_OK)) {
        stable_dist_destroy(on_cpu);
        return NOVALID;
    }
    stable_dist_destroy(dist->on_cpu);
    stable_dist_destroy(dist->on_gpu);
    dist->on_cpu = on_cpu;
    dist->on_gpu = on_gpu;
    dist->params = params;
    dist->alfa = alfa;
    dist->beta = beta;
    dist->sigma = sigma;
    dist->mu_0 = s0.loc;
    dist->mu_1 = s1.loc;
    dist->ready = 0;
    return dist->ZONE = zone;
}

static inline void stable_free(StableDist *dist)
{
    if (!dist)
        return;
    stable_dist_destroy(dist->on_cpu);
    stable_dist_destroy(dist->on_gpu);
    stable_ctx_destroy(dist->gpu_ctx);
    free(dist);
}

static inline StableDist *stable_create(double alfa, double beta, double sigma, double mu,
                                        int parametrization)
{
    StableDist *dist = (StableDist *)calloc(1, sizeof *dist);
    if (stable_setparams(dist, alfa, beta, sigma, mu, parametrization) != NOVALID)
        return dist;
    free(dist);
    return NULL;
}

/* The copy has the same law, a stream of samples that starts afresh, and no GPU. */
static inline StableDist *stable_copy(StableDist *src_dist)
{
    return src_dist ? stable_create(src_dist->alfa, src_dist->beta, src_dist->sigma,
                                    src_dist->params.loc, src_dist->params.form)
                    : NULL;
}

/*** The GPU */

/* Returns the context of the dist's _gpu calls, or NULL. The dist owns it. Choose a device on it
 * before stable_activate_gpu(): this takes the place of the gpu_platform member. */
static inline stable_ctx *stable_get_ctx(StableDist *dist)
{
    if (dist && !dist->gpu_ctx && stable_ctx_create(&dist->gpu_ctx) == STABLE_OK) {
        const char *named = getenv("STABLE_CL_DEVICE");
        dist->first_device = named && *named ? NULL : stable_ctx_device_name(dist->gpu_ctx);
    }
    return dist ? dist->gpu_ctx : NULL;
}

/* Takes the device chosen on the dist's context or in STABLE_CL_DEVICE, else the best GPU. */
static inline short stable_activate_gpu(StableDist *dist)
{
    stable_ctx *ctx = stable_get_ctx(dist);
    if (!dist || !ctx)
        return -1;
    if (dist->gpu_enabled)
        return 0;
    if (dist->first_device && strcmp(dist->first_device, stable_ctx_device_name(ctx)) == 0 &&
        stable_ctx_choose_device(ctx, "gpu") != STABLE_OK)
        return -1;
    if (stable_dist_create(ctx, &dist->params, &dist->on_gpu) != STABLE_OK)
        return -1;
    if (__atomic_load_n(&stable_compat_state.threads, __ATOMIC_RELAXED))
        (void)stable_ctx_set_threads(ctx, stable_get_THREADS());
    dist->gpu_enabled = 1;
    return 0;
}

static inline void stable_deactivate_gpu(StableDist *dist)
{
    if (!dist)
        return;
    stable_dist_destroy(dist->on_gpu);
    dist->on_gpu = NULL;
    dist->gpu_enabled = 0;
}

/*** Values
 *
 * `err` is NULL, or receives the relative error bound; it is NaN where the value is.
 * The _gpu forms fail unless the GPU has been activated. */

static inline const stable_dist *stable_compat_law(const StableDist *dist, int gpu)
{
    return !dist ? NULL : gpu ? dist->on_gpu : dist->on_cpu;
}

static inline short stable_compat_finish(stable_status status, size_t n, double *y, double *err)
{
    for (size_t i = 0; status != STABLE_OK && y && i < n; i++)
        y[i] = NAN;
    for (size_t i = 0; err && i < n; i++)
        err[i] = y && !isnan(y[i]) ? STABLE_COMPAT_BOUND : NAN;
    return status == STABLE_OK ? 0 : -1;
}

static inline short stable_compat_eval(const StableDist *dist, int gpu, stable_fn fn,
                                       const double *x, int count, double *y, double *err)
{
    const size_t n = count > 0 ? (size_t)count : 0;
    return stable_compat_finish(stable_eval(stable_compat_law(dist, gpu), fn, n, x, y), n, y, err);
}

static inline double stable_compat_point(const StableDist *dist, int gpu, stable_fn fn, double x,
                                         double *err)
{
    (void)stable_compat_eval(dist, gpu, fn, &x, 1, &x, err);
    return x;
}

static inline double stable_pdf_point(StableDist *dist, double x, double *err)
{
    return stable_compat_point(dist, 0, STABLE_PDF, x, err);
}

static inline double stable_cdf_point(StableDist *dist, double x, double *err)
{
    return stable_compat_point(dist, 0, STABLE_CDF, x, err);
}

static inline double stable_inv_point(StableDist *dist, double q, double *err)
{
    return stable_compat_point(dist, 0, STABLE_QUANTILE, q, err);
}

static inline double stable_inv_point_gpu(StableDist *dist, double q, double *err)
{
    return stable_compat_point(dist, 1, STABLE_QUANTILE, q, err);
}

static inline void stable_pdf(StableDist *dist, const double x[], int Nx, double *pdf, double *err)
{
    (void)stable_compat_eval(dist, 0, STABLE_PDF, x, Nx, pdf, err);
}

static inline void stable_cdf(StableDist *dist, const double x[], int Nx, double *cdf, double *err)
{
    (void)stable_compat_eval(dist, 0, STABLE_CDF, x, Nx, cdf, err);
}

static inline void stable_inv(StableDist *dist, const double q[], int Nq, double *inv, double *err)
{
    (void)stable_compat_eval(dist, 0, STABLE_QUANTILE, q, Nq, inv, err);
}

static inline void stable_pdf_gpu(StableDist *dist, const double x[], int Nx, double *pdf,
                                  double *err)
{
    (void)stable_compat_eval(dist, 1, STABLE_PDF, x, Nx, pdf, err);
}

static inline void stable_cdf_gpu(StableDist *dist, const double x[], int Nx, double *cdf,
                                  double *err)
{
    (void)stable_compat_eval(dist, 1, STABLE_CDF, x, Nx, cdf, err);
}

static inline void stable_pcdf_gpu(StableDist *dist, const double x[], int Nx, double *pdf,
                                   double *cdf)
{
    if (pdf != x)
        stable_pdf_gpu(dist, x, Nx, pdf, NULL);
    stable_cdf_gpu(dist, x, Nx, cdf, NULL);
    if (pdf == x)
        stable_pdf_gpu(dist, x, Nx, pdf, NULL);
}

static inline short stable_inv_gpu(StableDist *dist, const double q[], int Nq, double *inv,
                                   double *err)
{
    return stable_compat_eval(dist, 1, STABLE_QUANTILE, q, Nq, inv, err);
}

/*** Samples
 *
 * All forms draw on one stream, that of stable_sample(). Its seed is 0 until set. */

static inline void stable_rnd_seed(StableDist *dist, unsigned long int s)
{
    if (!dist)
        return;
    dist->seed = s;
    dist->drawn = 0;
    dist->ready = 0;
}

static inline short stable_compat_draw(StableDist *dist, int gpu, double *rnd, size_t n)
{
    const stable_status status = stable_sample(stable_compat_law(dist, gpu), dist ? dist->seed : 0,
                                               dist ? dist->drawn : 0, n, rnd);
    if (dist && status == STABLE_OK) {
        dist->drawn += n;
        dist->ready = 0;
    }
    return stable_compat_finish(status, n, rnd, NULL);
}

static inline void stable_rnd(StableDist *dist, double *rnd, unsigned int n)
{
    (void)stable_compat_draw(dist, 0, rnd, n);
}

static inline short stable_rnd_gpu(StableDist *dist, double *rnd, unsigned int n)
{
    return stable_compat_draw(dist, 1, rnd, n);
}

/* A vector of samples costs what one does, so the rest are kept for the next calls. */
static inline double stable_rnd_point(StableDist *dist)
{
    if (!dist)
        return NAN;
    if (dist->ready == 0) {
        if (stable_sample(dist->on_cpu, dist->seed, dist->drawn, STABLE_COMPAT_AHEAD,
                          dist->ahead) != STABLE_OK)
            return NAN;
        dist->ready = STABLE_COMPAT_AHEAD;
    }
    dist->drawn++;
    return dist->ahead[STABLE_COMPAT_AHEAD - dist->ready--];
}

/*** Fits
 *
 * Each sets the dist to its estimate and returns 0, or leaves it as it was and returns -1.
 * They need no starting point, and run on the GPU if it has been activated. */

static inline int stable_compat_fit(StableDist *dist, stable_method method, const double *data,
                                    size_t n)
{
    stable_fitter *fitter = NULL;
    stable_estimate estimate;
    if (!dist || stable_fitter_create(dist->gpu_enabled ? dist->gpu_ctx : stable_compat_cpu(),
                                      method, &fitter) != STABLE_OK)
        return -1;
    const stable_status status = stable_fitter_run(fitter, n, data, &estimate);
    stable_fitter_destroy(fitter);
    if (status != STABLE_OK)
        return -1;
    const stable_params *law = &estimate.params;
    return stable_setparams(dist, law->alpha, law->beta, law->scale, law->loc, law->form) < 0 ? -1
                                                                                              : 0;
}

static inline int stable_compat_compare(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* McCulloch's sample quantile, for which the ith of n values lies at (i - 1/2) / n. */
static inline double stable_compat_quantile(const double *sorted, unsigned n, double p)
{
    const double place = p * n - 0.5;
    const size_t i = (size_t)place;
    return sorted[i] + (place - (double)i) * (sorted[i + 1] - sorted[i]);
}

/* McCulloch's estimate. `nu_c` and `nu_z` are NULL, or receive the data's interquartile range and
 * median. */
static inline short stable_fit_init(StableDist *dist, const double *data, unsigned int length,
                                    double *nu_c, double *nu_z)
{
    const int wanted = nu_c || nu_z;
    double *sorted = wanted ? (double *)calloc(length + (size_t)1, sizeof *sorted) : NULL;
    const int failed =
        (wanted && !sorted) || stable_compat_fit(dist, STABLE_FIT_MCCULLOCH, data, length) != 0;
    if (sorted && !failed && length > 1) {
        memcpy(sorted, data, length * sizeof *sorted);
        qsort(sorted, length, sizeof *sorted, stable_compat_compare);
        if (nu_c)
            *nu_c = stable_compat_quantile(sorted, length, 0.75) -
                    stable_compat_quantile(sorted, length, 0.25);
        if (nu_z)
            *nu_z = stable_compat_quantile(sorted, length, 0.5);
    }
    free(sorted);
    return failed ? -1 : 0;
}

#define STABLE_COMPAT_FIT(name, method)                                                            \
    static inline int name(StableDist *dist, const double *data, unsigned int length)              \
    {                                                                                              \
        return stable_compat_fit(dist, method, data, length);                                      \
    }
STABLE_COMPAT_FIT(stable_fit_koutrouvelis, STABLE_FIT_KOUTROUVELIS)
STABLE_COMPAT_FIT(stable_fit_mle, STABLE_FIT_MLE)
STABLE_COMPAT_FIT(stable_fit_whole, STABLE_FIT_MLE)
STABLE_COMPAT_FIT(stable_fit_iter_whole, STABLE_FIT_MLE)
STABLE_COMPAT_FIT(stable_fit_mle2d, STABLE_FIT_MLE2D)
STABLE_COMPAT_FIT(stable_fit, STABLE_FIT_MLE2D)

/* The two statistics are found again from the data. */
static inline int stable_fit_iter(StableDist *dist, const double *data, unsigned int length,
                                  double nu_c, double nu_z)
{
    (void)nu_c;
    (void)nu_z;
    return stable_fit_mle2d(dist, data, length);
}

static inline double stable_loglikelihood(StableDist *dist, const double *data, unsigned int length)
{
    double sum;
    return stable_loglik(stable_compat_law(dist, 0), length, data, NULL, &sum, NULL) == STABLE_OK
               ? sum
               : NAN;
}

#ifdef __cplusplus
}
#endif

#endif
