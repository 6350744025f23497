/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"
#include "tools/common/fail.h"
#include "tools/common/output.h"

#include <stdlib.h>

enum { ALL = TAKES_FORM | TAKES_RAW | TAKES_DEVICES | TAKES_VERBOSE };

static const command *const commands[] = {
    COMMAND("sample", "-n N --alpha A --beta B [OPTION]...",
            "Draw one stream of samples across the ranks", 0, run_sample,
            ALL | TAKES_LAW | TAKES_DRAWS | TAKES_OUTPUT),
    COMMAND("fit", "[OPTION]... FILE...", "Fit one series whose parts lie on different ranks",
            SIZE_MAX, run_fit, ALL | TAKES_FIT),
    COMMAND("fit-each", "[OPTION]... FILE...", "Deal many series out to the ranks, and fit each",
            SIZE_MAX, run_fit_each, ALL | TAKES_FIT),
    NULL};

int main(int argc, char **argv)
{
    program_name = "stable-cl-mpi";
    ranks_start(&argc, &argv);
    /* Text leaves in whole pieces, so that it does not mingle. MPICH turns buffering off. */
    static char results[1 << 16], messages[BUFSIZ];
    setvbuf(stdout, results, _IOFBF, sizeof results);
    setvbuf(stderr, messages, _IOLBF, sizeof messages);
    options given;
    int status = EXIT_SUCCESS;
    if (options_parse(argc, argv, commands, rank > 0, &given))
        status = given.command->run(&given);
    options_free(&given);
    output_flush(stdout, STANDARD_OUTPUT);
    ranks_agree();
    MPI_Finalize();
    return status;
}
