/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Plain data that the host and the devices share. */
#ifndef STABLE_KERNELS_LAYOUT
#define STABLE_KERNELS_LAYOUT

/* The values of stable_fn. The inverses come last: those of the lower tail are even. */
enum {
    FN_PDF,
    FN_LOGPDF,
    FN_CDF,
    FN_LOGCDF,
    FN_SF,
    FN_LOGSF,
    FN_QUANTILE,
    FN_ISF,
    FN_ILOGCDF = FN_QUANTILE | 8,
    FN_ILOGSF = FN_ISF | 8
};

/* What a table holds, and its argument. See table.cl. */
enum {
    TABLE_DENSITY,        /* log pdf, of u */
    TABLE_TAILS,          /* log(cdf / sf), of u */
    TABLE_QUANTILE,       /* the signed u - log y0, of log(p / (1 - p)) */
    TABLE_GRADIENT,       /* four rows, of u: log pdf and its derivatives in alpha, beta and u */
    TABLE_TAILS_GRADIENT, /* the same, for log(cdf / sf) */
    TABLE_KINDS
};

#define ROWS_OF(table) ((table) >= TABLE_GRADIENT ? GRADIENT_ROWS : 1)
#define GRADIENT_TABLE_OF(fn) ((fn) == FN_LOGPDF ? TABLE_GRADIENT : TABLE_TAILS_GRADIENT)
#define TABLE_OF(fn)                                                                               \
    ((fn) <= FN_LOGPDF ? TABLE_DENSITY : (fn) <= FN_LOGSF ? TABLE_TAILS : TABLE_QUANTILE)

/* A table's directory has a slot for each sign and each of the leading bits of a key between
 * 2^KEY_LOW and 2^(KEY_LOW + KEY_BINADES). A side's last slot takes every other key. */
enum {
    KEY_LOW = 0,
    KEY_BINADES = 11,
    SLOT_BITS = 6,
    SIDE_SLOTS = (KEY_BINADES << SLOT_BITS) + 1,
    TABLE_SLOTS = 2 * SIDE_SLOTS
};

/* A row is a centre, then the coefficients of a polynomial about it, the constant first.
 * A panel is one row, or GRADIENT_ROWS of them. */
enum { ROW_SIZE = 24, GRADIENT_ROWS = 4 };

/* A cell's coefficients, and the places where it is fitted or checked. See cell.cl. */
enum { CELL_TERMS = 8, CELL_PLACES = CELL_TERMS + 2 };

/* Below this alpha the density is sharp about the S1 location, and tables are pinned to it. Above,
 * that location moves off to infinity as alpha nears 1. Either choice works from 0.7 to 0.9. */
#define ALPHA_PINNED 0.8

/* A law's constants. See law.cl. */
#define LAW_MEMBERS(MEMBER)                                                                        \
    MEMBER(alpha)                                                                                  \
    MEMBER(beta)                                                                                   \
    MEMBER(scale)                                                                                  \
    MEMBER(loc)                                                                                    \
    MEMBER(form)                                                                                   \
    MEMBER(eps)  /* alpha - 1, but never 0 */                                                      \
    MEMBER(sine) /* this and the next four, of pi alpha / 2 */                                     \
    MEMBER(cosine)                                                                                 \
    MEMBER(tangent)                                                                                \
    MEMBER(secant)                                                                                 \
    MEMBER(secant_less_tangent)                                                                    \
    MEMBER(sample_power)                                                                           \
    MEMBER(inverse_scale)                                                                          \
    MEMBER(log_scale)                                                                              \
    MEMBER(shift_per_beta)                                                                         \
    MEMBER(anchor) /* (x - loc) / scale at y = 0 */                                                \
    MEMBER(y0)     /* this and the next are set by law_with_axis() */                              \
    MEMBER(log_y0)

#define DOUBLE_MEMBER(name) double name;
typedef struct {
    LAW_MEMBERS(DOUBLE_MEMBER)
} law_constants;

#endif
