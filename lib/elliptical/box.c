/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The probability of a box, by Genz's (1992) separation of variables.
 *
 * Given the mixing variable A, the point is Gaussian, and each coordinate in turn has a Gaussian
 * law given those before. The integrand is the product of the probabilities of their intervals.
 * The unit cube's first axis draws A, and each other one a coordinate within its interval. */
#include "config.h"

#include "law.h"

#include "cpu/isa.h"
#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"
#include "parallel.h"

#include <math.h>
#include <stdlib.h>

/* clang-format off */
#include "kernels/core/real.cl"
#include "kernels/core/random.cl"
/* clang-format on */

enum {
    MOST = STABLE_BOX_D_MAX,
    SHIFTS = 16,
    FIRST_LEVEL = 9, /* a level doubles the lattice, to 2^level points */
    LAST_LEVEL = 19,
    RUN = 1 << FIRST_LEVEL /* the points that go through the tables together */
};

/* Korobov's generator for a lattice that stays good as it doubles, from Hickernell, Hong, L'Ecuyer
 * and Lemieux (2000). */
#define GENERATOR 17797U

/* Standard errors in the bound. Student's 99% is 2.95, but the work stops at a small estimate:
 * with this, 13 of 2,000 runs on five boxes passed their bound. */
#define CONFIDENCE 3.5

/* An interval about the location, in its coordinate's scales, mirrored so that it leans left:
 * the Gaussian's cdf has its digits there. */
typedef struct {
    size_t coordinate;
    double sign, lower, upper;
    double chance; /* roughly */
} interval;

typedef struct {
    const scl_isa *isa;
    const stable_dist *gauss, *mixing; /* the second is NULL at alpha = 2 */
    size_t d;
    interval intervals[MOST];
    double affine[AFFINE_SIZE(MOST, true)]; /* for the factor of their correlations */
    uint64_t seed;
    unsigned level;
    double sums[SHIFTS], weights[SHIFTS];
    atomic_bool failed;
} box;

/* A run of one shift's points. */
typedef struct {
    uint32_t place[RUN];                      /* on the first axis before the shift, times 2^32 */
    double value[RUN], shrink[RUN];           /* the integrand so far, and 1 / sqrt(A) */
    double low[RUN], high[RUN], y[MOST][RUN]; /* y are the independent Gaussians */
} run;

static void evaluate(box *b, const stable_dist *dist, stable_fn fn, double *x)
{
    if (!b->isa->run(&(scl_task){SCL_EVAL, fn, RUN, &dist->law, .x = x, .y = x}))
        b->failed = true;
}

static double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

/* In (0, 1). */
static double on_axis(uint32_t place, uint32_t generator, uint32_t shift)
{
    return ((double)(int32_t)(place * generator + shift) + 0x1.00000001p31) * 0x1p-32;
}

static uint32_t shift_of(const box *b, size_t shift, size_t axis)
{
    word bits[2];
    random_words(b->seed, shift * MOST + axis, bits);
    return (uint32_t)(bits[0] >> 32);
}

/* A's tail probability is t^3 (10 - 15 t + 6 t^2). That smooths the integrand's ends, and sends
 * points far into the tail, where all of a remote box's probability lies. */
static void draw_mixing(box *b, size_t shift, run *r)
{
    const uint32_t offset = shift_of(b, shift, 0);
    for (size_t i = 0; i < RUN; i++) {
        const double t = on_axis(r->place[i], 1, offset), rest = t * (1 - t);
        r->value[i] = rest * rest;
        r->shrink[i] = clamp(t * t * t * (10 + t * (6 * t - 15)), 0, 1 - 0x1p-53);
    }
    if (b->mixing)
        evaluate(b, b->mixing, STABLE_ISF, r->shrink);
    for (size_t i = 0; i < RUN; i++) {
        r->shrink[i] = b->mixing ? 1 / sqrt(r->shrink[i]) : 1;
        b->weights[shift] += r->value[i];
    }
}

