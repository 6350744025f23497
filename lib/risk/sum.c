/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The law of a sum of independent stable values.
 *
 * Scales add in their alpha-th powers, which also weigh the betas. S1 locations add. In S0 the
 * location gains tan(pi alpha / 2) (beta scale - sum of beta[i] scale[i]), an infinity times 0 at
 * alpha = 1, which is summed here term by term in a form that does not cancel. */
#include "config.h"

#include "dist.h"
#include "error.h"
#include "host.h"

#include <float.h>
#include <math.h>

/* `count` copies of each of n laws, times its factor. */
typedef struct {
    size_t n;
    const stable_params *laws;
    const double *factors;
    double count;
} terms;

/* The law of the ith term, in the first one's form. Its scale is 0 if its factor is. */
static stable_status term(const terms *t, size_t i, stable_params *law)
{
    const stable_status status =
        stable_params_convert(&t->laws[i], (stable_form)t->laws->form, law);
    if (status != STABLE_OK)
        return t->n > 1 ? scl_fail(status, "laws[%zu]: %s", i, stable_last_error()) : status;
    const double factor = t->factors ? t->factors[i] : 1;
    if (!isfinite(factor))
        return scl_fail(STABLE_ERR_ARGUMENT, "factors[%zu] is %g; it must be finite", i, factor);
    if (law->alpha != t->laws->alpha)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "laws[%zu] has alpha = %.17g and laws[0] has %.17g; a sum is stable only "
                        "if they are equal",
                        i, law->alpha, t->laws->alpha);
    law->beta = factor < 0 ? -law->beta : law->beta;
    law->scale *= fabs(factor);
    law->loc *= factor;
    if (law->form == STABLE_S1 && law->alpha == 1 && factor != 0)
        law->loc -= M_2_PI * law->beta * law->scale * log(fabs(factor));
    return STABLE_OK;
}

/* What a term with beta = 1 adds to the sum's S0 location, given its scale, the sum's, and the log
 * of their ratio: tan(pi alpha / 2) (whole ratio^alpha - part). */
static double drift(double alpha, double part, double whole, double logarithm)
{
    if (alpha == 1)
        return -M_2_PI * part * logarithm;
    const double power = (alpha - 1) * logarithm;
    const double tangent = -sin(M_PI_2 * fmin(alpha, 2 - alpha)) / sin(M_PI_2 * (alpha - 1));
    return tangent * (power < 1 ? part * expm1(power) : whole * exp(alpha * logarithm) - part);
}

/* Of two scales, whose ratio may underflow while its alpha-th power still counts. */
static double log_ratio(double part, double whole)
{
    return part / whole >= DBL_MIN ? log(part / whole) : log(part) - log(whole);
}

static stable_status add_terms(const terms *t, stable_params *sum)
{
    stable_params law;
    double widest = 0;
    for (size_t i = 0; i < t->n; i++) {
        const stable_status status = term(t, i, &law);
        if (status != STABLE_OK)
            return status;
        widest = fmax(widest, law.scale);
    }
    if (widest == 0 || widest > DBL_MAX)
        return scl_fail(STABLE_ERR_ARGUMENT, "the sum has no scale: %s",
                        widest == 0 ? "every term is 0" : "a term's overflows");

    const double alpha = t->laws->alpha;
    double weight = 0, skew = 0;
    for (size_t i = 0; i < t->n && term(t, i, &law) == STABLE_OK; i++) {
        const double share = law.scale > 0 ? exp(alpha * log_ratio(law.scale, widest)) : 0;
        weight += share;
        skew += law.beta * share;
    }
    const double log_growth = log(t->count * weight) / alpha;
    const double scale = widest * pow(t->count * weight, 1 / alpha);
    stable_params whole = {alpha, skew / weight, scale, 0, t->laws->form, 0};
    for (size_t i = 0; i < t->n && term(t, i, &law) == STABLE_OK; i++) {
        whole.loc += law.loc;
        if (whole.form == STABLE_S0 && law.scale > 0)
            whole.loc += law.beta * drift(alpha, law.scale, whole.scale,
                                          log_ratio(law.scale, widest) - log_growth);
    }
    whole.loc *= t->count;
    if (scl_check_params(&whole) != STABLE_OK)
        return scl_fail(STABLE_ERR_ARGUMENT, "the sum's %s", stable_last_error());
    *sum = whole;
    return STABLE_OK;
}

stable_status stable_params_sum(const stable_params *law, double count, stable_params *sum)
{
    SCL_GUARD();
    if (!law || !sum)
        return scl_fail_null(law ? "sum" : "law");
    if (!(count > 0 && count <= DBL_MAX))
        return scl_fail(STABLE_ERR_ARGUMENT, "count is %g; it must be finite and above 0", count);
    return add_terms(&(terms){1, law, NULL, count}, sum);
}

stable_status stable_params_combine(size_t n, const stable_params *laws, const double *factors,
                                    stable_params *sum)
{
    SCL_GUARD();
    if (n == 0)
        return scl_fail(STABLE_ERR_ARGUMENT, "n is 0; a sum needs at least one law");
    if (!laws || !sum)
        return scl_fail_null(laws ? "sum" : "laws");
    return add_terms(&(terms){n, laws, factors, 1}, sum);
}
