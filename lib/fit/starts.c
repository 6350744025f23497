/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Laws from which to climb. */
#include "config.h"

#include "mle.h"

#include "quick.h"

#include <math.h>

/* With beta held at 1 or -1 one tail is thin or absent. Moves the law, as far as is allowed, until
 * that tail reaches the data's extreme: its log probability at a distance x from the S1 location
 * is about -|1 - alpha| (x cos(pi alpha / 2)^(1 / alpha) / alpha)^(alpha / (alpha - 1)). */
static void cover_extreme(scl_fit *fit, unsigned varied, scl_guess *law)
{
    double extreme = law->beta > 0 ? 0 : 1;
    scl_series_quantiles(&fit->series, 1, &extreme);
    for (int attempt = 0; attempt < 20; attempt++) {
        const double alpha = fabs(law->alpha - 1) < 1e-3 ? 0.999 : law->alpha;
        const double depth = (log(fit->series.count) + 2) / fabs(1 - alpha);
        const double from_s1 =
            alpha * pow(depth, 1 - 1 / alpha) * pow(fabs(cos(M_PI_2 * alpha)), -1 / alpha);
        scl_guess edge = *law;
        scl_guess_convert(&edge, STABLE_S0);
        scl_guess_shift(&edge, law->beta * law->scale *
                                   (copysign(from_s1, 1 - alpha) - tan(M_PI_2 * alpha)));
        const double beyond = law->beta * (edge.loc - extreme);
        if (beyond <= 0)
            return;
        if (varied & SCL_LOC_BIT) {
            scl_guess_shift(law, -law->beta * beyond);
            return;
        }
        if (varied & SCL_SCALE_BIT && (law->form == STABLE_S0 || alpha > 1))
            law->scale *= law->form == STABLE_S0 ? 2 : 1.5;
        else if (varied & SCL_SCALE_BIT && law->beta * (extreme - law->loc) > 0)
            law->scale /= 2;
        else if (varied & SCL_ALPHA_BIT)
            law->alpha = fmin(law->alpha + 0.1, 1.95);
    }
}

void scl_add_start(scl_fit *fit, const scl_guess *law)
{
    if (fit->tour.waiting < SCL_MAX_STARTS)
        fit->tour.starts[fit->tour.waiting++] = *law;
}

scl_guess scl_made_safe(scl_fit *fit, scl_guess law)
{
    scl_guess_convert(&law, STABLE_S0);
    law.alpha = fmin(fmax(law.alpha, 1.1 * STABLE_ALPHA_MIN), 1.95);
    law.beta = fmin(fmax(law.beta, -0.95), 0.95);
    scl_options_hold(fit->options, &law);
    if (fit->tied)
        scl_mcculloch_tie(&fit->series, fit->options, &law, NULL);
    if (fabs(law.beta) == 1 && law.alpha < 2)
        cover_extreme(fit, fit->bins.varied, &law);
    return law;
}

void scl_add_shape(scl_fit *fit, double alpha, double beta)
{
    scl_guess law = {.alpha = alpha, .beta = beta};
    scl_mcculloch_tie(&fit->series, fit->options, &law, NULL);
    law = scl_made_safe(fit, law);
    scl_add_start(fit, &law);
}

/* A location that is held in S1 lies beta scale tan(pi alpha / 2) from the body of the law, which
 * leaves a narrow ridge on each side of alpha = 1. Starts on them, by solving for alpha or beta. */
void scl_add_ridges(scl_fit *fit)
{
    scl_options options = *fit->options;
    options.held &= ~(unsigned)SCL_LOC_BIT;
    scl_guess body = scl_mcculloch(&fit->series, &options);
    if (scl_varies(fit, SCL_BETA_BIT))
        body.beta = fmin(fmax(body.beta, -0.95), 0.95);
    if (fabs(body.beta) == 1 && body.alpha < 2)
        cover_extreme(fit, SCL_LOC_BIT, &body);
    const double lead = (body.loc - options.fixed[STABLE_LOC]) / body.scale;
    scl_options_hold(fit->options, &body);
    if (scl_varies(fit, SCL_ALPHA_BIT) && body.beta != 0) {
        scl_guess law = body;
        const double alpha = M_2_PI * atan(lead / body.beta);
        law.alpha = fmin(fmax(alpha < 0 ? alpha + 2 : alpha, 0.1), 1.95);
        scl_add_start(fit, &law);
    }
    for (int side = -1; side <= 1 && scl_varies(fit, SCL_BETA_BIT); side += 2) {
        scl_guess law = body;
        if (scl_varies(fit, SCL_ALPHA_BIT))
            law.alpha = 1 + side * fmin(fabs(body.alpha - 1) + 0.001, side > 0 ? 0.95 : 0.9);
        law.beta = lead / scl_guess_drift(&law);
        if (fabs(law.beta) < 1 && fabs(law.alpha - body.alpha) < 0.4)
            scl_add_start(fit, &law);
    }
}

/* Where a tail has few points, each way to explain them can be a maximum of its own: as the thin
 * side of a law on the bound of beta, or as a heavy tail of one inside it. */
void scl_add_edge_rivals(scl_fit *fit, const scl_guess *best)
{
    const double count = fit->series.count, side = copysign(1, best->beta);
    scl_guess law = *best;
    scl_guess_convert(&law, STABLE_S0);
    scl_options_hold(fit->options, &law);
    if (fabs(best->beta) == 1 && count < 2000) {
        law.beta = side * fmax(1 - 8 / count, 0.5);
        law.alpha *= scl_varies(fit, SCL_ALPHA_BIT) ? 1 - 0.8 / sqrt(count + 10) : 1;
        law.scale *= scl_varies(fit, SCL_SCALE_BIT) ? 1 - 1.5 / sqrt(count + 10) : 1;
        scl_add_start(fit, &law);
    } else if (fabs(best->beta) < 1 && (1 - fabs(best->beta)) * count < 30) {
        law.beta = side;
        const double loc = law.loc;
        cover_extreme(fit, fit->bins.varied, &law);
        if (fabs(law.loc - loc) < 3 * law.scale)
            scl_add_start(fit, &law);
    }
}
