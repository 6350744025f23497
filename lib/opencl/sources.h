/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernel files, read from disk and held to the checksums that the library was built with. */
#ifndef STABLE_LIB_OPENCL_SOURCES_H
#define STABLE_LIB_OPENCL_SOURCES_H

#include <stable-cl/stable.h>

/* The output of cksum(1) for each installed kernel file. Makefile.inc generates the list. */
typedef struct {
    uint32_t crc;
    size_t size;
    const char *name;
} scl_cl_checksum;

extern const scl_cl_checksum scl_cl_checksums[];
extern const size_t scl_cl_checksum_count;

/* The folder to read them from (folder.c). The text may lie in `room`. */
enum { SCL_CL_PATH_SIZE = 4096 };
const char *scl_cl_kernel_folder(char room[SCL_CL_PATH_SIZE]);

typedef struct scl_cl_sources scl_cl_sources;

/* Reads every file at once, so that a later upgrade or change of folder cannot mix versions. */
stable_status scl_cl_sources_read(scl_cl_sources **sources);
void scl_cl_sources_free(scl_cl_sources *sources);

/* Gives a file's text, for free(). Each line #include "kernels/NAME" is replaced by that file if
 * it is the first to name it, even under an #if, and #line keeps the places for build logs. */
stable_status scl_cl_source(const scl_cl_sources *sources, const char *name, char **text);

#endif
