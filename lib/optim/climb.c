/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Steps follow a quadratic model. Its matrix starts as the objective's guess and learns by BFGS.
 * The observed information replaces it near the top, and whenever progress is slow. */
#include "config.h"

#include "climb.h"

#include "quadratic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { AT_START, AT_TRIAL, AT_INFORMATION };

enum {
    MOST_REFUSALS = 40, /* each about halves the step, so these leave 1e-12 of it */
    MOST_IDLE = 6,      /* Newton's method needs no more than 3 steps that are lost in noise */
    GRACE = 8           /* steps that a first model gets, beyond those that later ones do */
};

/* In units of log-likelihood. */
static const double rough = 3e-4; /* the error allowed on the way: a step of 0.025 errors */
static const double near = 2e-4;  /* the gain left when the information is taken for good */
static const double far = 3;      /* the gain beyond which old curvature is of no use */
/* In standard errors. Information taken this near the top gives errors to about 0.1%. */
static const double most_drift = 0.03;

static double *take(double **next, size_t count)
{
    *next += count;
    return *next - count;
}

scl_climb *scl_climb_create(size_t n)
{
    const size_t points = n + 2; /* a difference in each parameter, its base, and `here` */
    const size_t doubles = 3 * n * n + 6 * n + 2 * n * points + scl_quadratic_work(n);
    scl_climb *climb = calloc(1, sizeof *climb + points * sizeof(scl_point) +
                                     doubles * sizeof(double) + (points + 2) * n);
    if (!climb)
        return NULL;
    climb->n = n;
    climb->points = (scl_point *)(climb + 1);
    double *next = (double *)(climb->points + points);
    bool *flags = (bool *)(next + doubles);
    for (size_t k = 0; k < points; k++) {
        climb->points[k].x = take(&next, n);
        climb->points[k].gradient = take(&next, n);
        climb->points[k].inert = flags + k * n;
    }
    climb->here = climb->points[n + 1];
    climb->free = flags + points * n;
    climb->known = climb->free + n;
    double **const vectors[] = {&climb->lower, &climb->upper, &climb->reach,
                                &climb->step,  &climb->low,   &climb->high};
    for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++)
        *vectors[k] = take(&next, n);
    climb->here.matrix = take(&next, n * n); /* lent to the first point of each question */
    climb->model = take(&next, n * n);
    climb->information = take(&next, n * n);
    climb->work = next;
    return climb;
}

static bool held(const scl_climb *climb, size_t i)
{
    return climb->lower[i] == climb->upper[i];
}

bool scl_climb_at_bound(const scl_climb *climb, size_t i)
{
    const double x = climb->here.x[i];
    return !held(climb, i) && (x == climb->lower[i] || x == climb->upper[i]);
}

/* Whether the value and its derivatives are finite, with room to work on them. */
static bool usable(const scl_climb *climb, const scl_point *point)
{
    double size = fabs(point->value);
    for (size_t i = 0; i < climb->n; i++)
        size += fabs(point->gradient[i]) +
                (point->matrix ? sqrt(fabs(point->matrix[i * climb->n + i])) : 0);
    return size < 1e125;
}

/* The derivatives in a held parameter need not be finite. */
static void drop_held(const scl_climb *climb, scl_point *point)
{
    const size_t n = climb->n;
    for (size_t i = 0; i < n; i++) {
        if (!held(climb, i))
            continue;
        point->gradient[i] = 0;
        for (size_t j = 0; point->matrix && j < n; j++)
            point->matrix[i * n + j] = point->matrix[j * n + i] = 0;
    }
}

static void move_to(scl_climb *climb, const scl_point *point)
{
    scl_point *here = &climb->here;
    here->value = point->value;
    here->error = point->error;
    for (size_t i = 0; i < climb->n; i++) {
        here->x[i] = point->x[i];
        here->gradient[i] = point->gradient[i];
        here->inert[i] = point->inert[i];
    }
    climb->refined = false;
}

