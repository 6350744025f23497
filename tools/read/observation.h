/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One row's values, on their way from a file to whoever uses them. */
#ifndef STABLE_TOOLS_OBSERVATION_H
#define STABLE_TOOLS_OBSERVATION_H

#include <stddef.h>

typedef struct {
    size_t line;          /* in a raw file, the value's number */
    const char *label;    /* its date or index, or NULL */
    const double *values; /* one for each series; NaN where that series has none */
    double weight;        /* 1 if there are no weights */
    const double *prices; /* those at which the values end, if they are returns; else NULL */
} observation;

typedef struct {
    void (*take)(const observation *next, void *user);
    void (*pause)(void *user); /* the reader is about to wait for input; may be NULL */
    void *user;
} observer;

#endif
