#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

need python3
output=$(python3 "$top_srcdir/examples/client.py")
expect_client "$output"
