/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What `regress` and `garch` share: --fix, and the reports of a stable_model's estimates. */
#ifndef STABLE_TOOLS_ESTIMATES_H
#define STABLE_TOOLS_ESTIMATES_H

#include "tools/common/options.h"
#include "tools/report/record.h"

typedef struct {
    stable_model *model;
    size_t size;
    bool *held;
} named_model;

/* After a failure the numbers are not shown. */
typedef struct {
    const stable_model_fit *fit;
    const double *values, *errors, *covariance;
    bool failed;
} estimates;

/* Takes over a model, and holds what --fix names. */
named_model named_model_adopt(const options *given, stable_model *model);
void named_model_hold(named_model *m, size_t param, double value);
void named_model_free(named_model *m);

/* A line for each parameter, and log L. */
void estimates_print(FILE *out, const named_model *m, const estimates *e);

/* The first `plain` parameters are fields under their own names. The rest have a user's names, and
 * so are items of `slopes`. */
void estimates_record(record *rec, const named_model *m, const estimates *e, size_t plain);

/* For --residuals: a table of numbers, whose columns have the names in `heading`. */
void print_columns(FILE *out, const char *heading, size_t rows, size_t count,
                   const double *const *columns);

#endif
