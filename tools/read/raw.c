/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "raw.h"

#include "tools/common/fail.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum { CHUNK = 1 << 16 }; /* values */

#define RAGGED "its length is not a multiple of 8 bytes, so it is not an array of doubles"

/* Goes to the start of a share of the file, and finds its bounds in values. */
static bool seek_share(FILE *in, share part, uint64_t *first, uint64_t *end, problem *why)
{
    const off_t size = fseeko(in, 0, SEEK_END) == 0 ? ftello(in) : -1;
    if (size < 0)
        return refuse(why, "%s", strerror(errno));
    if ((uint64_t)size % sizeof(double))
        return refuse(why, RAGGED);
    *first = share_start(part.part, part.parts, (uint64_t)size / sizeof(double));
    *end = share_start(part.part + 1, part.parts, (uint64_t)size / sizeof(double));
    return fseeko(in, (off_t)(*first * sizeof(double)), SEEK_SET) == 0 ||
           refuse(why, "%s", strerror(errno));
}

/* Any bytes are doubles, but no data makes four in a row out of printable characters alone. */
static bool is_text(const double *values, size_t count)
{
    const unsigned char *bytes = (const unsigned char *)values;
    for (size_t i = 0; i < (count < 64 ? count : 64) * sizeof *values; i++)
        if (bytes[i] > '~' || (bytes[i] < ' ' && !isspace(bytes[i])))
            return false;
    return count >= 4;
}

bool raw_read(FILE *in, const read_options *options, series_set *set, problem *why)
{
    if (options->column_share.part > 0)
        return true;
    series *s = set->series = allocate(1, sizeof *s);
    set->count = 1;
    s->name = copy_text("");

    uint64_t at = 0, end = UINT64_MAX;
    if (options->value_share.parts > 1 && !seek_share(in, options->value_share, &at, &end, why))
        return false;
    while (at < end && !feof(in)) {
        const size_t wanted = end - at < CHUNK ? (size_t)(end - at) : CHUNK;
        s->values = reserve(s->values, &s->capacity, s->count + wanted, sizeof *s->values);
        const double *fresh = s->values + s->count;
        const size_t size = fread(s->values + s->count, 1, wanted * sizeof(double), in);
        if (ferror(in))
            return refuse(why, "%s", strerror(errno));
        if (s->count == 0 && is_text(fresh, size / sizeof(double)))
            return refuse(why, "it is text, not binary doubles; leave out --raw");
        if (size % sizeof(double))
            return refuse(why, RAGGED);
        for (size_t i = 0; i < size / sizeof(double); i++) {
            at++;
            if (isfinite(fresh[i]))
                s->values[s->count++] = fresh[i];
            else if (!options->skip_missing)
                return refuse(why, "value %llu is %g; --skip-missing leaves such values out",
                              (unsigned long long)at, fresh[i]);
            else
                s->skipped++;
        }
    }
    return true;
}
