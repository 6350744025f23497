/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The floats are taken in the order of their bits. Each cell is the longest aligned run, up to a
 * binade, over which a polynomial keeps the bound. A run of one float always does, so the cells
 * cover every law and argument: edges, overflow and NaN are only places where they grow short. */
#include "config.h"

#include "float_cells.h"

#include "../cpu/isa.h"
#include "../error.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#include "kernels/core/real.cl"
#include "kernels/core/cell.cl"
#include "kernels/opencl/float_layout.cl"
/* clang-format on */

/* The other peaks of a cell's error. A kink, as in a quantile at small alpha, may show at one
 * alone. */
static const double check_place[] = {9.0 / 64, 20.0 / 64, 0.5, 44.0 / 64, 55.0 / 64};

enum {
    MANTISSA = FLT_MANT_DIG - 1,
    FIXED_PLACES = CELL_PLACES + sizeof check_place / sizeof *check_place,
    PLACES = FIXED_PLACES + 1 /* and the one nearest the peak */
};

#define ROUNDING 0x1p-24

typedef struct {
    uint32_t *words;
    size_t count, capacity;
} list;

typedef struct {
    const scl_isa *isa;
    const scl_law *law;
    stable_fn fn;
    double peak; /* the law's anchor: the other places could miss a narrow peak there */
    /* Doubles hold an x, given or found, only to this, since they measure it from the location. */
    double blur;
    list entries, cells;
    uint32_t cell_count;
} builder;

typedef struct {
    double term[CELL_TERMS]; /* of a variable from -1/2 to 1/2 */
    double size;             /* of its greatest value */
} cell;

/* Adds zeros. Returns false if memory ran out. */
static bool extend(list *l, size_t count)
{
    if (l->count + count > l->capacity) {
        const size_t capacity = 2 * (l->count + count);
        uint32_t *words = realloc(l->words, capacity * sizeof *words);
        if (!words)
            return false;
        l->words = words, l->capacity = capacity;
    }
    memset(l->words + l->count, 0, count * sizeof *l->words);
    l->count += count;
    return true;
}

/*** Fitting a cell */

/* Nine tenths of the promised error, less the part that rests on the function's slope. */
static double allowed_error(const builder *b, double value)
{
    const double size = fabs(value), floor = 0.9e-6, last_bits = 7 * ROUNDING * size;
    if (b->fn >= STABLE_QUANTILE)
        return last_bits + b->blur;
    if (b->fn == STABLE_LOGPDF)
        return floor + last_bits;
    if (b->fn == STABLE_LOGCDF || b->fn == STABLE_LOGSF) /* near 0 they keep relative digits */
        return floor * fmin(size, 1) + last_bits;
    return floor * size;
}

/* The polynomial's error, doubled since it is measured at a few places, and a bound on the rounding
 * of its terms and of their sum in floats. */
static double error_at(const cell *c, double t, double value)
{
    double sizes[CELL_TERMS] = {0};
    for (size_t k = 1; k < CELL_TERMS; k++)
        sizes[k] = fabs(c->term[k]);
    return 2 * fabs(cell_value(c->term, t) - value) +
           ROUNDING * (fabs(value) + fabs(c->term[0]) + 3 * cell_value(sizes, fabs(t)));
}

static bool is_one_float(const double value[PLACES])
{
    for (size_t k = 1; k < PLACES; k++)
        if (isnan(value[0]) ? !isnan(value[k]) : (float)value[k] != (float)value[0])
            return false;
    return true;
}

/* Returns whether the cell keeps the bound. `blur` is the doubles' own error, in its variable. */
static bool fit_cell(const builder *b, const double t[PLACES], const double value[PLACES],
                     double blur, cell *c)
{
    interpolate_cell(value, c->term);
    /* About its middle, a polynomial's terms cancel least. */
    for (int order = 0; order < CELL_TERMS - 1; order++)
        for (int k = CELL_TERMS - 2; k >= order; k--)
            c->term[k] += 0.5 * c->term[k + 1];
    const double noise = blur * fabs(value[1] - value[0]); /* these two are the ends */
    c->size = 0;
    for (size_t k = 0; k < PLACES; k++) {
        const double size = fabs(value[k]);
        const double allowed = allowed_error(b, size) + fmin(noise, size / 8) + FLT_TRUE_MIN / 4.0;
        if (!(error_at(c, t[k] - 0.5, value[k]) <= allowed && size <= 4.0 * FLT_MAX))
            return false;
        c->size = fmax(c->size, size);
    }
    /* Where it passes 0, the other terms cancel the constant. */
    return value[0] * value[1] >= 0 || 4 * ROUNDING * c->size <= allowed_error(b, 0);
}

