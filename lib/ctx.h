/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A context: the chosen back end and the thread count, shared by reference with its handles. */
#ifndef STABLE_LIB_CTX_H
#define STABLE_LIB_CTX_H

#include "backend.h"

#include <stdatomic.h>

struct stable_ctx {
    atomic_size_t references;
    atomic_uint threads;
    _Atomic(scl_backend *) backend; /* the chosen one */
    _Atomic(scl_backend *) opened;  /* all, linked through `older` */
};

/* Creates a context that owns `backend`, even on failure. Reads STABLE_CL_THREADS. */
stable_status scl_ctx_adopt(scl_backend *backend, stable_ctx **ctx);

/* Takes a reference for a handle; stable_ctx_destroy() drops it. */
stable_ctx *scl_ctx_retain(stable_ctx *ctx);

#endif
