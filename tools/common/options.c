/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "options.h"

#include "argument.h"
#include "fail.h"
#include "number.h"
#include "option_table.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef HAVE_SYS_RANDOM_H
#include <sys/random.h>
#endif

/* getopt_long() returns the first of these plus an option's id, or the second plus an own option's
 * place. */
enum { FIRST_CODE = 256, FIRST_OWN_CODE = FIRST_CODE + OPTION_COUNT, MAX_OWN = 16 };

const char *const method_names[] = {"mle", "mcculloch", "koutrouvelis", "mle2d", "grid"};
const char *const parameter_names[] = {"alpha", "beta", "scale", "loc"};
const char *const end_names[] = {"lower", "upper"};
const char *const returns_names[] = {NULL, "log", "simple", "diff"};

static void set_fixed(options *given, const char *text)
{
    char name[16];
    const char *equals = strchr(text, '=');
    if (!equals)
        argument_refuse("fix", "NAME=VALUE, such as beta=0", text);
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    given->fixed[argument_choice("fix", name, parameter_names, 4, NULL)] =
        argument_real("fix", equals + 1);
}

static void set_limits(const char *name, const char *text, double limits[2])
{
    static const char wanted[] = "LOW,HIGH with LOW below HIGH, such as -4,4 or 0,inf";
    size_t count;
    double *values = argument_list(name, text, wanted, &count);
    memcpy(limits, values, (count == 2 ? 2 : 0) * sizeof *values);
    free(values);
    if (count != 2 || limits[0] >= limits[1])
        argument_refuse(name, wanted, text);
}

static void add_risk(options *given, const char *text)
{
    const double p = argument_fraction("risk", text, "0.01");
    for (size_t k = 0; k < given->risk_count; k++)
        if (given->risks[k] == p)
            return;
    given->risks[given->risk_count++] = p;
}

static void set_reading(read_options *reading, option_id id, const char *text)
{
    static const char *const separators[] = {"comma", "semicolon", "tab", "space", "bar", "none"};
    static const char *const marks[] = {"point", "comma"};
    static const char separator_signs[] = ",;\t |", mark_signs[] = ".,";
    const char *name = option_table[id].name;
    if (id == OPT_COLUMN) {
        reading->columns[reading->column_count++] = text;
    } else if (id == OPT_MISSING) {
        reading->missing[reading->missing_count++] = text;
    } else if (id == OPT_WEIGHTS) {
        reading->weights = text;
    } else if (id == OPT_RETURNS) {
        reading->returns = (returns_kind)(RETURNS_LOG + argument_choice(name, text ? text : "log",
                                                                        returns_names + RETURNS_LOG,
                                                                        RETURNS_DIFF, NULL));
    } else if (id == OPT_SEPARATOR) {
        reading->has_separator = true;
        reading->separator = separator_signs[argument_choice(name, text, separators,
                                                             COUNT(separators), separator_signs)];
    } else if (id == OPT_DECIMAL) {
        reading->decimal = mark_signs[argument_choice(name, text, marks, COUNT(marks), mark_signs)];
    } else {
        reading->has_header_line = true;
        reading->header_line = (size_t)argument_whole(name, text, 0, INT_MAX);
    }
}

