/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "output.h"

#include "fail.h"
#include "number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void fail_to_write(const char *name)
{
    /* SIGPIPE is ignored, and the reader has all that it wants. */
    if (errno == EPIPE && !fail_hook)
        exit(EXIT_FAILURE);
    fail(EXIT_FAILURE, "cannot write %s: %s", name, strerror(errno));
}

size_t output_format(char *text, const double *values, size_t count, size_t width)
{
    char *end = text;
    for (size_t i = 0; i < count; i += width) {
        for (size_t k = 0; k < width; k++) {
            end = number_format(end, values[i + k]);
            *end++ = '\t';
        }
        end[-1] = '\n';
    }
    return (size_t)(end - text);
}

void output_bytes(FILE *out, const char *name, const void *bytes, size_t size)
{
    if (fwrite(bytes, 1, size, out) != size)
        fail_to_write(name);
}

void output_values(FILE *out, const char *name, const double *values, size_t count, size_t width,
                   bool raw)
{
    static char text[8192 * NUMBER_SIZE];
    const size_t most = sizeof text / NUMBER_SIZE / width * width;
    if (raw)
        output_bytes(out, name, values, count * sizeof *values);
    for (size_t done = 0; !raw && done < count; done += most) {
        const size_t part = count - done < most ? count - done : most;
        output_bytes(out, name, text, output_format(text, values + done, part, width));
    }
}

void output_flush(FILE *out, const char *name)
{
    if (fflush(out) != 0 || ferror(out))
        fail_to_write(name);
}

FILE *output_open(const char *path)
{
    FILE *out = fopen(path, "wb");
    if (!out)
        fail_to_write(path);
    return out;
}

void output_close(FILE *out, const char *name)
{
    output_flush(out, name);
    if (fclose(out) != 0)
        fail_to_write(name);
}
