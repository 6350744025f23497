/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Recognizing a spike, and saying why a search failed. */
#include "config.h"

#include "fit.h"

#include "../error.h"

#include <math.h>

double scl_lone_share(scl_fit *fit, scl_summit *at)
{
    const double width = scl_guess_peak_width(&at->law), peak = scl_guess_peak(&at->law);
    if (width > 1e-4 * (fit->series.quantile[3] - fit->series.quantile[1]))
        return 0;
    at->spike = scl_series_nearest(&fit->series, peak);
    const double reach = fmax(fmax(10 * width, 2 * fabs(at->spike - peak)), 1e-15 * fabs(peak));
    double shares[4] = {peak - reach, peak + reach, peak - 100 * reach, peak + 100 * reach};
    scl_series_shares(&fit->series, 4, shares);
    const double share = shares[1] - shares[0];
    return shares[3] - shares[2] < 1.001 * share ? share : 0;
}

/* With a share p of the weight alone under the peak, the likelihood grows without bound as the
 * peak narrows if alpha < p / (1 - p). */
bool scl_collapsed(scl_fit *fit, scl_summit *at)
{
    if (!(~fit->options->held & (SCL_ALPHA_BIT | SCL_SCALE_BIT)))
        return false;
    const double share = scl_lone_share(fit, at);
    return at->law.alpha * (1 - share) < share || at->law.scale < 1e-100 * fit->bins.unit;
}

void scl_fit_give_up(scl_fit *fit, const scl_summit *at)
{
    if (at->status == STABLE_ERR_SPIKE)
        (void)scl_fail(at->status,
                       "the search collapsed onto a spike at the value %.6g, where the likelihood "
                       "has no bound; hold alpha, or use more data with fewer ties",
                       at->spike + 0.0);
    else if (at->status == STABLE_ERR_DATA)
        (void)scl_fail(at->status, "some of the data is impossible under every law tried; free "
                                   "some of the fixed parameters");
    else
        (void)scl_fail(at->status,
                       "the search found no maximum in %d steps, and stopped at alpha %.4g, beta "
                       "%.4g, scale %.4g",
                       fit->steps, at->law.alpha, at->law.beta, at->law.scale);
    scl_series_fail(&fit->series, at->status);
}
