#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Installs the R package against this build, and runs its tests and the examples of docs/r.md.
# shellcheck source=tests/examples/common.sh
. "${top_srcdir:?}/tests/examples/common.sh"

need Rscript
grep -Fx "Version: ${PACKAGE_VERSION:?}" "$top_srcdir/bindings/r/DESCRIPTION"
make_scratch
cd "$scratch"
cp -R "$top_srcdir/bindings/r" stablecl
chmod -R u+w stablecl
rm -f stablecl/src/*.o stablecl/src/*.so

# Relative to the package's sources, because R's Makevars cannot take a path with a space.
ln -s "$top_srcdir/include" include
ln -s "$top_builddir/.libs" lib
cat >stable-cl.pc <<PC
libdir=../../lib
Name: stable-cl
Description: this build
Version: $PACKAGE_VERSION
Cflags: -I../../include
Libs: -L\${libdir} -lstable-cl
PC
mkdir library
unset MAKEFLAGS # R runs a make of its own
export PKG_CONFIG_PATH="$scratch" R_LIBS="$scratch/library"
# R would otherwise look for an installed stable-cl first.
R_LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$(R RHOME)/lib
export R_LD_LIBRARY_PATH
R CMD INSTALL --no-docs --no-byte-compile stablecl

awk '/^```/ { inside = /^```r$/; next } inside' "$top_srcdir/docs/r.md" >manual.R
for script in manual.R stablecl/tests/*.R; do
    echo "$script"
    Rscript -e 'options(warn = 2); source(commandArgs(TRUE), print.eval = TRUE, chdir = TRUE)' "$script"
done