static void set_argument(options *given, option_id id, const char *text)
{
    static const char *const forms[] = {"S0", "S1"};
    double *const law[] = {&given->law.alpha, &given->law.beta, &given->law.scale, &given->law.loc};
    const char *name = option_table[id].name;
    switch (id) {
    case OPT_ALPHA:
    case OPT_BETA:
    case OPT_SCALE:
    case OPT_LOC:
        *law[id - OPT_ALPHA] = argument_real(name, text);
        break;
    case OPT_FORM:
        given->law.form = (int32_t)argument_choice(name, text, forms, COUNT(forms), "01");
        break;
    case OPT_COUNT:
    case OPT_BENCH_COUNT:
        given->count = id == OPT_COUNT ? argument_whole(name, text, 0, UINT64_MAX)
                                       : argument_whole(name, text, 1, INT_MAX);
        break;
    case OPT_SEED:
    case OPT_TEST_SEED:
        given->seed = argument_whole(name, text, 0, UINT64_MAX);
        break;
    case OPT_OFFSET:
        given->offset = argument_whole(name, text, 0, UINT64_MAX);
        break;
    case OPT_OUTPUT:
        given->output = text;
        break;
    case OPT_METHOD:
        given->method =
            (stable_method)argument_choice(name, text, method_names, COUNT(method_names), NULL);
        break;
    case OPT_FIX:
        set_fixed(given, text);
        break;
    case OPT_TICK:
        given->tick = argument_real(name, text);
        if (given->tick < 0)
            argument_refuse(name, "a step of 0 or more, such as 0.25", text);
        break;
    case OPT_CLIP:
    case OPT_TRUNCATE:
        set_limits(name, text, id == OPT_CLIP ? given->clip : given->truncate);
        break;
    case OPT_RISK:
        add_risk(given, text);
        break;
    case OPT_HORIZON:
        given->horizon = (size_t)argument_whole(name, text, 1, INT_MAX);
        break;
    case OPT_WINDOW:
        given->window = (size_t)argument_whole(name, text, 1, INT_MAX);
        break;
    case OPT_STEP:
        given->step = (size_t)argument_whole(name, text, 1, INT_MAX);
        break;
    case OPT_REPLICATES:
        given->replicates = (size_t)argument_whole(name, text, 1, INT_MAX);
        break;
    case OPT_LEVEL:
        given->level = argument_fraction(name, text, "0.95");
        break;
    case OPT_PLOT:
        given->plot = text;
        break;
    case OPT_DEVICE:
    case OPT_DEVICES:
        given->devices[given->device_count++] = text;
        break;
    case OPT_THREADS:
        given->threads = (unsigned)argument_whole(name, text, 0, INT_MAX);
        break;
    default:
        set_reading(&given->reading, id, text);
    }
}

static void set_switches(options *given, const bool *seen)
{
    given->has_threads = seen[OPT_THREADS];
    given->has_seed = seen[OPT_SEED];
    given->has_count = seen[OPT_COUNT] || seen[OPT_BENCH_COUNT];
    given->log = seen[OPT_LOG];
    given->upper = seen[OPT_UPPER] || seen[OPT_RISK_UPPER];
    given->as_is = seen[OPT_AS_IS];
    given->raw = given->reading.raw = seen[OPT_RAW];
    given->verbose = seen[OPT_VERBOSE];
    given->test = seen[OPT_TEST];
    given->format = seen[OPT_JSON] ? FORMAT_JSON : seen[OPT_CSV] ? FORMAT_CSV : FORMAT_TABLE;
    given->reading.all_columns = seen[OPT_ALL_COLUMNS];
    given->reading.skip_missing = seen[OPT_SKIP_MISSING];
    given->reading.window = given->window;
    given->reading.step = given->step;
    given->reading.in_time_order = given->horizon > 1;
}

