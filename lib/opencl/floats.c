/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "floats.h"

#include "float_cells.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* clang-format off */
#include "kernels/core/real.cl"
#include "kernels/stable/common.cl"
#include "kernels/stable/transform.cl"
#include "kernels/opencl/float_layout.cl"
/* clang-format on */

static const scl_cl_program program = {"opencl/floats.cl", NULL, .floats = true};
static const scl_cl_kernel look_up = {&program, "look_up", 128, 64};
static const scl_cl_kernel draw = {&program, "draw", 128, 64};

/*** Cells. They hold a law's scale and location too, so the device keeps those last used, and a
 * dist that lives for one call finds them again. */

enum { KEPT = 64 }; /* about 50 KiB each */

typedef struct scl_cl_kept_cells {
    law_constants law;
    stable_fn fn;
    scl_cl_array cells;
    struct scl_cl_kept_cells *older;
} kept_cells;

static void free_from(kept_cells **link)
{
    for (kept_cells *kept = *link, *older; kept; kept = older) {
        older = kept->older;
        scl_cl_release(&kept->cells.buffer);
        free(kept);
    }
    *link = NULL;
}

static stable_status build(const scl_cl_device *device, const scl_task *task, kept_cells **kept)
{
    scl_float_image image;
    SCL_TRY(scl_float_cells_build(device->backend.isa, task->law, task->fn, &image));
    *kept = malloc(sizeof **kept);
    stable_status status = *kept ? STABLE_OK : scl_fail_memory("a table of floats");
    if (*kept) {
        **kept = (kept_cells){task->law->constants, task->fn, {NULL, image.cells_at}, NULL};
        status = scl_cl_buffer(device, image.count * sizeof *image.words, image.words,
                               &(*kept)->cells.buffer);
    }
    free(image.words);
    if (status != STABLE_OK)
        free_from(kept);
    return status;
}

static bool serves(const kept_cells *kept, const scl_task *task)
{
    const law_constants *a = &kept->law, *b = &task->law->constants;
    return kept->fn == task->fn && a->alpha == b->alpha && a->beta == b->beta &&
           a->scale == b->scale && a->loc == b->loc && a->form == b->form;
}

/* Moves the task's cells to the front of the list. */
static stable_status bring_forward(scl_cl_device *device, const scl_task *task)
{
    kept_cells **link = &device->float_cells;
    for (size_t count = 1; count < KEPT && *link && !serves(*link, task); count++)
        link = &(*link)->older;
    kept_cells *kept = *link;
    if (kept && serves(kept, task)) {
        *link = kept->older;
    } else {
        free_from(link);
        SCL_TRY(build(device, task, &kept));
    }
    kept->older = device->float_cells;
    device->float_cells = kept;
    return STABLE_OK;
}

stable_status scl_cl_floats_prepare(scl_cl_device *device, scl_cl_job *job)
{
    if (!scl_row_of(&job->task)->x)
        return STABLE_OK;
    pthread_mutex_lock(&device->float_lock);
    stable_status status = bring_forward(device, &job->task);
    if (status == STABLE_OK)
        status = SCL_CL(clRetainMemObject, device->float_cells->cells.buffer);
    if (status == STABLE_OK)
        job->cells = device->float_cells->cells;
    pthread_mutex_unlock(&device->float_lock);
    return status;
}

void scl_cl_floats_free(scl_cl_device *device)
{
    free_from(&device->float_cells);
}

/*** Samples */

static float_side side_of(const law *l, double beta)
{
    const cplx c = power_factor(l, beta, l->secant);
    const double phase = atan2(c.im, c.re), half_turns = rint(phase / PI + l->alpha / 2);
    return (float_side){llrint((half_turns * PI - phase) / l->alpha / HALF_PI * 0x1p53),
                        (float)(hypot(c.re, c.im) * (fmod(half_turns, 2) == 0 ? 1 : -1)),
                        (float)c.re, (float)c.im,
                        (float)power_factor(l, beta, l->secant_less_tangent).re};
}

static float_sampler sampler_of(const law_constants *constants)
{
    const law given = law_from_constants(constants);
    const bool near_one = fabs(given.eps) < NEAR_ONE;
    const double loc = given.loc + (given.form - !near_one) * form_shift(&given) * given.scale;
    /* This is as good as alpha = 1 to a float, and eps times the least angle is no subnormal. */
    const double least_eps = 0x1p-40;
    const law l =
        make_law(fabs(given.eps) < least_eps ? 1 + least_eps : given.alpha, given.beta, 1, 0, 0);
    int exponent, unit;
    const double scale = frexp(given.scale, &exponent);
    (void)frexp(fmin(fmax(fabs(loc) * 0x1p-100, 0.5), DBL_MAX), &unit); /* 0 unless loc is huge */
    return (float_sampler){{side_of(&l, l.beta), side_of(&l, -l.beta)},
                           (float)l.alpha,
                           (float)l.eps,
                           (float)l.sample_power,
                           (float)scale,
                           (float)ldexp(loc, -unit),
                           exponent - unit,
                           unit,
                           near_one};
}

stable_status scl_cl_floats_start(scl_cl_stream *stream, const scl_cl_job *job)
{
    const scl_task *task = &job->task;
    const double cost = scl_row_of(task)->cost;
    if (!scl_row_of(task)->x) {
        const float_sampler sampler = sampler_of(&task->law->constants);
        const scl_cl_arg args[] = {SCL_CL_ARG(job->y.buffer), SCL_CL_ARG(job->y.offset),
                                   SCL_CL_ARG(sampler), SCL_CL_ARG(task->seed),
                                   SCL_CL_ARG(task->offset)};
        return scl_cl_launch(stream, &draw, task->n, cost, args, SCL_CL_COUNT(args));
    }
    const cl_uint cells_at = (cl_uint)job->cells.offset;
    const float most = task->fn == STABLE_CDF || task->fn == STABLE_SF ? 1 : INFINITY;
    const scl_cl_arg args[] = {
        SCL_CL_ARG(job->x.buffer), SCL_CL_ARG(job->x.offset),     SCL_CL_ARG(job->y.buffer),
        SCL_CL_ARG(job->y.offset), SCL_CL_ARG(job->cells.buffer), SCL_CL_ARG(cells_at),
        SCL_CL_ARG(most)};
    return scl_cl_launch(stream, &look_up, task->n, cost, args, SCL_CL_COUNT(args));
}
