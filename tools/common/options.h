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
    TAKES_FIT = 1 << 6,   /* reading files, the estimator and the report */
    TAKES_STUDY = 1 << 7, /* windows, the plot and the test */
    TAKES_BENCH = 1 << 8,
    TAKES_DEVICE = 1 << 9,
    TAKES_DEVICES = 1 << 10, /* --device may be repeated */
    TAKES_OUTPUT = 1 << 11,
    TAKES_VERBOSE = 1 << 12
};

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } report_format;

typedef struct command command;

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

    read_options reading;
    stable_method method;
    double fixed[4]; /* NaN where a parameter is free */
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
    int variant; /* for commands that share a function */
};

extern const char *const method_names[STABLE_FIT_GRID + 1];
extern const char *const parameter_names[4];

/* Returns false if the arguments ask for help or the version, which it prints unless it is told
 * to be quiet. Bad arguments end the program. `commands` ends with a null name. */
bool options_parse(int argc, char **argv, const command *commands, bool quiet, options *given);

void options_free(options *given);

/* A context on `device`, or on the default one for NULL, with the threads that were asked for. */
stable_ctx *options_context(const options *given, const char *device);

/* The last --device, or NULL. */
const char *options_device(const options *given);

/* The law that was given, on that context's device. */
stable_dist *options_law(const options *given, stable_ctx *ctx);

/* --seed, or a new one from the system. */
uint64_t options_seed(const options *given);

#endif
