/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Programs reach the compiler as one string, with no #include. So no path is ever an option,
 * and a driver's cache, which is keyed on the string, cannot go stale. */
#include "config.h"

#include "program.h"

#include "../error.h"
#include "sources.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct scl_cl_built_program {
    const scl_cl_program *description;
    cl_program handle;
    struct scl_cl_built_program *next;
} built_program;

/* Adds the compiler's output to the message of a failed build. */
static void append_log(const scl_cl_device *device, cl_program program)
{
    size_t size = 0;
    (void)clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        (void)clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    (void)scl_fail(STABLE_ERR_DEVICE, "%s on %s; the build log is:\n%s", stable_last_error(),
                   device->backend.name, log && *log ? log : "(empty)");
    free(log);
}

static stable_status compile(const scl_cl_device *device, const scl_cl_program *description,
                             cl_program *program)
{
    if (*device->doubles_fault && !description->floats)
        return scl_fail(STABLE_ERR_UNUSABLE_DEVICE,
                        "this call needs doubles, and %s runs floats alone, since %s; use "
                        "stable_evalf() or stable_samplef(), or another device",
                        device->backend.name, device->doubles_fault);
    char *text;
    SCL_TRY(scl_cl_source(device->sources, description->file, &text));
    cl_int error;
    *program = clCreateProgramWithSource(device->context, 1, (const char **)&text, NULL, &error);
    free(text);
    SCL_TRY(scl_cl_check("clCreateProgramWithSource", error));

    /* Some compilers print their warnings, which -w prevents. */
    char options[256];
    (void)snprintf(options, sizeof options, "-cl-std=CL1.2 -w %s %s",
                   description->floats ? "-cl-single-precision-constant" : "",
                   description->options ? description->options : "");
    const stable_status status =
        SCL_CL(clBuildProgram, *program, 1, &device->id, options, NULL, NULL);
    if (status != STABLE_OK) {
        append_log(device, *program);
        (void)clReleaseProgram(*program);
    }
    return status;
}

static stable_status get_program(scl_cl_device *device, const scl_cl_program *description,
                                 cl_program *program)
{
    built_program *built = device->programs;
    while (built && built->description != description)
        built = built->next;
    if (!built) {
        SCL_TRY(compile(device, description, program));
        built = malloc(sizeof *built);
        if (!built) {
            (void)clReleaseProgram(*program);
            return scl_fail_memory("an OpenCL program");
        }
        *built = (built_program){description, *program, device->programs};
        device->programs = built;
    }
    *program = built->handle;
    return STABLE_OK;
}

static stable_status create_kernel(scl_cl_device *device, scl_cl_built_kernel *kernel)
{
    cl_program program = NULL;
    SCL_TRY(get_program(device, kernel->description->program, &program));
    cl_int error;
    kernel->handle = clCreateKernel(program, kernel->description->name, &error);
    SCL_TRY(scl_cl_check("clCreateKernel", error));
    size_t limit = 1;
    const stable_status status = SCL_CL(clGetKernelWorkGroupInfo, kernel->handle, device->id,
                                        CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    if (status != STABLE_OK)
        (void)clReleaseKernel(kernel->handle);
    kernel->group = kernel->description->group;
    while (kernel->group > 1 && (kernel->group > limit || kernel->group > device->max_group))
        kernel->group /= 2;
    return status;
}

static scl_cl_built_kernel *find_kernel(scl_cl_device *device, const scl_cl_kernel *description)
{
    scl_cl_built_kernel *kernel = device->kernels;
    while (kernel && kernel->description != description)
        kernel = kernel->next;
    return kernel;
}

static stable_status add_kernel(scl_cl_device *device, const scl_cl_kernel *description,
                                scl_cl_built_kernel **added)
{
    scl_cl_built_kernel *kernel = malloc(sizeof *kernel);
    if (!kernel)
        return scl_fail_memory("an OpenCL kernel");
    *kernel = (scl_cl_built_kernel){
        .description = description, .lock = PTHREAD_MUTEX_INITIALIZER, .next = device->kernels};
    const stable_status status = create_kernel(device, kernel);
    if (status == STABLE_OK)
        device->kernels = *added = kernel;
    else
        free(kernel);
    return status;
}

stable_status scl_cl_kernel_get(scl_cl_device *device, const scl_cl_kernel *description,
                                scl_cl_built_kernel **kernel)
{
    /* Looking needs no lock, so one thread's build does not hold up another's launches. */
    *kernel = find_kernel(device, description);
    if (*kernel)
        return STABLE_OK;
    pthread_mutex_lock(&device->build_lock);
    *kernel = find_kernel(device, description);
    const stable_status status = *kernel ? STABLE_OK : add_kernel(device, description, kernel);
    pthread_mutex_unlock(&device->build_lock);
    return status;
}

void scl_cl_programs_free(scl_cl_device *device)
{
    const int forked = scl_cl_forked();
    for (scl_cl_built_kernel *kernel = device->kernels, *next; kernel; kernel = next) {
        next = kernel->next;
        if (!forked)
            (void)clReleaseKernel(kernel->handle);
        free(kernel);
    }
    for (built_program *program = device->programs, *next; program; program = next) {
        next = program->next;
        if (!forked)
            (void)clReleaseProgram(program->handle);
        free(program);
    }
}
