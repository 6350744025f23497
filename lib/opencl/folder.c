/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Where the kernel files are. A library that was moved, or shipped in a wheel, finds them from its
 * own path. */
#include "config.h"

#include "../host.h"
#include "sources.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool exists(char folder[SCL_CL_PATH_SIZE], int length)
{
    return length > 0 && length < SCL_CL_PATH_SIZE && access(folder, X_OK) == 0;
}

/* `library` has `length` bytes up to and with its last slash. */
static bool find_from(const char *library, int length, char folder[SCL_CL_PATH_SIZE])
{
    if (exists(folder,
               snprintf(folder, SCL_CL_PATH_SIZE, "%.*sstable-cl-kernels", length, library)))
        return true;

    /* The way from the configured folder of libraries up, and down to that of the kernels. */
    static const char from[] = SCL_LIBRARY_DIR "/", to[] = SCL_KERNEL_DIR;
    static const char ups[] = "../../../../../../../../";
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    int levels = 0;
    for (size_t i = common; from[i]; i++)
        levels += from[i] == '/' && i > 0 && from[i - 1] != '/';
    return exists(folder, snprintf(folder, SCL_CL_PATH_SIZE, "%.*s%.*s%s", length, library,
                                   3 * levels, ups, to + common));
}

const char *scl_cl_kernel_folder(char room[SCL_CL_PATH_SIZE])
{
    const char *named = scl_getenv("STABLE_CL_KERNEL_DIR");
    if (named)
        return named;
    /* Linked statically, the path is the program's argv[0], which a privileged one cannot trust. */
    Dl_info self;
    const bool trusted = getuid() == geteuid() && getgid() == getegid();
    const char *library = trusted && dladdr(scl_cl_checksums, &self) ? self.dli_fname : NULL;
    const char *slash = library ? strrchr(library, '/') : NULL;
    const bool moved = slash && find_from(library, (int)(slash + 1 - library), room);
    return moved ? room : SCL_KERNEL_DIR;
}