/* Adds a point to the question, and returns its x, which is here.x so far. */
static double *add_point(scl_climb *climb)
{
    scl_point *point = &climb->points[climb->asked++];
    point->value = point->error = 0;
    point->matrix = NULL;
    for (size_t i = 0; i < climb->n; i++) {
        point->x[i] = climb->here.x[i];
        point->gradient[i] = 0;
        point->inert[i] = false;
    }
    return point->x;
}

static void ask(scl_climb *climb, int phase, scl_want want, double accuracy, double floor)
{
    climb->state = SCL_CLIMB_ASKING;
    climb->phase = phase;
    climb->want = want;
    climb->accuracy = accuracy;
    climb->floor = floor;
    if (want != SCL_WANT_NO_MATRIX)
        climb->points->matrix = memset(climb->here.matrix, 0, climb->n * climb->n * sizeof(double));
}

void scl_climb_start(scl_climb *climb)
{
    climb->steps = climb->refusals = climb->idle = 0;
    climb->blind = -GRACE;
    climb->stretch = 1;
    climb->rise = 0;
    climb->gain = climb->drift = HUGE_VAL;
    for (size_t i = 0; i < climb->n; i++) {
        climb->here.x[i] = fmin(fmax(climb->here.x[i], climb->lower[i]), climb->upper[i]);
        climb->known[i] = false;
    }
    climb->asked = 0;
    (void)add_point(climb);
    ask(climb, AT_START, SCL_WANT_MODEL, far / 10, -HUGE_VAL);
}

/* Frees the parameters that are neither held, nor inert, nor pressed against a bound. */
static void choose_free(scl_climb *climb)
{
    const scl_point *here = &climb->here;
    for (size_t i = 0; i < climb->n; i++) {
        const bool pressed = (here->x[i] == climb->lower[i] && here->gradient[i] <= 0) ||
                             (here->x[i] == climb->upper[i] && here->gradient[i] >= 0);
        climb->free[i] = !pressed && !here->inert[i];
    }
}

/* Differences are 1e-4 of a standard error, or of the reach, and lead away from the nearer bound:
 * long beside the gradient's noise, and short beside the change in curvature. */
static void ask_information(scl_climb *climb)
{
    const size_t n = climb->n;
    const bool given = climb->settings.gives_information;
    if (given || climb->refined)
        (void)add_point(climb);
    for (size_t i = 0; i < n; i++) {
        climb->known[i] = climb->free[i];
        if (given || !climb->free[i])
            continue;
        const double x = climb->here.x[i], below = x - climb->lower[i], above = climb->upper[i] - x;
        const double unit = fmin(1 / sqrt(fabs(climb->model[i * n + i])), climb->reach[i]);
        const double size = fmin(fmax(1e-4 * unit, 1e-11 * fabs(x)), fmax(below, above));
        add_point(climb)[i] += below > above ? -size : size;
    }
    ask(climb, AT_INFORMATION, given ? SCL_WANT_INFORMATION : SCL_WANT_NO_MATRIX, HUGE_VAL,
        HUGE_VAL);
}

/* A step to a bound lands on it exactly. */
static void take_step(const scl_climb *climb, double *x)
{
    for (size_t i = 0; i < climb->n; i++) {
        const double step = climb->step[i], lower = climb->lower[i], upper = climb->upper[i];
        x[i] = step <= lower - x[i]   ? lower
               : step >= upper - x[i] ? upper
                                      : fmin(fmax(x[i] + step, lower), upper);
    }
}

static double noise(const scl_climb *climb)
{
    return climb->settings.tolerance + 1e-13 * fabs(climb->here.value);
}

/* The least value that counts as no fall. An error is only estimated, and after a refinement none
 * of it cancels. */
static double least_accepted(const scl_climb *climb)
{
    return climb->here.value - (climb->refined ? 30 : 3) * climb->here.error - noise(climb);
}

static void ask_trial(scl_climb *climb, double accuracy)
{
    take_step(climb, add_point(climb));
    const bool early = climb->gain > far && climb->drift == HUGE_VAL;
    ask(climb, AT_TRIAL, early ? SCL_WANT_MODEL : SCL_WANT_NO_MATRIX, accuracy,
        least_accepted(climb));
}

