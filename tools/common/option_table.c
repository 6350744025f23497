/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "option_table.h"

#include "fail.h"

#include <string.h>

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
    [OPT_METHOD] = {"method", 0, "M", TAKES_ESTIMATOR,
                    "mle (default), mcculloch, koutrouvelis, mle2d or grid"},
    [OPT_FIX] = {"fix", 0, "NAME=VALUE", TAKES_FIX, "hold alpha, beta, scale or loc; repeatable"},
    [OPT_TICK] = {"tick", 0, "H", TAKES_ESTIMATOR, "the values were rounded to steps of H"},
    [OPT_CLIP] = {"clip", 0, "LOW,HIGH", TAKES_ESTIMATOR,
                  "a value at a limit stands for all beyond it"},
    [OPT_TRUNCATE] = {"truncate", 0, "LOW,HIGH", TAKES_ESTIMATOR,
                      "values outside were never recorded"},
    [OPT_RISK] = {"risk", 0, "P", TAKES_RISK, "the quantile and shortfall of a tail; repeatable"},
    [OPT_RISK_UPPER] = {"upper", 0, NULL, TAKES_RISK, "for --risk: the upper tail, not the lower"},
    [OPT_HORIZON] = {"horizon", 0, "H", TAKES_RISK, "for --risk: the sum of H values"},
    [OPT_WINDOW] = {"window", 0, "W", TAKES_WINDOWS, "fit each run of W values; backtests --risk"},
    [OPT_STEP] = {"step", 0, "K", TAKES_WINDOWS, "move the window K values a time (default 1)"},
    [OPT_TEST] = {"test", 0, NULL, TAKES_TEST, "test the fit, and give intervals"},
    [OPT_REPLICATES] = {"replicates", 0, "R", TAKES_TEST, "for --test (default 999)"},
    [OPT_LEVEL] = {"level", 0, "L", TAKES_ESTIMATOR, "of the intervals (default 0.95)"},
    [OPT_TEST_SEED] = {"seed", 0, "K", TAKES_TEST, "for --test (default 0)"},
    [OPT_JSON] = {"json", 0, NULL, TAKES_FILES, "report in JSON"},
    [OPT_CSV] = {"csv", 0, NULL, TAKES_FILES, "report in CSV"},
    [OPT_PLOT] = {"plot", 0, "OUT.svg", TAKES_PLOT, "draw the data against the fit"},
    [OPT_COLUMN] = {"column", 0, "C", TAKES_FILES, "a column's name, or its number; repeatable"},
    [OPT_ALL_COLUMNS] = {"all-columns", 0, NULL, TAKES_ALL_COLUMNS, "fit each column of numbers"},
    [OPT_RETURNS] = {"returns", 0, "[=KIND]", TAKES_FILES,
                     "fit the changes: log (default), simple or diff"},
    [OPT_WEIGHTS] = {"weights", 0, "C", TAKES_WEIGHTS, "the column of how often each row counts"},
    [OPT_AS_IS] = {"as-is", 0, NULL, TAKES_FILES, "fit what looks like prices, or clipped"},
    [OPT_MISSING] = {"missing", 0, "TEXT", TAKES_FILES,
                     "one more mark of a missing value; repeatable"},
    [OPT_SKIP_MISSING] = {"skip-missing", 0, NULL, TAKES_FILES,
                          "take any cell that is no number as missing"},
    [OPT_SEPARATOR] = {"separator", 0, "S", TAKES_FILES,
                       "comma, semicolon, tab, space, bar or none"},
    [OPT_DECIMAL] = {"decimal", 0, "D", TAKES_FILES, "the decimal mark: point or comma"},
    [OPT_HEADER] = {"header", 0, "LINE", TAKES_FILES, "the line of the columns' names; 0 for none"},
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

void print_overview(const command *const *commands)
{
    printf("Usage: %s COMMAND [OPTION]... [OPERAND]...\n"
           "Evaluate, sample and fit alpha-stable distributions.\n\n",
           program_name);
    for (; *commands; commands++)
        if (!(*commands)->selector)
            printf("  %-10s %s\n", (*commands)->name, (*commands)->summary);
    printf("\nRun '%s COMMAND --help' for a command's options, or 'man %s'.\n", program_name,
           program_name);
}

static void print_option(char letter, const char *name, const char *argument, const char *help)
{
    char usage[40];
    snprintf(usage, sizeof usage, "--%s%s%s", name, argument && *argument != '[' ? " " : "",
             argument ? argument : "");
    if (letter)
        printf("  -%c, %-19s %s\n", letter, usage, help);
    else
        printf("      %-19s %s\n", usage, help);
}

void print_command_help(const command *const *commands, const command *c)
{
    printf("Usage: %s %s %s\n%s.\n\n", program_name, c->name, c->synopsis, c->summary);
    for (const own_option *o = c->own; o && o->name; o++)
        print_option(0, o->name, o->argument, o->help);
    for (const option_entry *o = option_table; o < option_table + OPTION_COUNT; o++)
        if (command_takes(c, (option_id)(o - option_table)))
            print_option(o->letter, o->name, o->argument, o->help);
    for (; *commands; commands++)
        if (*commands != c && (*commands)->selector && strcmp((*commands)->name, c->name) == 0)
            printf("\n%s:\n  %s %s %s\n", (*commands)->summary, program_name, c->name,
                   (*commands)->synopsis);
}
