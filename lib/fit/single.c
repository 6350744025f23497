/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs the fit of one series, which may be a part of one that is spread over processes. */
#include "config.h"

#include "fitter.h"

#include "../error.h"

#include <math.h>

stable_status scl_single_run(scl_single *single)
{
    scl_fit *fit = &single->fit;
    scl_backend *backend = single->fitter->backend;
    while (fit->next) {
        const double loglik =
            fit->highest > -HUGE_VAL ? scl_fit_loglik(fit, fit->highest) : (double)NAN;
        stable_status status =
            scl_tell(single->fitter, (stable_progress){0, 1, (uint64_t)fit->steps, loglik});
        single->request = scl_fit_request(fit);
        if (status == STABLE_OK)
            status = backend->ops->sum_bins(backend, single->threads, &single->round);
        scl_fit_resume(fit, status); /* the other parts hear of a failure in this round's sums */
    }
    const scl_parts *parts = &fit->series.parts;
    return parts->status == STABLE_OK ? STABLE_OK : scl_fail(parts->status, "%s", parts->message);
}

stable_status scl_single_open(scl_single *single, const stable_fitter *fitter,
                              const scl_input *input, stable_estimate *estimate)
{
    single->fitter = fitter;
    single->threads = input->threads;
    single->round = (scl_round){.count = 1, .requests = &single->request};
    scl_fit_begin(&single->fit, &fitter->options, input, estimate);
    return scl_single_run(single);
}

void scl_single_close(scl_single *single)
{
    single->fitter->backend->ops->end_rounds(&single->round);
    scl_fit_close(&single->fit);
}
