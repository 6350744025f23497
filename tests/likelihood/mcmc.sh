#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The example's posterior covers the truth, and is as wide as the fit's standard errors.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

output=$(${STABLE_TEST_RUNNER-} "$top_builddir/examples/mcmc")
echo "$output"
echo "$output" | awk '{ good += ($2 - $6) ^ 2 < 9 * $4 * $4 && ($4 / $NF - 1) ^ 2 < 0.04 }
    END { exit good != 4 }'