/* Sets p to the cdf at a limit of the jth coordinate. Past the clamp it is 0 or 1 anyway. */
static void find_chance(box *b, size_t j, double limit, const run *r, double *restrict p)
{
    const double *row = b->affine + AFFINE_FACTOR(b->d) + j * PADDED(b->d), per_row = 1 / row[j];
    for (size_t i = 0; i < RUN; i++)
        p[i] = isinf(limit) ? 0 : (limit * r->shrink[i] - r->y[j][i]) * per_row;
    for (size_t i = 0; i < RUN; i++)
        p[i] = clamp(p[i], -48, 12);
    if (!isinf(limit))
        evaluate(b, b->gauss, STABLE_CDF, p);
}

/* y[j] holds the jth coordinate's mean, and is then replaced by its own Gaussian. */
static void add_run(box *b, size_t shift, run *r)
{
    draw_mixing(b, shift, r);
    uint32_t generator = 1;
    for (size_t j = 0; j < b->d; j++) {
        const double *row = b->affine + AFFINE_FACTOR(b->d) + j * PADDED(b->d);
        double *restrict const y = r->y[j];
        for (size_t i = 0; i < RUN; i++)
            y[i] = 0;
        for (size_t k = 0; k < j; k++)
            for (size_t i = 0; i < RUN; i++)
                y[i] += row[k] * r->y[k][i];
        find_chance(b, j, b->intervals[j].lower, r, r->low);
        find_chance(b, j, b->intervals[j].upper, r, r->high);
        for (size_t i = 0; i < RUN; i++)
            r->value[i] *= r->high[i] - r->low[i];
        if (j + 1 == b->d)
            break;
        const uint32_t offset = shift_of(b, shift, j + 1);
        generator *= GENERATOR;
        for (size_t i = 0; i < RUN; i++) { /* folding makes the integrand periodic */
            const double u = fabs(2 * on_axis(r->place[i], generator, offset) - 1);
            y[i] = clamp(r->low[i] + u * (r->high[i] - r->low[i]), 1e-250, 1 - 0x1p-53);
        }
        evaluate(b, b->gauss, STABLE_QUANTILE, y);
    }
    double sum = 0;
    for (size_t i = 0; i < RUN; i++)
        sum += r->value[i];
    b->sums[shift] += sum;
}

/* Adds the level's new points: after the first, its odd ones. */
static void add_level(void *state, size_t shift, unsigned worker)
{
    (void)worker;
    box *b = state;
    run *r = malloc(sizeof *r);
    if (!r) {
        b->failed = true;
        return;
    }
    const uint32_t odd = b->level > FIRST_LEVEL;
    for (uint32_t next = odd; next < 1U << b->level;) {
        for (size_t i = 0; i < RUN; i++, next += 1 + odd)
            r->place[i] = next << (32 - b->level);
        add_run(b, shift, r);
    }
    free(r);
}

static stable_status integrate(box *b, unsigned threads, double tolerance, double *probability,
                               double *error)
{
    for (b->level = FIRST_LEVEL; b->level <= LAST_LEVEL; b->level++) {
        /* A thread's start costs as much as some 2^12 coordinates. */
        scl_parallel(b->d << b->level < 1 << 13 ? 1 : threads, SHIFTS, add_level, b);
        if (b->failed)
            return scl_fail_memory("a box's probability");
        double mean = 0, squares = 0;
        for (size_t s = 0; s < SHIFTS; s++)
            mean += b->sums[s] / b->weights[s] / SHIFTS;
        for (size_t s = 0; s < SHIFTS; s++)
            squares += pow(b->sums[s] / b->weights[s] - mean, 2);
        *probability = clamp(mean, 0, 1);
        *error = CONFIDENCE * sqrt(squares / (SHIFTS * (SHIFTS - 1))) + 1e-13 * mean;
        if (*error <= tolerance)
            break;
    }
    return STABLE_OK;
}

