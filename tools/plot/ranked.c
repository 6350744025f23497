/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranked.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Puts a point among the outermost, and returns the one that has no room there, or none. */
static ranked_point displace(ranked *out, ranked_point point)
{
    ranked_point *points = out->points, dropped = {0};
    if (out->count < RANKED_OUTERMOST)
        out->count++;
    else if (point.distance > points[out->count - 1].distance)
        dropped = points[out->count - 1];
    else
        return point;
    size_t at = out->count - 1;
    for (; at > 0 && points[at - 1].distance < point.distance; at--)
        points[at] = points[at - 1];
    points[at] = point;
    return dropped;
}

void ranked_make(ranked *out, const plotted_data *data, double centre, double side, double unit,
                 double farthest)
{
    struct {
        ranked_point innermost;
        double weight;
    } bins[RANKED_BINS];
    memset(bins, 0, sizeof bins);
    const double start = log(unit), gain = RANKED_BINS / (log(farthest + 2 * unit) - start);
    out->count = 0;
    for (size_t i = 0; i < data->count; i++) {
        const double distance = side * (data->values[i] - centre);
        const double weight = data->weights ? data->weights[i] : 1;
        if (distance < 0 || (distance == 0 && side < 0) || weight == 0)
            continue;
        const ranked_point point =
            displace(out, (ranked_point){fmin(distance, DBL_MAX), weight, 0});
        const double bin = gain * (log(point.distance + unit) - start);
        const size_t k = bin < RANKED_BINS ? (size_t)fabs(bin) : RANKED_BINS - 1;
        if (point.weight > 0 &&
            (bins[k].weight == 0 || point.distance < bins[k].innermost.distance))
            bins[k].innermost = point;
        bins[k].weight += point.weight;
    }
    double beyond = 0;
    for (size_t k = 0; k < out->count; k++)
        out->points[k].beyond = beyond += out->points[k].weight;
    for (size_t k = RANKED_BINS; k-- > 0;)
        if (bins[k].weight > 0) {
            bins[k].innermost.beyond = beyond += bins[k].weight;
            out->points[out->count++] = bins[k].innermost;
        }
}
