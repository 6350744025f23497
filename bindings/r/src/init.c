/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Loading the package, and its context. */
#include "glue.h"

#include <R_ext/Rdynload.h>

static stable_ctx *ctx;

stable_ctx *context(void)
{
    if (!ctx)
        check(stable_ctx_create(&ctx));
    return ctx;
}

SEXP r_use(SEXP device, SEXP threads)
{
    if (!Rf_isNull(device))
        check(stable_ctx_choose_device(context(), Rf_translateChar(Rf_asChar(device))));
    if (!Rf_isNull(threads))
        check(stable_ctx_set_threads(context(), (unsigned)Rf_asInteger(threads)));
    return Rf_mkString(stable_ctx_device_name(context()));
}

SEXP r_devices(void)
{
    static const member members[] = {MEMBER("id", stable_device_info, id, TEXT),
                                     MEMBER("name", stable_device_info, name, TEXT),
                                     MEMBER("platform", stable_device_info, platform, TEXT),
                                     MEMBER("usable", stable_device_info, usable, INT32S),
                                     MEMBER("reason", stable_device_info, reason, TEXT),
                                     {0}};
    size_t room, count;
    check(stable_list_devices(0, NULL, &room));
    stable_device_info *devices = (void *)R_alloc(room, sizeof *devices);
    check(stable_list_devices(room, devices, &count));
    return columns(members, devices, sizeof *devices, count < room ? count : room);
}

void R_init_stablecl(DllInfo *dll)
{
#define REGISTER(name, count) {#name, (DL_FUNC)(void (*)(void))r_##name, count},
    static const R_CallMethodDef routines[] = {ROUTINES(REGISTER){0}};
    R_registerRoutines(dll, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(dll, FALSE);
}