/* Evaluates the function over a run of floats. Returns false if memory ran out. */
static bool sample_run(const builder *b, double start, double width, double t[PLACES],
                       double value[PLACES])
{
    memcpy(t, cell_place, sizeof cell_place);
    memcpy(t + CELL_PLACES, check_place, sizeof check_place);
    t[FIXED_PLACES] = fmin(fmax((b->peak - start) / width, 0), 1);
    for (size_t i = 0; i < PLACES; i++)
        value[i] = i > 0 && isinf(start) ? NAN : start + t[i] * width; /* NaNs follow infinity */
    return b->isa->run(&(scl_task){SCL_EVAL, b->fn, PLACES, b->law, .x = value, .y = value});
}

/* Finds the longest cell of up to 2^*k floats from `first` on, and lowers *k to suit. Returns false
 * if memory ran out. */
static bool find_cell(const builder *b, uint32_t first, int *k, cell *c)
{
    float start;
    memcpy(&start, &first, sizeof start);
    const int exponent = ilogbf(fminf(fmaxf(fabsf(start), FLT_MIN), FLT_MAX));
    for (;; --*k) {
        const double width = ldexp(1, *k + exponent - MANTISSA);
        const double blur = b->fn < STABLE_QUANTILE && isfinite(start) ? b->blur / width : 0;
        double t[PLACES], value[PLACES];
        if (!sample_run(b, start, copysign(width, start), t, value))
            return false;
        if (*k == 0 || blur > 1 || is_one_float(value)) {
            *c = (cell){{(float)value[0]}, fabs(value[0])};
            return true;
        }
        /* A quantile is singular at p = 1, perhaps too faintly for the places to show. */
        const bool singular =
            (b->fn == STABLE_QUANTILE || b->fn == STABLE_ISF) && start + width == 1;
        if (!singular && fit_cell(b, t, value, blur, c))
            return true;
    }
}

/*** Storing it */

/* Scaled to about 1, its terms neither overflow nor need subnormals. */
static bool add_cell(builder *b, const cell *c, int k, uint32_t *entry)
{
    const uint32_t number = b->cell_count++;
    if (number % TILE_CELLS == 0 && !extend(&b->cells, (size_t)TILE_CELLS * CELL_TERMS))
        return false;
    const int exponent = ilogb(fmin(fmax(c->size, FLT_MIN), FLT_MAX));
    for (uint32_t j = 0; j < CELL_TERMS; j++) {
        const float term = (float)ldexp(c->term[j], -exponent);
        memcpy(&b->cells.words[CELL_AT(number) + j * TILE_CELLS], &term, sizeof term);
    }
    *entry =
        (uint32_t)(exponent + FLT_MAX_EXP - 1) << MANTISSA | (uint32_t)k << ENTRY_K_SHIFT | number;
    return true;
}

/* Gives the entry to the 2^k floats from `first` on. */
static bool add_entry(list *entries, uint32_t first, int k, uint32_t entry)
{
    size_t place = first >> BELOW_ROOT;
    int left = BELOW_ROOT;
    while (k < left) {
        if (entries->words[place] < ENTRY_IS_NODE) {
            entries->words[place] = ENTRY_IS_NODE + (uint32_t)entries->count;
            if (!extend(entries, 1 << NODE_BITS))
                return false;
        }
        left -= NODE_BITS;
        place = entries->words[place] - ENTRY_IS_NODE + (first >> left) % (1 << NODE_BITS);
    }
    for (size_t i = 0; i < (size_t)1 << (k - left); i++)
        entries->words[place + i] = entry;
    return true;
}

static bool add_all(builder *b)
{
    _Static_assert(BELOW_ROOT % NODE_BITS == 0, "the last node takes the last bit");
    if (!extend(&b->entries, 1 << ROOT_BITS))
        return false;
    uint32_t first = 0, entry;
    do {
        int k = __builtin_ctz(first | 1U << MANTISSA);
        cell c;
        if (b->cell_count == MOST_FLOAT_CELLS || !find_cell(b, first, &k, &c) ||
            !add_cell(b, &c, k, &entry) || !add_entry(&b->entries, first, k, entry))
            return false;
        first += 1U << k;
    } while (first != 0);
    return true;
}

stable_status scl_float_cells_build(const scl_isa *isa, const scl_law *law, stable_fn fn,
                                    scl_float_image *image)
{
    const law_constants *l = &law->constants;
    builder b = {isa, law, fn, .peak = l->loc + l->anchor * l->scale,
                 .blur = 8 * DBL_EPSILON * fabs(l->loc)};
    bool built = add_all(&b);
    const size_t cells_at = (b.entries.count + TILE_CELLS - 1) / TILE_CELLS * TILE_CELLS;
    built = built && extend(&b.entries, cells_at - b.entries.count + b.cells.count);
    if (built)
        memcpy(b.entries.words + cells_at, b.cells.words, b.cells.count * sizeof *b.cells.words);
    else
        free(b.entries.words);
    free(b.cells.words);
    *image = (scl_float_image){built ? b.entries.words : NULL, b.entries.count, cells_at};
    return built ? STABLE_OK : scl_fail_memory("a table of floats");
}
