/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public functions, from the standard law's log density and logit. */

#define NOT_A_NUMBER ((double)NAN)

/* The members of stable_gradient. `log_pdf` is logcdf or logsf in a tail's gradient. */
typedef struct {
    real log_pdf, alpha, beta, scale, loc, x;
} gradient;

/* The argument of the quantile's table: infinite at a probability of 0 or 1, and NaN beyond. */
FUNCTION real logit_of(int fn, real p)
{
    const real logit = fn >= FN_ILOGCDF ? p - quick_log(-expm1(p)) : quick_log(p / (1 - p));
    return fn % 2 ? -logit : logit;
}

/* fn, from the value that its table holds. A quantile that overflows on the way is NaN. */
FUNCTION real finish_value(int fn, const law *l, real value)
{
    if (fn == FN_LOGPDF)
        return value - l->log_scale;
    if (fn == FN_PDF)
        return exp(value - l->log_scale);
    if (fn >= FN_QUANTILE) {
        const real x = x_at_y(l, y_at_v(l, value));
        return MAD(x, splat(0), x);
    }
    const real logit = fn <= FN_LOGCDF ? value : -value, odds = exp(-fabs(value));
    if (fn == FN_CDF || fn == FN_SF)
        return pick(logit < 0, odds, 1) / (1 + odds);
    return fmin(logit, 0) - log1p(odds);
}

/* The gradient of logpdf, logcdf or logsf in the caller's form and scale, from the standard law's
 * with y held still. `elasticity` is the slope times (x - loc) / scale. */
FUNCTION gradient finish_gradient(int fn, const law *l, real value, real d_alpha, real d_beta,
                                  real slope, real elasticity)
{
    const double per_length = fn == FN_LOGPDF;
    /* The anchor moves with the parameters when the form is not the table's own. */
    const real side = l->form - pick(pinned(l), 1, 0), drag = pick(side == 0, 0, slope);
    const real lean = side * l->beta;
    const mask one = l->alpha == 1;
    const real alpha_rate =
        pick(one & (lean != 0), NOT_A_NUMBER, lean * HALF_PI * l->secant * l->secant);
    const real stretch = pick(one, MAD(drag, lean * (1 / HALF_PI), elasticity), elasticity);
    const gradient g = {MAD(l->log_scale, splat(-per_length), value),
                        MAD(drag, -alpha_rate, d_alpha),
                        MAD(drag, -side * l->shift_per_beta, d_beta),
                        MAD(stretch, -l->inverse_scale, -per_length * l->inverse_scale),
                        slope * -l->inverse_scale,
                        slope * l->inverse_scale};
    return g;
}
