/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "other_unit.h"

StableDist *create_in_other_unit(unsigned threads)
{
    stable_set_THREADS(threads);
    return stable_create(1.5, 0.5, 1, 0, 0);
}
