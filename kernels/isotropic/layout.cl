/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law's location and shape, as one array of doubles for the host and the devices. */
#ifndef STABLE_KERNELS_ISOTROPIC_LAYOUT
#define STABLE_KERNELS_ISOTROPIC_LAYOUT

/* Products with a matrix take this many of its rows at a time, so it is padded with zeros. */
enum { TILE = 4 };
#define PADDED(d) (((d) + TILE - 1) / TILE * TILE)

/* The array holds d; 1 if there is a shape and 0 for the identity; and the location. A shape adds
 * the inverse of its Cholesky factor, and then the factor: lower triangles in square matrices. */
enum { AFFINE_D, AFFINE_SHAPED, AFFINE_LOC = TILE };
#define AFFINE_INVERSE(d) (AFFINE_LOC + PADDED(d))
#define AFFINE_FACTOR(d) (AFFINE_INVERSE(d) + PADDED(d) * PADDED(d))
#define AFFINE_SIZE(d, shaped) (AFFINE_INVERSE(d) + ((shaped) ? 2 * PADDED(d) * PADDED(d) : 0))

#endif
