/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The result of fit --joint, and its reports. */
#ifndef STABLE_TOOLS_JOINT_H
#define STABLE_TOOLS_JOINT_H

#include "tools/report/risk.h"
#include "tools/report/source.h"

typedef struct {
    const options *given;
    subject of;
    size_t d;
    char **names; /* of the columns: their own, or "column 2" */
    const double *weights;
    double *rows;

    double held; /* alpha, or NaN */
    stable_elliptical_estimate estimate;
    double *loc, *loc_se, *shape, *shape_se;
    stable_elliptical *law;

    double *holdings; /* of --portfolio, or NULL */
    stable_params portfolio;
    risk_estimate *risks;
} joint_result;

void joint_print(FILE *out, const joint_result *fit);
record_fields joint_record;

/* The points' radii against their law. */
void joint_plot(const joint_result *fit);

#endif
