/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A model's handle, and what a fit of it writes. */
#ifndef STABLE_LIB_FIT_MODELS_MODEL_H
#define STABLE_LIB_FIT_MODELS_MODEL_H

#include "backend.h"

#include <float.h>
#include <math.h>

/* Every model's parameters begin with those of a law, and its mean equation's follow. */
enum { SCL_LAW_SIZE = STABLE_LOC + 1 };

typedef struct {
    double least, most;
    const char *words;
} scl_range;

#define SCL_FINITE ((scl_range){-DBL_MAX, DBL_MAX, "finite"})
#define SCL_POSITIVE ((scl_range){DBL_TRUE_MIN, DBL_MAX, "finite and above 0"})
#define SCL_WITHIN_ONE ((scl_range){-1, 1, "from -1 to 1"})

typedef struct {
    char *name;
    scl_range range;
    double fixed; /* NaN if it is free */
} scl_parameter;

typedef enum { SCL_REGRESSION, SCL_GARCH } scl_model_kind;

struct stable_model {
    stable_ctx *ctx;
    scl_backend *backend;
    stable_progress_fn progress;
    void *user;
    scl_model_kind kind;
    stable_form form;
    size_t ar, ma;
    size_t size;
    scl_parameter parameters[];
};

/* Creates a model with room for parameters, but none yet. */
stable_status scl_model_create(stable_ctx *ctx, scl_model_kind kind, size_t room,
                               stable_model **model);

/* Adds a parameter, whose name ends in `number` unless that is 0. */
void scl_model_add(stable_model *model, const char *name, size_t number, scl_range range);

/* Ends the adding. If memory ran out for a name, destroys the model and stores NULL. */
stable_status scl_model_complete(stable_model **model);

stable_status scl_model_check(const stable_model *model, scl_model_kind kind);

/* Checks the model too. */
stable_status scl_model_check_values(const stable_model *model, scl_model_kind kind,
                                     const double *values);

static inline bool scl_model_holds(const stable_model *model, size_t param)
{
    return !isnan(model->parameters[param].fixed);
}

/* A parameter's held value, or else `otherwise`. */
static inline double scl_model_held_or(const stable_model *model, size_t param, double otherwise)
{
    return scl_model_holds(model, param) ? model->parameters[param].fixed : otherwise;
}

/* The number of parameters that are not held. */
size_t scl_model_free(const stable_model *model);

/* The caller's room for the results of one fit. The last two may be NULL. */
typedef struct {
    stable_model_fit *fit;
    double *values, *std_errors, *covariance;
} scl_result;

/* Stores a failure, with this thread's last message. Does nothing for STABLE_OK. Returns `status`.
 */
stable_status scl_result_end(const stable_model *model, const scl_result *result,
                             stable_status status);

/* Writes the errors and the covariance, from that of a search's n coordinates, in which NaN counts
 * as 0. Row i of `slopes` has the derivatives of values[i] / units[i]. */
stable_status scl_result_spread(const stable_model *model, const scl_result *result, size_t n,
                                const double *covariance, const double *slopes,
                                const double *units);

#endif
