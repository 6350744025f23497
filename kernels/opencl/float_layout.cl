/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that the host passes to floats.cl. It follows core/layout.cl. */

#ifdef __OPENCL_VERSION__
typedef uint uint32_t;
typedef int int32_t;
typedef long int64_t;
#endif

/* One function of one law, at every float. A cell holds it for 2^k floats in a row, and a tree over
 * a float's bits finds the cell: the root takes the leading bits, and each node below a few more.
 * Nearly all cells hang from the root, since floats are spaced much as a stable law's tails are. */
enum { ROOT_BITS = 11, NODE_BITS = 3, BELOW_ROOT = 32 - ROOT_BITS };

/* An entry is a node's place among the entries, marked; or a cell's number, its k, and the exponent
 * of a power of two by which to multiply it, in the place that a float has it. */
#define ENTRY_IS_NODE 0x80000000U
#define ENTRY_EXPONENT 0x7f800000U
enum { ENTRY_K_SHIFT = 18, ENTRY_K_MASK = 31, MOST_FLOAT_CELLS = 1 << ENTRY_K_SHIFT };

/* Cells lie in tiles, as a table's panels do, so that a term of 32 cells fills one cache line. */
enum { TILE_CELLS = 32 };
#define CELL_AT(cell) ((cell) / TILE_CELLS * TILE_CELLS * CELL_TERMS + (cell) % TILE_CELLS)

/* A law's constants for one side of the angle. */
typedef struct {
    int64_t zero;    /* the angle at which x1 is 0, in its own units: pi / 2 is 2^53 */
    float amplitude; /* near there, M sin v + N cos v = amplitude sin(alpha (v - zero)) */
    float re, im;    /* C */
    float centre;
} float_side;

/* A sample is 2^unit (loc + scale 2^exponent x), so a law's doubles need not fit floats. */
typedef struct {
    float_side side[2];
    float alpha, eps, sample_power, scale, loc;
    int32_t exponent, unit, near_one;
} float_sampler;
