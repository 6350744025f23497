#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The demo gives the same figures on the first OpenCL device.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

export STABLE_CL_DEVICE="${STABLE_TEST_DEVICE:-0:0}"
${STABLE_TEST_RUNNER-} "$top_builddir/examples/hello" ||
    skip "${STABLE_TEST_REQUIRE_OPENCL-}" "OpenCL device $STABLE_CL_DEVICE is not usable."
output=$(${STABLE_TEST_RUNNER-} "$top_builddir/examples/demo" "$top_srcdir/data/dax.txt")
expect_demo "$output"
