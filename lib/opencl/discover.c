/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Finds the devices of all platforms, lists them and picks one by name. */
#include "config.h"

#include "../error.h"
#include "../host.h"
#include "open.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define INSTALL_A_DRIVER                                                                           \
    "Install one: on Debian nvidia-opencl-icd, intel-opencl-icd, mesa-opencl-icd (AMD) or "        \
    "pocl-opencl-icd (CPUs); elsewhere the card vendor's OpenCL runtime, or pocl. `clinfo -l` "    \
    "shows what OpenCL finds"

/* A device, or a platform that could not list its devices. One broken driver hides no other. */
typedef struct {
    cl_device_id id;
    stable_device_info info; /* with a reason if a query failed */
    double rank;             /* among GPUs */
    int matches;
} candidate;

typedef struct {
    candidate *all;
    size_t count;
} candidates;

static void note_failure(stable_device_info *info)
{
    (void)snprintf(info->reason, sizeof info->reason, "%s", stable_last_error());
}

/* Any card with memory of its own comes before an integrated one. */
static stable_status rank(candidate *entry)
{
    cl_bool integrated;
    cl_uint units, megahertz;
    SCL_TRY(SCL_CL_DEVICE_INFO(entry->id, CL_DEVICE_HOST_UNIFIED_MEMORY, integrated));
    SCL_TRY(SCL_CL_DEVICE_INFO(entry->id, CL_DEVICE_MAX_COMPUTE_UNITS, units));
    SCL_TRY(SCL_CL_DEVICE_INFO(entry->id, CL_DEVICE_MAX_CLOCK_FREQUENCY, megahertz));
    entry->rank = (integrated ? 0 : 1e12) + (double)units * megahertz;
    return STABLE_OK;
}

static candidate *add(candidates *found, unsigned platform, unsigned index)
{
    candidate *all = realloc(found->all, (found->count + 1) * sizeof *all);
    if (!all)
        return NULL;
    found->all = all;
    candidate *entry = &all[found->count++];
    *entry = (candidate){.info = {.type = STABLE_DEVICE_OTHER, .name = "unknown device"}};
    (void)snprintf(entry->info.id, sizeof entry->info.id, "%u:%u", platform, index);
    return entry;
}

static stable_status add_platform(candidates *found, cl_platform_id platform, unsigned number)
{
    cl_uint count = 0;
    cl_int error = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);
    if (error == CL_DEVICE_NOT_FOUND || (error == CL_SUCCESS && count == 0))
        return STABLE_OK;
    if (error != CL_SUCCESS)
        count = 1;
    cl_device_id *ids = calloc(count, sizeof(cl_device_id));
    if (ids && error == CL_SUCCESS)
        error = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, NULL);
    cl_uint added = 0;
    for (candidate *entry; ids && added < count && (entry = add(found, number, added)); added++) {
        entry->id = ids[added];
        if (error != CL_SUCCESS)
            (void)scl_cl_text(platform, NULL, CL_PLATFORM_NAME, entry->info.platform,
                              sizeof entry->info.platform);
        if (scl_cl_check("clGetDeviceIDs", error) != STABLE_OK ||
            scl_cl_describe(entry->id, &entry->info) != STABLE_OK || rank(entry) != STABLE_OK)
            note_failure(&entry->info);
    }
    free(ids);
    return added == count ? STABLE_OK : scl_fail_memory("the list of devices");
}

static stable_status add_platforms(candidates *found)
{
    cl_uint count = 0;
    const cl_int error = clGetPlatformIDs(0, NULL, &count);
    if (error == CL_PLATFORM_NOT_FOUND_KHR || (error == CL_SUCCESS && count == 0))
        return STABLE_OK;
    SCL_TRY(scl_cl_check("clGetPlatformIDs", error));
    cl_platform_id *platforms = calloc(count, sizeof(cl_platform_id));
    if (!platforms)
        return scl_fail_memory("the list of platforms");
    stable_status status = SCL_CL(clGetPlatformIDs, count, platforms, NULL);
    for (cl_uint i = 0; i < count && status == STABLE_OK; i++)
        status = add_platform(found, platforms[i], i);
    free(platforms);
    return status;
}

/* The caller frees found->all, even after a failure. */
static stable_status discover(candidates *found)
{
    /* Loaders and drivers lose devices when two threads make the first enumeration. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    *found = (candidates){NULL, 0};
    SCL_TRY(scl_cl_enter());
    pthread_mutex_lock(&lock);
    const stable_status status = add_platforms(found);
    pthread_mutex_unlock(&lock);
    return status;
}

static stable_status open_candidate(const candidate *entry, scl_cl_device **device)
{
    *device = NULL;
    if (*entry->info.reason)
        return scl_fail(STABLE_ERR_DEVICE, "%s", entry->info.reason);
    return scl_cl_device_open(entry->id, &entry->info, NULL, device);
}

stable_status scl_opencl_list(scl_device_list *list)
{
    SCL_GUARD();
    candidates found;
    stable_status status = discover(&found);
    for (size_t i = 0; i < found.count && status == STABLE_OK; i++) {
        candidate *entry = &found.all[i];
        scl_cl_device *device = NULL;
        /* Trying a device takes a while, and an entry that is only counted does not need it. */
        if (list->count < list->capacity && open_candidate(entry, &device) != STABLE_OK)
            note_failure(&entry->info);
        if (device) {
            memcpy(entry->info.reason, device->doubles_fault, sizeof entry->info.reason);
            entry->info.usable = !*device->doubles_fault;
            entry->info.usable_for_floats = 1;
            scl_cl_device_close(&device->backend);
        }
        scl_device_list_add(list, &entry->info);
    }
    free(found.all);
    return status;
}

