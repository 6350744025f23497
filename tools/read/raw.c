/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "raw.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <unistd.h>

#define RAGGED "its length is not a multiple of 8 bytes, so it is not an array of doubles"

enum { FEWEST_TEXT_BYTES = 4 * sizeof(double), MOST_TEXT_BYTES = 64 * sizeof(double) };

/* Goes to the start of a share of the file, and finds its bounds in values. */
static bool seek_share(input *in, share part, uint64_t *first, uint64_t *end, problem *why)
{
    const off_t size = lseek(in->fd, 0, SEEK_END);
    if (size < 0)
        return refuse(why, "%s", strerror(errno));
    if ((uint64_t)size % sizeof(double))
        return refuse(why, RAGGED);
    *first = share_start(part.part, part.parts, (uint64_t)size / sizeof(double));
    *end = share_start(part.part + 1, part.parts, (uint64_t)size / sizeof(double));
    in->size = 0;
    in->ended = false;
    return lseek(in->fd, (off_t)(*first * sizeof(double)), SEEK_SET) >= 0 ||
           refuse(why, "%s", strerror(errno));
}

/* Any bytes are doubles, but no data makes four in a row out of printable characters alone. */
static bool is_text(const input *in)
{
    const unsigned char *bytes = (const unsigned char *)in->bytes;
    for (size_t i = 0; i < in->size && i < MOST_TEXT_BYTES; i++)
        if (bytes[i] > '~' || (bytes[i] < ' ' && !isspace(bytes[i])))
            return false;
    return in->size >= FEWEST_TEXT_BYTES;
}

bool raw_read(input *in, const read_options *options, flow *to, problem *why)
{
    while (in->size < FEWEST_TEXT_BYTES && !in->ended)
        if (!input_more(in, why))
            return false;
    if (!input_check_format(in, why))
        return false;
    if (is_text(in))
        return refuse(why, "it is text, not binary doubles; leave out --raw");

    uint64_t at = 0, end = UINT64_MAX;
    if (raw_seeks_share(options) && !seek_share(in, options->value_share, &at, &end, why))
        return false;
    for (;;) {
        size_t done = 0;
        for (; done + sizeof(double) <= in->size && at < end; done += sizeof(double)) {
            double value;
            memcpy(&value, in->bytes + done, sizeof value);
            at++;
            if (isinf(value) && !options->skip_missing)
                return refuse(why, "value %llu is %g", (unsigned long long)at, value);
            if (isinf(value) || (options->missing_count && flow_is_code(to, value)))
                value = NAN;
            if (!flow_take(to, &(observation){(size_t)at, NULL, &value, 1}))
                return false;
        }
        input_drop(in, done);
        if (at == end || in->ended)
            return at == end || in->size == 0 || refuse(why, RAGGED);
        if (!input_more(in, why))
            return false;
    }
}
