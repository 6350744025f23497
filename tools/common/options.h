/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The command line of both programs. */
#ifndef STABLE_TOOLS_OPTIONS_H
#define STABLE_TOOLS_OPTIONS_H

#include "tools/read/read_options.h"

#include <stable-cl/stable.h>
#include <stdint.h>

/* Options come in groups, and a command takes whole groups. */
enum {
    TAKES_LAW = 1 << 0,
    TAKES_FORM = 1 << 1,
    TAKES_LOG = 1 << 2,
    TAKES_TAIL = 1 << 3,
    TAKES_RAW = 1 << 4,
    TAKES_DRAWS = 1 << 5,
    TAKES_BENCH = 1 << 6,
    TAKES_DEVICE = 1 << 7,
    TAKES_DEVICES = 1 << 8, /* --device may be repeated */
    TAKES_OUTPUT = 1 << 9,
    TAKES_VERBOSE = 1 << 10,
    TAKES_FILES = 1 << 11, /* --column, --returns, the layout, --json and --csv */
    TAKES_ALL_COLUMNS = 1 << 12,
    TAKES_WEIGHTS = 1 << 13,
    TAKES_FIX = 1 << 14,
    TAKES_ESTIMATOR = 1 << 15, /* --method, coarse data and --level */
    TAKES_RISK = 1 << 16,      /* --risk, --upper and --horizon */
    TAKES_WINDOWS = 1 << 17,
    TAKES_PLOT = 1 << 18,
    TAKES_TEST = 1 << 19,
    TAKES_FIT =
        TAKES_FILES | TAKES_ALL_COLUMNS | TAKES_WEIGHTS | TAKES_FIX | TAKES_ESTIMATOR | TAKES_RISK
};

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } report_format;

typedef struct command command;

/* An option of one command alone, which that command's file defines and reads. */
typedef struct {
    const char *name;
    const char *argument; /* its name in the help; NULL for a switch */
    const char *help;
} own_option;

typedef struct {
    const char *name, *text;
} own_value;

typedef struct {
    const command *command;
    const char **operands, **devices;
    size_t operand_count, device_count;
    bool has_threads, has_seed, has_count;
    unsigned threads;
    stable_params law;
    bool log, upper, raw, verbose;
    uint64_t count, seed, offset;
    const char *output;
    own_value *own;
    size_t own_count;

    read_options reading;
    bool as_is;
    stable_method method;
    double fixed[4];                   /* NaN where a parameter is free */
    double tick, clip[2], truncate[2]; /* 0 and infinities, unless they are given */
    double *risks;                     /* the tails' probabilities */
    size_t risk_count, horizon;
    report_format format;
    size_t window, step;
    const char *plot;
    bool test;
    size_t replicates;
    double level;
} options;

struct command {
    const char *name;
    const char *synopsis;
    const char *summary;
    size_t max_operands;
    int (*run)(const options *given); /* returns the exit status */
    unsigned takes;
    int variant;           /* for commands that share a function */
    const own_option *own; /* NULL, or a list that ends with a null name */
    /* Or NULL. One of its own options, which picks it over the plain command of the same name. */
    const char *selector;
};

/* An entry of a list of commands. Members that are left off are 0. */
#define COMMAND(...) (&(const command){.name = __VA_ARGS__})

extern const char *const method_names[STABLE_FIT_GRID + 1];
extern const char *const parameter_names[4];
extern const char *const end_names[2]; /* of an interval; and the tails, by stable_tail */
extern const char *const returns_names[RETURNS_DIFF + 1];

/* Returns false if the arguments ask for help or the version, which it prints unless it is told
 * to be quiet. Bad arguments end the program. `commands` ends with NULL. */
bool options_parse(int argc, char **argv, const command *const *commands, bool quiet,
                   options *given);

void options_free(options *given);

/* The text of an own option when it was last given, "" for a switch, or NULL if it was not. */
const char *options_own(const options *given, const char *name);

/* The same for its kth use, from 0. */
const char *options_own_at(const options *given, const char *name, size_t k);

static inline stable_tail options_tail(const options *given)
{
    return given->upper ? STABLE_UPPER : STABLE_LOWER;
}

/* A context on `device`, or on the default one for NULL, with the threads that were asked for. */
stable_ctx *options_context(const options *given, const char *device);

/* The last --device, or NULL. */
const char *options_device(const options *given);

/* The law that was given, on that context's device. */
stable_dist *options_law(const options *given, stable_ctx *ctx);

/* --seed, or a new one from the system. */
uint64_t options_seed(const options *given);

#endif
