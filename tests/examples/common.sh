# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=sh
# For the tests that run an example or build a client.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}"
export LC_ALL=C

# Usage: expect OUTPUT PATTERN...
expect() {
    output=$1
    shift
    printf '%s\n' "$output"
    for pattern; do
        printf '%s\n' "$output" | grep -q -e "$pattern" || { echo "Missing: $pattern"; exit 1; }
    done
}

# Usage: skip REQUIRED REASON. Fails instead if REQUIRED is 1.
skip() {
    echo "$2"
    [ "$1" != 1 ] || exit 1
    exit 77
}

# Skips unless the named program is here and can use this build's shared library.
need() {
    if [ ! -f "$top_builddir/.libs/libstable-cl.so" ] || [ "${host_triplet:?}" != "${build_triplet:?}" ] ||
        grep -q '__[at]san_' "$top_builddir/.libs/libstable-cl.so"; then
        skip 0 'This build has no shared library that other programs can load.'
    fi
    command -v "$1" >/dev/null || skip "${STABLE_TEST_REQUIRE_CLIENTS-}" "There is no $1."
    export LD_LIBRARY_PATH="$top_builddir/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
}

# Sets $scratch to a folder that lasts until the test ends.
make_scratch() {
    scratch=$(mktemp -d "$top_builddir/scratch.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
}

expect_values() {
    expect "$1" '^pdf(1) = 0.198573023913$' '^quantile(0.99) = 10.2915843388$'
}

expect_demo() {
    expect "$1" 'reference law .* log L = 5970.712494$' 'fit .* log L = 5970.712494$' \
        'alpha  *1.74123. +/- 0.038[56]' ' 1%  *-0.029375  *-0.063572  *0.997' \
        ' 0.1%  *-0.09908.  *-0.23130.  *0.099'
}