/* Lists the coordinates that have a limit, the least likely first, which evens the integrand. */
static stable_status take_limits(const stable_elliptical *law, const double *lower,
                                 const double *upper, box *b, bool *empty)
{
    for (size_t j = 0; j < law->d; j++) {
        const double low = lower ? lower[j] : -INFINITY, high = upper ? upper[j] : INFINITY;
        if (!(low <= high))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "lower[%zu] is %g and upper[%zu] is %g; they must be numbers, in order",
                            j, low, j, high);
        const double loc = law->affine[AFFINE_LOC + j], scale = sqrt(scl_shape_at(law, j, j));
        const double from = (low - loc) / scale, to = (high - loc) / scale;
        *empty = *empty || from == to;
        if (isinf(from) && isinf(to))
            continue;
        if (b->d == MOST)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "more than %d coordinates have a finite limit, which is the most",
                            MOST);
        interval next =
            from + to > 0 ? (interval){j, -1, -to, -from, 0} : (interval){j, 1, from, to, 0};
        next.chance = atan(next.upper) - atan(next.lower);
        size_t k = b->d++;
        for (; k > 0 && b->intervals[k - 1].chance > next.chance; k--)
            b->intervals[k] = b->intervals[k - 1];
        b->intervals[k] = next;
    }
    return STABLE_OK;
}

static stable_status factor_correlations(const stable_elliptical *law, box *b)
{
    double correlations[MOST * MOST];
    for (size_t j = 0; j < b->d; j++) {
        for (size_t k = 0; k <= j; k++) {
            const size_t p = b->intervals[j].coordinate, q = b->intervals[k].coordinate;
            correlations[j * b->d + k] = b->intervals[j].sign * b->intervals[k].sign *
                                         scl_shape_at(law, p, q) / sqrt(scl_shape_at(law, p, p)) /
                                         sqrt(scl_shape_at(law, q, q));
        }
    }
    if (scl_affine_factor(b->affine, b->d, correlations, 0) < b->d)
        return scl_fail(STABLE_ERR_ARGUMENT, "the shape is too nearly singular for a box");
    return STABLE_OK;
}

static stable_status find_box(const stable_elliptical *law, const double *lower,
                              const double *upper, double tolerance, box *b, double *probability,
                              double *error)
{
    bool empty = false;
    SCL_TRY(take_limits(law, lower, upper, b, &empty));
    *probability = !empty, *error = 0;
    if (empty || b->d == 0)
        return STABLE_OK;
    SCL_TRY(factor_correlations(law, b));

    /* A has E exp(-t A) = exp(-t^a). */
    const double a = law->alpha / 2, scale = pow(sin(acos(0) * (1 - a)), 1 / a);
    stable_dist *gauss, *mixing = NULL;
    stable_status status =
        scl_dist_create(law->ctx, law->backend, &(stable_params){2, 0, 1, 0, STABLE_S0, 0}, &gauss);
    if (status == STABLE_OK && a < 1)
        status = scl_dist_create(law->ctx, law->backend,
                                 &(stable_params){a, 1, scale, 0, STABLE_S1, 0}, &mixing);
    b->gauss = gauss, b->mixing = mixing;
    if (status == STABLE_OK)
        status = integrate(b, law->ctx->threads, tolerance, probability, error);
    stable_dist_destroy(gauss);
    stable_dist_destroy(mixing);
    return status;
}

stable_status stable_elliptical_box(const stable_elliptical *law, const double *lower,
                                    const double *upper, double tolerance, uint64_t seed,
                                    double *probability, double *error)
{
    if (!law || !probability)
        return scl_fail_null(law ? "probability" : "law");
    SCL_GUARD();
    if (!(tolerance >= 0))
        return scl_fail(STABLE_ERR_ARGUMENT, "tolerance is %g; it must not be negative", tolerance);
    box *b = calloc(1, sizeof *b);
    if (!b)
        return scl_fail_memory("a box's probability");
    b->isa = law->backend->isa, b->seed = seed;
    double unused;
    const stable_status status =
        find_box(law, lower, upper, tolerance, b, probability, error ? error : &unused);
    free(b);
    return status;
}