/* Ends this thread's message with the entries that match, or with all if none does. */
static stable_status append_entries(stable_status status, const candidates *found, int matches)
{
    const char *separator = "";
    for (size_t i = 0; i < found->count; i++) {
        const stable_device_info *info = &found->all[i].info;
        if (found->all[i].matches < matches)
            continue;
        (void)scl_fail(status, "%s%s %s %s (%s%s%s)", stable_last_error(), separator, info->id,
                       info->name, info->platform, *info->reason ? ": " : "", info->reason);
        separator = ",";
    }
    return status;
}

static stable_status open_named(const candidate *entry, bool needs_doubles, scl_cl_device **device)
{
    stable_status status = open_candidate(entry, device);
    if (*device && needs_doubles && *(*device)->doubles_fault) {
        status =
            scl_fail(STABLE_ERR_UNUSABLE_DEVICE, "%s (choose it by its number for floats alone)",
                     (*device)->doubles_fault);
        scl_cl_device_close(&(*device)->backend);
        *device = NULL;
    }
    if (status == STABLE_OK)
        return status;
    return scl_fail(status, "cannot use OpenCL device %s, %s: %s", entry->info.id, entry->info.name,
                    stable_last_error());
}

static stable_status open_best_gpu(candidates *found, scl_cl_device **device)
{
    char reasons[SCL_MESSAGE_SIZE] = "";
    stable_status first = STABLE_ERR_NO_DEVICE;
    for (;;) {
        candidate *best = NULL;
        for (size_t i = 0; i < found->count; i++) {
            candidate *entry = &found->all[i];
            if (entry->info.type == STABLE_DEVICE_GPU && !entry->matches &&
                (!best || entry->rank > best->rank))
                best = entry;
        }
        if (!best)
            break;
        best->matches = 1;
        const stable_status status = open_named(best, true, device);
        if (status == STABLE_OK || status == STABLE_ERR_KERNELS || status == STABLE_ERR_MEMORY)
            return status;
        const size_t used = strlen(reasons);
        (void)snprintf(reasons + used, sizeof reasons - used, "; %s", stable_last_error());
        first = used ? first : status;
    }
    if (*reasons)
        return scl_fail(first, "no GPU is usable%s", reasons);
    (void)scl_fail(first, "no GPU was found: there is none, or its OpenCL driver is missing. %s%s",
                   INSTALL_A_DRIVER, found->count ? ". The devices are:" : "");
    return append_entries(first, found, 0);
}

/* An id or a whole name beats a part, so a card whose name begins another's can be chosen. */
static int match(const stable_device_info *info, const char *name)
{
    if (strcmp(info->id, name) == 0 || strcasecmp(info->name, name) == 0)
        return 2;
    const int numbered = name[strspn(name, "0123456789:")] == '\0' && strchr(name, ':');
    return !numbered && (strcasestr(info->name, name) || strcasestr(info->platform, name));
}

static stable_status open_by_name(candidates *found, const char *name, scl_cl_device **device)
{
    if (found->count == 0)
        return scl_fail(STABLE_ERR_NO_DEVICE,
                        "no device \"%s\", only \"cpu\": an OpenCL driver is missing. %s", name,
                        INSTALL_A_DRIVER);
    const candidate *best = found->all;
    size_t ties = 0;
    for (candidate *entry = found->all; entry < found->all + found->count; entry++) {
        entry->matches = match(&entry->info, name);
        if (entry->matches > best->matches)
            best = entry, ties = 0;
        ties += entry->matches == best->matches;
    }
    if (best->matches && ties == 1)
        return open_named(best, false, device);
    if (best->matches)
        (void)scl_fail(STABLE_ERR_NO_DEVICE,
                       "\"%s\" matches %zu devices; choose one by its number:", name, ties);
    else
        (void)scl_fail(STABLE_ERR_NO_DEVICE,
                       "no device \"%s\"; give cpu, gpu, auto, or the number or part of the name "
                       "of one of these:",
                       name);
    return append_entries(STABLE_ERR_NO_DEVICE, found, best->matches);
}

stable_status scl_opencl_open(const char *device, scl_backend **backend)
{
    SCL_GUARD();
    candidates found;
    scl_cl_device *opened = NULL;
    stable_status status = discover(&found);
    if (status == STABLE_OK)
        status = strcasecmp(device, "gpu") == 0 ? open_best_gpu(&found, &opened)
                                                : open_by_name(&found, device, &opened);
    free(found.all);
    *backend = (scl_backend *)opened;
    return status;
}
