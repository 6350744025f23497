/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "option_table.h"

#include "fail.h"

const option_entry option_table[OPTION_COUNT] = {
    [OPT_ALPHA] = {"alpha", 0, "A", TAKES_LAW, "index of stability, from 0.02 to 2"},
    [OPT_BETA] = {"beta", 0, "B", TAKES_LAW, "skewness, from -1 to 1"},
    [OPT_SCALE] = {"scale", 0, "S", TAKES_LAW, "scale (default 1)"},
    [OPT_LOC] = {"loc", 0, "M", TAKES_LAW, "location (default 0)"},
    [OPT_FORM] = {"form", 0, "S0|S1", TAKES_FORM, "Nolan's parameterization (default S0)"},
    [OPT_LOG] = {"log", 0, NULL, TAKES_LOG, "print the natural logarithm"},
    [OPT_UPPER] = {"upper", 0, NULL, TAKES_TAIL, "take the upper tail, not the lower"},
    [OPT_COUNT] = {"count", 'n', "N", TAKES_DRAWS, "number of samples"},
    [OPT_SEED] = {"seed", 0, "K", TAKES_DRAWS, "the stream (default: a new one each run)"},
    [OPT_OFFSET] = {"offset", 0, "I", TAKES_DRAWS, "start at the stream's Ith sample, from 0"},
    [OPT_OUTPUT] = {"output", 'o', "FILE", TAKES_OUTPUT, "with {rank} in it, a file for each rank"},
    [OPT_METHOD] = {"method", 0, "M", TAKES_FIT,
                    "mle (default), mcculloch, koutrouvelis, mle2d or grid"},
    [OPT_FIX] = {"fix", 0, "NAME=VALUE", TAKES_FIT, "hold alpha, beta, scale or loc; repeatable"},
    [OPT_WINDOW] = {"window", 0, "W", TAKES_STUDY, "fit each run of W values"},
    [OPT_STEP] = {"step", 0, "K", TAKES_STUDY, "move the window K values a time (default 1)"},
    [OPT_TEST] = {"test", 0, NULL, TAKES_STUDY, "test the fit, and give bootstrap intervals"},
    [OPT_REPLICATES] = {"replicates", 0, "R", TAKES_STUDY, "for --test (default 999)"},
    [OPT_LEVEL] = {"level", 0, "L", TAKES_STUDY, "of the intervals of --test (default 0.95)"},
    [OPT_TEST_SEED] = {"seed", 0, "K", TAKES_STUDY, "for --test (default 0)"},
    [OPT_JSON] = {"json", 0, NULL, TAKES_FIT, "report in JSON"},
    [OPT_CSV] = {"csv", 0, NULL, TAKES_FIT, "report in CSV"},
    [OPT_PLOT] = {"plot", 0, "OUT.svg", TAKES_STUDY, "draw the data against the fitted law"},
    [OPT_COLUMN] = {"column", 0, "C", TAKES_FIT, "a column's name, or its number; repeatable"},
    [OPT_ALL_COLUMNS] = {"all-columns", 0, NULL, TAKES_FIT, "fit each column of numbers"},
    [OPT_SKIP_MISSING] = {"skip-missing", 0, NULL, TAKES_FIT,
                          "leave out cells that are no numbers"},
    [OPT_SEPARATOR] = {"separator", 0, "S", TAKES_FIT, "comma, semicolon, tab, space, bar or none"},
    [OPT_DECIMAL] = {"decimal", 0, "D", TAKES_FIT, "the decimal mark: point or comma"},
    [OPT_HEADER] = {"header", 0, "LINE", TAKES_FIT, "the line of the columns' names; 0 for none"},
    [OPT_RAW] = {"raw", 0, NULL, TAKES_RAW, "data is binary doubles, not text"},
    [OPT_BENCH_COUNT] = {"count", 'n', "N", TAKES_BENCH,
                         "the most points a call (default 1000000)"},
    [OPT_DEVICE] = {"device", 0, "D", TAKES_DEVICE, "cpu (default), gpu, auto, an id or a name"},
    [OPT_DEVICES] = {"device", 0, "D", TAKES_DEVICES,
                     "cpu, gpu, auto, an id or a name; repeatable"},
    [OPT_THREADS] = {"threads", 0, "T", TAKES_DEVICE | TAKES_DEVICES,
                     "the most CPU threads; 0 for all"},
    [OPT_VERBOSE] = {"verbose", 'v', NULL, TAKES_VERBOSE, "say what each rank did and sent"},
    [OPT_HELP] = {"help", 'h', NULL, 0, "print this help"},
    [OPT_VERSION] = {"version", 0, NULL, 0, "print the version"},
};

bool command_takes(const command *c, option_id id)
{
    return !option_table[id].groups || (option_table[id].groups & c->takes);
}

void print_overview(const command *commands)
{
    printf("Usage: %s COMMAND [OPTION]... [OPERAND]...\n"
           "Evaluate, sample and fit alpha-stable distributions.\n\n",
           program_name);
    for (const command *c = commands; c->name; c++)
        printf("  %-10s %s\n", c->name, c->summary);
    printf("\nRun '%s COMMAND --help' for a command's options, or 'man %s'.\n", program_name,
           program_name);
}

void print_command_help(const command *c)
{
    printf("Usage: %s %s %s\n%s.\n\n", program_name, c->name, c->synopsis, c->summary);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_entry *o = &option_table[id];
        char usage[40];
        snprintf(usage, sizeof usage, "--%s %s", o->name, o->argument ? o->argument : "");
        if (command_takes(c, id) && o->letter)
            printf("  -%c, %-17s %s\n", o->letter, usage, o->help);
        else if (command_takes(c, id))
            printf("      %-17s %s\n", usage, o->help);
    }
}