static double accuracy_on_the_way(const scl_climb *climb)
{
    return fmax(10 * rough, 0.2 * climb->gain);
}

/* Steps after which a model has had its chance: about what a new one costs in gradients. */
static int patience(const scl_climb *climb)
{
    return climb->settings.gives_information || climb->n < 4 ? 4 : (int)climb->n;
}

/* Whether the information was taken within this distance, for each parameter that is free. */
static bool informed(const scl_climb *climb, double drift)
{
    for (size_t i = 0; i < climb->n; i++)
        if (climb->free[i] && !(climb->known[i] && climb->drift <= drift))
            return false;
    return true;
}

static void plan(scl_climb *climb)
{
    const scl_climb_settings *settings = &climb->settings;
    scl_point *here = &climb->here;
    choose_free(climb);
    for (size_t i = 0; i < climb->n; i++) {
        const double reach = climb->stretch * climb->reach[i];
        climb->low[i] = fmax(-reach, climb->lower[i] - here->x[i]);
        climb->high[i] = fmin(reach, climb->upper[i] - here->x[i]);
    }
    const scl_quadratic model = {climb->n, climb->model, climb->free, climb->work};
    climb->gain = scl_quadratic_step(&model, here->gradient, climb->low, climb->high, climb->step);

    const bool level = climb->gain < 2 * near;
    const bool trusted = settings->quick || informed(climb, most_drift);
    const bool lost = climb->blind >= patience(climb) && !informed(climb, 0);
    const bool accurate = here->error <= settings->tolerance;
    if (level && settings->has_rival && here->value + here->error < settings->rival) {
        climb->state = SCL_CLIMB_OUTDONE;
    } else if (lost || (climb->gain < near && !trusted)) {
        ask_information(climb);
    } else if (climb->gain < fmin(100 * settings->tolerance, near) && trusted && accurate) {
        take_step(climb, here->x); /* so short that the model gives its gain to 1% */
        here->value += climb->gain;
        climb->state = SCL_CLIMB_CONVERGED;
    } else if (climb->idle >= MOST_IDLE) { /* on a kink the gradient never vanishes */
        climb->state = level && trusted ? SCL_CLIMB_CONVERGED : SCL_CLIMB_STUCK;
    } else if (climb->steps >= settings->most_steps) {
        climb->state = SCL_CLIMB_STEP_LIMIT;
    } else {
        ask_trial(climb, level && trusted ? settings->tolerance : accuracy_on_the_way(climb));
    }
}

static void on_start(scl_climb *climb)
{
    move_to(climb, climb->points);
    memcpy(climb->model, climb->points->matrix, climb->n * climb->n * sizeof(double));
    climb->state = usable(climb, climb->points) ? SCL_CLIMB_MOVED : SCL_CLIMB_IMPOSSIBLE;
}

static void on_information(scl_climb *climb, size_t answered)
{
    const size_t n = climb->n;
    const scl_point *point = climb->points, *here = &climb->here;
    for (size_t k = 0; k < answered; k++) {
        if (!usable(climb, &point[k])) {
            climb->state = SCL_CLIMB_STUCK;
            return;
        }
    }
    double *found = climb->here.matrix;
    if (climb->settings.gives_information || climb->refined)
        move_to(climb, point++);
    for (size_t i = 0; !climb->settings.gives_information && i < n; i++) {
        for (size_t j = 0; climb->known[i] && j < n; j++)
            found[i * n + j] =
                (here->gradient[j] - point->gradient[j]) / (point->x[i] - here->x[i]);
        point += climb->known[i];
    }
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            if (climb->known[i] && climb->known[j])
                climb->model[i * n + j] = (found[i * n + j] + found[j * n + i]) / 2;
            else if (i != j)
                climb->model[i * n + j] = 0;
        }
    }
    memcpy(climb->information, climb->model, n * n * sizeof(double));
    climb->drift = 0;
    climb->blind = 0;
    plan(climb);
}

