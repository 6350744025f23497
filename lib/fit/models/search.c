/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "search.h"

#include "error.h"
#include "optim/quadratic.h"

#include <stdlib.h>
#include <string.h>

/* In units of log-likelihood. */
static const double CLOSE = 2e-5; /* a last step of Newton's method leaves a thousandth of it */
static const double BEFORE_FINISH = 1e-4;
static const double ROUGH = 3e-3;
static const double FINISH_GAINS = 0.1; /* at most */

/* The squared distance, in standard errors, within which a climb can only end at the best again. */
static const double SAME_HILL = 0.03;

stable_status scl_model_search_begin(scl_model_search *search, scl_errors *errors, size_t n)
{
    *search = (scl_model_search){.errors = errors, .n = n, .factor = 1};
    double **const vectors[] = {&search->lower,    &search->upper,   &search->reach,
                                &search->start,    &search->best.x,  &search->trial.x,
                                &search->failed.x, &search->spike.x, &search->hill.x};
    const size_t count = sizeof vectors / sizeof *vectors;
    double *next = scl_columns_allocate(n, count + 4 * n + 1);
    if (!next)
        return scl_fail_memory("a search");
    for (size_t k = 0; k < count; k++, next += n)
        *vectors[k] = next;
    bool *flags = (bool *)(next + 4 * n * n);
    search->best.top = (scl_maximum){
        .value = -HUGE_VAL, .at_bound = flags, .information = next, .covariance = next + n * n};
    search->trial.top = (scl_maximum){
        .at_bound = flags + n, .information = next + 2 * n * n, .covariance = next + 3 * n * n};
    search->failed.top.value = search->spike.top.value = search->hill.top.value = -HUGE_VAL;
    search->held = flags + 2 * n;
    search->rough_holds = flags + 3 * n;
    scl_fill(n, search->lower, -HUGE_VAL);
    scl_fill(n, search->upper, HUGE_VAL);
    scl_fill(n, search->reach, 1);
    const stable_model *model = errors->run->model;
    for (size_t i = 0; i < 2; i++) {
        search->lower[i] = model->parameters[i].range.least;
        search->upper[i] = model->parameters[i].range.most;
        search->reach[i] = i == STABLE_ALPHA ? 0.2 : 0.5;
        search->held[i] = scl_model_holds(model, i);
        search->start[i] = scl_model_held_or(model, i, i == STABLE_ALPHA ? 1.75 : 0);
    }
    return STABLE_OK;
}

void scl_model_search_end(scl_model_search *search)
{
    free(search->lower);
}

void scl_model_search_recall(scl_model_search *search)
{
    const scl_model_optimum *from =
        scl_model_search_found(search) ? &search->best : &search->failed;
    if (from->top.value > -HUGE_VAL)
        memcpy(search->start, from->x, search->n * sizeof *from->x);
}

static bool on_best_hill(const scl_model_search *search, const scl_point *point)
{
    const size_t n = search->n;
    const scl_model_optimum *best = &search->hill;
    if (!(fabs(point->value - best->top.value) < SAME_HILL))
        return false;
    double length = 0;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; !point->inert[i] && j < n; j++)
            if (!point->inert[j])
                length += (point->x[i] - best->x[i]) * search->best.top.information[i * n + j] *
                          (point->x[j] - best->x[j]);
    return fabs(length) < SAME_HILL && point->value < best->top.value + BEFORE_FINISH;
}

static stable_status watched(void *user, scl_want want, scl_point *point)
{
    scl_model_search *search = user;
    scl_run *run = search->errors->run;
    SCL_TRY(scl_run_tell(run));
    SCL_TRY(search->objective(search->user, want, point));
    run->progress.steps++;
    run->progress.loglik =
        fmax(run->progress.loglik, search->factor * (point->value + search->offset));
    search->returned = on_best_hill(search, point);
    return search->returned ? STABLE_ERR_CANCELLED : STABLE_OK;
}

/* From `start` to the trial optimum. One that goes back to the best is outdone. */
static stable_status ascend(scl_model_search *search, const bool *held, scl_climb_settings settings)
{
    settings.gives_information = true;
    const scl_problem problem = {search->n,     watched,       search, search->lower,
                                 search->upper, search->reach, held,   settings};
    memcpy(search->errors->holds, held, sizeof search->errors->holds);
    for (size_t i = 0; i < search->n; i++)
        search->trial.x[i] = search->held[i]
                                 ? search->start[i]
                                 : fmin(fmax(search->start[i], search->lower[i]), search->upper[i]);
    search->returned = false;
    const stable_status status = scl_maximize(&problem, search->trial.x, &search->trial.top);
    if (!search->returned)
        return status;
    search->trial.top.state = SCL_CLIMB_OUTDONE;
    search->trial.top.value = -HUGE_VAL;
    return STABLE_OK;
}

