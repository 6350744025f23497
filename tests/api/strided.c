/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Strided arrays, against the calls on plain ones. */
#include "cases.h"

enum { N = 1701, ARRAYS = 5 + GRADIENT_SIZE, WIDEST = 11, SEED = 5, OFFSET = 77, UNTOUCHED = 0x5a };
enum { ONE_LAW, EQUAL_VALUES, ONE_SHAPE, EACH, SHARINGS };
enum { SAMPLE = FUNCTIONS, GRADIENT, TAIL_GRADIENT, CF, CALLS };

static stable_params params[N];
static double x[N], want[N * GRADIENT_SIZE];
static unsigned char memory[ARRAYS][N * WIDEST + 1];

/* Room that is neither aligned nor contiguous, unless `layout` is 0. */
static stable_array lay_out(size_t k, int layout, stable_type type)
{
    const ptrdiff_t size = type == STABLE_FLOAT ? 4 : 8;
    memset(memory[k], UNTOUCHED, sizeof memory[k]);
    if (layout == 0)
        return (stable_array){memory[k] + -(uintptr_t)memory[k] % 8, size, (int32_t)type, 0};
    if ((k + (size_t)layout) % 2)
        return (stable_array){memory[k] + 1, WIDEST, (int32_t)type, 0};
    return (stable_array){memory[k] + 1 + (N - 1) * size, -size, (int32_t)type, 0};
}

static void put(stable_array array, size_t i, double value)
{
    const float narrow = (float)value;
    memcpy((char *)array.data + (ptrdiff_t)i * array.stride,
           array.type == STABLE_FLOAT ? (const void *)&narrow : &value,
           array.type == STABLE_FLOAT ? sizeof narrow : sizeof value);
}

static double get(stable_array array, size_t i)
{
    float narrow = 0;
    double wide = 0;
    memcpy(array.type == STABLE_FLOAT ? (void *)&narrow : &wide,
           (char *)array.data + (ptrdiff_t)i * array.stride,
           array.type == STABLE_FLOAT ? sizeof narrow : sizeof wide);
    return array.type == STABLE_FLOAT ? narrow : wide;
}

/* Fills `params`, and the same into arrays. All values are floats. */
static stable_laws make_laws(test_rng *rng, int sharing, int layout)
{
    stable_array p[4];
    for (size_t k = 0; k < 4; k++)
        p[k] = lay_out(k, layout, layout == 2 && k % 2 ? STABLE_FLOAT : STABLE_DOUBLE);
    for (size_t i = 0; i < N; i++) {
        params[i] = (stable_params){1.25, 0.5, 2, -1, layout % 2, 0};
        if (sharing >= ONE_SHAPE) {
            params[i].scale = (float)test_log_uniform(rng, 0.1, 10);
            params[i].loc = (float)test_uniform(rng, -1, 1);
        }
        if (sharing == EACH && i > 0) /* so that the first law is no guide */
            params[i].alpha = (float)test_uniform(rng, 1.1, 1.9);
        put(p[0], i, params[i].alpha), put(p[1], i, params[i].beta);
        put(p[2], i, params[i].scale), put(p[3], i, params[i].loc);
    }
    for (size_t k = 0; k < (sharing == ONE_LAW ? 4U : 0); k++)
        p[k].stride = 0;
    return (stable_laws){p[0], p[1], p[2], p[3], params->form, 0};
}

static bool is_gradient(int call)
{
    return call == GRADIENT || call == TAIL_GRADIENT;
}

static stable_fn logarithm_of(int call)
{
    return call == GRADIENT ? STABLE_LOGPDF : STABLE_LOGSF;
}

static size_t outputs_of(int call)
{
    return is_gradient(call) ? GRADIENT_SIZE : call == CF ? 2 : 1;
}

static void call_plain(int call, size_t n, const stable_params *law, size_t first, double *y)
{
    stable_dist *dist = test_dist(*law);
    test_ok(call == SAMPLE ? stable_sample(dist, SEED, OFFSET + first, n, y)
            : is_gradient(call)
                ? stable_grad_of(dist, logarithm_of(call), n, x + first, (stable_gradient *)y)
            : call == CF ? stable_cf(dist, n, x + first, y)
                         : stable_eval(dist, (stable_fn)call, n, x + first, y));
    stable_dist_destroy(dist);
}

