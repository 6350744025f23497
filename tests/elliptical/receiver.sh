#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The example's stable receiver makes under a third of the Gaussian one's errors.
set -eu
${STABLE_TEST_RUNNER-} "${top_builddir:?}/examples/receiver" |
    LC_ALL=C awk '{ print; rate[$1] = $6 + 0 }
        END { exit !(rate["stable"] > 0 && 3 * rate["stable"] < rate["Gaussian"]) }'
