/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Copies to and from pinned memory, which bound the speed of calls on host arrays. */
#ifndef STABLE_LIB_OPENCL_COPY_H
#define STABLE_LIB_OPENCL_COPY_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* memcpy(), but a large block is written past the cache, which spares reading it in first. The C
 * library does so only for blocks larger than a chunk. */
static inline void scl_cl_copy(void *destination, const void *source, size_t bytes)
{
    char *to = destination;
    const char *from = source;
    size_t done = 0;
#ifdef __SSE2__
    enum { LINE = 64, LARGE = 256 << 10, AHEAD = 2048 };
    if (bytes >= LARGE) {
        done = -(uintptr_t)to % LINE;
        memcpy(to, from, done);
        for (; done + AHEAD < bytes; done += LINE) {
            __builtin_prefetch(from + done + AHEAD);
            for (size_t k = 0; k < LINE; k += sizeof(__m128i))
                _mm_stream_si128((void *)(to + done + k),
                                 _mm_loadu_si128((const void *)(from + done + k)));
        }
        _mm_sfence();
    }
#endif
    memcpy(to + done, from + done, bytes - done);
}

#endif
