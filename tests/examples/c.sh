#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The C examples print what they should.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

run() {
    program=$1
    shift
    ${STABLE_TEST_RUNNER-} "$top_builddir/examples/$program" "$@"
}

output=$(run hello)
expect_values "$output"

output=$(run demo "$top_srcdir/data/dax.txt")
expect_demo "$output"

# Each estimate lies within three errors of the truth, and the errors are small.
output=$(run regression)
echo "$output"
echo "$output" | awk '/truly/ { good += ($2 - $6) ^ 2 < 9 * $4 * $4 && $4 + 0 < 0.1 } END { exit good != 5 }'
