/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* How many of 1,000 series stable_data_check() flags, as a table for docs/files.md.
 * An argument divides the number of trials. */
#include "config.h"

#include "common.h"
#include "tests/data/series.h"

int main(int argc, char **argv)
{
    static const struct {
        size_t n, trials;
    } sizes[] = {{20, 100000}, {30, 100000}, {50, 100000},
                 {100, 50000}, {300, 20000}, {3000, 4000}};
    const size_t count = sizeof sizes / sizeof *sizes;
    const size_t divisor = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;

    printf("| series |");
    for (size_t k = 0; k < count; k++)
        printf(" n = %zu |", sizes[k].n);
    printf("\n|---|");
    for (size_t k = 0; k < count; k++)
        printf("--:|");
    for (const series_kind *kind = series_kinds; kind->name; kind++) {
        printf("\n| %s |", kind->name);
        for (size_t k = 0; k < count; k++) {
            const size_t trials =
                sizes[k].trials / (kind->signs ? 10 : 1) / (divisor ? divisor : 1);
            const size_t flagged = count_flagged(kind, sizes[k].n, trials);
            printf(" %.*f |", kind->signs ? 0 : 2, 1000 * (double)flagged / (double)trials);
        }
    }
    printf("\n");
    return 0;
}
