/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The subcommands of stable-cl. Each returns the exit status. */
#ifndef STABLE_TOOLS_COMMANDS_H
#define STABLE_TOOLS_COMMANDS_H

#include "tools/common/options.h"

/* The variants of run_values(), beside those of stable_fn. */
enum { VALUES_SHORTFALL = -1, VALUES_GRADIENT = -2 };

/* These are defined whole in their own files. */
extern const command fit_command;
extern const command garch_command, regress_command;
extern const command joint_command, isotropic_command;

int run_values(const options *given);
int run_mode(const options *given);
int run_sample(const options *given);
int run_devices(const options *given);
int run_bench(const options *given);
int run_check(const options *given);

/* Every device, in an array that the caller frees. */
stable_device_info *list_devices(size_t *count);

/* False for a device that runs floats alone. */
bool runs_doubles(stable_ctx *ctx);

#endif