stable_status scl_model_search_climb(scl_model_search *search)
{
    scl_model_optimum *trial = &search->trial;
    const scl_climb_settings settings = {.tolerance = search->finish ? BEFORE_FINISH : CLOSE,
                                         .most_steps = 300,
                                         .has_rival = scl_model_search_found(search),
                                         .rival = search->hill.top.value -
                                                  (search->finish ? FINISH_GAINS : ROUGH)};
    SCL_TRY(ascend(search, search->held, settings));
    if (trial->top.state == SCL_CLIMB_OUTDONE || trial->top.state == SCL_CLIMB_IMPOSSIBLE)
        return STABLE_OK;
    const double unfinished = trial->top.value;
    memcpy(search->start, trial->x, search->n * sizeof *trial->x);
    if (search->finish && trial->top.state == SCL_CLIMB_CONVERGED)
        SCL_TRY(search->finish(search, trial));
    const bool spike = search->check_spike(search->user, trial->x) != STABLE_OK;
    if (spike || trial->top.state != SCL_CLIMB_CONVERGED) {
        scl_model_optimum *end = spike ? &search->spike : &search->failed;
        if (trial->top.value > end->top.value) {
            end->top.value = trial->top.value;
            memcpy(end->x, trial->x, search->n * sizeof *trial->x);
        }
        return STABLE_OK;
    }
    if (trial->top.value > search->best.top.value + CLOSE / 100) {
        const scl_model_optimum beaten = search->best;
        search->best = *trial;
        *trial = beaten;
        search->hill.top.value = unfinished;
        memcpy(search->hill.x, search->start, search->n * sizeof *trial->x);
    }
    return STABLE_OK;
}

stable_status scl_model_search_roughly(scl_model_search *search, double *value)
{
    for (size_t i = 0; i < search->n; i++)
        search->rough_holds[i] = i <= STABLE_BETA || search->held[i];
    SCL_TRY(ascend(search, search->rough_holds,
                   (scl_climb_settings){.tolerance = ROUGH, .most_steps = 60, .quick = true}));
    memcpy(search->start, search->trial.x, search->n * sizeof *search->start);
    *value = search->trial.top.state == SCL_CLIMB_IMPOSSIBLE ? -HUGE_VAL : search->trial.top.value;
    return STABLE_OK;
}

stable_status scl_model_search_challenge(scl_model_search *search, double margin)
{
    double value;
    SCL_TRY(scl_model_search_roughly(search, &value));
    return value > search->best.top.value - margin ? scl_model_search_climb(search) : STABLE_OK;
}

/* Near alpha = 2 a few far points can support a hill on either side of beta, or none. */
stable_status scl_model_search_other_laws(scl_model_search *search)
{
    static const double laws[][2] = {{1.9, -0.9}, {1.9, 0.9}, {1.99, -1},
                                     {1.99, 1},   {1.3, 0},   {2, 0}};
    const size_t n = search->n;
    const double *variance = search->best.top.covariance;
    const bool vague = !scl_model_search_found(search) ||
                       (!search->held[STABLE_ALPHA] && !(variance[0] < 0.1 * 0.1)) ||
                       (!search->held[STABLE_BETA] && !(variance[n + 1] < 0.35 * 0.35));
    for (size_t k = 0; vague && k < sizeof laws / sizeof *laws; k++) {
        scl_model_search_recall(search);
        for (size_t i = 0; i < 2; i++)
            if (!search->held[i])
                search->start[i] = laws[k][i];
        SCL_TRY(scl_model_search_climb(search));
    }
    return STABLE_OK;
}

stable_status scl_model_search_report(const scl_model_search *search, size_t plain,
                                      const scl_result *result)
{
    const scl_model_optimum *best = &search->best, *failed = &search->failed;
    if (!scl_model_search_found(search) && search->spike.top.value > -HUGE_VAL)
        return search->check_spike(search->user, search->spike.x);
    if (failed->top.value > best->top.value + BEFORE_FINISH)
        return scl_fail(STABLE_ERR_NO_CONVERGENCE,
                        "the search found no maximum, and stopped at alpha %.4g and beta %.4g; "
                        "hold some parameters, or use fewer of them or more data",
                        failed->x[STABLE_ALPHA], failed->x[STABLE_BETA]);
    if (!scl_model_search_found(search))
        return scl_fail(STABLE_ERR_DATA, "some of the data is impossible under every model tried; "
                                         "free some of the held parameters");
    scl_run *run = search->errors->run;
    *result->fit = (stable_model_fit){.loglik = search->factor * (best->top.value + search->offset),
                                      .steps = (int32_t)run->progress.steps};
    const bool no_beta = best->x[STABLE_ALPHA] == 2 && !search->held[STABLE_BETA];
    for (size_t i = 0; i < plain; i++)
        if (best->top.at_bound[i] && !(i == STABLE_BETA && no_beta))
            result->fit->at_bound |= UINT64_C(1) << i;
    result->values[STABLE_ALPHA] = best->x[STABLE_ALPHA];
    result->values[STABLE_BETA] = no_beta ? 0 : best->x[STABLE_BETA];
    return STABLE_OK;
}
