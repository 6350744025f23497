/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels of lib/opencl/bins.c, in the order in which they run. */

/* clang-format off */
#include "kernels/core/real.cl"
#include "kernels/core/layout.cl"
#include "kernels/stable/common.cl"
#include "kernels/stable/integral.cl"
#include "kernels/fit/layout.cl"
#include "kernels/core/chebyshev.cl"
#include "kernels/fit/bins.cl"
#include "kernels/fit/intervals.cl"
/* clang-format on */

#define BIN_ARGUMENTS                                                                              \
    ulong first, ulong end, uint count, global double *data, global const scl_bin *bins,           \
        global scl_node_value *values, global scl_sums *parts

/* `data` holds `count` trials, then their sums, then the error of each pair. */
#define TRIALS ((global const scl_placed_trial *)data)
#define SUMS (data + count * (sizeof(scl_placed_trial) / sizeof(double)))
#define ERRORS (SUMS + count * SCL_SUMS_DOUBLES)

/* Finds a pair's trial, and returns the place of its bin. */
FUNCTION uint find_pair(global const scl_placed_trial *trials, uint count, uint pair,
                        scl_trial *trial)
{
    uint low = 0;
    for (uint step = 1U << (31 - clz(count)); step > 0; step /= 2)
        if (low + step < count && trials[low + step].first_pair <= pair)
            low += step;
    *trial = trials[low].trial;
    return trials[low].first_bin + (pair - trials[low].first_pair);
}

FUNCTION scl_node_value standard_gradient(int fn, const scl_trial *trial, double x)
{
    mask valid;
    const law l = checked_law(trial->alpha, trial->beta, 1, 0, trial->form, &valid);
    const gradient g = direct_gradient(fn, &l, valid, x);
    const scl_node_value value = {g.log_pdf, g.alpha, g.beta, g.scale, g.loc, g.x};
    return value;
}

/* The bin of the ith node, or 0 if there is no such node. */
FUNCTION global const scl_bin *find_node(global const scl_placed_trial *trials, uint count,
                                         global const scl_bin *bins, ulong i, scl_trial *trial)
{
    global const scl_bin *bin = bins + find_pair(trials, count, (uint)(i / SCL_NODES), trial);
    return i % SCL_NODES < bin->nodes ? bin : 0;
}

kernel void evaluate_nodes(BIN_ARGUMENTS)
{
    const ulong i = first + get_global_id(0);
    scl_trial trial;
    global const scl_bin *bin = i < end ? find_node(TRIALS, count, bins, i, &trial) : 0;
    if (bin && !is_coarse(bin))
        values[i] = standard_gradient(FN_LOGPDF, &trial, node_argument(bin, i % SCL_NODES, &trial));
}

/* Only coarse data needs this one. */
kernel void evaluate_intervals(BIN_ARGUMENTS)
{
    const ulong i = first + get_global_id(0);
    scl_trial trial;
    global const scl_bin *bin = i < end ? find_node(TRIALS, count, bins, i, &trial) : 0;
    if (!bin || !is_coarse(bin))
        return;
    scl_node_value found = {NAN, 0, 0, 0, 0, 0}, terms[SCL_INTERVAL_POINTS];
    for (int fn = FN_LOGPDF; fn <= FN_LOGSF; fn += 2) {
        double x[SCL_INTERVAL_POINTS], width;
        const uint points = interval_arguments(fn, bin, i % SCL_NODES, &trial, &found, x, &width);
        for (uint k = 0; k < points; k++)
            terms[k] = standard_gradient(fn, &trial, x[k]);
        if (points > 0)
            interval_take(fn, points, width, terms, &found);
    }
    values[i] = found;
}

kernel void sum_pairs(BIN_ARGUMENTS)
{
    const ulong pair = first + get_global_id(0);
    if (pair >= end)
        return;
    scl_trial trial;
    global const scl_bin *bin = bins + find_pair(TRIALS, count, (uint)pair, &trial);
    scl_sums sums = {0};
    ERRORS[pair] = add_bin(bin, &trial, values + pair * SCL_NODES, &sums);
    parts[pair] = sums;
}

/* A work-item adds up one member of one trial's sums. */
kernel void sum_trials(BIN_ARGUMENTS)
{
    const ulong i = first + get_global_id(0), trial = i / SCL_SUMS_ITEMS,
                member = i % SCL_SUMS_ITEMS;
    if (i >= end || member >= SCL_SUMS_DOUBLES)
        return;
    double sum = 0;
    for (uint k = 0; k < TRIALS[trial].bins; k++)
        sum += ((global const double *)(parts + TRIALS[trial].first_pair + k))[member];
    SUMS[trial * SCL_SUMS_DOUBLES + member] = sum;
}
