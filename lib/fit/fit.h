/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One fit under way. It never waits for a likelihood: a stage asks for some and names the stage
 * that is to get them. So a thread can run one fit to its end, and a device thousands abreast.
 *
 * Likelihoods here are those of x / unit, with weights that average 1. */
#ifndef STABLE_LIB_FIT_FIT_H
#define STABLE_LIB_FIT_FIT_H

#include "bins.h"
#include "newton.h"
#include "options.h"
#include "series.h"

enum { SCL_MAX_STARTS = 8 };

typedef struct scl_fit scl_fit;
typedef void scl_stage(scl_fit *fit);

/* The end of a search. */
typedef struct {
    stable_status status;
    scl_guess law;
    double loglik;
    double spike;           /* the value onto which it collapsed, if it did */
    scl_matrix information; /* in the coordinates of scl_guess_moved() */
    unsigned known;         /* the parameters for which it is known */
} scl_summit;

/* The state of climb.c. */
typedef struct {
    scl_summit at;
    scl_sums sums;
    scl_matrix model;
    double step[4], gain; /* the step on trial, and what it promised */
    double radius;        /* a factor on the limits of a step */
    double drift;         /* the squared distance, in standard errors, since the information */
    double spacing[4];    /* of the differences that give it */
    bool stale;           /* the bins have changed since `sums` */
    int steps, blind, refusals; /* in all; since the information; in a row */
    double bar;
    scl_stage *done;
} scl_climb;

/* The state of mle.c. */
typedef struct {
    scl_guess starts[SCL_MAX_STARTS];
    size_t waiting;
    unsigned tried; /* the ways of finding starts that are spent */
} scl_tour;

/* The state of grid.c. */
typedef struct {
    double centre[2], spacing[2];
} scl_grid;

struct scl_fit {
    const scl_options *options;
    stable_estimate *estimate;
    scl_series series;
    scl_bins bins;
    bool tied; /* scale and location follow from alpha and beta */
    int steps;
    scl_summit best;
    double highest; /* the best likelihood seen */

    scl_stage *next; /* NULL once the estimate is written */
    size_t asked;
    scl_guess laws[SCL_MAX_LAWS];
    scl_trial trials[SCL_MAX_LAWS];
    scl_sums sums[SCL_MAX_LAWS + 1];

    scl_climb climb;
    scl_tour tour;
    scl_grid grid;
};

/*** For the code that runs fits */

typedef struct {
    size_t n;
    const double *x, *weights;
    scl_reducer reducer;
    unsigned threads;
    stable_status status; /* a failure that this part has met already */
} scl_input;

void scl_fit_begin(scl_fit *fit, const scl_options *options, const scl_input *input,
                   stable_estimate *estimate);

/* What the fit waits for while `next` is set; after that, a request for no laws. */
scl_request scl_fit_request(scl_fit *fit);

/* Goes on once the request is answered. A failure ends the fit. */
void scl_fit_resume(scl_fit *fit, stable_status status);

/* The likelihood of the data as it was given. */
double scl_fit_loglik(const scl_fit *fit, double loglik);

/*** For stages */

/* The error that is allowed in a reported likelihood. */
static inline double scl_fit_tolerance(const scl_fit *fit)
{
    return 1e-13 * fit->series.count;
}

/* Asks for the sums of the first `count` laws. */
void scl_fit_ask(scl_fit *fit, size_t count, scl_stage *next);

/* Lays out new bins, for laws like this one. */
void scl_fit_lay(scl_fit *fit, const scl_guess *law);

/* Splits bins if a law whose likelihood may reach `floor` has an error over `tolerance`.
 * Tells whether it did. */
bool scl_fit_refine(scl_fit *fit, double floor, double tolerance);

/* The law with the greatest likelihood among those asked for. */
size_t scl_fit_best(const scl_fit *fit);

/* End the fit: with `best`; with a law whose likelihood is still to be found; with a failed search.
 */
void scl_fit_finish(scl_fit *fit);
void scl_fit_settle(scl_fit *fit, const scl_guess *law);
void scl_fit_give_up(scl_fit *fit, const scl_summit *at);

/* If the law's peak has closed in on one value, far from all others, returns that value's share of
 * the weight and notes it as the spike. Otherwise returns 0. */
double scl_lone_share(scl_fit *fit, scl_summit *at);

/* Whether a search that has come to this law can only go on to an endless likelihood. */
bool scl_collapsed(scl_fit *fit, scl_summit *at);

/* Climbs from a law to a local maximum, which `done` finds in fit->climb.at. A climb that
 * levels off under `bar` is cancelled. */
void scl_climb_from(scl_fit *fit, const scl_guess *start, double bar, scl_stage *done);

/* The first stages of the estimators that search. */
scl_stage scl_mle_begin, scl_grid_begin;

/* Write an estimate. */
void scl_report(const scl_fit *fit, const scl_summit *summit);
void scl_report_failure(stable_estimate *estimate, stable_status status, const char *message);

#endif
