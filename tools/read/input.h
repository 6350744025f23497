/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A file's bytes, a buffer at a time. */
#ifndef STABLE_TOOLS_INPUT_H
#define STABLE_TOOLS_INPUT_H

#include "observation.h"
#include "problem.h"

#include <stdbool.h>
#include <stdint.h>
#include <zlib.h>

typedef struct {
    int fd;
    gzFile packed;        /* reads gzip and plain files alike, but waits for a full buffer */
    const observer *live; /* or NULL; is told before each wait */
    char *bytes;          /* those in hand */
    size_t size;
    size_t line; /* of the first of them, until text is read past the first buffer */
    uint64_t total;
    bool ended;
} input;

void input_open(input *in, int fd, bool unpack, const observer *live);

/* Adds to the bytes in hand. There are none to add only at the end. */
bool input_more(input *in, problem *why);

void input_drop(input *in, size_t size);

/* Takes in hand enough text to show its layout, from line `first` on. A live pipe that pauses need
 * only have sent `rows` rows of data. */
bool input_start_text(input *in, size_t first, size_t rows, problem *why);

/* Refuses a file whose first bytes are those of a format that the command does not read. */
bool input_check_format(const input *in, problem *why);

void input_close(input *in);

#endif
