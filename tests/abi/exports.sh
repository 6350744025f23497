#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The headers, the version script and the library name the same functions, each with a version.
# The library exports nothing else, and calls nothing that would end or disturb its host.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${NM:?}" "${public_headers:?}"
export LC_ALL=C

library=$top_builddir/.libs/libstable-cl.so
if [ "${have_version_script:?}" = no ] || ! $NM -D --with-symbol-versions "$library" >/dev/null; then
    echo 'This build has no shared library with symbol versions, or nm cannot show them.'
    exit 77
fi
scratch=$(mktemp -d "$top_builddir/exports.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$top_srcdir"

declared() {
    cat "$@" | tr '\n' ' ' | grep -o 'STABLE_API [a-z][^(;#]*(' | grep -o '[a-z0-9_]*($' |
        tr -d '(' | sort
}

# Each function in the version script, as nm shows it.
awk '/^STABLE_CL_/ { node = $1 } /^ *stable_/ { sub(/;/, ""); print "T " $1 "@@" node }' \
    lib/libstable-cl.map | sort >"$scratch/script"

echo 'Headers against the version script:'
declared include/stable-cl/*.h include/stable-cl/parts/*.h >"$scratch/declared"
grep -qx stable_eval "$scratch/declared"
sed 's/^T //; s/@.*//' "$scratch/script" | sort | diff "$scratch/declared" -

echo "This build's headers against the library:"
# shellcheck disable=SC2086
declared $public_headers | sed 's/.*/T &@@/' | grep -F -f - "$scratch/script" >"$scratch/expected"
$NM -D --defined-only --with-symbol-versions "$library" | cut -d ' ' -f 2- |
    grep -v '^A STABLE_CL_' | sort | diff "$scratch/expected" -

echo 'Calls that a library must not make:'
! $NM -D --undefined-only "$library" | grep -E \
    ' (_?exit|abort|(__)?f?printf(_chk)?|f?puts|perror|signal|sigaction|setlocale|setenv|fesetround|gsl_set_error_handler(_off)?)(@|$)'
