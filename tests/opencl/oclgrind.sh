#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Runs every kind of call in Oclgrind, which checks each access, race and use of the API.
# Oclgrind's exit status ignores what it finds, so its log must be empty.
set -eu
if [ -n "${STABLE_TEST_RUNNER-}" ] || ! command -v oclgrind; then
    echo 'Oclgrind is not installed, or cannot run these programs.'
    [ "${STABLE_TEST_REQUIRE_OPENCL-}" != 1 ] || exit 1
    exit 77
fi
log=$(mktemp)
trap 'cat "$log"; rm -f "$log"' EXIT
# Oclgrind 21.10 cannot run what LLVM leaves of an inlined call, nor track sincos()'s pointer.
options='-fno-inline -Dsincos(a,c)=(*(c)=cos(a),sin(a))'

# grind CASE [OPTION...]
grind() {
    run_case=$1
    shift
    # Oclgrind is preloaded, which AddressSanitizer would otherwise refuse.
    ASAN_OPTIONS=${ASAN_OPTIONS-}:verify_asan_link_order=0:detect_leaks=0 \
        STABLE_TEST_DEVICE=0:0 CK_RUN_CASE=$run_case \
        oclgrind --check-api --data-races "$@" --build-options "$options" --log "$log" \
        "${top_builddir:?}/tests/opencl/buffers"
    [ ! -s "$log" ]
}

grind values --uninitialized
# A fit appends to a buffer, and at each write Oclgrind forgets which bytes had been set before.
grind fits