static void refuse(scl_climb *climb)
{
    const scl_point *here = &climb->here, *trial = climb->points;
    climb->stretch = 1;
    if (++climb->refusals > MOST_REFUSALS) {
        climb->state = SCL_CLIMB_STUCK;
        return;
    }
    if (climb->refusals >= 2 && (climb->drift > 0 || climb->refined)) {
        ask_information(climb);
        return;
    }
    /* The top of the parabola through what is known along the step. */
    const double slope = scl_dot(climb->n, climb->step, here->gradient);
    const double top = slope / (2 * (slope + here->value - trial->value));
    const double share = usable(climb, trial) && top > 0 ? fmin(fmax(top, 0.2), 0.7) : 0.5;
    for (size_t i = 0; i < climb->n; i++)
        climb->step[i] *= share;
    /* If short steps fail too, the objective's error may be to blame. */
    ask_trial(climb, climb->refusals >= 4 ? climb->settings.tolerance : accuracy_on_the_way(climb));
}

static void accept(scl_climb *climb)
{
    const size_t n = climb->n;
    const scl_point *here = &climb->here, *trial = climb->points;
    const scl_quadratic model = {n, climb->model, climb->free, climb->work};
    double *fall = climb->low;
    for (size_t i = 0; i < n; i++)
        fall[i] = here->gradient[i] - trial->gradient[i];
    climb->rise = trial->value - here->value;
    climb->drift += sqrt(fabs(scl_quadratic_length(&model, climb->step))) + 1e-150;
    if (trial->matrix && climb->rise > far)
        memcpy(climb->model, trial->matrix, n * n * sizeof(double));
    /* A refinement would pass for curvature. */
    if (!climb->refined || climb->gain > 100 * here->error + near)
        scl_quadratic_learn(&model, climb->step, fall);
    const bool kept = climb->refusals == 0 && climb->rise > climb->gain / 2;
    climb->stretch = kept ? fmin(1.5 * climb->stretch, 30) : 1;
    climb->idle = climb->rise > noise(climb) ? 0 : climb->idle + 1;
    climb->refusals = 0;
    climb->blind++;
    climb->steps++;
    move_to(climb, trial);
    climb->state = SCL_CLIMB_MOVED;
}

/* Whether the trial is on a bound at the foot of a cliff, as alpha = 2 is if a point lies far out.
 * The likelihood there goes as the logarithm of the distance, which Newton's steps only double; and
 * the first may be too short for a double to hold. A slope 100 times the step's own takes 7. */
static bool under_cliff(const scl_climb *climb, const scl_point *trial)
{
    const double slope = 1 + fabs(scl_dot(climb->n, climb->step, climb->here.gradient));
    for (size_t i = 0; i < climb->n; i++)
        if ((trial->x[i] == climb->lower[i] || trial->x[i] == climb->upper[i]) &&
            trial->gradient[i] * climb->step[i] < -100 * slope)
            return true;
    return false;
}

void scl_climb_resume(scl_climb *climb)
{
    const size_t answered = climb->asked;
    const scl_point *first = climb->points;
    climb->asked = 0;
    for (size_t k = 0; k < answered; k++)
        drop_held(climb, &climb->points[k]);
    if (climb->state == SCL_CLIMB_MOVED)
        plan(climb);
    else if (climb->phase == AT_START)
        on_start(climb);
    else if (climb->phase == AT_INFORMATION)
        on_information(climb, answered);
    else if (usable(climb, first) && first->value + first->error >= least_accepted(climb) &&
             !under_cliff(climb, first))
        accept(climb);
    else
        refuse(climb);
}

void scl_climb_covariance(scl_climb *climb, double *covariance)
{
    const bool taken = climb->state == SCL_CLIMB_CONVERGED && !climb->settings.quick;
    for (size_t i = 0; i < climb->n; i++)
        climb->free[i] =
            taken && climb->known[i] && !climb->here.inert[i] && !scl_climb_at_bound(climb, i);
    scl_quadratic_invert(&(scl_quadratic){climb->n, climb->information, climb->free, climb->work},
                         covariance);
}
