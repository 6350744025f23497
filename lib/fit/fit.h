/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One fit in progress. It never waits for a likelihood: it asks for a few laws, and names the stage
 * that is to get them. So a thread can run one fit to its end, and a device thousands abreast.
 *
 * Likelihoods here are those of x / unit, with weights that sum to bins.total. */
#ifndef STABLE_LIB_FIT_FIT_H
#define STABLE_LIB_FIT_FIT_H

#include "../optim/climb.h"
#include "bins.h"
#include "options.h"
#include "series.h"

enum { SCL_MAX_STARTS = 10, SCL_MAX_MAXIMA = 8 };

typedef struct scl_fit scl_fit;
typedef void scl_stage(scl_fit *fit);

/* The end of a climb. Its status is STABLE_ERR_CANCELLED if it could not beat its rival. */
typedef struct {
    stable_status status;
    scl_guess guess;
    double loglik, start_loglik;
    double spike; /* the value onto which it collapsed, if it did */
} scl_optimum;

/* Changes a law's sums before a climb sees them. */
typedef void scl_penalty(void *state, const scl_guess *guess, scl_sums *sums);

/* The state of local.c. The climb is in alpha, beta, log scale and loc / unit. */
typedef struct {
    scl_climb *climb;
    scl_optimum at;
    scl_stage *done;
    scl_penalty *penalty; /* NULL but in a profile */
    void *penalty_state;
} scl_local;

/* The state of search.c. */
typedef struct {
    scl_guess *starts;
    size_t added, taken;
    unsigned spent;                     /* ways of finding starts */
    scl_optimum maxima[SCL_MAX_MAXIMA]; /* the highest that were met, some of them roughly */
    size_t maximum_count;
    double excess;          /* of the best one's variances, if they allow for misfit */
    bool regular;           /* the series is long, and the first maximum fits it */
    scl_optimum first;      /* the climb from the quantiles */
    scl_optimum unfinished; /* the highest climb that did not converge */
    scl_optimum collapsed;  /* and the highest that ended in a spike */
} scl_search;

/* The state of grid.c. */
typedef struct {
    double centre[2], spacing[2];
} scl_grid;

struct scl_fit {
    const scl_options *options;
    const scl_backend *backend;
    stable_estimate *estimate;
    scl_series series;
    scl_bins bins;
    bool measured; /* the bins are still those of the last round, which gave their errors */
    bool tied;     /* scale and location follow from alpha and beta */
    int steps;
    scl_optimum best;
    scl_matrix covariance; /* of `best`, in the climb's coordinates; NaN where there is none */
    double highest;        /* the best likelihood seen */

    scl_stage *next; /* NULL when nothing is asked */
    size_t asked;
    scl_guess *guesses; /* up to SCL_MAX_TRIALS */
    scl_sums *sums;
    struct scl_fit_room *room; /* for those, and all else that is too large for a stack */

    scl_local local;
    scl_search search;
    scl_grid grid;
};

/*** For the code that runs fits */

typedef struct {
    scl_points points;
    const scl_backend *backend;
    stable_reduce_fn reduce;
    void *reduce_user;
    unsigned threads;
    stable_status status; /* a failure that this part has met already */
} scl_input;

/* The estimate is written by the time that `next` is NULL. Close the fit after that. */
void scl_fit_begin(scl_fit *fit, const scl_options *options, const scl_input *input,
                   stable_estimate *estimate);
void scl_fit_close(scl_fit *fit);

/* What the fit waits for while `next` is set; after that, a request for no laws. */
scl_request scl_fit_request(scl_fit *fit);

/* Goes on once the request is answered. A failure ends the fit. */
void scl_fit_resume(scl_fit *fit, stable_status status);

/* The likelihood of the data as it was given. */
double scl_fit_loglik(const scl_fit *fit, double loglik);

/*** For stages */

/* The error that is allowed in a reported likelihood. An interval's term has fewer digits. */
static inline double scl_fit_tolerance(const scl_fit *fit)
{
    return (scl_series_is_coarse(&fit->series) ? 3e-12 : 1e-13) * fit->bins.total;
}

static inline bool scl_varies(const scl_fit *fit, unsigned bit)
{
    return fit->bins.varied & bit;
}

/* Asks for the sums of the first `count` guesses. */
void scl_fit_ask(scl_fit *fit, size_t count, scl_stage *next);

/* Lays out new bins, for laws like this one. */
void scl_fit_lay(scl_fit *fit, const scl_guess *guess);

/* Splits bins if a law whose likelihood may reach `floor` has an error over `tolerance`.
 * Tells whether it did. */
bool scl_fit_refine(scl_fit *fit, double floor, double tolerance);

/* The guess with the greatest likelihood among those asked for. */
size_t scl_fit_best(const scl_fit *fit);

/* Runs a task on the host, whatever the device, and gives all parts the same `count` results. */
void scl_fit_compute(scl_fit *fit, const scl_task *task, size_t count);

/* End the fit: with `best`; with a law whose likelihood is still to be found; with a failed search.
 */
void scl_fit_finish(scl_fit *fit);
void scl_fit_settle(scl_fit *fit, const scl_guess *guess);
void scl_fit_give_up(scl_fit *fit, const scl_optimum *at);

/* If the law's peak has closed in on one value, far from all others, returns that value's share of
 * the weight and notes it as the spike. Otherwise returns 0. */
double scl_lone_share(scl_fit *fit, scl_optimum *at);

/* Whether a search that has come to this law can only go on to an endless likelihood. */
bool scl_collapsed(scl_fit *fit, scl_optimum *at);

/* Fails the fit if quartiles cannot place its peak. */
void scl_check_tied(scl_fit *fit);

/* Climbs from a law to a local maximum, which `done` finds in fit->local.at. */
void scl_climb_from(scl_fit *fit, const scl_guess *start, scl_climb_settings settings,
                    scl_stage *done);

/* The first stages of the estimators. */
scl_stage scl_quick_begin, scl_search_begin, scl_grid_begin;

/* Write an estimate. */
void scl_report(const scl_fit *fit);
void scl_report_failure(stable_estimate *estimate, stable_status status, const char *message);

#endif
