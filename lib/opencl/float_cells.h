/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One function of one law at every float, as kernels/opencl/float_layout.cl lays it out. */
#ifndef STABLE_LIB_OPENCL_FLOAT_CELLS_H
#define STABLE_LIB_OPENCL_FLOAT_CELLS_H

#include "../backend.h"

typedef struct {
    uint32_t *words; /* the entries, then the cells; to be given to free() */
    size_t count, cells_at;
} scl_float_image;

/* Builds the image from the values that the host gives in doubles. */
stable_status scl_float_cells_build(const struct scl_isa *isa, const scl_law *law, stable_fn fn,
                                    scl_float_image *image);

#endif
