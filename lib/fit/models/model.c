/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "model.h"

#include "columns.h"
#include "ctx.h"
#include "error.h"
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(stable_model_fit) == 344, "public structs have the same layout everywhere");

stable_status scl_model_create(stable_ctx *ctx, scl_model_kind kind, size_t room,
                               stable_model **model)
{
    if (!ctx)
        return scl_fail_null("ctx");
    stable_model *fresh = calloc(1, sizeof *fresh + room * sizeof(scl_parameter));
    if (!fresh)
        return scl_fail_memory("a model");
    fresh->ctx = scl_ctx_retain(ctx);
    fresh->backend = ctx->backend;
    fresh->kind = kind;
    *model = fresh;
    return STABLE_OK;
}

void scl_model_add(stable_model *model, const char *name, size_t number, scl_range range)
{
    const size_t room = strlen(name) + sizeof "1000";
    char *copy = malloc(room);
    if (copy)
        (void)snprintf(copy, room, "%s%.0zu", name, number);
    model->parameters[model->size++] = (scl_parameter){copy, range, NAN};
}

stable_status scl_model_complete(stable_model **model)
{
    for (size_t i = 0; i < (*model)->size; i++) {
        if (!(*model)->parameters[i].name) {
            stable_model_destroy(*model);
            *model = NULL;
            return scl_fail_memory("a model");
        }
    }
    return STABLE_OK;
}

void stable_model_destroy(stable_model *model)
{
    if (!model)
        return;
    for (size_t i = 0; i < model->size; i++)
        free(model->parameters[i].name);
    stable_ctx_destroy(model->ctx);
    free(model);
}

size_t stable_model_size(const stable_model *model)
{
    return model ? model->size : 0;
}

const char *stable_model_name(const stable_model *model, size_t param)
{
    return param < stable_model_size(model) ? model->parameters[param].name : "";
}

static stable_status check_value(const scl_parameter *parameter, double value)
{
    if (value >= parameter->range.least && value <= parameter->range.most)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "%s is %.17g; it must be %s", parameter->name, value,
                    parameter->range.words);
}

stable_status stable_model_set_fixed(stable_model *model, size_t param, double value)
{
    SCL_GUARD();
    if (!model)
        return scl_fail_null("model");
    if (param >= model->size)
        return scl_fail(STABLE_ERR_ARGUMENT, "param is %zu; the model has those from 0 to %zu",
                        param, model->size - 1);
    if (!isnan(value))
        SCL_TRY(check_value(&model->parameters[param], value));
    model->parameters[param].fixed = value;
    return STABLE_OK;
}

stable_status stable_model_set_progress(stable_model *model, stable_progress_fn progress,
                                        void *user)
{
    if (!model)
        return scl_fail_null("model");
    model->progress = progress;
    model->user = user;
    return STABLE_OK;
}

stable_status scl_model_check(const stable_model *model, scl_model_kind kind)
{
    if (!model)
        return scl_fail_null("model");
    if (model->kind == kind)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "the model must come from stable_%s_create()",
                    kind == SCL_GARCH ? "garch" : "regression");
}

stable_status scl_model_check_values(const stable_model *model, scl_model_kind kind,
                                     const double *values)
{
    SCL_TRY(scl_model_check(model, kind));
    if (!values)
        return scl_fail_null("values");
    for (size_t i = 0; i < model->size; i++)
        SCL_TRY(check_value(&model->parameters[i], values[i]));
    return STABLE_OK;
}

size_t scl_model_free(const stable_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < model->size; i++)
        count += !scl_model_holds(model, i);
    return count;
}

stable_status scl_result_end(const stable_model *model, const scl_result *result,
                             stable_status status)
{
    if (status == STABLE_OK)
        return status;
    *result->fit = (stable_model_fit){.loglik = NAN, .status = (int32_t)status};
    (void)snprintf(result->fit->message, sizeof result->fit->message, "%s", stable_last_error());
    scl_fill(model->size, result->values, NAN);
    if (result->std_errors)
        scl_fill(model->size, result->std_errors, NAN);
    if (result->covariance)
        scl_fill(model->size * model->size, result->covariance, NAN);
    return status;
}

stable_status scl_result_spread(const stable_model *model, const scl_result *result, size_t n,
                                const double *covariance, const double *slopes, const double *units)
{
    const size_t size = model->size;
    double *known = malloc((n * n + n + size) * sizeof *known);
    if (!known)
        return scl_fail_memory("a covariance");
    double *row = known + n * n, *variance = row + n;
    for (size_t k = 0; k < n * n; k++)
        known[k] = isnan(covariance[k]) ? 0 : covariance[k];
    for (size_t i = 0; i < size; i++) {
        for (size_t k = 0; k < n; k++)
            row[k] = scl_inner(n, known + k * n, slopes + i * n);
        variance[i] = scl_inner(n, row, slopes + i * n);
        if (result->std_errors)
            result->std_errors[i] = variance[i] > 0 ? sqrt(variance[i]) * units[i] : (double)NAN;
        for (size_t j = 0; result->covariance && j <= i; j++)
            result->covariance[i * size + j] = result->covariance[j * size + i] =
                variance[i] > 0 && variance[j] > 0
                    ? scl_inner(n, row, slopes + j * n) * units[i] * units[j]
                    : (double)NAN;
    }
    free(known);
    return STABLE_OK;
}
