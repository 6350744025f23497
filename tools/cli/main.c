/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "commands.h"
#include "tools/common/output.h"
#include "tools/common/progress.h"

#include <stdlib.h>

#define LAW "--alpha A --beta B [OPTION]..."
#define ANY SIZE_MAX

enum { ONE_LAW = TAKES_LAW | TAKES_FORM | TAKES_DEVICE, VALUES = ONE_LAW | TAKES_RAW };

static const command *const commands[] = {
    COMMAND("pdf", LAW " [X]...", "Print the density at each X", ANY, run_values,
            VALUES | TAKES_LOG, STABLE_PDF),
    COMMAND("cdf", LAW " [X]...", "Print the probability below each X", ANY, run_values,
            VALUES | TAKES_LOG, STABLE_CDF),
    COMMAND("sf", LAW " [X]...", "Print the probability above each X", ANY, run_values,
            VALUES | TAKES_LOG, STABLE_SF),
    COMMAND("quantile", LAW " [P]...", "Print the point with each probability P below it", ANY,
            run_values, VALUES, STABLE_QUANTILE),
    COMMAND("isf", LAW " [P]...", "Print the point with each probability P above it", ANY,
            run_values, VALUES, STABLE_ISF),
    COMMAND("shortfall", LAW " [P]...", "Print the signed mean below each P-quantile", ANY,
            run_values, VALUES | TAKES_TAIL, VALUES_SHORTFALL),
    COMMAND("gradient", LAW " [X]...",
            "Print log pdf and its slopes in alpha, beta, scale, loc and X", ANY, run_values,
            VALUES, VALUES_GRADIENT),
    COMMAND("mode", LAW, "Print the point of greatest density", 0, run_mode, ONE_LAW),
    COMMAND("sample", "-n N " LAW, "Draw random samples", 0, run_sample, VALUES | TAKES_DRAWS),
    &isotropic_command,
    &fit_command,
    &regress_command,
    &garch_command,
    &joint_command,
    COMMAND("devices", "", "List the devices that work can run on", 0, run_devices),
    COMMAND("bench", "[OPTION]...", "Time each function and estimator", 0, run_bench,
            TAKES_BENCH | TAKES_DEVICES),
    COMMAND("check", "[OPTION]... [TABLE]...", "Measure a device's accuracy", ANY, run_check,
            TAKES_DEVICE),
    NULL};

int main(int argc, char **argv)
{
    options given;
    int status = EXIT_SUCCESS;
    if (options_parse(argc, argv, commands, false, &given)) {
        progress_enable();
        status = given.command->run(&given);
        progress_clear();
    }
    options_free(&given);
    output_close(stdout, STANDARD_OUTPUT);
    return status;
}
