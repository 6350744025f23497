#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

need Rscript
output=$(PATH="$top_builddir/tools:$PATH" Rscript "$top_srcdir/examples/client.R")
expect_client "$output"
