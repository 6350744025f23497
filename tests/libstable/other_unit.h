/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#ifndef STABLE_TESTS_LIBSTABLE_OTHER_UNIT_H
#define STABLE_TESTS_LIBSTABLE_OTHER_UNIT_H

#include <stable-cl/stable_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets the thread count and creates S0(1.5, 0.5, 1, 0), in a source file of its own. */
StableDist *create_in_other_unit(unsigned threads);

#ifdef __cplusplus
}
#endif

#endif
