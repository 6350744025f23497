/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The calls on strided arrays. Each finds how much its laws share, and submits the cheapest task.
 */
#include "config.h"

#include "arrays.h"
#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

static stable_status check_array(const char *name, const stable_array *array)
{
    if (!array || !array->data)
        return scl_fail_null(name);
    if (array->type != STABLE_DOUBLE && array->type != STABLE_FLOAT)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "the type of %s is %d; it must be STABLE_DOUBLE (0) or STABLE_FLOAT (1)",
                        name, (int)array->type);
    return STABLE_OK;
}

static stable_status check_laws(const stable_laws *laws)
{
    if (!laws)
        return scl_fail_null("laws");
    SCL_TRY(check_array("alpha", &laws->alpha));
    SCL_TRY(check_array("beta", &laws->beta));
    SCL_TRY(check_array("scale", &laws->scale));
    SCL_TRY(check_array("loc", &laws->loc));
    return scl_check_form(laws->form);
}

static stable_status check_outputs(const scl_task *task, const stable_array *y)
{
    if (!y)
        return scl_fail_null("y");
    for (size_t k = 0; k < scl_row_of(task)->y; k++) {
        if (!y[k].data && scl_row_of(task)->gradient)
            continue;
        SCL_TRY(check_array("y", &y[k]));
        if (y[k].stride == 0 && task->n > 1)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the stride of y is 0; results need their own places");
    }
    return STABLE_OK;
}

static stable_params law_at(const stable_laws *laws, size_t i)
{
    return (stable_params){scl_array_element(laws->alpha, i),
                           scl_array_element(laws->beta, i),
                           scl_array_element(laws->scale, i),
                           scl_array_element(laws->loc, i),
                           laws->form,
                           0};
}

static bool is_constant(size_t n, stable_array array)
{
    const double first = scl_array_element(array, 0);
    for (size_t i = 1; array.stride != 0 && i < n; i++)
        if (scl_array_element(array, i) != first)
            return false;
    return true;
}

static bool is_plain(size_t n, stable_array array)
{
    array.stride = n == 1 ? (ptrdiff_t)sizeof(double) : array.stride;
    return scl_is_packed(&array, STABLE_DOUBLE);
}

/* The place of the first element that is not a valid value of the parameter, or n. */
static size_t first_outside(size_t n, stable_array array, stable_param param)
{
    const scl_param_range range = scl_param_ranges[param];
    for (size_t i = 0; i < (array.stride ? n : 1); i++) {
        const double value = scl_array_element(array, i);
        if (!(value >= range.least && value <= range.most))
            return i;
    }
    return n;
}

stable_status stable_laws_check(size_t n, const stable_laws *laws)
{
    if (n == 0)
        return STABLE_OK;
    SCL_TRY(check_laws(laws));
    SCL_QUICK_GUARD();
    const stable_array arrays[] = {laws->alpha, laws->beta, laws->scale, laws->loc};
    size_t first = n;
    for (stable_param param = STABLE_ALPHA; param <= STABLE_LOC && first > 0; param++)
        first = first_outside(first, arrays[param], param);
    if (first == n)
        return STABLE_OK;
    const stable_params law = law_at(laws, first);
    return scl_check_params(&law);
}

/* Finds the law whose tables can serve a task with a law a point. If all points have that very
 * law, the task becomes one for it. */
static bool find_shared_law(scl_task *task, stable_params *law)
{
    const stable_laws *laws = task->arrays->laws;
    *law = law_at(laws, 0);
    if (!is_constant(task->n, laws->alpha) || !is_constant(task->n, laws->beta))
        return false;
    if (scl_params_valid(law) && is_constant(task->n, laws->scale) &&
        is_constant(task->n, laws->loc)) {
        task->kind = scl_row_of(task)->base;
        return true;
    }
    law->scale = 1, law->loc = 0;
    const bool scale_shifts = law->form == STABLE_S1 && law->alpha == 1;
    return scl_params_valid(law) && !scale_shifts && task->kind != SCL_CF_EACH;
}

/* `task` is of a kind with a law a point. */
static stable_status submit(stable_ctx *ctx, scl_task task, const stable_laws *laws,
                            const stable_array *x, const stable_array *y)
{
    if (!ctx)
        return scl_fail_null("ctx");
    SCL_TRY(scl_check_fn(&task));
    if (task.n == 0)
        return STABLE_OK;
    const bool has_x = scl_row_of(&task)->x;
    SCL_TRY(check_laws(laws));
    SCL_TRY(has_x ? check_array("x", x) : STABLE_OK);
    SCL_TRY(check_outputs(&task, y));

    SCL_QUICK_GUARD();
    scl_backend *backend = ctx->backend;
    const scl_arrays arrays = {laws, x, y, task.offset};
    task.arrays = &arrays;
    stable_params law;
    stable_dist *dist = NULL;
    if (find_shared_law(&task, &law)) {
        SCL_TRY(scl_dist_create(ctx, backend, &law, &dist));
        task.law = &dist->law;
    }
    const scl_task_row *row = scl_row_of(&task);
    const stable_array *in = has_x ? x : y;
    const bool simple = !row->params && row->y == 1;
    if (simple && in->type == STABLE_FLOAT && y->type == STABLE_FLOAT)
        task.kind = has_x ? SCL_EVAL_FLOATS : SCL_SAMPLE_FLOATS;
    else if (simple && is_plain(task.n, *in) && is_plain(task.n, *y))
        task.x = has_x ? x->data : NULL, task.y = y->data, task.arrays = NULL;
    const stable_status status = backend->ops->run(backend, ctx->threads, &task);
    stable_dist_destroy(dist);
    return status;
}

stable_status stable_eval_strided(stable_ctx *ctx, stable_fn fn, size_t n, const stable_laws *laws,
                                  const stable_array *x, const stable_array *y)
{
    return submit(ctx, (scl_task){SCL_EVAL_EACH, fn, .n = n}, laws, x, y);
}

stable_status stable_sample_strided(stable_ctx *ctx, uint64_t seed, uint64_t offset, size_t n,
                                    const stable_laws *laws, const stable_array *y)
{
    return submit(ctx, (scl_task){SCL_SAMPLE_EACH, .n = n, .seed = seed, .offset = offset}, laws,
                  NULL, y);
}

stable_status stable_grad_strided(stable_ctx *ctx, stable_fn fn, size_t n, const stable_laws *laws,
                                  const stable_array *x, const stable_array y[6])
{
    return submit(ctx, (scl_task){SCL_GRAD_EACH, fn, .n = n}, laws, x, y);
}

stable_status stable_cf_strided(stable_ctx *ctx, size_t n, const stable_laws *laws,
                                const stable_array *t, const stable_array y[2])
{
    return submit(ctx, (scl_task){SCL_CF_EACH, .n = n}, laws, t, y);
}
