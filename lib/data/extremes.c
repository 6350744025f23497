/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tells a code or a limit from an honest extreme. Rounding makes ties too, but they grow rarer out
 * in a tail, so an extreme in a tail should be repeated no more than the values next to it. */
#include "config.h"

#include "signs.h"

#include <math.h>
#include <stdlib.h>

enum { NEIGHBOURS = 16, BULK = 256 };

/* The distinct values next to an extreme, nearest first, as if it were the greatest. */
typedef struct {
    double value[NEIGHBOURS + 1], count[NEIGHBOURS + 1];
    size_t size;
} neighbours;

static neighbours find_neighbours(size_t n, const double *x, const scl_extreme *end)
{
    neighbours near = {.size = 0};
    for (size_t i = 0; i < n; i++) {
        const double y = end->side * x[i];
        if ((near.size == NEIGHBOURS && y < near.value[NEIGHBOURS - 1]) || x[i] == end->value)
            continue;
        size_t k = near.size;
        while (k > 0 && near.value[k - 1] < y)
            k--;
        if (k > 0 && near.value[k - 1] == y) {
            near.count[k - 1]++;
            continue;
        }
        for (size_t j = near.size; j > k; j--) {
            near.value[j] = near.value[j - 1];
            near.count[j] = near.count[j - 1];
        }
        near.value[k] = y;
        near.count[k] = 1;
        near.size += near.size < NEIGHBOURS;
    }
    return near;
}

/* Whether `count` is too many for a value that ties as its neighbours do. */
static bool is_piled_up(double count, const neighbours *near)
{
    /* Large counts are Poisson, and are compared with the two nearest at 3 standard deviations. */
    const double next = fmax(near->count[0], near->count[1]);
    if (count - next > 3 * sqrt(count + next))
        return true;
    /* Small ones go by Laplace's rule of succession. Three equal values beside 16 single ones have
     * a chance of 0.006 by it, and far less in a tail. Fewer neighbours are tried too, since
     * the further ones may lie in the bulk, where ties are common. */
    double total = 0;
    for (size_t k = 0; k < near->size; k++) {
        total += near->count[k];
        const double ties = total - (double)(k + 1);
        double chance = 1;
        for (size_t i = 1; (double)i < count; i++)
            chance *= (ties + (double)i) / (total + 1 + (double)i);
        if (chance < 0.006)
            return true;
    }
    return false;
}

static int descending(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

/* Whether the other values thin out towards the extreme. At the steep edge of a one-sided law they
 * do not, and there rounding alone piles them up. */
static bool is_in_tail(size_t n, const double *x, const scl_extreme *end, const neighbours *near)
{
    const size_t stride = (n - end->count - 1) / BULK + 1;
    double bulk[BULK];
    size_t size = 0;
    for (size_t i = 0, others = 0; i < n; i++)
        if (x[i] != end->value && others++ % stride == 0)
            bulk[size++] = end->side * x[i];
    qsort(bulk, size, sizeof *bulk, descending);

    const double extreme = end->side * end->value;
    double tick = extreme - near->value[0];
    for (size_t k = 1; k < near->size; k++)
        tick = fmin(tick, near->value[k - 1] - near->value[k]);
    const double quartile = bulk[size / 4], median = bulk[size / 2];
    const double outer = extreme - quartile - 1.5 * tick;
    return outer > quartile - median && outer > (median - bulk[3 * size / 4]) / 2;
}

/* Whether no rounding could have made the pile, even at a steep edge, since it would tie some of
 * the neighbours too. */
static bool stands_alone(const scl_extreme *end, const neighbours *near)
{
    for (size_t k = 0; k < near->size; k++)
        if (near->count[k] > 1)
            return false;
    return near->size == NEIGHBOURS && end->count >= 40;
}

/* 2 for 99, 4 for -99.99, and 0 for a number with any other digit. */
static int count_nines(double value)
{
    double nines = 9;
    for (int count = 2; count <= 9; count++) {
        nines = 10 * nines + 9;
        double unit = 1;
        for (int decimals = 0; decimals < count; decimals++) {
            if (fabs(value) == nines / unit)
                return count;
            unit *= 10;
        }
    }
    return 0;
}

static uint32_t judge(size_t n, const double *x, const scl_extreme *end, const neighbours *near)
{
    if (near->size < 4)
        return 0;
    const double gap = end->side * end->value - near->value[0];
    const double reach = near->value[0] - near->value[near->size - 1];
    /* Four nines are a code even once: whole numbers end there in under 1 of 10,000 series. */
    if (gap > reach / 2 && count_nines(end->value) >= (end->count > 1 ? 2 : 4))
        return STABLE_DATA_MISSING_CODE;
    if (end->count < 3 || !is_piled_up((double)end->count, near) ||
        !(stands_alone(end, near) || is_in_tail(n, x, end, near)))
        return 0;
    return gap > 2 * reach ? STABLE_DATA_MISSING_CODE : STABLE_DATA_CLIPPED;
}

/* A heavy tail may reach past a code. Nines that outnumber all their neighbours are one anyway. */
static void find_inner_code(scl_extreme *end, const neighbours *near)
{
    double total = 0;
    for (size_t k = 0; k < near->size; k++)
        total += near->count[k];
    for (size_t k = 0; near->size == NEIGHBOURS && k < NEIGHBOURS; k++)
        if (2 * near->count[k] > total && count_nines(near->value[k]) > 2)
            *end = (scl_extreme){end->side * near->value[k], end->side, (size_t)near->count[k],
                                 STABLE_DATA_MISSING_CODE, true};
}

void scl_judge_extremes(size_t n, const double *x, scl_extreme ends[2])
{
    double low = x[0], high = x[0];
    for (size_t i = 1; i < n; i++) {
        low = x[i] < low ? x[i] : low;
        high = x[i] > high ? x[i] : high;
    }
    size_t lows = 0, highs = 0;
    for (size_t i = 0; i < n; i++) {
        lows += x[i] == low;
        highs += x[i] == high;
    }
    ends[0] = (scl_extreme){.value = low, .side = -1, .count = lows};
    ends[1] = (scl_extreme){.value = high, .side = 1, .count = highs};
    for (scl_extreme *end = ends; end < ends + 2; end++) {
        const neighbours near = find_neighbours(n, x, end);
        end->sign = judge(n, x, end, &near);
        if (!end->sign)
            find_inner_code(end, &near);
    }
}
