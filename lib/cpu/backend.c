/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The built-in back end, and the choice of its instruction set. */
#include "config.h"

#include "bins.h"
#include "error.h"
#include "isa.h"
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ISAS = 3 };

typedef struct {
    const char *id;
    const scl_isa *isa;
} choice;

/* Those that this build and this CPU have, best first. The compiler's test asks the system too. */
static size_t available(choice choices[MAX_ISAS])
{
    size_t count = 0;
#ifdef HAVE_AVX512
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        choices[count++] = (choice){"cpu:avx512", &scl_isa_avx512};
#endif
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        choices[count++] = (choice){"cpu:avx2", &scl_isa_avx2};
#endif
#ifdef HAVE_NEON
    choices[count++] = (choice){"cpu:neon", &scl_isa_neon};
#endif
    choices[count++] = (choice){"cpu:generic", &scl_isa_generic};
    return count;
}

const scl_isa *scl_cpu_best_isa(void)
{
    choice choices[MAX_ISAS];
    available(choices);
    return choices[0].isa;
}

void scl_cpu_list(scl_device_list *list)
{
    choice choices[MAX_ISAS];
    const size_t count = available(choices);
    for (size_t i = 0; i < count; i++) {
        stable_device_info info = {.type = STABLE_DEVICE_BUILTIN,
                                   .usable = 1,
                                   .usable_for_floats = 1,
                                   .platform = "built-in"};
        (void)snprintf(info.id, sizeof info.id, "%s", choices[i].id);
        (void)snprintf(info.name, sizeof info.name, "%s", choices[i].id);
        scl_device_list_add(list, &info);
    }
}

static void destroy(scl_backend *backend)
{
    free(backend);
}

static const scl_backend_ops operations = {
    .run = scl_cpu_run,
    .sum_bins = scl_cpu_sum_bins,
    .end_rounds = scl_cpu_end_rounds,
    .destroy = destroy,
};

stable_status scl_cpu_open(const char *device, scl_backend **backend)
{
    choice choices[MAX_ISAS] = {{0}};
    const size_t count = available(choices);
    size_t i = 0;
    while (i < count && strcasecmp(device, "cpu") != 0 && strcasecmp(device, choices[i].id) != 0)
        i++;
    if (i == count)
        return scl_fail(
            STABLE_ERR_NO_DEVICE, "\"%s\" is not available here; choose from: cpu %s %s %s", device,
            choices[0].id, count > 1 ? choices[1].id : "", count > 2 ? choices[2].id : "");
    *backend = malloc(sizeof **backend);
    if (!*backend)
        return scl_fail_memory("a back end");
    **backend = (scl_backend){.ops = &operations, .isa = choices[i].isa};
    memcpy((*backend)->id, choices[i].id, strlen(choices[i].id));
    memcpy((*backend)->name, choices[i].id, strlen(choices[i].id));
    return STABLE_OK;
}
