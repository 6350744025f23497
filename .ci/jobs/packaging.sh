# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs that check the tarball, configure's options and the quick start's folders.

# refuses MESSAGE CONFIGURE-OPTION...
refuses() {
    local folder
    folder=$(mktemp -d "$run/refused.XXXXXX")
    if (cd "$folder" && "$src/configure" --quiet "${@:2}") 2>"$folder/errors"; then
        fail "configure took ${*:2}"
    fi
    grep -F -e "$1" "$folder/errors"
}

list_tarball() {
    tar -tf "$1" | sed 's,^[^/]*/,,' | grep '[^/]$' | sort
}

# The tarball is the same whatever configure found, and lacks none of the repository's sources.
job_tarball() {
    unpack_tarball
    need git
    mkdir "$run/bare"
    cd "$run/bare" || exit
    PKG_CONFIG_LIBDIR=/nonexistent GSL_CFLAGS=' ' GSL_LIBS=-lgsl "$top/configure" --quiet \
        --without-opencl --disable-tools
    make --quiet dist XZ_OPT=-0
    list_tarball "$tarball" >files
    list_tarball stable-cl-*.tar.xz | diff files -
    if git -C "$top" ls-files -- ':!.*' ':!*/.gitignore' ':!debian' ':!rpm/*.toml' | sort |
        comm -13 files - | grep .; then
        fail 'the tarball lacks those files'
    fi
}

job_configure() {
    unpack_tarball
    refuses 'libtool cannot' --prefix='/opt/a space'
    refuses 'IEEE doubles' CFLAGS=-ffast-math
    refuses 'SLEEF has no AVX2' --with-sleef SLEEF_CFLAGS=' ' SLEEF_LIBS=-lm
    refuses 'no vector code for riscv64' --with-sleef --host=riscv64-linux-gnu CC=gcc

    # Libraries may be named by their paths.
    local lib
    lib=$(pkg-config --variable=libdir gsl)
    build paths --without-sleef --without-mpi CFLAGS=-O0 OPENCL_LIBS="$lib/libOpenCL.so.1" \
        GSL_LIBS="$lib/libgsl.so $lib/libgslcblas.so" ZLIB_LIBS="$lib/libz.a"
    readelf -d .libs/libstable-cl.so | grep -F libOpenCL.so.1
    tools/stable-cl pdf --alpha 1.5 --beta 0.5 1 | grep '^0\.1985730239133'
}

# The quick start works in a checkout whose path has a space.
job_space() {
    need_basics
    copy_checkout "$run/a space"
    cd "$run/a space" || exit
    tools/quickstart demo | tee demo.txt
    grep -F 5970.712494 demo.txt
    POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl STABLE_CL_DEVICE='portable computing' \
        build/prefix/bin/stable-cl check
    tools/quickstart check
}
