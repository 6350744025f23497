/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "maximize.h"

#include "../error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

stable_status scl_maximize(const scl_problem *problem, double *x, scl_maximum *found)
{
    const size_t n = problem->n;
    scl_climb *climb = scl_climb_create(n);
    if (!climb)
        return scl_fail_memory("a search");
    climb->settings = problem->settings;
    for (size_t i = 0; i < n; i++) {
        const bool held = problem->held && problem->held[i];
        climb->here.x[i] = x[i];
        climb->lower[i] = held ? x[i] : problem->lower ? problem->lower[i] : -HUGE_VAL;
        climb->upper[i] = held ? x[i] : problem->upper ? problem->upper[i] : HUGE_VAL;
        climb->reach[i] = problem->reach ? problem->reach[i] : 1;
    }
    found->evaluations = 0;
    for (scl_climb_start(climb); scl_climb_running(climb); scl_climb_resume(climb)) {
        for (size_t k = 0; k < climb->asked; k++, found->evaluations++) {
            const stable_status status =
                problem->objective(problem->user, climb->want, &climb->points[k]);
            if (status != STABLE_OK) {
                free(climb);
                return status;
            }
        }
    }
    found->state = climb->state;
    found->value = climb->here.value;
    found->steps = climb->steps;
    memcpy(x, climb->here.x, n * sizeof *x);
    for (size_t i = 0; found->at_bound && i < n; i++)
        found->at_bound[i] = scl_climb_at_bound(climb, i);
    if (found->information)
        memcpy(found->information, climb->information, n * n * sizeof(double));
    if (found->covariance)
        scl_climb_covariance(climb, found->covariance);
    free(climb);
    return STABLE_OK;
}
