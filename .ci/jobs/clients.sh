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
    mkdir refused
    if (cd refused && "$src/configure" --prefix='/opt/a space') 2>refused.log; then
        fail 'configure took a libdir with a space'
    fi
    grep 'libtool cannot' refused.log
    local moved="$PWD/a space"
    cp -a "$prefix" "$moved"
    mv "$prefix" "$prefix.hidden"
    trap 'mv "$prefix.hidden" "$prefix"' EXIT
    rm c-shared
    export PKG_CONFIG_PATH=$moved/lib/pkgconfig LD_LIBRARY_PATH=$moved/lib
    make -f "$clients/plain.mk" VPATH="$clients" PKG_CONFIG='pkg-config --define-prefix' c-shared
    STABLE_CL_KERNEL_DIR=$(echo "$moved"/share/stable-cl/*/kernels) ./c-shared
}
