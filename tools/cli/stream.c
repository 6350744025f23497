/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "stream.h"

#include "tools/common/fail.h"
#include "tools/common/number.h"
#include "tools/common/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NOT_A_PROBABILITY "is not a probability from 0 to 1"

enum { BUFFER = BLOCK_VALUES * sizeof(double), MAX_WORD = 4096 };

typedef struct {
    const stream *input;
    double *values;
    size_t count;
    unsigned long long place; /* lines or values passed */
} reader;

static bool out_of_range(const stream *input, double value)
{
    return input->probabilities && (value < 0 || value > 1);
}

const char *stream_parse(const stream *input, const char *word, double *value)
{
    if (!number_parse(word, value))
        return "is not a number";
    return out_of_range(input, *value) ? NOT_A_PROBABILITY : NULL;
}

static void hand_over(reader *rd)
{
    if (rd->count)
        rd->input->visit(rd->values, rd->count, rd->input->user);
    rd->count = 0;
}

static _Noreturn void reject(reader *rd, const char *word, const char *fault)
{
    hand_over(rd);
    fail(EXIT_FAILURE, "standard input: %s %llu: '%.40s' %s", rd->input->raw ? "value" : "line",
         rd->place + 1, word, fault);
}

/* These two take what is complete, and return its length. */
static size_t take_doubles(reader *rd, const char *bytes, size_t size)
{
    memcpy(rd->values, bytes, size - size % sizeof(double));
    for (; rd->count < size / sizeof(double); rd->count++, rd->place++)
        if (out_of_range(rd->input, rd->values[rd->count])) {
            char text[NUMBER_SIZE];
            number_format(text, rd->values[rd->count]);
            reject(rd, text, NOT_A_PROBABILITY);
        }
    return size - size % sizeof(double);
}

static size_t take_words(reader *rd, char *text, size_t size)
{
    if (memchr(text, '\0', size))
        fail(EXIT_FAILURE, "standard input is not UTF-8 text; give --raw for binary doubles");
    text[size] = '\0';
    char *word = text;
    if (rd->place == 0 && strncmp(word, "\xEF\xBB\xBF", 3) == 0)
        word += 3;
    for (;;) {
        char *end = word + strcspn(word, " \t\r\n");
        if (end - word > MAX_WORD)
            reject(rd, word, "goes on past the limit of 4096 bytes");
        if (!*end)
            return (size_t)(word - text);
        const bool ends_line = *end == '\n';
        *end = '\0';
        const char *fault = *word ? stream_parse(rd->input, word, &rd->values[rd->count]) : NULL;
        if (fault)
            reject(rd, word, fault);
        if (*word && ++rd->count == BLOCK_VALUES)
            hand_over(rd);
        rd->place += ends_line;
        word = end + 1;
    }
}

void stream_read(const stream *input)
{
    char *buffer = resize(NULL, BUFFER + 2, 1);
    reader rd = {input, resize(NULL, BLOCK_VALUES, sizeof(double)), 0, 0};
    size_t size = 0;
    for (bool ended = false; !ended;) {
        const ssize_t fresh = read(STDIN_FILENO, buffer + size, BUFFER - size);
        if (fresh < 0 && errno == EINTR)
            continue;
        if (fresh < 0)
            fail(EXIT_FAILURE, "standard input: %s", strerror(errno));
        size += (size_t)fresh;
        ended = fresh == 0;
        if (ended && !input->raw)
            buffer[size++] = '\n';
        const size_t taken =
            input->raw ? take_doubles(&rd, buffer, size) : take_words(&rd, buffer, size);
        size -= taken;
        memmove(buffer, buffer + taken, size);
        hand_over(&rd);
    }
    if (size)
        fail(EXIT_FAILURE, "standard input ends in the middle of a double");
    free(buffer);
    free(rd.values);
}
