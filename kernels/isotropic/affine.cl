/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Between an elliptical law's points and the isotropic law's. A point is an array of d reals: a row
 * of the caller's on a device, and several rows side by side on a CPU. It follows layout.cl. */

typedef struct {
    unsigned d;
    GLOBAL const double *loc, *inverse, *factor; /* the matrices are NULL for the identity */
} affine;

FUNCTION affine affine_from(GLOBAL const double *numbers, unsigned d)
{
    const int shaped = numbers[AFFINE_SHAPED] != 0;
    const affine map = {d, numbers + AFFINE_LOC, shaped ? numbers + AFFINE_INVERSE(d) : 0,
                        shaped ? numbers + AFFINE_FACTOR(d) : 0};
    return map;
}

/* The TILE elements from `first` on of matrix (x - loc) shrink, or of that with its transpose.
 * `loc` may be NULL. Those past the dth are 0. */
FUNCTION void multiply_tile(GLOBAL const double *matrix, int transposed, unsigned d, unsigned first,
                            GLOBAL const real *x, GLOBAL const double *loc, double shrink,
                            real out[TILE])
{
#define ELEMENT(k) (loc ? x[k] * shrink - loc[k] * shrink : x[k] * shrink)
    UNROLL
    for (unsigned j = 0; j < TILE; j++)
        out[j] = !matrix && first + j < d ? ELEMENT(first + j) : splat(0);
    if (!matrix)
        return;
    const unsigned row = transposed ? 1 : PADDED(d), column = transposed ? PADDED(d) : 1;
    const unsigned end = transposed || first + TILE > d ? d : first + TILE;
    for (unsigned k = transposed ? first : 0; k < end; k++) {
        const real element = ELEMENT(k);
        UNROLL
        for (unsigned j = 0; j < TILE; j++)
            out[j] = MAD(splat(matrix[(first + j) * row + k * column]), element, out[j]);
    }
#undef ELEMENT
}

FUNCTION real squared_radius(const affine *map, GLOBAL const real *x, double shrink)
{
    real sum = splat(0);
    for (unsigned first = 0; first < map->d; first += TILE) {
        real z[TILE];
        multiply_tile(map->inverse, 0, map->d, first, x, map->loc, shrink, z);
        sum += MAD(z[0], z[0], z[1] * z[1]) + MAD(z[2], z[2], z[3] * z[3]);
    }
    return sum;
}

/* For a radius whose square does not fit a double, or a point that is not finite. */
OUTLINED real extreme_radius(const affine *map, GLOBAL const real *x, real square)
{
    real size = splat(0);
    for (unsigned k = 0; k < map->d; k++)
        size += fabs(x[k]);
    const real large = sqrt(squared_radius(map, x, 0x1p-600)) * 0x1p600;
    return pick(square < INF, sqrt(square), pick(large < INF, large, size + INF));
}

FUNCTION real radius_of(const affine *map, GLOBAL const real *x)
{
    const real square = squared_radius(map, x, 1);
    return any_lane(invert(square < INF)) ? extreme_radius(map, x, square) : sqrt(square);
}

/* Sets y to shape^-1 (x - loc) slope / size. */
FUNCTION void spread_slope(const affine *map, GLOBAL const real *x, real slope, real size,
                           GLOBAL real *y)
{
    const unsigned d = map->d;
    const real per_size = 1 / size;
    real z[TILE];
    for (unsigned first = 0; first < d; first += TILE) {
        multiply_tile(map->inverse, 0, d, first, x, map->loc, 1, z);
        for (unsigned j = 0; j < TILE && first + j < d; j++)
            y[first + j] = z[j] * per_size;
    }
    for (unsigned first = 0; first < d; first += TILE) {
        multiply_tile(map->inverse, 1, d, first, y, 0, 1, z);
        for (unsigned j = 0; j < TILE && first + j < d; j++)
            y[first + j] = z[j] * slope;
    }
}

/* Replaces y by loc + factor y stretch. */
FUNCTION void shape_point(const affine *map, real stretch, GLOBAL real *y)
{
    for (unsigned end = PADDED(map->d); end > 0; end -= TILE) {
        const unsigned first = end - TILE;
        real z[TILE];
        multiply_tile(map->factor, 0, map->d, first, y, 0, 1, z);
        for (unsigned j = 0; j < TILE && first + j < map->d; j++)
            y[first + j] = MAD(z[j], stretch, splat(map->loc[first + j]));
    }
}
