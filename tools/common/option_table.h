/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Every option's name, group and line of help. */
#ifndef STABLE_TOOLS_OPTION_TABLE_H
#define STABLE_TOOLS_OPTION_TABLE_H

#include "options.h"

#include <stdio.h>

typedef enum {
    OPT_ALPHA,
    OPT_BETA,
    OPT_SCALE,
    OPT_LOC,
    OPT_FORM,
    OPT_LOG,
    OPT_UPPER,
    OPT_COUNT,
    OPT_SEED,
    OPT_OFFSET,
    OPT_OUTPUT,
    OPT_METHOD,
    OPT_FIX,
    OPT_TICK,
    OPT_CLIP,
    OPT_TRUNCATE,
    OPT_RISK,
    OPT_RISK_UPPER,
    OPT_HORIZON,
    OPT_WINDOW,
    OPT_STEP,
    OPT_TEST,
    OPT_REPLICATES,
    OPT_LEVEL,
    OPT_TEST_SEED,
    OPT_JSON,
    OPT_CSV,
    OPT_PLOT,
    OPT_COLUMN,
    OPT_ALL_COLUMNS,
    OPT_RETURNS,
    OPT_WEIGHTS,
    OPT_AS_IS,
    OPT_MISSING,
    OPT_SKIP_MISSING,
    OPT_SEPARATOR,
    OPT_DECIMAL,
    OPT_HEADER,
    OPT_RAW,
    OPT_BENCH_COUNT,
    OPT_DEVICE,
    OPT_DEVICES,
    OPT_THREADS,
    OPT_VERBOSE,
    OPT_HELP,
    OPT_VERSION,
    OPTION_COUNT
} option_id;

typedef struct {
    const char *name;
    char letter;
    const char *argument; /* NULL for a switch; in brackets if it may be left out */
    unsigned groups;      /* 0 for all */
    const char *help;
} option_entry;

extern const option_entry option_table[OPTION_COUNT];

bool command_takes(const command *c, option_id id);

void print_overview(const command *const *commands);

/* Also names the other commands of the same name. */
void print_command_help(const command *const *commands, const command *c);

#endif
