/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "host.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* NULL outside the library, and so during a callback, which may call it again or jump away. */
static _Thread_local scl_guard *outermost;

void scl_guard_enter(scl_guard *guard)
{
    guard->outermost = !outermost;
    if (!guard->outermost)
        return;
    outermost = guard;
    (void)fegetenv(&guard->callers);
    (void)fesetenv(FE_DFL_ENV);
}

void scl_guard_leave(scl_guard *guard)
{
    if (!guard->outermost)
        return;
    outermost = NULL;
    (void)fesetenv(&guard->callers);
}

scl_guard *scl_guard_pause(void)
{
    scl_guard *guard = outermost;
    if (guard)
        scl_guard_leave(guard);
    return guard;
}

void scl_guard_resume(scl_guard *guard)
{
    if (guard)
        scl_guard_enter(guard);
}

const char *scl_getenv(const char *name)
{
#if defined HAVE_SECURE_GETENV
    const char *value = secure_getenv(name);
#elif defined HAVE_ISSETUGID
    const char *value = issetugid() ? NULL : getenv(name);
#else
    const char *value = getuid() != geteuid() || getgid() != getegid() ? NULL : getenv(name);
#endif
    return value && *value ? value : NULL;
}

/* Over 32 MiB glibc maps fresh memory, whose page faults would take a third of a fit. A smaller
 * block may lie in the application's heap, where the advice would outlast it. */
void scl_ask_for_huge_pages(void *block, size_t bytes)
{
#ifdef HAVE_MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, lead = -(uintptr_t)block % page;
    if (block && bytes > 16 * page)
        (void)madvise((char *)block + lead, (bytes - lead) / page * page, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}
