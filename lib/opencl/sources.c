/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "sources.h"

#include "../error.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REMEDY "; reinstall stable-cl, or set STABLE_CL_KERNEL_DIR to the folder of its kernels"

struct scl_cl_sources {
    size_t count;
    char *text[]; /* as in scl_cl_checksums */
};

static uint32_t crc_add(uint32_t crc, unsigned char byte)
{
    crc ^= (uint32_t)byte << 24;
    for (int bit = 0; bit < 8; bit++)
        crc = (crc << 1) ^ (crc >> 31 ? 0x04c11db7U : 0);
    return crc;
}

/* As POSIX defines cksum: the CRC of the bytes, then of their count. */
static uint32_t checksum(const char *text, size_t size)
{
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++)
        crc = crc_add(crc, (unsigned char)text[i]);
    for (; size > 0; size >>= 8)
        crc = crc_add(crc, (unsigned char)size);
    return ~crc;
}

/* `text` has room for one byte more than the file should have. */
static stable_status read_checked(const char *path, const scl_cl_checksum *wanted, char *text)
{
    FILE *file = fopen(path, "rbe");
    const size_t size = file ? fread(text, 1, wanted->size + 1, file) : 0;
    stable_status status = STABLE_OK;
    if (!file || ferror(file))
        status = scl_fail(STABLE_ERR_KERNELS, "cannot read the kernel file %s: %s" REMEDY, path,
                          strerror(errno));
    else if (size != wanted->size || checksum(text, size) != wanted->crc)
        status = scl_fail(STABLE_ERR_KERNELS,
                          "the kernel file %s is damaged or of another version than this "
                          "library, " PACKAGE_VERSION REMEDY,
                          path);
    if (file)
        (void)fclose(file);
    return status;
}

static stable_status read_source(const char *folder, const scl_cl_checksum *wanted, char **text)
{
    const size_t path_size = strlen(folder) + strlen(wanted->name) + sizeof "/";
    char *path = malloc(path_size);
    *text = path ? calloc(wanted->size + 1, 1) : NULL;
    stable_status status = *text ? STABLE_OK : scl_fail_memory("the kernels' source");
    if (status == STABLE_OK) {
        (void)snprintf(path, path_size, "%s/%s", folder, wanted->name);
        status = read_checked(path, wanted, *text);
    }
    free(path);
    return status;
}

stable_status scl_cl_sources_read(scl_cl_sources **sources)
{
    char room[SCL_CL_PATH_SIZE];
    const char *folder = scl_cl_kernel_folder(room);
    scl_cl_sources *all = calloc(1, sizeof *all + scl_cl_checksum_count * sizeof *all->text);
    stable_status status = all ? STABLE_OK : scl_fail_memory("the kernels' source");
    for (; status == STABLE_OK && all->count < scl_cl_checksum_count; all->count++)
        status = read_source(folder, &scl_cl_checksums[all->count], &all->text[all->count]);
    if (status != STABLE_OK)
        scl_cl_sources_free(all);
    *sources = status == STABLE_OK ? all : NULL;
    return status;
}

void scl_cl_sources_free(scl_cl_sources *sources)
{
    for (size_t i = 0; sources && i < sources->count; i++)
        free(sources->text[i]);
    free(sources);
}

/* A program's text, or with no `text` its length alone. */
typedef struct {
    char *text;
    size_t length;
    bool *seen; /* for each file */
} expansion;

static void append(expansion *out, const char *text, size_t length)
{
    if (out->text)
        memcpy(out->text + out->length, text, length);
    out->length += length;
}

static void append_place(expansion *out, int number, const char *name)
{
    char line[128];
    (void)snprintf(line, sizeof line, "\n#line %d \"%.80s\"\n", number, name);
    append(out, line, strlen(line));
}

/* The recursion ends, since it enters no file twice. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static stable_status expand(const scl_cl_sources *sources, const char *name, expansion *out)
{
    size_t file = 0;
    while (file < sources->count && strcmp(scl_cl_checksums[file].name, name) != 0)
        file++;
    if (file == sources->count)
        return scl_fail(STABLE_ERR_KERNELS, "the kernel file %s was left out of this build", name);
    if (out->seen[file])
        return STABLE_OK;
    out->seen[file] = true;
    stable_status status = STABLE_OK;
    append_place(out, 1, name);
    const char *line = sources->text[file];
    for (int number = 1; *line && status == STABLE_OK; number++) {
        const size_t end = strcspn(line, "\n"), length = end + (line[end] == '\n');
        char included[64];
        if (*line == '#' && sscanf(line, "#include \"kernels/%63[^\"]", included) == 1) {
            status = expand(sources, included, out);
            append_place(out, number + 1, name);
        } else {
            append(out, line, length);
        }
        line += length;
    }
    return status;
}

static stable_status expand_all(const scl_cl_sources *sources, const char *name, expansion *out)
{
    out->seen = calloc(sources->count, sizeof *out->seen);
    const stable_status status =
        out->seen ? expand(sources, name, out) : scl_fail_memory("the kernels' source");
    free(out->seen);
    return status;
}

stable_status scl_cl_source(const scl_cl_sources *sources, const char *name, char **text)
{
    expansion out = {0};
    SCL_TRY(expand_all(sources, name, &out));
    out = (expansion){.text = *text = calloc(out.length + 1, 1)};
    const stable_status status =
        *text ? expand_all(sources, name, &out) : scl_fail_memory("the kernels' source");
    if (status != STABLE_OK)
        free(*text);
    return status;
}