static void call_each(int call, size_t n, double *y)
{
    stable_ctx *ctx = test_ctx();
    if (call == CF) {
        for (size_t i = 0; i < n; i++)
            call_plain(CF, 1, params + i, i, y + 2 * i);
        return;
    }
    test_ok(call == SAMPLE ? stable_sample_each(ctx, SEED, OFFSET, n, params, y)
            : is_gradient(call)
                ? stable_grad_of_each(ctx, logarithm_of(call), n, params, x, (stable_gradient *)y)
                : stable_eval_each(ctx, (stable_fn)call, n, params, x, y));
}

static stable_status call_strided(int call, size_t n, const stable_laws *laws,
                                  const stable_array *in, const stable_array *out)
{
    stable_ctx *ctx = test_ctx();
    return call == SAMPLE      ? stable_sample_strided(ctx, SEED, OFFSET, n, laws, out)
           : is_gradient(call) ? stable_grad_strided(ctx, logarithm_of(call), n, laws, in, out)
           : call == CF        ? stable_cf_strided(ctx, n, laws, in, out)
                               : stable_eval_strided(ctx, (stable_fn)call, n, laws, in, out);
}

static bool agree(double got, double wanted, double tolerance)
{
    return test_same_bits(1, &got, &wanted) || fabs(got - wanted) <= tolerance;
}

START_TEST(any_layout_gives_what_plain_arrays_give)
{
    const int call = _i % CALLS, sharing = _i / CALLS, layout = (call + sharing) % 3;
    const size_t n = sharing >= ONE_SHAPE && call == CF ? 300 : N, outputs = outputs_of(call);
    test_rng rng = test_seed(400 + (uint64_t)_i);
    const stable_laws laws = make_laws(&rng, sharing, layout);
    const stable_array in = lay_out(4, layout, layout == 1 ? STABLE_FLOAT : STABLE_DOUBLE);
    for (size_t i = 0; i < N; i++) {
        const bool inverse = call == STABLE_QUANTILE || call == STABLE_ISF;
        put(in, i, x[i] = (float)(inverse ? test_uniform(&rng, 0, 1) : test_uniform(&rng, -9, 9)));
    }
    stable_array out[GRADIENT_SIZE];
    for (size_t k = 0; k < outputs; k++)
        out[k] = lay_out(5 + k, layout, layout == 2 && k % 2 == 0 ? STABLE_FLOAT : STABLE_DOUBLE);
    if (sharing <= EQUAL_VALUES)
        call_plain(call, n, params, 0, want);
    else
        call_each(call, n, want);
    test_ok(call_strided(call, n, &laws, &in, out));

    const bool same_route = sharing <= EQUAL_VALUES || (sharing == EACH && call != CF);
    for (size_t i = 0; i < n * outputs; i++) {
        const stable_array array = out[i % outputs];
        const bool narrow = array.type == STABLE_FLOAT;
        const double got = get(array, i / outputs), wanted = narrow ? (float)want[i] : want[i];
        const double relative = same_route && call != SAMPLE ? 0
                                : narrow                     ? 1e-5
                                : is_gradient(call)          ? 1e-9
                                                             : 1e-12;
        test_require(agree(got, wanted, relative * fmax(1, fabs(wanted))),
                     "call %d, sharing %d: result %zu is %.17g, not %.17g", call, sharing, i, got,
                     wanted);
    }
    for (size_t i = 0; out->stride == WIDEST && i < n; i++)
        test_require(memory[5][1 + i * WIDEST + WIDEST - 1] == UNTOUCHED, "a gap was written");
}
END_TEST

