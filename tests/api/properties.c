/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Identities that hold for every law, tried on seeded random ones. */
#include "cases.h"

enum { LAWS = 120, POINTS = 24, LOGS = 3 };

static const stable_fn logs[LOGS] = {STABLE_LOGPDF, STABLE_LOGCDF, STABLE_LOGSF};
static const stable_fn plain[LOGS] = {STABLE_PDF, STABLE_CDF, STABLE_SF};

/* A law at some points: its three logarithms, and the error that each may have. */
typedef struct {
    stable_params law;
    stable_dist *dist;
    double x[POINTS], value[LOGS][POINTS], allowed[LOGS][POINTS];
} trial;

/* The move in x that the bound forgives. `shift` is any further offset that has been rounded. */
static double rounding(const trial *t, double x, double shift)
{
    return 16 * DBL_EPSILON * (fabs(x) + fabs(t->law.loc) + fabs(shift)) + DBL_TRUE_MIN;
}

static void measure(trial *t, double shift)
{
    for (size_t f = 0; f < LOGS; f++) {
        double y[3][POINTS];
        for (size_t i = 0; i < POINTS; i++)
            for (int k = 0; k < 3; k++)
                y[k][i] = t->x[i] + (k - 1) * rounding(t, t->x[i], shift);
        test_ok(stable_eval(t->dist, logs[f], 3 * POINTS, (double *)y, (double *)y));
        for (size_t i = 0; i < POINTS; i++) {
            test_require(!isnan(y[1][i]), "function %d of " LAW_FORMAT " at %.17g is NaN", logs[f],
                         LAW_FIELDS(t->law), t->x[i]);
            t->value[f][i] = y[1][i];
            const bool nothing = fmax(y[0][i], fmax(y[1][i], y[2][i])) == -INFINITY;
            t->allowed[f][i] = nothing ? 0
                                       : test_bound(y[1][i], 0) +
                                             fmax(fabs(y[0][i] - y[1][i]), fabs(y[2][i] - y[1][i]));
        }
    }
    stable_params s1; /* at small alpha the density's whole peak may lie within that move */
    test_ok(stable_params_convert(&t->law, STABLE_S1, &s1));
    for (size_t i = 0; i < POINTS; i++)
        if (t->law.alpha < 0.2 && fabs(t->x[i] - s1.loc) <= rounding(t, t->x[i], shift))
            t->allowed[0][i] = INFINITY;
}

/* Requires the fth logarithms to agree with `other`, which has the same error bound. */
static void compare(const trial *t, size_t f, const double *other, const char *what)
{
    for (size_t i = 0; i < POINTS; i++) {
        const double value = t->value[f][i];
        test_require(!isnan(other[i]) && !(fabs(other[i] - value) > 2 * t->allowed[f][i]),
                     "%s: function %d of " LAW_FORMAT " at %.17g: %.17g against %.17g", what,
                     logs[f], LAW_FIELDS(t->law), t->x[i], value, other[i]);
    }
}

static void compare_dist(const trial *t, const stable_dist *dist, double sign, const char *what)
{
    for (size_t f = 0; f < LOGS; f++) {
        double y[POINTS];
        for (size_t i = 0; i < POINTS; i++)
            y[i] = sign * t->x[i];
        test_ok(stable_eval(dist, logs[sign < 0 && f > 0 ? LOGS - f : f], POINTS, y, y));
        compare(t, f, y, what);
    }
}

static void check_values_match_logarithms(const trial *t)
{
    for (size_t f = 0; f < LOGS; f++) {
        double y[POINTS];
        test_ok(stable_eval(t->dist, plain[f], POINTS, t->x, y));
        for (size_t i = 0; i < POINTS; i++) /* a value may lose digits as it underflows */
            y[i] = y[i] >= 0 && fmax(log(y[i]), t->value[f][i]) < -689 ? t->value[f][i] : log(y[i]);
        compare(t, f, y, "the plain value");
    }
}

