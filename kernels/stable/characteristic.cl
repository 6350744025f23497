/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The characteristic function. With s = scale |t|, its logarithm in S0 is
 *     i loc t - s^alpha + i sign(t) beta tan(pi alpha / 2) (s^alpha - s),
 * and S1 lacks the last s, except at alpha = 1. It follows common.cl. */

/* exp(i angle) for any angle, to within its own rounding. */
FUNCTION cplx c_any_turn(real angle)
{
    const real turns = angle * (0.5 / PI), whole = (turns + 0x1.8p52) - 0x1.8p52;
    return c_turn(
        pick(whole == 0, angle, 2 * PI * pick(fabs(turns) < 0x1p51, turns - whole, 0 * turns)));
}

FUNCTION cplx characteristic(const law *l, mask valid, real t)
{
    const real s = l->scale * fabs(t);
    const mask in_range = (s > 0x1p-1022) & (s < INF);
    const real log_s = log(pick(in_range, s, fabs(t))) + pick(in_range, 0, l->log_scale);
    const real power = exp(l->alpha * log_s), modulus = exp(-power);

    const real growth = l->eps * log_s;
    const real excess = pick(fabs(growth) < 1, s * expm1(growth), power - s);
    const real skew = pick((l->form == 1) & (l->alpha != 1), l->tangent * power,
                           l->tangent * excess + pick(l->form == 1, s * l->shift_per_beta, 0));
    const real phase =
        MAD(t, l->loc, pick(l->beta == 0, 0, copysign(splat(1), t) * l->beta * skew));
    return c_scale(c_any_turn(pick(modulus == 0, 0, phase)), pick(valid, modulus, NOT_A_NUMBER));
}
