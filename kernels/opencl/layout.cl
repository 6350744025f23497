/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that lib/opencl/ passes to its kernels. It follows layout.cl. */

#ifdef __OPENCL_VERSION__
typedef ulong device_word;
#else
typedef uint64_t device_word;
#endif

/* A table's buffer holds its directory, padded to whole cache lines, and then tiles of panels.
 * A tile has the first double of each of its panels, then the second, and so on. Work-items that
 * read one coefficient of different panels thus share cache lines, at constant offsets. */
enum { DIRECTORY_DOUBLES = (TABLE_SLOTS + 63) / 64 * 16, TILE_PANELS = 16 };

/* Where a panel of `size` doubles starts. */
#define PANEL_AT(panel, size)                                                                      \
    (DIRECTORY_DOUBLES + (panel) / TILE_PANELS * TILE_PANELS * (size) + (panel) % TILE_PANELS)

/* The terms that a work-item adds up, at most. */
enum { FOLD_TERMS = 32 };

/* Every member has 8 bytes, so all hosts and devices lay it out alike. */
typedef struct {
    law_constants constants;
    double origin;
    device_word fn, seed, offset;
    device_word n, items;                                    /* points, and partial sums */
    device_word params_at, x_at, weights_at, y_at, count_at; /* in doubles */
} device_task;