/* Where the standard law's own numbers overflow or underflow, or a law is not valid. */
START_TEST(a_shared_shape_holds_at_any_scale)
{
    static const double shapes[][2] = {{2, 0}, {STABLE_ALPHA_MIN, 1}, {1, 0.5}, {1.5, -1}};
    static const double places[][3] = {
        /* scale, loc, x */
        {1e-200, 0, 6e-199}, {1e-200, 0, 1e200}, {1e300, -1e308, 1e308},
        {1e-300, 0, 1e-9},   {1, 0, INFINITY},   {3, 1, 0.25},
        {0, 0, 0.5},         {-1, 0, 0.5},       {1, NAN, 0.5},
        {INFINITY, 0, 0.5},  {2, 0, NAN},        {1e-250, 0, 1 - 1e-9}};
    enum { COUNT = TEST_COUNT(places) };
    for (size_t i = 0; i < COUNT; i++) {
        params[i] =
            (stable_params){shapes[_i][0], shapes[_i][1], places[i][0], places[i][1], STABLE_S1, 0};
        x[i] = places[i][2];
    }
    const stable_laws laws = {{&params->alpha, 0, 0, 0},
                              {&params->beta, 0, 0, 0},
                              {&params->scale, sizeof *params, 0, 0},
                              {&params->loc, sizeof *params, 0, 0},
                              STABLE_S1,
                              0};
    for (int call = 0; call <= SAMPLE; call++) {
        double got[COUNT];
        memcpy(got, x, sizeof got);
        const stable_array both = {got, sizeof *got, STABLE_DOUBLE, 0};
        call_each(call, COUNT, want);
        test_ok(call_strided(call, COUNT, &laws, &both, &both));
        for (size_t i = 0; i < COUNT; i++)
            test_require(agree(got[i], want[i], isinf(want[i]) ? -1 : 1e-10 * fabs(want[i])),
                         "call %d at place %zu is %.17g, not %.17g", call, i, got[i], want[i]);
    }
    ck_assert(isnan(want[6]) && isnan(want[8]));
    ck_assert_int_eq(stable_laws_check(COUNT, &laws), STABLE_ERR_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(stable_last_error(), "scale is 0"));
    test_ok(stable_laws_check(6, &laws));
}
END_TEST

#define refused(call, text)                                                                        \
    test_require((call) == STABLE_ERR_ARGUMENT && strstr(stable_last_error(), text), "%s: %s",     \
                 #call, stable_last_error())

START_TEST(arrays_are_checked_and_outputs_may_be_left_out)
{
    double one = 1, three = 3, y[2] = {0, 0};
    const stable_array in = {&one, 0, 0, 0}, out = {y, sizeof *y, 0, 0}, odd = {y, 8, 2, 0};
    const stable_array none = {0}, slope_alone[GRADIENT_SIZE] = {[5] = out};
    const stable_laws good = {in, in, in, in, STABLE_S0, 0};
    const stable_laws invalid = {{&three, 0, 0, 0}, in, in, in, STABLE_S0, 0};
    refused(stable_eval_strided(NULL, STABLE_PDF, 1, &good, &in, &out), "ctx is NULL");
    refused(call_strided(STABLE_PDF, 1, NULL, &in, &out), "laws is NULL");
    refused(call_strided(SAMPLE, 1, &(stable_laws){in, in, none, in, 0, 0}, NULL, &out),
            "scale is NULL");
    refused(call_strided(SAMPLE, 1, &(stable_laws){in, in, in, in, 2, 0}, NULL, &out), "form");
    refused(call_strided(STABLE_PDF, 1, &good, NULL, &out), "x is NULL");
    refused(call_strided(STABLE_PDF, 1, &good, &in, &none), "y is NULL");
    refused(call_strided(STABLE_PDF, 1, &good, &odd, &out), "type of x");
    refused(call_strided(STABLE_PDF, 2, &good, &in, &in), "stride of y");
    refused(call_strided(-1, 1, &good, &in, &out), "fn is -1");
    refused(stable_grad_strided(test_ctx(), STABLE_PDF, 1, &good, &in, slope_alone),
            "STABLE_LOGPDF");
    test_ok(call_strided(STABLE_PDF, 0, NULL, NULL, NULL));

    stable_gradient whole;
    x[0] = 1;
    call_plain(GRADIENT, 1, &(stable_params){1, 1, 1, 1, STABLE_S0, 0}, 0, (double *)&whole);
    test_ok(call_strided(GRADIENT, 2, &good, &in, slope_alone));
    ck_assert(y[0] == whole.x && y[1] == whole.x);
    test_ok(call_strided(STABLE_CDF, 2, &invalid, &in, &out));
    ck_assert(isnan(y[0]) && isnan(y[1]));
}
END_TEST

TCase *strided_case(void)
{
    TCase *tests = tcase_create("strided");
    tcase_add_loop_test(tests, any_layout_gives_what_plain_arrays_give, 0, SHARINGS * CALLS);
    tcase_add_loop_test(tests, a_shared_shape_holds_at_any_scale, 0, 4);
    tcase_add_test(tests, arrays_are_checked_and_outputs_may_be_left_out);
    return tests;
}