static void check_together(const options *given, const bool *seen)
{
    static const option_id required[] = {OPT_ALPHA, OPT_BETA, OPT_COUNT};
    static const option_id needs[][2] = {{OPT_STEP, OPT_WINDOW},
                                         {OPT_REPLICATES, OPT_TEST},
                                         {OPT_HORIZON, OPT_RISK},
                                         {OPT_RISK_UPPER, OPT_RISK},
                                         {OPT_TEST_SEED, OPT_TEST}};
    static const option_id clashes[][2] = {{OPT_JSON, OPT_CSV},      {OPT_COLUMN, OPT_ALL_COLUMNS},
                                           {OPT_RAW, OPT_WEIGHTS},   {OPT_RAW, OPT_COLUMN},
                                           {OPT_RAW, OPT_SEPARATOR}, {OPT_RAW, OPT_DECIMAL},
                                           {OPT_RAW, OPT_HEADER}};
    const command *c = given->command;
    for (size_t i = 0; i < COUNT(required); i++)
        if (command_takes(c, required[i]) && !seen[required[i]])
            fail(EXIT_USAGE, "%s needs --%s\nUsage: %s %s %s", c->name,
                 option_table[required[i]].name, program_name, c->name, c->synopsis);
    for (size_t i = 0; i < COUNT(needs); i++)
        if (seen[needs[i][0]] && !seen[needs[i][1]])
            fail(EXIT_USAGE, "--%s needs --%s", option_table[needs[i][0]].name,
                 option_table[needs[i][1]].name);
    for (size_t i = 0; i < COUNT(clashes); i++)
        if (seen[clashes[i][0]] && seen[clashes[i][1]])
            fail(EXIT_USAGE, "--%s and --%s cannot be used together",
                 option_table[clashes[i][0]].name, option_table[clashes[i][1]].name);
    if ((seen[OPT_CLIP] || seen[OPT_TRUNCATE]) && given->method != STABLE_FIT_MLE)
        fail(EXIT_USAGE, "--clip and --truncate need --method mle");
    if (given->operand_count > c->max_operands)
        fail(EXIT_USAGE, "%s does not take the operand '%s'", c->name,
             given->operands[c->max_operands]);
    if (given->offset > UINT64_MAX - given->count)
        fail(EXIT_USAGE, "--offset and --count reach past the end of the stream");
    stable_params checked;
    if ((c->takes & TAKES_LAW) &&
        stable_params_convert(&given->law, (stable_form)given->law.form, &checked) != STABLE_OK)
        fail(EXIT_USAGE, "%s", stable_last_error());
}

/* Negative numbers are operands, which getopt_long() would take for options. */
static bool is_operand(const char *argument)
{
    double value;
    return argument[0] != '-' || !argument[1] || strchr("0123456789.", argument[1]) ||
           number_parse(argument, &value);
}

static void read_arguments(int argc, char **argv, options *given, bool *seen)
{
    const own_option *own = given->command->own;
    struct option longs[OPTION_COUNT + MAX_OWN + 1] = {0}, *next = longs;
    for (int k = 0; own && k < MAX_OWN && own[k].name; k++)
        *next++ = (struct option){own[k].name, own[k].argument != NULL, NULL, FIRST_OWN_CODE + k};
    char letters[2 * OPTION_COUNT] = "+:", *letter = letters + 2;
    option_id by_letter[FIRST_CODE] = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_entry *o = &option_table[id];
        if (!command_takes(given->command, id))
            continue;
        const int argument = !o->argument          ? no_argument
                             : *o->argument == '[' ? optional_argument
                                                   : required_argument;
        *next++ = (struct option){o->name, argument, NULL, FIRST_CODE + (int)id};
        by_letter[(unsigned char)o->letter] = id;
        if (o->letter)
            *letter++ = o->letter;
        if (o->letter && o->argument)
            *letter++ = ':';
    }

    for (bool ended = false; optind < argc;) {
        const char *argument = argv[optind];
        if (!ended && strcmp(argument, "--") == 0) {
            ended = true;
            optind++;
            continue;
        }
        if (ended || is_operand(argument)) {
            given->operands[given->operand_count++] = argv[optind++];
            continue;
        }
        const int code = getopt_long(argc, argv, letters, longs, NULL);
        if (code == ':')
            fail(EXIT_USAGE, "%s needs a value", argument);
        if (code == '?' || code < 0)
            fail(EXIT_USAGE, "%s has no option '%s'; try '%s %s --help'", argv[0], argument,
                 program_name, argv[0]);
        if (own && code >= FIRST_OWN_CODE) {
            const own_option *o = &own[code - FIRST_OWN_CODE];
            given->own[given->own_count++] = (own_value){o->name, o->argument ? optarg : ""};
            continue;
        }
        const option_id id = code < FIRST_CODE ? by_letter[code] : (option_id)(code - FIRST_CODE);
        seen[id] = true;
        if (option_table[id].argument)
            set_argument(given, id, optarg);
    }
}

static bool names_option(char **words, const char *option)
{
    const size_t length = strlen(option);
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strncmp(*words, "--", 2) == 0 && strcspn(*words + 2, "=") == length &&
            strncmp(*words + 2, option, length) == 0)
            return true;
    return false;
}

