/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A cell: a polynomial of degree 7 over a short run of a float's or a double's values. */

/* A cell's variable runs from 0 to 1. It interpolates at the first eight places: the zeros of T_8,
 * stretched to the ends and rounded so that the keys there are exact. So a cell begins with the
 * panel's own value. The error has peaks at the last two places, where it is then measured. */
CONSTANT double cell_place[CELL_PLACES] = {0,          1,           205.0 / 512, 307.0 / 512,
                                           39.0 / 512, 473.0 / 512, 111.0 / 512, 401.0 / 512,
                                           15.0 / 512, 497.0 / 512};

FUNCTION real cell_value(const real term[CELL_TERMS], real t)
{
    const real square = t * t;
    const real high = MAD(MAD(term[7], square, term[5]), square, term[3]);
    const real low = MAD(MAD(term[6], square, term[4]), square, term[2]);
    return MAD(MAD(MAD(high, t, low), t, term[1]), t, term[0]);
}

/* Newton's divided differences, multiplied out. */
FUNCTION void interpolate_cell(const real value[CELL_PLACES], real term[CELL_TERMS])
{
    UNROLL
    for (int k = 0; k < CELL_TERMS; k++)
        term[k] = value[k];
    UNROLL
    for (int order = 1; order < CELL_TERMS; order++) {
        UNROLL
        for (int k = CELL_TERMS - 1; k >= order; k--)
            term[k] = (term[k] - term[k - 1]) * (1 / (cell_place[k] - cell_place[k - order]));
    }
    UNROLL
    for (int order = CELL_TERMS - 2; order > 0; order--) {
        UNROLL
        for (int k = order; k < CELL_TERMS - 1; k++)
            term[k] = MAD(term[k + 1], splat(-cell_place[order]), term[k]);
    }
}
