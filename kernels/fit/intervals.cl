/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The log probability of a node's interval, and its gradient. It follows bins.cl.
 *
 * A narrow interval gets Gauss's three-point rule on the density. Any other is a difference of
 * tails, taken on its own side of the law. For fn = logpdf, logcdf and logsf in turn, a back end
 * takes the gradients of fn at interval_arguments(), and hands them to interval_take(). */

enum { SCL_INTERVAL_POINTS = 3 };

/* Narrow is under 0.01 of the distance in which the density bends. There the rule's error is 1e-15,
 * and a difference of tails would lose over two digits. */
#define NARROW 0.01

/* `found` has a value that is NaN until one of the functions has given it. Returns the count. */
FUNCTION unsigned interval_arguments(int fn, GLOBAL const scl_bin *bin, unsigned node,
                                     const scl_trial *trial, const scl_node_value *found,
                                     double x[SCL_INTERVAL_POINTS], double *width)
{
    if (!isnan(found->value))
        return 0;
    double lower = node_argument(bin, node, trial), upper;
    if (bin->kind == SCL_BIN_INTERVALS) {
        *width = (bin->moment[node] - bin->offset[node]) / trial->scale;
        upper = standard_argument(trial, bin->moment[node], 0);
    } else {
        *width = bin->tick / trial->scale;
        upper = lower + *width / 2;
        lower -= *width / 2;
    }
    const double middle = lower / 2 + upper / 2, distance = middle - trial->peak;
    if (fn == FN_LOGPDF) {
        const double reach = 0.38729833462074168852 * *width; /* sqrt(3 / 5) / 2 */
        x[0] = middle, x[1] = middle - reach, x[2] = middle + reach;
        return *width < NARROW * fmax(trial->peak_width, fabs(distance)) ? 3 : 0;
    }
    const int above = distance > 0;
    x[0] = above ? lower : upper, x[1] = above ? upper : lower;
    return above != (fn == FN_LOGSF) ? 0 : isfinite(x[1]) ? 2 : 1;
}

/* The gradient of log(sum of weight[k] exp(value[k])), in which the first term is not dwarfed. */
FUNCTION scl_node_value log_sum(unsigned count, const double *weight, const scl_node_value *terms)
{
    scl_node_value sum = {0, 0, 0, 0, 0, 0};
    double total = 0;
    for (unsigned k = 0; k < count; k++) {
        const double share = weight[k] * (k == 0 ? 1 : exp(terms[k].value - terms[0].value));
        if (share == 0) /* beyond the support, derivatives are NaN */
            continue;
        total += share;
        sum.alpha += share * terms[k].alpha, sum.beta += share * terms[k].beta;
        sum.scale += share * terms[k].scale, sum.x += share * terms[k].x;
    }
    sum.value = total > 0 ? terms[0].value + log(total) : -HUGE_VAL;
    sum.alpha /= total, sum.beta /= total, sum.scale /= total, sum.x /= total;
    return sum;
}

FUNCTION void interval_take(int fn, unsigned count, double width, const scl_node_value *terms,
                            scl_node_value *found)
{
    if (fn != FN_LOGPDF) {
        const double signs[2] = {1, -1};
        *found = log_sum(count, signs, terms);
        return;
    }
    /* In a light tail the density falls much faster than the distance from the peak tells. */
    for (unsigned k = 0; k < count; k++)
        if (!(fabs(terms[k].x) * width < 3 * NARROW))
            return;
    const double gauss[SCL_INTERVAL_POINTS] = {8.0 / 18, 5.0 / 18, 5.0 / 18};
    *found = log_sum(count, gauss, terms);
    found->value += log(width);
}