static void check_tails_sum_to_one(const trial *t)
{
    double cdf[POINTS], sf[POINTS];
    test_ok(stable_eval(t->dist, STABLE_CDF, POINTS, t->x, cdf));
    test_ok(stable_eval(t->dist, STABLE_SF, POINTS, t->x, sf));
    for (size_t i = 0; i < POINTS; i++)
        test_require(cdf[i] <= 1 && sf[i] <= 1 && fabs(cdf[i] + sf[i] - 1) <= 1e-13,
                     LAW_FORMAT " at %.17g: cdf %.17g, sf %.17g", LAW_FIELDS(t->law), t->x[i],
                     cdf[i], sf[i]);
}

static void check_tails_are_monotone(const trial *t, test_rng *rng)
{
    double next[POINTS], y[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        next[i] = t->x[i] + fabs(t->x[i] - t->law.loc) * test_log_uniform(rng, 1e-16, 1);
    for (size_t f = 1; f < LOGS; f++) {
        test_ok(stable_eval(t->dist, logs[f], POINTS, next, y));
        for (size_t i = 0; i < POINTS; i++) /* a move in the right direction is no difference */
            if (logs[f] == STABLE_LOGCDF ? y[i] > t->value[f][i] : y[i] < t->value[f][i])
                y[i] = t->value[f][i];
        compare(t, f, y, "a step to the right");
    }
}

static void check_each_agrees(const trial *t, const stable_params *params)
{
    for (size_t f = 0; f < LOGS; f++) {
        double y[POINTS];
        test_ok(stable_eval_each(test_ctx(), logs[f], POINTS, params, t->x, y));
        compare(t, f, y, "stable_eval_each");
    }
}

/* Sets y to the lesser and the greater log of a tail, just to either side of each x. */
static void enclose(const trial *t, bool upper, const double x[POINTS], double y[2][POINTS])
{
    for (size_t i = 0; i < POINTS; i++) {
        const double finite = isinf(x[i]) ? copysign(DBL_MAX, x[i]) : x[i];
        y[upper][i] = finite - 2 * rounding(t, finite, 0);
        y[!upper][i] = finite + 2 * rounding(t, finite, 0);
    }
    test_ok(stable_eval(t->dist, logs[1 + upper], 2 * POINTS, (double *)y, (double *)y));
}

/* The tail probabilities just to either side of each quantile must enclose its p. */
static void check_round_trip(const trial *t, test_rng *rng, const stable_params *params, bool upper)
{
    const stable_fn inverse = upper ? STABLE_ISF : STABLE_QUANTILE;
    double p[POINTS], x[POINTS], y[2][POINTS];
    for (size_t i = 0; i < POINTS; i++)
        p[i] = draw_probability(rng);
    test_ok(params ? stable_eval_each(test_ctx(), inverse, POINTS, params, p, x)
                   : stable_eval(t->dist, inverse, POINTS, p, x));
    enclose(t, upper, x, y);
    for (size_t i = 0; i < POINTS; i++) {
        const double allowed = 2 * test_bound(log(p[i]), 0);
        test_require(y[0][i] - allowed <= log(p[i]) && log(p[i]) <= y[1][i] + allowed,
                     "function %d%s of " LAW_FORMAT " at %.17g is %.17g, whose log p is %.17g",
                     inverse, params ? " (each)" : "", LAW_FIELDS(t->law), p[i], x[i], y[0][i]);
    }
}

/* From a log probability, far below any double's or just under 0. */
static void check_log_round_trip(const trial *t, test_rng *rng, const stable_params *params,
                                 bool upper)
{
    const stable_fn inverse = upper ? STABLE_ILOGSF : STABLE_ILOGCDF;
    double log_p[POINTS], x[POINTS], y[2][POINTS];
    for (size_t i = 0; i < POINTS; i++)
        log_p[i] = -(i % 2 ? test_log_uniform(rng, 1e-3, 1e6) : test_log_uniform(rng, 1e-200, 1));
    test_ok(params ? stable_eval_each(test_ctx(), inverse, POINTS, params, log_p, x)
                   : stable_eval(t->dist, inverse, POINTS, log_p, x));
    enclose(t, upper, x, y);
    for (size_t i = 0; i < POINTS; i++) {
        const double allowed =
            2 * fmin(1, -log_p[i]) * test_bound(fmax(-log_p[i], -log(-log_p[i])), 0);
        test_require(y[0][i] - allowed <= log_p[i] && log_p[i] <= y[1][i] + allowed,
                     "function %d%s of " LAW_FORMAT " at %.17g is %.17g, whose log p is %.17g",
                     inverse, params ? " (each)" : "", LAW_FIELDS(t->law), log_p[i], x[i], y[0][i]);
    }
}

/* Between two close quantiles, the probability is their distance times the density. */
static void check_density_is_the_slope(const trial *t, test_rng *rng)
{
    const double step = 1e-6;
    double p[POINTS], x[POINTS][2], log_pdf[POINTS][2];
    for (size_t i = 0; i < POINTS; i++) {
        x[i][0] = p[i] = i % 2 ? test_uniform(rng, 0.01, 0.99) : draw_probability(rng);
        x[i][1] = p[i] * (1 - step);
    }
    test_ok(stable_eval(t->dist, STABLE_QUANTILE, 2 * POINTS, (double *)x, (double *)x));
    test_ok(stable_eval(t->dist, STABLE_LOGPDF, 2 * POINTS, (double *)x, (double *)log_pdf));
    for (size_t i = 0; i < POINTS; i++) {
        const double distance = x[i][0] - x[i][1], blur = 4 * rounding(t, x[i][0], t->law.scale);
        if (!isfinite(distance) || distance <= blur)
            continue;
        const double want = log(p[i]) + log(step) - log(distance);
        const double allowed =
            1e-4 + 2 * blur / (distance - blur) + fabs(log_pdf[i][0] - log_pdf[i][1]);
        test_require(isfinite(allowed) && fabs(log_pdf[i][0] - want) <= allowed,
                     "logpdf of " LAW_FORMAT " at %.17g is %.17g, but the quantiles give %.17g",
                     LAW_FIELDS(t->law), x[i][0], log_pdf[i][0], want);
    }
}

static void check_reflection(const trial *t)
{
    stable_params mirrored = t->law;
    mirrored.beta = -mirrored.beta;
    mirrored.loc = -mirrored.loc;
    stable_dist *dist = test_dist(mirrored);
    compare_dist(t, dist, -1, "the mirror image");
    stable_dist_destroy(dist);
}

static void check_plain_c_agrees(const trial *t)
{
    stable_ctx *ctx;
    stable_dist *dist;
    test_ok(stable_ctx_create(&ctx));
    test_ok(stable_ctx_choose_device(ctx, "cpu:generic"));
    test_ok(stable_dist_create(ctx, &t->law, &dist));
    compare_dist(t, dist, 1, "cpu:generic");
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
}

static void check_other_form(trial *t)
{
    const stable_params *law = &t->law;
    const double half_pi = 2 * atan(1), a = law->alpha;
    const double tangent = a > 1.5   ? tan(half_pi * (a - 2))
                           : a > 0.5 ? 1 / tan(half_pi * (1 - a))
                                     : tan(half_pi * a);
    const double shift = law->beta * law->scale * (a == 1 ? log(law->scale) / half_pi : tangent);
    stable_params other;
    test_ok(stable_params_convert(law, law->form == STABLE_S0 ? STABLE_S1 : STABLE_S0, &other));
    const double want = law->form == STABLE_S0 ? law->loc - shift : law->loc + shift;
    test_require(fabs(other.loc - want) <= rounding(t, 0, shift) / 2 && other.form != law->form,
                 LAW_FORMAT " became " LAW_FORMAT, LAW_FIELDS(*law), LAW_FIELDS(other));
    stable_dist *dist = test_dist(other);
    measure(t, shift);
    compare_dist(t, dist, 1, "the other form");
    stable_dist_destroy(dist);
}

START_TEST(identities_hold)
{
    test_rng rng = test_seed(1000 + (uint64_t)_i);
    trial t = {.law = (_i % 2 ? test_law : test_standard_law)(&rng, STABLE_ALPHA_MIN)};
    stable_params params[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        params[i] = t.law;
    t.dist = test_dist(t.law);
    draw_points(&rng, t.dist, POINTS, t.x);
    measure(&t, 0);

    check_values_match_logarithms(&t);
    check_tails_sum_to_one(&t);
    check_tails_are_monotone(&t, &rng);
    check_density_is_the_slope(&t, &rng);
    check_each_agrees(&t, params);
    check_round_trip(&t, &rng, NULL, false);
    check_round_trip(&t, &rng, NULL, true);
    check_round_trip(&t, &rng, params, _i % 4 < 2);
    check_log_round_trip(&t, &rng, _i % 2 ? params : NULL, _i % 4 < 2);
    if (_i % 3 == 0) /* each of these builds a second law's tables */
        check_reflection(&t);
    else if (_i % 3 == 1)
        check_other_form(&t);
    else
        check_plain_c_agrees(&t);
    stable_dist_destroy(t.dist);
}
END_TEST

/* Places where other libraries snap a parameter or change their method, and a way to leave each. */
static const struct {
    double alpha, beta, d_alpha, d_beta;
} seams[] = {
    {1, 0.6, 1, 0},  {1, 0.6, -1, 0}, {1, 0, 1, 0},    {1, 0, 0, 1},
    {1, -1, -1, 0},  {1, 1, 0, -1},   {2, 0.5, -1, 0}, {1.5, 0, 0, -1},
    {1.5, -1, 0, 1}, {0.5, 1, 1, 0},  {0.7, 1, 0, -1}, {0.8, 0.4, -1, 0},
};

/* A small move in a parameter has an effect in proportion: no jump, and no flat stretch. */
START_TEST(laws_are_smooth_in_alpha_and_beta)
{
    static const double moves[] = {0, 0x1p-22, 0x1p-30, 0x1p-38, 0x1p-52};
    double x[] = {0.05, 0.3, 0.6, 0.95}, y[TEST_COUNT(moves)][LOGS][TEST_COUNT(x)];
    for (size_t m = 0; m < TEST_COUNT(moves); m++) {
        stable_dist *dist = test_dist(
            (stable_params){seams[_i].alpha + moves[m] * seams[_i].d_alpha,
                            seams[_i].beta + moves[m] * seams[_i].d_beta, 1, 0, STABLE_S0, 0});
        if (m == 0)
            test_ok(stable_eval(dist, STABLE_QUANTILE, TEST_COUNT(x), x, x));
        for (size_t f = 0; f < LOGS; f++)
            test_ok(stable_eval(dist, logs[f], TEST_COUNT(x), x, y[m][f]));
        stable_dist_destroy(dist);
    }
    for (size_t m = 2; m < TEST_COUNT(moves); m++) {
        for (size_t k = 0; k < LOGS * TEST_COUNT(x); k++) {
            const size_t f = k % LOGS, i = k / LOGS;
            const double want = (y[1][f][i] - y[0][f][i]) * moves[m] / moves[1];
            const double got = y[m][f][i] - y[0][f][i];
            test_require(fabs(got - want) <= 2 * test_bound(y[0][f][i], 10) + 1e-4 * moves[m],
                         "function %d at %.17g: a move of %g changes it by %g, not %g", logs[f],
                         x[i], moves[m], got, want);
        }
    }
}
END_TEST

TCase *properties_case(void)
{
    TCase *tests = tcase_create("properties");
    tcase_add_loop_test(tests, identities_hold, 0, LAWS);
    tcase_add_loop_test(tests, laws_are_smooth_in_alpha_and_beta, 0, TEST_COUNT(seams));
    return tests;
}
