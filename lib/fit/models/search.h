/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The search for a model's highest maximum: a tour of climbs from several starts, and the best of
 * them. Its coordinates begin with alpha and beta. */
#ifndef STABLE_LIB_FIT_MODELS_SEARCH_H
#define STABLE_LIB_FIT_MODELS_SEARCH_H

#include "errors.h"
#include "optim/maximize.h"

typedef struct {
    double *x;
    scl_maximum top;
} scl_summit;

typedef struct scl_tour scl_tour;

struct scl_tour {
    /* The model's. */
    scl_errors *errors;
    scl_objective *objective;
    stable_status (*finish)(scl_tour *search, scl_summit *summit); /* NULL, or improves it */
    stable_status (*check_spike)(void *user, const double *x);     /* fails if x lies in one */
    void *user;
    double offset, factor; /* the caller's log-likelihood is factor * (value + offset) */
    size_t n;
    double *lower, *upper, *reach; /* at first a law's, then infinite and 1 */
    bool *held;
    double *start; /* of the next climb, and where a scout ended */

    scl_summit best;   /* its value is -inf until there is one */
    scl_summit spike;  /* the highest end that lay in one, and */
    scl_summit failed; /* the highest end that was no maximum; it has only x and a value */

    scl_summit trial;
    scl_summit hill; /* where the best climb ended, before its finish; only x and a value */
    bool *scout_holds;
    bool returned; /* the climb under way has come back to the best */
};

/* Holds alpha and beta if the model does, and starts them there. */
stable_status scl_tour_begin(scl_tour *search, scl_errors *errors, size_t n);

/* Also after a failed beginning. */
void scl_tour_end(scl_tour *search);

static inline bool scl_tour_found(const scl_tour *search)
{
    return search->best.top.value > -HUGE_VAL;
}

/* Copies the best point to `start`, or else the highest that failed, if there is either. */
void scl_tour_recall(scl_tour *search);

/* Climbs from `start`, and keeps the maximum if it is the best. */
stable_status scl_tour_climb(scl_tour *search);

/* Climbs roughly, and cheaply: with alpha and beta held. Leaves the end in `start`. */
stable_status scl_tour_scout(scl_tour *search, double *value);

/* Scouts, and climbs on if that ends at another hill, at most `margin` under the best. */
stable_status scl_tour_challenge(scl_tour *search, double margin);

/* Climbs from the best point under other laws, if the data says little about the law. */
stable_status scl_tour_other_laws(scl_tour *search);

/* Fails unless the best maximum is above all else that was seen. Else writes the fit, with the
 * bounds of the first `plain` coordinates, and the values of alpha and beta. */
stable_status scl_tour_report(const scl_tour *search, size_t plain, const scl_result *result);

#endif
