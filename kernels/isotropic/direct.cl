/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The isotropic law's functions straight from its integral, for any input at all.
 * It follows stable/common.cl and core/root.cl. */

/* clang-format off */
#include "kernels/isotropic/gamma.cl"
#include "kernels/isotropic/barnes.cl"
/* clang-format on */

/* Within this radius every density is flat, to 1e-100. */
#define FLAT_RADIUS 1e-100

/* An isotropic law's constants are those of the positive law that mixes its Gaussians. */
FUNCTION radial_point radial_point_at(const law *l, real d, real r)
{
    const radial_point p = {2 * l->alpha, d, r, log(r)};
    return p;
}

/* For the density of a point. A radius that is not finite stands aside for 1. */
FUNCTION radial_point density_point(const law *l, real d, real r)
{
    return radial_point_at(l, d, pick(r < INF, fmax(r, FLAT_RADIUS), 1));
}

/* The gradient of the log density is -pull (x - loc) / size^2 for the standard law. This gives that
 * pull, with the slope of its logarithm in log r. Near the origin the integral's own slope cancels,
 * but it is also -2 pi r^2 times the ratio of the densities in d + 2 and d dimensions. */
FUNCTION real radial_pull(const radial_point *p, const radial_values *v, real size, real *slope)
{
    const real stretch = size / p->r;
    real pull = -v->slope * stretch * stretch;
    *slope = v->bend / v->slope - 2;
    const mask flat = v->slope > -1e-2; /* which costs two digits at most */
    if (any_lane(flat)) {
        radial_point wider = *p;
        wider.d += 2;
        const radial_values next = radial_evaluate(&wider, RADIAL_DENSITY);
        pull = pick(flat, 2 * PI * exp(next.log_pdf - v->log_pdf) * size * size, pull);
        *slope = pick(flat, next.slope - v->slope, *slope);
    }
    return pull;
}

/* The log density at a point of radius r. */
FUNCTION real point_value(const law *l, real d, real r)
{
    const radial_point p = density_point(l, d, r);
    return pick(r < INF, radial_evaluate(&p, RADIAL_DENSITY).log_pdf - l->log_scale, -r);
}

/* The same with its gradient, as a table gives it: `x` is -pull / size. */
FUNCTION gradient point_gradient(const law *l, real d, real r)
{
    const radial_point p = density_point(l, d, r);
    const radial_values v = radial_evaluate(&p, RADIAL_GRADIENT);
    const real size = p.r + l->y0, defined = pick(r < INF, 1, NOT_A_NUMBER);
    real unused;
    const real slope = -radial_pull(&p, &v, size, &unused) / size;
    return finish_gradient(FN_LOGPDF, l, pick(r < INF, v.log_pdf, -r), v.by_alpha * defined,
                           splat(0), slope * defined, splat(0));
}

/* The log density of the radius. */
FUNCTION real radius_density(const radial_point *p, const radial_values *v)
{
    return pick(p->d == 1, v->log_pdf + LOG_2, v->log_g - p->log_r);
}

/* The radius's pdf, cdf, sf and their logarithms. */
FUNCTION real radius_value(int fn, const law *l, real d, real r)
{
    const mask dense = fn <= FN_LOGPDF ? d == 1 : d == 0, end = r == INF;
    const mask inside = ((r > 0) | (dense & (r == 0))) & (r < INF);
    const radial_point p = radial_point_at(l, d, pick(inside, pick(r > 0, r, FLAT_RADIUS), 1));
    const radial_values v = radial_evaluate(&p, fn <= FN_LOGPDF ? RADIAL_DENSITY : RADIAL_TAILS);
    const real value = fn <= FN_LOGPDF ? pick(inside, radius_density(&p, &v), -INF)
                                       : pick(inside, v.tails.value, pick(end, INF, -INF));
    return pick(fabs(r) <= INF, finish_value(fn, l, value), NOT_A_NUMBER);
}

FUNCTION logit_curve radius_logit(const law *l, real d, real log_r)
{
    const radial_point p = {2 * l->alpha, d, exp(log_r), log_r};
    return radial_evaluate(&p, RADIAL_TAILS).tails;
}

/* A search in log r, from about its mean. The upper tail's logit is about alpha log r, so the
 * bracket holds every goal within 1100, far past where r overflows or underflows. */
FUNCTION root radius_root(const law *l, real d, mask active)
{
    return root_from(0.5 * quick_log(2 * d) + 0.2886 * (1 / l->alpha - 1), 550 / l->alpha + 800,
                     active);
}

FUNCTION real radius_quantile(int fn, const law *l, real d, real p)
{
    const real goal = logit_of(fn, p);
    const mask inside = fabs(goal) < INF;
    root s = radius_root(l, d, inside);
    for (int i = 0; i < ROOT_STEPS && any_lane(s.active); i++)
        root_step(&s, goal, radius_logit(l, d, s.v), splat(1));
    return exp(pick(inside, s.v, goal));
}
