#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

need Rscript
make_scratch
cat >"$scratch/stable-cl.pc" <<END
Name: stable-cl
Description: this build
Version: 0
Cflags: "-I$top_srcdir/include"
Libs: "-L$top_builddir/.libs" -lstable-cl
END
unset MAKEFLAGS # R runs a make of its own
output=$(PKG_CONFIG_PATH=$scratch Rscript "$top_srcdir/examples/client-native.R" \
    "$top_srcdir/examples/r_glue.c")
expect_client "$output"
