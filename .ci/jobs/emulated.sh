# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs that run the tests under qemu, with no OpenCL driver.

# check_under EMULATOR [OPTION...]
check_under() {
    need qemu-user
    mkdir -p no-drivers
    local runner="$PWD/libtool --mode=execute $*"
    OCL_ICD_VENDORS=$PWD/no-drivers STABLE_TEST_REQUIRE_OPENCL=0 CK_TIMEOUT_MULTIPLIER=200 \
        STABLE_TEST_RUNNER=$runner mk check LOG_COMPILER="$runner"
}

# x86_cpu MODEL SETS runs the ordinary binary on an older processor, which has just those sets.
x86_cpu() {
    build x86 --without-mpi
    check_under qemu-x86_64 -cpu "$1"
    local found
    found=$(OCL_ICD_VENDORS=$PWD/no-drivers ./libtool --mode=execute qemu-x86_64 -cpu "$1" \
        "$(find . -name stable-cl -type f -not -path '*/.libs/*')" devices |
        grep -o 'cpu:[a-z0-9]*' | sort -u | xargs)
    [[ $found == "$2" ]]
}

job_nehalem() {
    x86_cpu Nehalem cpu:generic
}

# The features turned off are those that qemu lacks and would warn about.
job_haswell() {
    x86_cpu Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid 'cpu:avx2 cpu:generic'
}

# Unpacks an architecture's libraries. Installing them would displace the native libgsl-dev.
make_sysroot() {
    local arch=$1 root=$2 deb
    mkdir -p "$root.apt/lists/partial"
    local apt=(apt-get -q -o APT::Architecture="$arch" -o APT::Architectures="$arch"
        -o APT::Sandbox::User=root -o Dir::State="$root.apt" -o Dir::State::status=/dev/null
        -o Dir::Cache="$root.apt")
    "${apt[@]}" update
    (cd "$root.apt" && "${apt[@]}" download libgsl-dev libgsl27 libgslcblas0 libsleef-dev \
        libsleef3 libcsv-dev libcsv3 check libsubunit-dev libsubunit0 ocl-icd-libopencl1 \
        ocl-icd-opencl-dev opencl-c-headers zlib1g zlib1g-dev)
    for deb in "$root.apt"/*.deb; do
        dpkg-deb -x "$deb" "$root.apt/root"
    done
    mv "$root.apt/root" "$root"
    rm -r "$root.apt"
}

# cross DEBIAN-ARCH QEMU-CPU [QEMU-OPTION...]
cross() {
    need dpkg-dev
    local host multiarch root=$work/cache/sysroot-$1
    host=$(dpkg-architecture -a"$1" -qDEB_HOST_GNU_TYPE)
    multiarch=$(dpkg-architecture -a"$1" -qDEB_HOST_MULTIARCH)
    need "gcc-$host" "libc6-dev-$1-cross"
    [[ -d $root ]] || make_sysroot "$1" "$root"
    unpack_tarball
    local lib=$root/usr/lib/$multiarch
    export PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$lib/pkgconfig
    build "$1" --build=x86_64-linux-gnu --host="$host" --without-mpi \
        CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/$multiarch" \
        LDFLAGS="-L$lib -Wl,-rpath-link,$lib"
    LD_LIBRARY_PATH=/usr/$host/lib:$lib check_under "qemu-$2" -L "/usr/$host" "${@:3}"
}

job_arm64() {
    cross arm64 aarch64
    grep 'define HAVE_NEON 1' config.h
}

job_i386() {
    cross i386 i386
}

# Its C library cannot read this machine's locale files, which are little-endian.
job_s390x() {
    need locales
    mkdir "$run/big-endian"
    localedef --big-endian -i C -f UTF-8 "$run/big-endian/C.UTF-8"
    cross s390x s390x -E LOCPATH="$run/big-endian"
}
