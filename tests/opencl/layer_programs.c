/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The layer's shared context and compiled programs, and its faulty compilers.
 * One thread at a time may create a context or build a program. */
#include "config.h"

#include "layer_parts.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAMS = 64, MAX_TEXTS = 40 };

/* What goes before each program's source. */
static const char *preamble(void)
{
    const mock_device mock = layer.opened ? *layer.opened : (mock_device){0};
    if (layer.set.bad_source)
        return "#error the compiler's own words\n";
    if (mock.no_doubles && mock.bad_exp)
        return "#undef exp\n#define exp(x) (pow(M_E_F, x) * 1.0001f)\n";
    if (mock.no_doubles)
        return "#define double a device without doubles\n";
    if (mock.bad_exp)
        return "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
               "__attribute__((overloadable)) float bad_exp(float x) { return exp(x); }\n"
               "__attribute__((overloadable)) double bad_exp(double x)\n"
               "{ return exp(x) * (1 + 1e-14); }\n"
               "#undef exp\n#define exp bad_exp\n";
    return "\n";
}

static cl_context shared_context;

static struct {
    size_t key; /* a hash of the source and the options */
    cl_program program;
} compiled[MAX_PROGRAMS];

/* The programs that the caller holds, each with the compiled one that stands in for it. */
static struct handle {
    cl_program given, twin;
    size_t key;
} handles[MAX_PROGRAMS];

static struct handle *handle_of(cl_program program)
{
    for (size_t i = 0; i < MAX_PROGRAMS; i++) {
        if (handles[i].given == program)
            return &handles[i];
    }
    abort();
}

static size_t hash(size_t key, const char *text)
{
    if (strstr(text, "\n#include"))
        layer.saw_include = true;
    for (; *text; text++)
        key = key * 1000003 + (unsigned char)*text;
    return key;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *ids,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *error)
{
    cl_device_id real = layer_real(*ids);
    layer.opened = layer_mock(*ids);
    if (real != layer.real)
        return driver->clCreateContext(properties, count, ids, notify, user, error);
    if (!shared_context)
        shared_context = driver->clCreateContext(NULL, 1, &real, NULL, NULL, NULL);
    *error = driver->clRetainContext(shared_context);
    return shared_context;
}

static cl_program create_program(cl_context context, cl_uint count, const char **texts,
                                 const size_t *sizes, cl_int *error)
{
    (void)sizes;
    const char *all[MAX_TEXTS] = {preamble()};
    memcpy(all + 1, texts, count * sizeof *texts);
    struct handle *handle = handle_of(NULL);
    handle->given = driver->clCreateProgramWithSource(context, count + 1, all, NULL, error);
    handle->twin = handle->given;
    handle->key = 0;
    for (cl_uint i = 0; i <= count; i++)
        handle->key = hash(handle->key, all[i]);
    return handle->given;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *ids,
                            const char *options, void (*notify)(cl_program, void *), void *user)
{
    struct handle *handle = handle_of(program);
    const size_t key = hash(handle->key, options);
    cl_device_id real = layer_real(*ids);
    if (real != layer.real)
        return driver->clBuildProgram(program, count, ids, options, notify, user);
    size_t i = 0;
    while (compiled[i].program && compiled[i].key != key)
        i++;
    if (!compiled[i].program) {
        const cl_int error = driver->clBuildProgram(program, 1, &real, options, NULL, NULL);
        if (error != CL_SUCCESS)
            return error;
        driver->clRetainProgram(program);
        compiled[i].key = key;
        compiled[i].program = program;
    }
    handle->twin = compiled[i].program;
    return CL_SUCCESS;
}

static cl_int build_info(cl_program program, cl_device_id id, cl_uint what, size_t size,
                         void *value, size_t *needed)
{
    return driver->clGetProgramBuildInfo(program, layer_real(id), what, size, value, needed);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    return driver->clCreateKernel(handle_of(program)->twin, name, error);
}

static cl_int release_program(cl_program program)
{
    handle_of(program)->given = NULL;
    return driver->clReleaseProgram(program);
}

void layer_add_programs(cl_icd_dispatch *calls)
{
    calls->clCreateContext = create_context;
    calls->clCreateProgramWithSource = create_program;
    calls->clBuildProgram = build_program;
    calls->clGetProgramBuildInfo = build_info;
    calls->clCreateKernel = create_kernel;
    calls->clReleaseProgram = release_program;
}
