/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A program as libstable's users write them, in what C99 and C++ have in common. */
#include "stable_gridfit.h"

#include "other_unit.h"

int main(void)
{
    StableDist *dist = create_in_other_unit(3);
    double err;
    const double pdf = stable_pdf_point(dist, 1, &err);
    printf("%.12f %g %u\n", pdf, err, stable_get_THREADS());
    stable_free(dist);
    return EXIT_SUCCESS;
}
