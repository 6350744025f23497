/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law's calls on host arrays. */
#include "config.h"

#include "law.h"

#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

scl_joint scl_joint_of(scl_joint_work work, const double *affine)
{
    const size_t d = (size_t)affine[AFFINE_D];
    const double product = (double)d * (affine[AFFINE_SHAPED] != 0 ? (double)d + 20 : 20);
    const scl_task_row rows[SCL_JOINT_WORKS] = {
        [SCL_POINT_DENSITY] = {0, d, 1, 0, SCL_BY_TABLE, false, SCL_EVAL, .cost = 200 + product},
        [SCL_POINT_GRADIENT] = {0, d, d + 2, 0, SCL_BY_TABLE, true, SCL_GRAD,
                                .cost = 800 + 3 * product},
        [SCL_POINT_RADIUS] = {0, d, 1, 0, SCL_BY_FORMULA, false, SCL_EVAL, .cost = 40 + product},
        [SCL_POINT_SAMPLE] = {0, 0, d, 0, SCL_BY_FORMULA, false, SCL_SAMPLE,
                              .cost = 500 + 150 * (double)d + product},
        [SCL_RADIUS_LAW] = scl_task_rows[SCL_EVAL]};
    return (scl_joint){rows[work], work, affine, NULL};
}

static stable_status submit(const stable_elliptical *law, scl_joint_work work, scl_task call)
{
    if (!law)
        return scl_fail_null("law");
    const scl_task task = scl_elliptical_task(law, work, call);
    SCL_TRY(scl_check_fn(&task));
    if (task.n == 0)
        return STABLE_OK;
    if (scl_row_of(&task)->x && !task.x)
        return scl_fail_null(work == SCL_RADIUS_LAW ? "r" : "x");
    if (!task.y)
        return scl_fail_null(work == SCL_POINT_RADIUS ? "r" : "y");
    SCL_QUICK_GUARD();
    return law->backend->ops->run(law->backend, law->ctx->threads, &task);
}

stable_status stable_elliptical_logpdf(const stable_elliptical *law, size_t n, const double *x,
                                       double *y)
{
    return submit(law, SCL_POINT_DENSITY, (scl_task){.fn = STABLE_LOGPDF, .n = n, .x = x, .y = y});
}

stable_status stable_elliptical_grad(const stable_elliptical *law, size_t n, const double *x,
                                     double *y)
{
    return submit(law, SCL_POINT_GRADIENT, (scl_task){.fn = STABLE_LOGPDF, .n = n, .x = x, .y = y});
}

stable_status stable_elliptical_distance(const stable_elliptical *law, size_t n, const double *x,
                                         double *r)
{
    return submit(law, SCL_POINT_RADIUS, (scl_task){.n = n, .x = x, .y = r});
}

stable_status stable_elliptical_radius(const stable_elliptical *law, stable_fn fn, size_t n,
                                       const double *r, double *y)
{
    return submit(law, SCL_RADIUS_LAW, (scl_task){.fn = fn, .n = n, .x = r, .y = y});
}

stable_status stable_elliptical_sample(const stable_elliptical *law, uint64_t seed, uint64_t offset,
                                       size_t n, double *y)
{
    return submit(law, SCL_POINT_SAMPLE,
                  (scl_task){.n = n, .y = y, .seed = seed, .offset = offset});
}
