/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A joint fit's passes over its points. The parts depend on the data's size alone, and are added in
 * order, so no result depends on the number of threads. */
#include "config.h"

#include "joint.h"

#include "cpu/isa.h"
#include "error.h"
#include "parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/core/total.cl"

enum {
    MOST_PARTS = 16,
    PART_COST = 1 << 24, /* operations that outweigh the start of a thread */
    BLOCK = 128,
    SUMS = sizeof(scl_radial_sums) / sizeof(double)
};

typedef struct {
    const scl_joint_fit *fit;
    size_t parts;
    atomic_bool failed;

    const scl_law *law;
    double factor, *roots;
    total totals[MOST_PARTS][SUMS];

    const double *factors;
    double *moments; /* for each part */
} pass;

static size_t parts_for(const scl_joint_fit *fit, double cost)
{
    return (size_t)fmin(1 + (double)fit->n * cost / PART_COST, MOST_PARTS);
}

static size_t part_start(const pass *p, size_t part)
{
    return part == p->parts ? p->fit->n : p->fit->n / p->parts * part;
}

static scl_radial_sums sum_block(const pass *p, size_t first, size_t count, const double *r,
                                 const stable_gradient *g)
{
    const double d = (double)p->fit->d, y0 = p->law->constants.y0;
    scl_radial_sums s = {0};
    for (size_t i = 0; i < count; i++) {
        const double weight = scl_weight_at(p->fit, first + i), per_size = 1 / (r[i] + y0);
        const double force = -g[i].x, outward = force * r[i] * (r[i] * per_size);
        if (p->roots) /* in this order nothing underflows */
            p->roots[first + i] = weight > 0 ? sqrt(weight * (force * (r[i] + y0))) * per_size : 0;
        if (weight == 0)
            continue;
        s.value += weight * g[i].logpdf;
        s.by_alpha += weight * g[i].alpha;
        s.outward += weight * outward;
        s.pull += weight * force * per_size;
        s.products[0] += weight * g[i].alpha * g[i].alpha;
        s.products[1] += weight * g[i].alpha * (outward - d);
        s.products[2] += weight * (outward - d) * (outward - d);
    }
    return s;
}

static void sum_part(void *state, size_t part, unsigned worker)
{
    (void)worker;
    pass *p = state;
    const size_t end = part_start(p, part + 1);
    for (size_t first = part_start(p, part); first < end; first += BLOCK) {
        const size_t count = end - first < BLOCK ? end - first : BLOCK;
        double r[BLOCK], terms[SUMS];
        stable_gradient g[BLOCK];
        for (size_t i = 0; i < count; i++)
            r[i] = p->fit->radii[first + i] * p->factor;
        const scl_task task = {SCL_GRAD, STABLE_LOGPDF, count, p->law, .x = r, .y = (double *)g};
        if (!p->fit->backend->isa->run(&task)) {
            p->failed = true;
            return;
        }
        const scl_radial_sums block = sum_block(p, first, count, r, g);
        memcpy(terms, &block, sizeof terms);
        for (size_t k = 0; k < SUMS; k++)
            add_term(&p->totals[part][k], terms[k]);
    }
}

stable_status scl_joint_sums(const scl_joint_fit *fit, const scl_law *law, double factor,
                             double *roots, scl_radial_sums *sums)
{
    pass p = {fit, parts_for(fit, scl_task_rows[SCL_GRAD].cost), .law = law, .factor = factor};
    p.roots = roots;
    scl_parallel(fit->threads, p.parts, sum_part, &p);
    double terms[SUMS] = {0};
    for (size_t part = 0; part < p.parts; part++)
        for (size_t k = 0; k < SUMS; k++)
            terms[k] += total_value(p.totals[part][k]);
    memcpy(sums, terms, sizeof terms);
    return p.failed ? scl_fail_memory("a law's tables") : STABLE_OK;
}

static size_t moments_size(const scl_joint_fit *fit)
{
    return PADDED(fit->d + 1) * PADDED(fit->d + 1);
}

static void scatter_part(void *state, size_t part, unsigned worker)
{
    (void)worker;
    pass *p = state;
    const scl_joint_fit *fit = p->fit;
    const size_t first = part_start(p, part);
    if (!fit->backend->isa->scatter(part_start(p, part + 1) - first, fit->d,
                                    fit->x + first * fit->d, fit->affine + AFFINE_LOC,
                                    p->factors + first, p->moments + part * moments_size(fit)))
        p->failed = true;
}

stable_status scl_joint_moments(const scl_joint_fit *fit, const double *roots, double *moments)
{
    const size_t size = moments_size(fit), useful = parts_for(fit, (double)(size + 20 * fit->d));
    const size_t affordable = 1 + fit->n / (4 * fit->d); /* in under half the data's memory */
    pass p = {fit, useful < affordable ? useful : affordable, .factors = roots};
    p.moments = calloc(p.parts * size, sizeof *p.moments);
    if (!p.moments)
        return scl_fail_memory("a joint fit");
    scl_parallel(fit->threads, p.parts, scatter_part, &p);
    memcpy(moments, p.moments, size * sizeof *moments);
    for (size_t part = 1; part < p.parts; part++)
        for (size_t k = 0; k < size; k++)
            moments[k] += p.moments[part * size + k];
    free(p.moments);
    return p.failed ? scl_fail_memory("a joint fit") : STABLE_OK;
}
