/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The recursions of an ARMA-GARCH model, and its fit. */
#ifndef STABLE_LIB_FIT_MODELS_GARCH_H
#define STABLE_LIB_FIT_MODELS_GARCH_H

#include "arma.h"
#include "run.h"

enum { SCL_GARCH_MOST = SCL_LAW_SIZE + 2 * STABLE_ARMA_ORDER_MAX + 3 }; /* parameters */

/* A model's values by name. Those that it lacks are 0. */
typedef struct {
    size_t p, q;
    const double *ar, *ma;
    double omega, mu, a, b, gamma;
} scl_garch;

/* The places of a, b and gamma, after the mean equation's. */
static inline size_t scl_garch_place_of_a(const stable_model *model)
{
    return SCL_LAW_SIZE + model->ar + model->ma;
}

static inline scl_garch scl_garch_of(const stable_model *model, const double *values)
{
    const size_t a = scl_garch_place_of_a(model), size = model->size;
    return (scl_garch){model->ar,
                       model->ma,
                       values + SCL_LAW_SIZE,
                       values + SCL_LAW_SIZE + model->ar,
                       values[STABLE_SCALE],
                       values[STABLE_LOC],
                       a < size ? values[a] : 0,
                       a + 1 < size ? values[a + 1] : 0,
                       a + 2 < size ? values[a + 2] : 0};
}

/* The AR polynomial for 0 and the MA polynomial for 1, with the place of its first coefficient. */
static inline scl_polynomial scl_garch_polynomial(const stable_model *model, int which,
                                                  size_t *place)
{
    *place = SCL_LAW_SIZE + (which ? model->ar : 0);
    return which ? (scl_polynomial){model->ma, 1} : (scl_polynomial){model->ar, -1};
}

static inline double scl_garch_first_scale(const scl_garch *g, double mean_size)
{
    return g->omega + (g->a + g->b) * mean_size;
}

/* `size` is |e|. */
static inline double scl_garch_next_scale(const scl_garch *g, double s, double e, double size)
{
    return (g->omega + g->a * (size - g->gamma * e)) + g->b * s;
}

void scl_garch_innovations(const scl_garch *g, size_t n, const double *x, double *e);

/* Fails, naming the row, unless the values are finite. */
stable_status scl_garch_check_data(size_t n, const double *data);

/* Fails unless n values are enough for a fit. */
stable_status scl_garch_check_length(const stable_model *model, size_t n);

/* Fits one series, and stores a failure too. */
stable_status scl_garch_fit(scl_run *run, size_t n, const double *data, const scl_result *result);

#endif