/* `words` are the command's name and its arguments. */
static const command *find_command(const command *const *commands, char **words)
{
    const command *found = NULL;
    for (; *commands; commands++) {
        const command *c = *commands;
        if (strcmp(c->name, *words) == 0 &&
            (c->selector ? names_option(words, c->selector) : !found))
            found = c;
    }
    if (!found)
        fail(EXIT_USAGE, "'%s' is not a command; try '%s --help'", *words, program_name);
    return found;
}

bool options_parse(int argc, char **argv, const command *const *commands, bool quiet,
                   options *given)
{
    *given = (options){.operands = allocate((size_t)argc, sizeof(char *)),
                       .devices = allocate((size_t)argc, sizeof(char *)),
                       .reading.columns = allocate((size_t)argc, sizeof(char *)),
                       .reading.missing = allocate((size_t)argc, sizeof(char *)),
                       .own = allocate((size_t)argc, sizeof(own_value)),
                       .risks = allocate((size_t)argc, sizeof(double)),
                       .law.scale = 1,
                       .clip = {-INFINITY, INFINITY},
                       .truncate = {-INFINITY, INFINITY},
                       .horizon = 1,
                       .fixed = {NAN, NAN, NAN, NAN},
                       .step = 1,
                       .replicates = 999,
                       .level = 0.95};
    if (argc < 2)
        fail(EXIT_USAGE, "a command is needed; try '%s --help'", program_name);
    const char *first = argv[1];
    bool seen[OPTION_COUNT] = {[OPT_HELP] = !strcmp(first, "--help") || !strcmp(first, "-h") ||
                                            !strcmp(first, "help"),
                               [OPT_VERSION] = !strcmp(first, "--version")};
    if (seen[OPT_HELP] && argc > 2) {
        given->command = find_command(commands, argv + 2);
    } else if (!seen[OPT_HELP] && !seen[OPT_VERSION]) {
        if (*first == '-')
            fail(EXIT_USAGE, "the command comes before its options; try '%s --help'", program_name);
        given->command = find_command(commands, argv + 1);
        read_arguments(argc - 1, argv + 1, given, seen);
    }

    if (!seen[OPT_HELP] && !seen[OPT_VERSION]) {
        set_switches(given, seen);
        check_together(given, seen);
        return true;
    }
    if (quiet)
        return false;
    if (seen[OPT_VERSION])
        printf("%s %s\n", program_name, stable_version());
    else if (given->command)
        print_command_help(commands, given->command);
    else
        print_overview(commands);
    return false;
}

void options_free(options *given)
{
    free(given->operands);
    free(given->devices);
    free(given->reading.columns);
    free(given->reading.missing);
    free(given->own);
    free(given->risks);
}

const char *options_own_at(const options *given, const char *name, size_t k)
{
    for (size_t i = 0; i < given->own_count; i++)
        if (strcmp(given->own[i].name, name) == 0 && k-- == 0)
            return given->own[i].text;
    return NULL;
}

const char *options_own(const options *given, const char *name)
{
    const char *last = NULL;
    for (size_t k = 0; options_own_at(given, name, k); k++)
        last = options_own_at(given, name, k);
    return last;
}

const char *options_device(const options *given)
{
    return given->device_count ? given->devices[given->device_count - 1] : NULL;
}

stable_ctx *options_context(const options *given, const char *device)
{
    /* An option replaces its variable, even one that would fail. */
    if (device)
        unsetenv("STABLE_CL_DEVICE");
    if (given->has_threads)
        unsetenv("STABLE_CL_THREADS");
    stable_ctx *ctx;
    require(stable_ctx_create(&ctx));
    if (device)
        require(stable_ctx_choose_device(ctx, device));
    if (given->has_threads)
        require(stable_ctx_set_threads(ctx, given->threads));
    return ctx;
}

stable_dist *options_law(const options *given, stable_ctx *ctx)
{
    stable_dist *dist;
    require(stable_dist_create(ctx, &given->law, &dist));
    return dist;
}

uint64_t options_seed(const options *given)
{
    uint64_t seed = given->seed;
    if (!given->has_seed && getentropy(&seed, sizeof seed) != 0)
        fail(EXIT_FAILURE, "cannot get a random seed: %s; give --seed", strerror(errno));
    return seed;
}
