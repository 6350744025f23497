/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitted.h"

const double *returns_of(int index)
{
    static double returns[4][DAYS];
    FILE *file = test_open_data("eu-stocks.csv");
    char line[200];
    double before[4] = {0};
    ck_assert(fgets(line, sizeof line, file));
    for (int t = -1; t < DAYS && fgets(line, sizeof line, file); t++) {
        char *next = line;
        for (int j = 0; j < 4; j++) {
            const double now = 100 * log(strtod(next + (j > 0), &next));
            if (t >= 0)
                returns[j][t] = now - before[j];
            before[j] = now;
        }
    }
    fclose(file);
    return returns[index];
}

stable_model *new_regression(size_t regressors, stable_form form)
{
    stable_model *model;
    test_ok(stable_regression_create(test_ctx(), regressors, NULL, form, &model));
    return model;
}

stable_model *new_garch(size_t ar, size_t ma, stable_garch_kind kind)
{
    stable_model *model;
    test_ok(stable_garch_create(test_ctx(), ar, ma, kind, &model));
    return model;
}

stable_status try_regression(const stable_model *model, size_t n, const double *x, const double *y,
                             const double *weights, fitted *out)
{
    return stable_regression_fit(model, n, x, y, weights, &out->fit, out->values, out->errors,
                                 out->covariance);
}

stable_status try_garch(const stable_model *model, size_t n, const double *data, fitted *out)
{
    return stable_garch_fit(model, n, data, &out->fit, out->values, out->errors, out->covariance);
}

void draw_errors(double alpha, double beta, uint64_t seed, size_t n, double *y)
{
    stable_dist *dist = test_dist((stable_params){alpha, beta, 1, 0, STABLE_S0, 0});
    test_ok(stable_sample(dist, seed, 0, n, y));
    stable_dist_destroy(dist);
}
