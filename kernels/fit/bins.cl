/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A bin's likelihood, from the standard law's gradient at its nodes. One lane alone.
 * It follows real.cl, layout.cl and chebyshev.cl. */

FUNCTION int is_compressed(GLOBAL const scl_bin *bin)
{
    return bin->kind <= SCL_BIN_LOGARITHMIC;
}

FUNCTION int is_coarse(GLOBAL const scl_bin *bin)
{
    return bin->tick > 0 || bin->kind == SCL_BIN_INTERVALS;
}

/* The standard law's argument at anchor + offset. */
FUNCTION double standard_argument(const scl_trial *trial, double anchor, double offset)
{
    return (((anchor - trial->loc) + offset) - trial->loc_low) / trial->scale -
           trial->beta * trial->drift;
}

FUNCTION double node_argument(GLOBAL const scl_bin *bin, unsigned node, const scl_trial *trial)
{
    return is_compressed(bin) ? standard_argument(trial, bin->anchor, bin->offset[node])
                              : standard_argument(trial, bin->offset[node], 0);
}

/* The Hermite polynomial is p + T_8 q, where p takes the values and q mends the slopes. Returns
 * the sum of T_8 q over the bin's points, and an estimate of the error that remains. */
FUNCTION double hermite_term(GLOBAL const scl_bin *bin, const scl_trial *trial,
                             GLOBAL const scl_node_value *values, double *error)
{
    double p[SCL_NODES] = {0}, q[SCL_NODES] = {0}, size = 1;
    UNROLL
    for (unsigned j = 0; j < SCL_NODES; j++) {
        UNROLL
        for (unsigned k = 1; k < SCL_NODES; k++)
            p[k] += chebyshev_share(k, j) * (values[j].value - values[0].value);
    }
    UNROLL
    for (unsigned j = 0; j < SCL_NODES; j++) {
        double slope =
            values[j].x * (bin->half_width *
                           (bin->kind == SCL_BIN_LOGARITHMIC ? bin->offset[j] : 1) / trial->scale);
        const double here = fabs(values[j].value) + fabs(slope);
        size = here > size ? here : size;
        UNROLL
        for (unsigned k = 1; k < SCL_NODES; k++)
            slope -= p[k] * chebyshev_slope(k, j);
        UNROLL
        for (unsigned k = 0; k < SCL_NODES; k++)
            q[k] += slope * (chebyshev_share(k, j) / chebyshev_slope(SCL_NODES, j));
    }
    double sum = 0;
    for (unsigned k = 0; k < SCL_NODES; k++)
        sum += q[k] * (bin->moment[SCL_NODES + k] + bin->moment[SCL_NODES - k]) / 2;
    /* What is left of the last coefficients after the values' own noise, which is greater in the
     * difference of two tails. */
    const double tail = fabs(q[7]) / 2 + fabs(q[6]) / 8 - (bin->tick > 0 ? 2e-12 : 5e-14) * size;
    /* The first term left out is a multiple of T_8^2, which does not average out. */
    *error = tail > 0 ? tail * (bin->moment[0] / 4 + bin->leverage) : 0;
    return sum;
}

/* What the errors in the bin's gradient can cost the likelihood: their squares, over the
 * information. But across a bound the derivative grows exponentially in a thin tail, and only its
 * sign matters. */
FUNCTION double gradient_error(GLOBAL const scl_bin *bin, const scl_trial *trial,
                               GLOBAL const scl_node_value *values)
{
    double sum[3] = {0}, square[3] = {0}, sixth[3] = {0}, seventh[3] = {0}, error = 0;
    UNROLL
    for (unsigned j = 0; j < SCL_NODES; j++) {
        const double score[3] = {values[j].alpha, values[j].beta, values[j].x};
        for (unsigned i = 0; i < 3; i++) {
            sum[i] += bin->weight[j] * score[i];
            square[i] += fabs(bin->weight[j]) * score[i] * score[i];
            sixth[i] += chebyshev_share(6, j) * score[i];
            seventh[i] += chebyshev_share(7, j) * score[i];
        }
    }
    for (unsigned i = 0; i < 3; i++) {
        const double lack = (fabs(seventh[i]) / 4 + fabs(sixth[i]) / 16) * bin->leverage;
        if (!(trial->wanted >> i & 1) || !(square[i] < 1e300))
            continue;
        if (trial->bounds >> i & 1)
            error += lack > 0.002 * (1 + fabs(sum[i])) ? 0.01 : 0;
        else
            error += lack * lack / (square[i] + 0.03 * trial->total);
    }
    return error;
}

/* Adds a bin to the sums, and returns the bin's error. */
FUNCTION double add_bin(GLOBAL const scl_bin *bin, const scl_trial *trial,
                        GLOBAL const scl_node_value *values, scl_sums *sums)
{
    double error = 0, loglik = 0;
    if (is_compressed(bin)) {
        const double term = hermite_term(bin, trial, values, &error);
        /* If a node is outside the support, the plain sum says so. */
        error = isfinite(term) ? error + gradient_error(bin, trial, values) : 0;
        loglik = isfinite(term) ? term : 0;
    }
    for (unsigned j = 0; j < bin->nodes; j++) {
        const double slope = values[j].x, drift = trial->drift * slope;
        const double score[4] = {values[j].alpha, values[j].beta - drift,
                                 values[j].scale - trial->beta * drift, -trial->per_unit * slope};
        loglik += bin->weight[j] * (values[j].value + (is_coarse(bin) ? 0 : trial->log_per_unit));
        /* A truncation has a negative weight. If it leaves almost nothing, digits would cancel. */
        if (bin->kind == SCL_BIN_INTERVALS && bin->weight[j] < 0 && !(values[j].value > -500))
            loglik = NAN;
        UNROLL
        for (unsigned row = 0; row < 4; row++) {
            const double weighted = bin->weight[j] * score[row];
            sums->gradient[row] += weighted;
            UNROLL
            for (unsigned column = 0; column < 4; column++)
                sums->outer.at[row][column] += weighted * score[column];
        }
    }
    sums->loglik += loglik;
    sums->error += error;
    sums->bins += is_compressed(bin);
    return error;
}
