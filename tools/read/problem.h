/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Why a file cannot be read. */
#ifndef STABLE_TOOLS_PROBLEM_H
#define STABLE_TOOLS_PROBLEM_H

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[2048];
} problem;

/* Appends to the text, in the manner of printf(). */
#define problem_add(p, ...)                                                                        \
    ((void)snprintf((p)->text + strlen((p)->text), sizeof(p)->text - strlen((p)->text),            \
                    __VA_ARGS__))

/* Sets the text, and is false. */
#define refuse(p, ...) ((void)snprintf((p)->text, sizeof(p)->text, __VA_ARGS__), false)

#endif
