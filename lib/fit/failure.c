/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Recognizing a spike, and saying why a search failed. */
#include "config.h"

#include "fit.h"

#include "../error.h"
#include "quick.h"

#include <math.h>

double scl_lone_share(scl_fit *fit, scl_optimum *at)
{
    const double width = scl_guess_peak_width(&at->guess), peak = scl_guess_peak(&at->guess);
    /* The probability of an interval has a bound. */
    if (fit->series.exact_weight == 0 || width > 1e-4 * scl_series_spread(&fit->series))
        return 0;
    at->spike = scl_series_nearest(&fit->series, peak);
    const double reach = fmax(fmax(10 * width, 2 * fabs(at->spike - peak)), 1e-15 * fabs(peak));
    double shares[4] = {peak - reach, peak + reach, peak - 100 * reach, peak + 100 * reach};
    scl_series_shares(&fit->series, 4, shares);
    const double share = shares[1] - shares[0];
    return shares[3] - shares[2] < 1.001 * share ? share : 0;
}

/* With a share p of the weight alone under the peak, the likelihood grows without bound as the
 * peak narrows if alpha < p / (1 - p). And on a single point of a short series it grows until alpha
 * meets its bound, far below any that the quantiles allow. */
bool scl_collapsed(scl_fit *fit, scl_optimum *at)
{
    if (!(~fit->options->held & (SCL_ALPHA_BIT | SCL_SCALE_BIT)))
        return false;
    const double share = scl_lone_share(fit, at);
    if (share > 0 && scl_varies(fit, SCL_ALPHA_BIT) && at->guess.alpha < 2.5 * STABLE_ALPHA_MIN &&
        2 * at->guess.alpha < scl_mcculloch(&fit->series, fit->options).alpha)
        return true;
    return at->guess.alpha * (1 - share) < share || at->guess.scale < 1e-100 * fit->bins.unit;
}

/* Below this alpha a tied location misses the peak by many times its width, so the likelihood is
 * rough in alpha and beta, and its maximum far from the law. */
void scl_check_tied(scl_fit *fit)
{
    const double least = 0.2, alpha = scl_mcculloch(&fit->series, fit->options).alpha;
    if (alpha < least && ~fit->options->held & SCL_LOC_BIT && ~fit->options->held & SCL_SHAPE_BITS)
        scl_parts_fail(&fit->series.parts,
                       scl_fail(STABLE_ERR_NO_CONVERGENCE,
                                "alpha is near %.2g, and under %g quartiles cannot place the "
                                "law's peak; use maximum likelihood",
                                alpha, least));
}

void scl_fit_give_up(scl_fit *fit, const scl_optimum *at)
{
    if (at->status == STABLE_ERR_SPIKE)
        (void)scl_fail(at->status,
                       "the search collapsed onto a spike at the value %.6g, where the likelihood "
                       "has no bound; hold alpha, or use more data with fewer ties",
                       at->spike + 0.0);
    else if (at->status == STABLE_ERR_DATA && !fit->options->held &&
             fit->options->method != STABLE_FIT_MLE)
        (void)scl_fail(at->status,
                       "the estimate, with alpha %.4g and beta %.4g, makes some of the data "
                       "impossible; use maximum likelihood",
                       at->guess.alpha, at->guess.beta);
    else if (at->status == STABLE_ERR_DATA)
        (void)scl_fail(at->status, "some of the data is impossible under every law tried; free "
                                   "some of the fixed parameters");
    else
        (void)scl_fail(at->status,
                       "the search found no maximum in %d steps, and stopped at alpha %.4g, beta "
                       "%.4g, scale %.4g",
                       fit->steps, at->guess.alpha, at->guess.beta, at->guess.scale);
    scl_parts_fail(&fit->series.parts, at->status);
}
