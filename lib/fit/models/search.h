/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The search for a model's highest maximum: climbs from several starts, and the best of
 * them. Its coordinates begin with alpha and beta. */
#ifndef STABLE_LIB_FIT_MODELS_SEARCH_H
#define STABLE_LIB_FIT_MODELS_SEARCH_H

#include "errors.h"
#include "optim/maximize.h"

typedef struct {
    double *x;
    scl_maximum top;
} scl_model_optimum;

typedef struct scl_model_search scl_model_search;

struct scl_model_search {
    /* The model's. */
    scl_errors *errors;
    scl_objective *objective;
    stable_status (*finish)(scl_model_search *search,
                            scl_model_optimum *optimum);       /* NULL, or improves it */
    stable_status (*check_spike)(void *user, const double *x); /* fails if x lies in one */
    void *user;
    double offset, factor; /* the caller's log-likelihood is factor * (value + offset) */
    size_t n;
    double *lower, *upper, *reach; /* at first a law's, then infinite and 1 */
    bool *held;
    double *start; /* of the next climb, and where a rough one ended */

    scl_model_optimum best;   /* its value is -inf until there is one */
    scl_model_optimum spike;  /* the highest end that lay in one, and */
    scl_model_optimum failed; /* the highest end that was no maximum; it has only x and a value */

    scl_model_optimum trial;
    scl_model_optimum hill; /* where the best climb ended, before its finish; only x and a value */
    bool *rough_holds;
    bool returned; /* the climb under way has come back to the best */
};

/* Holds alpha and beta if the model does, and starts them there. */
stable_status scl_model_search_begin(scl_model_search *search, scl_errors *errors, size_t n);

/* Also after a failed beginning. */
void scl_model_search_end(scl_model_search *search);

static inline bool scl_model_search_found(const scl_model_search *search)
{
    return search->best.top.value > -HUGE_VAL;
}

/* Copies the best point to `start`, or else the highest that failed, if there is either. */
void scl_model_search_recall(scl_model_search *search);

/* Climbs from `start`, and keeps the maximum if it is the best. */
stable_status scl_model_search_climb(scl_model_search *search);

/* Climbs roughly, and cheaply: with alpha and beta held. Leaves the end in `start`. */
stable_status scl_model_search_roughly(scl_model_search *search, double *value);

/* Climbs roughly, and climbs on if that ends at another hill, at most `margin` under the best. */
stable_status scl_model_search_challenge(scl_model_search *search, double margin);

/* Climbs from the best point under other laws, if the data says little about the law. */
stable_status scl_model_search_other_laws(scl_model_search *search);

/* Fails unless the best maximum is above all else that was seen. Else writes the fit, with the
 * bounds of the first `plain` coordinates, and the values of alpha and beta. */
stable_status scl_model_search_report(const scl_model_search *search, size_t plain,
                                      const scl_result *result);

#endif
