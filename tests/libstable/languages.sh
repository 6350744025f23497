#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The libstable headers compile cleanly as C99 and as C++, and both share one set of settings.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

need "${CXX:=c++}"
make_scratch
sources=$top_srcdir/tests/libstable
set -- -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror \
    -I"$top_srcdir/include" -I"$top_srcdir/include/stable-cl"

${CC:?} -std=c99 "$@" -c -o "$scratch/other.o" "$sources/other_unit.c"
$CC -std=c99 "$@" -c -o "$scratch/c.o" "$sources/program.c"
$CXX -x c++ -std=c++11 "$@" -c -o "$scratch/c++.o" "$sources/program.c"
for language in c c++; do
    $CC -o "$scratch/program" "$scratch/$language.o" "$scratch/other.o" \
        -L"$top_builddir/.libs" -lstable-cl
    output=$("$scratch/program")
    expect "$output" '^0.198573023913 1e-13 3$'
done
