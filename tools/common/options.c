/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "options.h"

#include "fail.h"
#include "number.h"
#include "option_table.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FIRST_CODE = 256 }; /* getopt_long() returns this plus an option's id */

const char *const method_names[] = {"mle", "mcculloch", "koutrouvelis", "mle2d", "grid"};
const char *const parameter_names[] = {"alpha", "beta", "scale", "loc"};

static _Noreturn void refuse_argument(option_id id, const char *wanted, const char *text)
{
    fail(EXIT_USAGE, "--%s takes %s, not '%s'", option_table[id].name, wanted, text);
}

static double real(option_id id, const char *text)
{
    double value;
    if (!number_parse(text, &value) || !isfinite(value))
        refuse_argument(id, "a number such as 1.5", text);
    return value;
}

/* Digits, or a form such as 1e6. */
static uint64_t whole(option_id id, const char *text, uint64_t least, uint64_t most)
{
    char *end, wanted[80];
    double value;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    bool good = *text >= '0' && *text <= '9' && errno == 0;
    if (good && *end) {
        good = strpbrk(text, "eE") && number_parse(text, &value) && value == floor(value) &&
               value < 0x1p64;
        number = good ? (uint64_t)value : 0;
    }
    if (good && number >= least && number <= most)
        return number;
    snprintf(wanted, sizeof wanted, "a whole number from %llu to %llu", (unsigned long long)least,
             (unsigned long long)most);
    refuse_argument(id, wanted, text);
}

/* The place of a word among the choices. A letter of `signs` may stand for its choice. */
static size_t choice(option_id id, const char *text, const char *const *words, size_t count,
                     const char *signs)
{
    char wanted[128], *end = wanted;
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(text, words[i]) == 0 || (signs && *text && *text == signs[i] && !text[1]))
            return i;
        end = stpcpy(stpcpy(end, i == 0 ? "" : i + 1 < count ? ", " : " or "), words[i]);
    }
    refuse_argument(id, wanted, text);
}

static void set_fixed(options *given, const char *text)
{
    char name[16];
    const char *equals = strchr(text, '=');
    if (!equals)
        refuse_argument(OPT_FIX, "NAME=VALUE, such as beta=0", text);
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    given->fixed[choice(OPT_FIX, name, parameter_names, 4, NULL)] = real(OPT_FIX, equals + 1);
}

static void set_reading(read_options *reading, option_id id, const char *text)
{
    static const char *const separators[] = {"comma", "semicolon", "tab", "space", "bar", "none"};
    static const char *const marks[] = {"point", "comma"};
    static const char separator_signs[] = ",;\t |", mark_signs[] = ".,";
    if (id == OPT_COLUMN) {
        reading->columns[reading->column_count++] = text;
    } else if (id == OPT_SEPARATOR) {
        reading->has_separator = true;
        reading->separator =
            separator_signs[choice(id, text, separators, COUNT(separators), separator_signs)];
    } else if (id == OPT_DECIMAL) {
        reading->decimal = mark_signs[choice(id, text, marks, COUNT(marks), mark_signs)];
    } else {
        reading->has_header_line = true;
        reading->header_line = (size_t)whole(id, text, 0, INT_MAX);
    }
}

