/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "raw.h"

#include "tools/common/fail.h"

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

/* `before` values of the file precede these. */
static bool take_each(const double *values, size_t count, uint64_t before,
                      const read_options *options, flow *to, problem *why)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t at = before + i + 1;
        if (isinf(values[i]) && !options->skip_missing)
            return refuse(why, "value %llu is %g", (unsigned long long)at, values[i]);
        const double value = isinf(values[i]) || flow_is_code(to, values[i]) ? NAN : values[i];
        if (!flow_take(to, &(observation){(size_t)at, NULL, &value, 1, NULL}))
            return false;
    }
    return true;
}

static bool take_at_once(const double *values, size_t count, const read_options *options, series *s)
{
    if (!s || options->returns != RETURNS_NONE || options->missing_count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    s->values = reserve(s->values, &s->capacity, s->count + count + 1, sizeof *s->values);
    memcpy(s->values + s->count, values, count * sizeof *values);
    s->count += count;
    return true;
}

bool raw_read(input *in, const read_options *options, flow *to, series *kept, problem *why)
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
        const double *values = (const void *)in->bytes;
        const size_t held = in->size / sizeof *values;
        const size_t count = end - at < held ? (size_t)(end - at) : held;
        if (!take_at_once(values, count, options, kept) &&
            !take_each(values, count, at, options, to, why))
            return false;
        at += count;
        input_drop(in, count * sizeof *values);
        if (at == end || in->ended)
            return at == end || in->size == 0 || refuse(why, RAGGED);
        if (!input_more(in, why))
            return false;
    }
}
