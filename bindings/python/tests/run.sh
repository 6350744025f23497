#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Builds the Python package on this build's library, and runs its tests, or a script if given one.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

# The system's packages are for the system's Python, which may not be the first on the path.
[ -n "${PYTHON-}" ] || PYTHON=$(PATH=/usr/bin:$PATH command -v python3) || PYTHON=python3
need "$PYTHON"
"$PYTHON" -c 'import cffi, numpy, os, pytest, setuptools, sys, sysconfig
sys.exit(sys.version_info < (3, 10) or int(setuptools.__version__.split(".")[0]) < 64
         or not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' ||
    skip "${STABLE_TEST_REQUIRE_CLIENTS-}" \
        "This needs Python 3.10 with its headers, setuptools 64, cffi, NumPy and pytest."

make_scratch
cd "$top_srcdir/bindings/python"
export PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="$scratch/site" MPLCONFIGDIR="$scratch"
STABLE_CL_SYSTEM=1 CPPFLAGS=-I../../include CFLAGS=-O1 LDFLAGS="-L'$top_builddir/.libs'" \
    "$PYTHON" setup.py -q build --build-base "$scratch" --build-lib "$scratch/site"
[ $# -gt 0 ] || set -- -m pytest -q -rs -p no:cacheprovider --basetemp "$scratch/tmp" tests
"$PYTHON" "$@"