static void set_argument(options *given, option_id id, const char *text)
{
    static const char *const forms[] = {"S0", "S1"};
    double *const law[] = {&given->law.alpha, &given->law.beta, &given->law.scale, &given->law.loc};
    switch (id) {
    case OPT_ALPHA:
    case OPT_BETA:
    case OPT_SCALE:
    case OPT_LOC:
        *law[id - OPT_ALPHA] = real(id, text);
        break;
    case OPT_FORM:
        given->law.form = (int32_t)choice(id, text, forms, COUNT(forms), "01");
        break;
    case OPT_COUNT:
    case OPT_BENCH_COUNT:
        given->count =
            id == OPT_COUNT ? whole(id, text, 0, UINT64_MAX) : whole(id, text, 1, INT_MAX);
        break;
    case OPT_SEED:
    case OPT_TEST_SEED:
        given->seed = whole(id, text, 0, UINT64_MAX);
        break;
    case OPT_OFFSET:
        given->offset = whole(id, text, 0, UINT64_MAX);
        break;
    case OPT_OUTPUT:
        given->output = text;
        break;
    case OPT_METHOD:
        given->method = (stable_method)choice(id, text, method_names, COUNT(method_names), NULL);
        break;
    case OPT_FIX:
        set_fixed(given, text);
        break;
    case OPT_WINDOW:
        given->window = (size_t)whole(id, text, 1, INT_MAX);
        break;
    case OPT_STEP:
        given->step = (size_t)whole(id, text, 1, INT_MAX);
        break;
    case OPT_REPLICATES:
        given->replicates = (size_t)whole(id, text, 1, INT_MAX);
        break;
    case OPT_LEVEL:
        given->level = real(id, text);
        if (given->level <= 0 || given->level >= 1)
            refuse_argument(id, "a number between 0 and 1, such as 0.95", text);
        break;
    case OPT_PLOT:
        given->plot = text;
        break;
    case OPT_DEVICE:
    case OPT_DEVICES:
        given->devices[given->device_count++] = text;
        break;
    case OPT_THREADS:
        given->threads = (unsigned)whole(id, text, 0, INT_MAX);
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
    given->upper = seen[OPT_UPPER];
    given->raw = given->reading.raw = seen[OPT_RAW];
    given->verbose = seen[OPT_VERBOSE];
    given->test = seen[OPT_TEST];
    given->format = seen[OPT_JSON] ? FORMAT_JSON : seen[OPT_CSV] ? FORMAT_CSV : FORMAT_TABLE;
    given->reading.all_columns = seen[OPT_ALL_COLUMNS];
    given->reading.skip_missing = seen[OPT_SKIP_MISSING];
    given->reading.window = given->window;
    given->reading.step = given->step;
}

static void check_together(const options *given, const bool *seen)
{
    static const option_id required[] = {OPT_ALPHA, OPT_BETA, OPT_COUNT};
    static const option_id needs[][2] = {{OPT_STEP, OPT_WINDOW},
                                         {OPT_REPLICATES, OPT_TEST},
                                         {OPT_LEVEL, OPT_TEST},
                                         {OPT_TEST_SEED, OPT_TEST}};
    static const option_id clashes[][2] = {{OPT_JSON, OPT_CSV},      {OPT_COLUMN, OPT_ALL_COLUMNS},
                                           {OPT_WINDOW, OPT_PLOT},   {OPT_RAW, OPT_COLUMN},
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
    struct option longs[OPTION_COUNT + 1] = {0}, *next = longs;
    char letters[2 * OPTION_COUNT] = "+:", *letter = letters + 2;
    option_id by_letter[FIRST_CODE] = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_entry *o = &option_table[id];
        if (!command_takes(given->command, id))
            continue;
        *next++ = (struct option){o->name, o->argument != NULL, NULL, FIRST_CODE + (int)id};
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
        const option_id id = code < FIRST_CODE ? by_letter[code] : (option_id)(code - FIRST_CODE);
        seen[id] = true;
        if (option_table[id].argument)
            set_argument(given, id, optarg);
    }
}

static const command *find_command(const command *commands, const char *name)
{
    for (const command *c = commands; c->name; c++)
        if (strcmp(c->name, name) == 0)
            return c;
    fail(EXIT_USAGE, "'%s' is not a command; try '%s --help'", name, program_name);
}

bool options_parse(int argc, char **argv, const command *commands, bool quiet, options *given)
{
    *given = (options){.operands = allocate((size_t)argc, sizeof(char *)),
                       .devices = allocate((size_t)argc, sizeof(char *)),
                       .reading.columns = allocate((size_t)argc, sizeof(char *)),
                       .law.scale = 1,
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
        given->command = find_command(commands, argv[2]);
    } else if (!seen[OPT_HELP] && !seen[OPT_VERSION]) {
        if (*first == '-')
            fail(EXIT_USAGE, "the command comes before its options; try '%s --help'", program_name);
        given->command = find_command(commands, first);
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
        print_command_help(given->command);
    else
        print_overview(commands);
    return false;
}

void options_free(options *given)
{
    free(given->operands);
    free(given->devices);
    free(given->reading.columns);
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
