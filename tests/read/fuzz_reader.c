/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A libFuzzer target for the file reader: `make fuzz-reader`. The last byte and the length choose
 * the options. */
#include "config.h"

#include "tools/common/number.h"
#include "tools/common/text.h"
#include "tools/read/series.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_series(const series_set *set, const series *s, FILE *sink)
{
    for (text_style style = TEXT_PLAIN; style <= TEXT_XML; style++)
        text_write(sink, s->name, style);
    for (size_t i = 0; i < s->count; i++) {
        char text[NUMBER_SIZE];
        number_format(text, s->values[i]);
        if (!isfinite(s->values[i]) || strtod(text, NULL) != s->values[i])
            abort();
    }
    for (size_t k = 0; k < s->end_count; k++) {
        if (k && (s->ends[k].line < s->ends[k - 1].line) != set->reversed)
            abort();
        if (set->labels)
            text_write(sink, set->labels + s->ends[k].label, TEXT_JSON);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *sink;
    if (!sink)
        sink = fopen("/dev/null", "w");
    if (size < 3)
        return 0;
    const unsigned choice = bytes[--size] ^ (unsigned)'\n'; /* a plain file gets the defaults */
    const unsigned more = size % 2 ? 0 : (unsigned)(size / 2);
    const read_options options = {.columns = (const char *[]){"2", "r"},
                                  .column_count = choice % 4 == 3 ? 0 : choice % 4,
                                  .all_columns = choice % 4 == 3,
                                  .skip_missing = choice & 4,
                                  .window = choice & 8 ? 2 : 0,
                                  .step = 1,
                                  .decimal = choice & 16 ? ',' : '\0',
                                  .has_header_line = choice & 32,
                                  .header_line = choice >> 7,
                                  .has_separator = choice & 64,
                                  .separator = ' ',
                                  .raw = choice == 128,
                                  .returns = (returns_kind)(more % 4),
                                  .weights = more & 4 ? "w" : NULL,
                                  .missing = (const char *[]){"-9", "x"},
                                  .missing_count = more & 8 ? 2 : 0,
                                  .whole_rows = more & 16};
    FILE *in = tmpfile();
    if (!in || fwrite(bytes, 1, size, in) != size || fflush(in) || lseek(fileno(in), 0, SEEK_SET))
        abort();
    series_set set;
    problem why;
    if (series_read(in, &options, &set, &why)) {
        for (size_t k = 0; k < set.count; k++)
            check_series(&set, &set.series[k], sink);
    } else if (!why.text[0]) {
        abort();
    }
    series_set_free(&set);
    fclose(in);
    return 0;
}
