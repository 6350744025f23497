/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "input.h"

#include "rows.h"
#include "tools/common/fail.h"
#include "tools/common/progress.h"
#include "words.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    CHUNK = 1 << 18,
    HEAD = 3 * MAX_LINE, /* a header, and two rows */
    FEWEST_ROWS = 4,     /* to tell an index from values */
    LULL_MS = 20         /* longer than a busy writer's gaps, and too short to notice */
};

void input_open(input *in, int fd, bool unpack, const observer *live)
{
    *in = (input){.fd = fd, .live = live, .bytes = resize(NULL, HEAD + CHUNK, 1), .line = 1};
    if (unpack && !(in->packed = gzdopen(fcntl(fd, F_DUPFD_CLOEXEC, 0), "rb")))
        fail(EXIT_FAILURE, "%s", strerror(errno));
}

static bool is_ready(const input *in, int milliseconds)
{
    return poll(&(struct pollfd){.fd = in->fd, .events = POLLIN}, 1, milliseconds) != 0;
}

bool input_more(input *in, problem *why)
{
    if (in->live && in->live->pause && !is_ready(in, 0))
        in->live->pause(in->live->user);
    char *end = in->bytes + in->size;
    const ssize_t size = in->packed ? gzread(in->packed, end, CHUNK) : read(in->fd, end, CHUNK);
    int error = size < 0 ? Z_ERRNO : Z_OK;
    if (in->packed)
        gzerror(in->packed, &error);
    if (error != Z_OK)
        return refuse(why, "%s",
                      error == Z_ERRNO ? strerror(errno) : "its gzip data is damaged or cut short");
    in->ended = size == 0;
    in->size += (size_t)size;
    in->total += (size_t)size;
    if (!in->live)
        progress_count("megabytes read", in->total / 1000000, 0);
    return true;
}

void input_drop(input *in, size_t size)
{
    in->size -= size;
    memmove(in->bytes, in->bytes + size, in->size);
}

static bool skip_to_line(input *in, size_t line, problem *why)
{
    while (in->line < line && !in->ended) {
        if (!input_more(in, why))
            return false;
        size_t done = 0; /* the last byte waits, since a return may have a newline after it */
        for (const char *c = in->bytes; in->line < line && done + 1 < in->size; c++, done++)
            in->line += *c == '\n' || (*c == '\r' && c[1] != '\n');
        input_drop(in, done);
    }
    return true;
}

bool input_start_text(input *in, size_t first, size_t rows, problem *why)
{
    if (!skip_to_line(in, first, why))
        return false;
    size_t seen = 0, lines_with_digits = 0;
    bool digit = false;
    while (!in->ended && in->size < HEAD) {
        for (; in->live && seen < in->size; seen++) {
            const bool line_end = in->bytes[seen] == '\n' || in->bytes[seen] == '\r';
            lines_with_digits += digit && line_end;
            digit = !line_end && (digit || is_digit(in->bytes[seen]));
        }
        if (lines_with_digits >= rows && lines_with_digits >= FEWEST_ROWS &&
            !is_ready(in, lines_with_digits > 2 * rows ? 0 : LULL_MS))
            break;
        if (!input_more(in, why))
            return false;
    }
    if (in->size >= 3 && memcmp(in->bytes, BYTE_ORDER_MARK, 3) == 0)
        input_drop(in, 3);
    return input_check_format(in, why);
}

bool input_check_format(const input *in, problem *why)
{
    /* Under one array of doubles in ten million starts with one of these. */
    static const struct {
        const char *start, *advice;
    } formats[] = {
        {"\x93NUMPY", "a NumPy .npy file; save the array with numpy.savetxt, or with its tofile() "
                      "for --raw"},
        {"\x1F\x8B\x08", "packed with gzip; here, pipe it through zcat"},
        {"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
        {"\xD0\xCF\x11\xE0", "a spreadsheet; save it as CSV"},
        {"PAR1\x15", "a Parquet file; save it as CSV"},
        {"\x89HDF", "an HDF5 file; save it as CSV"},
        {"MATLAB 5.0 MAT", "a MATLAB file; save it as CSV"},
        {"<!DOCTYPE", "a web page, so a download may have failed"},
    };
    for (size_t k = 0; k < COUNT(formats); k++) {
        const size_t length = strlen(formats[k].start);
        if (in->size >= length && memcmp(in->bytes, formats[k].start, length) == 0)
            return refuse(why, "it is %s", formats[k].advice);
    }
    return true;
}

void input_close(input *in)
{
    if (in->packed)
        gzclose(in->packed);
    free(in->bytes);
}
