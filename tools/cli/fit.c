/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "commands.h"
#include "tools/study/law.h"

static int run_fit(const options *given)
{
    law_fitter state;
    const model m = law_model(&state, given, options_context(given, options_device(given)));
    const int status = study_run(&m);
    law_fitter_free(&state);
    return status;
}

const command fit_command = {.name = "fit",
                             .synopsis = "[OPTION]... [FILE]...",
                             .summary = "Estimate a law from a column of numbers",
                             .max_operands = SIZE_MAX,
                             .run = run_fit,
                             .takes = TAKES_FIT | TAKES_WINDOWS | TAKES_PLOT | TAKES_TEST |
                                      TAKES_FORM | TAKES_RAW | TAKES_DEVICE};
