/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ctx.h"
#include "error.h"
#include "host.h"
#include "parallel.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static stable_status open_backend(const char *device, scl_backend **backend)
{
    if (strcasecmp(device, "cpu") == 0 || strncasecmp(device, "cpu:", 4) == 0)
        return scl_cpu_open(device, backend);
    if (strcasecmp(device, "auto") != 0)
        return scl_opencl_open(device, backend);
    return scl_opencl_open("gpu", backend) == STABLE_OK ? STABLE_OK : scl_cpu_open("cpu", backend);
}

static stable_status default_threads(unsigned *threads)
{
    const char *text = scl_getenv("STABLE_CL_THREADS");
    *threads = 0;
    if (!text)
        return STABLE_OK;
    errno = 0;
    unsigned long value = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || value > UINT_MAX)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "STABLE_CL_THREADS is \"%s\"; it must be a whole number, 0 for all CPUs",
                        text);
    *threads = (unsigned)value;
    return STABLE_OK;
}

stable_status scl_ctx_adopt(scl_backend *backend, stable_ctx **ctx)
{
    unsigned threads;
    stable_status status = default_threads(&threads);
    *ctx = status == STABLE_OK ? malloc(sizeof **ctx) : NULL;
    if (!*ctx) {
        backend->ops->destroy(backend);
        return status == STABLE_OK ? scl_fail_memory("a context") : status;
    }
    backend->older = NULL;
    **ctx = (stable_ctx){1, threads, backend, backend};
    return STABLE_OK;
}

stable_status stable_ctx_create(stable_ctx **ctx)
{
    if (!ctx)
        return scl_fail_null("ctx");
    *ctx = NULL;
    const char *device = scl_getenv("STABLE_CL_DEVICE");
    scl_backend *backend;
    stable_status status = open_backend(device ? device : "cpu", &backend);
    if (status != STABLE_OK)
        return device ? scl_fail(status, "STABLE_CL_DEVICE: %s", stable_last_error()) : status;
    return scl_ctx_adopt(backend, ctx);
}

/* Returns the context's back end for this device, so that switching to and fro keeps one of each,
 * with its built programs. */
static scl_backend *keep(stable_ctx *ctx, scl_backend *fresh)
{
    for (scl_backend *known = ctx->opened; known; known = known->older) {
        if (strcmp(known->id, fresh->id) == 0) {
            fresh->ops->destroy(fresh);
            return known;
        }
    }
    fresh->older = ctx->opened;
    while (!atomic_compare_exchange_weak(&ctx->opened, &fresh->older, fresh))
        ;
    return fresh;
}

stable_status stable_ctx_choose_device(stable_ctx *ctx, const char *device)
{
    if (!ctx || !device)
        return scl_fail_null(ctx ? "device" : "ctx");
    if (!*device)
        return scl_fail(STABLE_ERR_NO_DEVICE,
                        "the device name is empty; give cpu, gpu, auto, P:D or part of a name");
    scl_backend *backend;
    stable_status status = open_backend(device, &backend);
    if (status == STABLE_OK)
        ctx->backend = keep(ctx, backend);
    return status;
}

stable_status stable_ctx_set_threads(stable_ctx *ctx, unsigned threads)
{
    if (!ctx)
        return scl_fail_null("ctx");
    ctx->threads = threads;
    return STABLE_OK;
}

const char *stable_ctx_device_name(const stable_ctx *ctx)
{
    if (!ctx)
        return "";
    const scl_backend *backend = ctx->backend;
    return backend->name;
}

stable_ctx *scl_ctx_retain(stable_ctx *ctx)
{
    atomic_fetch_add_explicit(&ctx->references, 1, memory_order_relaxed);
    return ctx;
}

void stable_ctx_destroy(stable_ctx *ctx)
{
    if (!ctx || atomic_fetch_sub(&ctx->references, 1) > 1)
        return;
    for (scl_backend *backend = ctx->opened, *older; backend; backend = older) {
        older = backend->older;
        scl_cache_clear(&backend->shapes);
        backend->ops->destroy(backend);
    }
    free(ctx);
}

stable_status stable_list_devices(size_t capacity, stable_device_info *devices, size_t *count)
{
    if (!count || (!devices && capacity > 0))
        return scl_fail_null(count ? "devices" : "count");
    scl_device_list list = {devices, capacity, 0};
    scl_cpu_list(&list);
    stable_status status = scl_opencl_list(&list);
    *count = list.count;
    return status;
}
