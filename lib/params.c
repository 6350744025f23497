/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Checking and converting parameters. */
#include "config.h"

#include "cpu/isa.h"
#include "dist.h"
#include "error.h"
#include "host.h"

#include <float.h>
#include <math.h>

_Static_assert(sizeof(stable_params) == 40 && sizeof(stable_gradient) == 48 &&
                   sizeof(stable_device_info) == 624 && sizeof(stable_estimate) == 448 &&
                   sizeof(stable_progress) == 32 && sizeof(stable_goodness) == 616,
               "public structs have the same layout everywhere, with no padding");

enum { PARAMS = STABLE_LOC + 1 };

static stable_status out_of_range(const char *name, double value, const char *allowed)
{
    return scl_fail(STABLE_ERR_ARGUMENT, "%s is %.17g; it must be %s", name, value, allowed);
}

stable_status scl_check_form(int32_t form)
{
    if (form != STABLE_S0 && form != STABLE_S1)
        return out_of_range("form", form, "STABLE_S0 (0) or STABLE_S1 (1)");
    return STABLE_OK;
}

const scl_param_range scl_param_ranges[PARAMS] = {
    {STABLE_ALPHA_MIN, 2, "alpha", "from 0.02 to 2"},
    {-1, 1, "beta", "from -1 to 1"},
    {DBL_TRUE_MIN, DBL_MAX, "scale", "finite and above 0"},
    {-DBL_MAX, DBL_MAX, "loc", "finite"}};

static double value_of(const stable_params *params, size_t k)
{
    return (const double[PARAMS]){params->alpha, params->beta, params->scale, params->loc}[k];
}

/* The first parameter that is out of its range, or PARAMS. */
static size_t first_invalid(const stable_params *params)
{
    size_t k = 0;
    while (k < PARAMS && value_of(params, k) >= scl_param_ranges[k].least &&
           value_of(params, k) <= scl_param_ranges[k].most)
        k++;
    return k;
}

bool scl_params_valid(const stable_params *params)
{
    return first_invalid(params) == PARAMS &&
           (params->form == STABLE_S0 || params->form == STABLE_S1);
}

stable_status scl_check_params(const stable_params *params)
{
    if (!params)
        return scl_fail_null("params");
    SCL_QUICK_GUARD();
    const size_t k = first_invalid(params);
    if (k == PARAMS)
        return scl_check_form(params->form);
    return out_of_range(scl_param_ranges[k].name, value_of(params, k), scl_param_ranges[k].words);
}

stable_status stable_params_convert(const stable_params *params, stable_form form,
                                    stable_params *converted)
{
    SCL_QUICK_GUARD();
    if (!converted)
        return scl_fail_null("converted");
    stable_status status = scl_check_params(params);
    if (status == STABLE_OK)
        status = scl_check_form((int32_t)form);
    if (status != STABLE_OK)
        return status;
    law_constants law;
    scl_isa_generic.prepare(params, &law);
    const double toward_s0 = params->form - (int32_t)form;
    const double loc = params->loc + toward_s0 * law.beta * law.shift_per_beta * law.scale;
    if (!isfinite(loc))
        return out_of_range("the converted loc", loc, "finite");
    *converted = (stable_params){law.alpha, law.beta, law.scale, loc, (int32_t)form, 0};
    return STABLE_OK;
}
