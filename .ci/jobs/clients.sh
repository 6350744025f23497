# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Programs outside the source tree use the installed library.

job_clients() {
    need cmake meson
    build_default
    local clients=$src/tests/clients program
    mkdir "$run/clients"
    cd "$run/clients" || exit
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
    export POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl

    make -f "$clients/plain.mk" VPATH="$clients"
    cmake -S "$clients" -B cmake
    cmake --build cmake
    meson setup meson "$clients"
    meson compile -C meson
    for program in {.,cmake,meson}/{c,cxx}-shared; do
        "$program"
    done
    for program in {.,cmake,meson}/{c,cxx}-static; do
        if readelf -d "$program" | grep libstable-cl; then
            fail "$program needs the shared library"
        fi
        LD_LIBRARY_PATH='' "$program"
    done
    python3 "$clients/client.py" libstable-cl.so.1

    # libtool cannot build for a folder with a space, but an install can be moved to one.
    local moved="$PWD/a space"
    cp -a "$prefix" "$moved"
    mv "$prefix" "$prefix.hidden"
    trap 'mv "$prefix.hidden" "$prefix"' EXIT
    rm c-shared
    export PKG_CONFIG_PATH=$moved/lib/pkgconfig LD_LIBRARY_PATH=$moved/lib
    make -f "$clients/plain.mk" VPATH="$clients" PKG_CONFIG='pkg-config --define-prefix' c-shared
    ./c-shared
}

# The first release's examples and API tests, built against its own headers and linked to its own
# library, pass on this one.
job_old-programs() {
    local first_release=d28b665 old=$run/old program
    need git
    build_default
    mkdir "$old"
    git -C "$top" archive $first_release | tar -C "$old" -x
    cd "$old" || exit
    ./autogen.sh
    ./configure --quiet --disable-static --without-mpi --without-sleef
    # tests/api/resources is linked to the library's insides.
    local programs=(tests/accuracy/{cpu,opencl} tests/api/{contract,contract-opencl,host,threads}
        tests/fit/{fit,threads} tests/libstable/headers)
    make -j "$JOBS" all examples/{demo,hello,regression} "${programs[@]}"

    cp "$prefix/lib/libstable-cl.so.1" "$(realpath .libs/libstable-cl.so.1)"
    export top_srcdir=$old top_builddir=$old STABLE_TEST_DATA=$old/data host_triplet=- build_triplet=-
    export POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl
    for program in "${programs[@]}"; do
        "$program"
    done
    for program in c demo-opencl python; do
        sh tests/examples/$program.sh
    done
}
