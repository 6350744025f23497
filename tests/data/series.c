/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "series.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort.h>
#include <math.h>
#include <stdlib.h>

#define PILED_UP (STABLE_DATA_MISSING_CODE | STABLE_DATA_CLIPPED)

static void draw_law(gsl_rng *rng, size_t n, double *x, double alpha, double beta)
{
    for (size_t i = 0; i < n; i++)
        x[i] = gsl_ran_levy_skew(rng, 1, alpha, beta);
}

static void draw_between(gsl_rng *rng, size_t n, double *x, double least, double most)
{
    const double alpha = fmin(gsl_ran_flat(rng, least, most), 2);
    draw_law(rng, n, x, alpha, gsl_ran_flat(rng, -1, 1));
}

static void round_to(size_t n, double *x, double tick)
{
    for (size_t i = 0; i < n; i++)
        x[i] = round(x[i] / tick) * tick;
}

/* From a hundredth of the scale to four times it. */
static void round_somehow(gsl_rng *rng, size_t n, double *x)
{
    round_to(n, x, 0.01 * pow(400, gsl_rng_uniform(rng)));
}

static void stable(gsl_rng *rng, size_t n, double *x)
{
    draw_between(rng, n, x, 0.5, 2.1);
}

static void small_alpha(gsl_rng *rng, size_t n, double *x)
{
    draw_between(rng, n, x, 0.05, 0.5);
}

static void one_sided(gsl_rng *rng, size_t n, double *x)
{
    draw_law(rng, n, x, gsl_ran_flat(rng, 0.1, 0.95), 1);
}

static void rounded(gsl_rng *rng, size_t n, double *x)
{
    draw_between(rng, n, x, 0.1, 2.1);
    round_somehow(rng, n, x);
}

static void one_sided_rounded(gsl_rng *rng, size_t n, double *x)
{
    one_sided(rng, n, x);
    round_somehow(rng, n, x);
}

/* These can hit 99 or 99.99 exactly. */
static void whole_or_cents(gsl_rng *rng, size_t n, double *x)
{
    const double scale = pow(3000, gsl_rng_uniform(rng)),
                 unit = gsl_rng_uniform(rng) < 0.5 ? 1 : 100;
    stable(rng, n, x);
    for (size_t i = 0; i < n; i++)
        x[i] = round(scale * x[i]) / unit;
}

static void three_digits(gsl_rng *rng, size_t n, double *x)
{
    stable(rng, n, x);
    for (size_t i = 0; i < n; i++)
        round_to(1, &x[i], pow(10, floor(log10(fabs(x[i]))) - 2));
}

static void garch(gsl_rng *rng, size_t n, double *x)
{
    const double alpha = gsl_ran_flat(rng, 1.5, 2), a = gsl_ran_flat(rng, 0.03, 0.25);
    const double b = 0.99 - 1.4 * a; /* the mean of |z| is 1.1 to 1.7 */
    draw_law(rng, n, x, alpha, gsl_ran_flat(rng, -0.5, 0.5));
    double scale = 1;
    for (size_t i = 0; i < n; i++) {
        x[i] *= scale;
        scale = 0.02 + a * fabs(x[i]) + b * scale;
    }
}

static void sorted(gsl_rng *rng, size_t n, double *x)
{
    rounded(rng, n, x);
    gsl_sort(x, 1, n);
}

static void returns(gsl_rng *rng, size_t n, double *x)
{
    draw_between(rng, n, x, 1.3, 2);
}

static void prices(gsl_rng *rng, size_t n, double *x)
{
    returns(rng, n, x);
    double level = 0;
    for (size_t i = 0; i < n; i++) {
        level += 0.006 * fmax(-30, fmin(x[i], 30));
        x[i] = 100 * exp(level);
    }
    round_to(n, x, 0.01);
}

/* A twentieth of the values on each side. */
static void clipped(gsl_rng *rng, size_t n, double *x)
{
    const double limit = 6.31;
    draw_law(rng, n, x, 1, 0);
    for (size_t i = 0; i < n; i++)
        x[i] = fmax(-limit, fmin(x[i], limit));
}

static void clipped_rounded(gsl_rng *rng, size_t n, double *x)
{
    clipped(rng, n, x);
    round_to(n, x, 0.05);
}

/* As at a limit of detection, below which a third lie. */
static void floored(gsl_rng *rng, size_t n, double *x)
{
    draw_law(rng, n, x, 0.5, 1);
    for (size_t i = 0; i < n; i++)
        x[i] = fmax(x[i], 1.07);
}

static void draw_coded(gsl_rng *rng, size_t n, double *x, double code, size_t count)
{
    returns(rng, n, x);
    for (size_t i = 0; i < n; i++)
        x[i] = round(100 * x[i]) / 100;
    for (size_t k = 0; k < count; k++)
        x[k * n / count] = code;
}

static void nines_once(gsl_rng *rng, size_t n, double *x)
{
    draw_coded(rng, n, x, -9999, 1);
}

static void other_code(gsl_rng *rng, size_t n, double *x)
{
    draw_coded(rng, n, x, -32768, 5);
}

static void low_code(gsl_rng *rng, size_t n, double *x)
{
    draw_coded(rng, n, x, -99.99, n / 10);
}

const series_kind series_kinds[] = {
    {"stable, alpha 0.5 to 2", stable, 0},
    {"stable, alpha 0.05 to 0.5", small_alpha, 0},
    {"one-sided", one_sided, 0},
    {"rounded", rounded, 0},
    {"one-sided and rounded", one_sided_rounded, 0},
    {"whole numbers or cents", whole_or_cents, 0},
    {"three digits", three_digits, 0},
    {"GARCH", garch, 0},
    {"sorted", sorted, 0},
    {"prices", prices, STABLE_DATA_PRICES},
    {"a tenth clipped", clipped, PILED_UP},
    {"the same, rounded", clipped_rounded, PILED_UP},
    {"one-sided, a third at a floor", floored, PILED_UP},
    {"-9999 once", nines_once, PILED_UP},
    {"-32768 five times", other_code, PILED_UP},
    {"a tenth -99.99", low_code, PILED_UP},
    {NULL, NULL, 0},
};

size_t count_flagged(const series_kind *kind, size_t n, size_t trials)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    double *x = malloc(n * sizeof *x);
    if (!rng || !x)
        abort();
    gsl_rng_set(rng, n);
    size_t flagged = 0;
    for (size_t t = 0; t < trials; t++) {
        stable_data_finding finding;
        kind->draw(rng, n, x);
        if (stable_data_check(n, x, &finding) != STABLE_OK)
            abort();
        flagged += (finding.signs & (kind->signs ? kind->signs : UINT32_MAX)) != 0;
    }
    free(x);
    gsl_rng_free(rng);
    return flagged;
}
