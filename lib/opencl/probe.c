/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What a device is tried on before it is trusted: known answers, and a measure of its speed. */
#include "config.h"

#include "../arrays.h"
#include "../error.h"
#include "open.h"

#include <float.h>
#include <math.h>
#include <time.h>

/* For each type. */
static const scl_cl_program programs[] = {{"opencl/probe.cl", "-DREAL=double -DDOUBLES", false},
                                          {"opencl/probe.cl", "-DREAL=float", true}};
static const scl_cl_kernel answer_kernels[] = {{&programs[STABLE_DOUBLE], "answer", 1, 0},
                                               {&programs[STABLE_FLOAT], "answer", 1, 0}};
static const scl_cl_kernel spin_kernels[] = {{&programs[STABLE_DOUBLE], "spin", 128, 0},
                                             {&programs[STABLE_FLOAT], "spin", 128, 0}};

/*** Known answers */

static double third(double x)
{
    return x / 3;
}

static double square_error(double x)
{
    return fma(x, x, -(x * x));
}

/* In the order of opencl/probe.cl. Each limit is the OpenCL specification's bound in units in the
 * last place, with 1 more for the host's library where the result is not correctly rounded. */
static const struct {
    const char *name;
    double (*host)(double);
    double ulps;
} functions[] = {
    {"division", third, 0}, {"fma", square_error, 0}, {"sqrt", sqrt, 0},   {"exp", exp, 4},
    {"expm1", expm1, 4},    {"log", log, 4},          {"log1p", log1p, 3}, {"sin", sin, 5},
    {"cos", cos, 5},        {"atan", atan, 6},
};

/* A subnormal, and arguments at which careless range reductions lose their digits. */
static const double arguments[] = {3e-310, 1.1e-9, 0.3,    0.9999, 1.5707963,
                                   2.7,    3.1415, 41.123, 700.7};

enum { FUNCTIONS = SCL_CL_COUNT(functions), ARGUMENTS = SCL_CL_COUNT(arguments) };

/* Floats need not have subnormals or a fused fma, and their division and root may be 3 units off.
 */
static bool is_right(stable_type type, size_t f, double argument, double answer, double want)
{
    if (type == STABLE_DOUBLE)
        return fabs(answer - want) <=
               functions[f].ulps * fmax(DBL_EPSILON * fabs(want), DBL_TRUE_MIN);
    return argument == 0 || functions[f].host == square_error || answer == (float)want ||
           fabs(answer - want) <= fmax(functions[f].ulps, 3) * FLT_EPSILON * fabs(want);
}

/* Creates *buffer, which the caller releases. */
static stable_status check_answers(scl_cl_stream *stream, stable_type type, cl_mem *buffer)
{
    enum { COUNT = ARGUMENTS * FUNCTIONS };
    double given[COUNT], answers[COUNT], room[COUNT] = {0};
    const stable_array typed = scl_packed(room, type);
    const size_t bytes = COUNT * scl_type_size(type);
    for (size_t k = 0; k < COUNT; k++)
        given[k] =
            type == STABLE_FLOAT ? (float)arguments[k / FUNCTIONS] : arguments[k / FUNCTIONS];
    scl_array_copy(COUNT, scl_packed(given, STABLE_DOUBLE), typed);
    SCL_TRY(scl_cl_buffer(stream->device, bytes, room, buffer));
    const scl_cl_arg args[] = {SCL_CL_ARG(*buffer)};
    SCL_TRY(scl_cl_launch(stream, &answer_kernels[type], ARGUMENTS, 400, args, SCL_CL_COUNT(args)));
    SCL_TRY(scl_cl_read(stream, *buffer, 0, bytes, room));
    scl_array_copy(COUNT, typed, scl_packed(answers, STABLE_DOUBLE));
    /* The subnormal comes last, so that a graver fault is the one named. */
    for (size_t i = ARGUMENTS; i-- > 0;) {
        for (size_t f = 0, k = i * FUNCTIONS; f < FUNCTIONS; f++, k++) {
            const double want = functions[f].host(given[k]);
            if (!is_right(type, f, given[k], answers[k], want))
                return scl_fail(STABLE_ERR_UNUSABLE_DEVICE,
                                "its %s precision fails a known-answer test: %s gives %.17g "
                                "at %g, not %.17g",
                                type == STABLE_FLOAT ? "single" : "double", functions[f].name,
                                answers[k], given[k], want);
        }
    }
    return STABLE_OK;
}

/*** Speed
 *
 * Cards of one size differ 64-fold in double precision, and no query tells which is which. */

#define LAUNCH_SECONDS 0.05 /* watchdogs allow a second or more */
#define TIMED_SECONDS 5e-4  /* well above the time of a round trip */
enum { SPIN_COST = 256, MAX_SPIN_ITEMS = 1 << 28 };

static double now(void)
{
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Lowers *seconds to the time that `items` take. */
static stable_status time_spin(scl_cl_stream *stream, stable_type type, cl_mem buffer, size_t items,
                               double *seconds)
{
    const scl_cl_arg args[] = {SCL_CL_ARG(buffer)};
    const double start = now();
    SCL_TRY(scl_cl_launch(stream, &spin_kernels[type], items, SPIN_COST, args, SCL_CL_COUNT(args)));
    SCL_TRY(SCL_CL(clFinish, stream->queue));
    *seconds = fmin(*seconds, now() - start);
    return STABLE_OK;
}

static stable_status measure_speed(scl_cl_stream *stream, stable_type type, cl_mem buffer)
{
    for (size_t items = 256 * stream->device->compute_units;; items *= 4) {
        /* A slow run is repeated, since a busy host or a late compilation may be the cause. */
        double seconds = INFINITY;
        for (int run = 0; run < 3 && seconds > TIMED_SECONDS; run++)
            SCL_TRY(time_spin(stream, type, buffer, items, &seconds));
        if (seconds > TIMED_SECONDS || items >= MAX_SPIN_ITEMS) {
            stream->device->launch_budget = LAUNCH_SECONDS / seconds * SPIN_COST * (double)items;
            return STABLE_OK;
        }
    }
}

stable_status scl_cl_probe(scl_cl_device *device, stable_type type, int timed)
{
    scl_cl_stream stream;
    cl_mem buffer = NULL;
    stable_status status = scl_cl_stream_open(device, &stream);
    if (status == STABLE_OK)
        status = check_answers(&stream, type, &buffer);
    if (status == STABLE_OK && timed)
        status = measure_speed(&stream, type, buffer);
    scl_cl_stream_close(&stream);
    scl_cl_release(&buffer);
    return status;
}
