/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Looking up a law's tables, which lib/table/ builds.
 *
 * An argument's distance from the table's origin, as a float, picks a slot by its leading bits.
 * The back end maps the slot to a panel and loads its rows. A panel of NaN stands wherever no
 * polynomial meets the bound, so a result of NaN means a miss: take the point to direct.cl. */

typedef struct {
    real argument;
    word slot;
    real z, size; /* (x - loc) / scale, and |y| + y0 */
    real side;    /* y, or the logit less the origin */
} lookup;

FUNCTION word slot_of(real distance, real side)
{
    const double least = 1.0 / (1 << -KEY_LOW);
    const real key = fmin(fmax(distance, 0) + least, least * (1 << KEY_BINADES));
    const word index = (bits_of(key) >> (52 - SLOT_BITS)) - ((1023 + KEY_LOW) << SLOT_BITS);
    return index + index + (bits_of(side) >> 63);
}

/* Sets z and size, and returns y. */
FUNCTION real distance_at(const law *l, real x, lookup *at)
{
    at->z = (x - l->loc) * l->inverse_scale;
    const real y = at->z - l->anchor;
    at->size = fabs(y) + l->y0, at->side = y;
    return y;
}

/* `origin` is the table's own: log y0, or for the quantile a logit near the anchor's. */
FUNCTION lookup locate(int fn, const law *l, real origin, real x)
{
    lookup at;
    if (fn >= FN_QUANTILE) {
        at.argument = logit_of(fn, x);
        at.side = at.argument - origin;
        at.slot = slot_of(fabs(at.side), at.side);
        at.z = at.size = splat(0);
        return at;
    }
    const real y = distance_at(l, x, &at);
    at.argument = quick_log(at.size);
    at.slot = slot_of(at.argument - origin, y);
    return at;
}

/* Even and odd terms apart halve the latency, and the constant comes last, so rounds once. */
FUNCTION real row_value(const real row[ROW_SIZE], real argument)
{
    const real t = argument - row[0], square = t * t;
    real odd = row[ROW_SIZE - 2], even = row[ROW_SIZE - 1];
    UNROLL
    for (int k = ROW_SIZE - 4; k >= 2; k -= 2) {
        odd = MAD(odd, square, row[k]);
        even = MAD(even, square, row[k + 1]);
    }
    return MAD(MAD(even, t, odd), t, row[1]);
}

/* fn, from its row's value. A symmetric law's median is exact. */
FUNCTION real table_value(int fn, const law *l, const lookup *at, real value)
{
    if (fn > FN_LOGPDF && any_lane(symmetric(l)))
        value = pick((at->side == 0) & (fabs(value) < 1), 0, value);
    return finish_value(fn, l, value);
}

/* The gradient of logpdf, logcdf or logsf, from the values of its table's four rows. A miss has NaN
 * for its first member. */
FUNCTION gradient table_gradient(int fn, const law *l, const lookup *at,
                                 const real value[GRADIENT_ROWS])
{
    const real slope = value[3] * (1 / at->size);
    if (fn == FN_LOGPDF)
        return finish_gradient(fn, l, value[0], value[1], value[2], slope, at->z * slope);
    /* logcdf moves by sf times what the logit does, and logsf by -cdf times that. */
    const real share =
        fn == FN_LOGCDF ? finish_value(FN_SF, l, value[0]) : -finish_value(FN_CDF, l, value[0]);
    return finish_gradient(fn, l, table_value(fn, l, at, value[0]), share * value[1],
                           share * value[2], share * slope, share * (at->z * slope));
}
