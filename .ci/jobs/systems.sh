# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs for other C libraries, compilers and build tools than Debian 12's.

# Unpacks a Debian source package in the current folder, and enters it.
enter_source() {
    mkdir -p "$1/lists/partial"
    cd "$1" || exit
    grep -m 1 '^deb ' "$work/cache/minimal-$suite/etc/apt/sources.list" | sed s/^deb/deb-src/ >sources.list
    local apt=(apt-get -q -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User=root)
    "${apt[@]}" update
    "${apt[@]}" source "$1"
    cd "$1"-*/ || exit
}

# Builds our dependencies for musl, as static libraries under a prefix.
make_musl_prefix() (
    need cmake dpkg-dev
    make_minimal_root
    rm -rf "$1"
    mkdir "$run/musl-sources"
    cd "$run/musl-sources" || exit
    export CC=musl-gcc CFLAGS='-O1 -fPIC' MAKEFLAGS=-sj$JOBS
    local name
    for name in gsl check libcsv; do
        (enter_source $name && autoreconf -fi &&
            ./configure --prefix="$1" --disable-shared --disable-subunit --disable-build-docs &&
            make && make install)
    done
    (enter_source zlib && ./configure --prefix="$1" --static && make install)
    (enter_source sleef && cmake -B build -DCMAKE_INSTALL_PREFIX="$1" -DCMAKE_INSTALL_LIBDIR=lib \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_{SHARED_LIBS,DFT,TESTS,GNUABI_LIBS}=OFF &&
        make -C build install)
    rm "$1"/lib/*.la
    touch "$1/complete"
)

# musl gives a thread 128 KiB of stack. Debian has no OpenCL driver for it.
job_musl() {
    unpack_tarball
    need musl-tools
    local musl=$work/cache/musl
    [[ -f $musl/complete ]] || make_musl_prefix "$musl"
    export PKG_CONFIG_LIBDIR=$musl/lib/pkgconfig
    build musl --build=x86_64-linux-gnu --host=x86_64-linux-musl CC=musl-gcc --with-sleef \
        --without-opencl CPPFLAGS="-isystem $musl/include" LDFLAGS="-L$musl/lib" \
        CHECK_LIBS=-lcheck
    # GSL is inside this library, so the test of its imports would see GSL's.
    STABLE_TEST_REQUIRE_OPENCL=0 mk check have_version_script=no
    readelf -l tools/.libs/stable-cl | grep ld-musl
}

# build_on SUITE [PACKAGE...] builds in a chroot of that Debian, and sets $root and $tree.
build_on() {
    local suite=$1
    root=$work/cache/$suite
    new_root "$root"
    unpack_in "$root" /build/source
    apt_in "$root" upgrade
    in_root "$root" "$tree/tools/quickstart" packages
    apt_in "$root" install g++ "${@:2}"
    package_in "$root" sh -ec 'gcc --version; ./configure --disable-static --with-sleef; make "$@"' \
        sh -k -j "$JOBS" "$strict"
}

# The gcc, glibc, GSL, SLEEF and PoCL of Debian 13.
job_current-gcc() {
    build_on trixie
    package_in "$root" make -j "$JOBS" "$strict" VERBOSE=1 check
    package_in "$root" grep '^PASS' tests/accuracy/opencl.log
}

# What the BSDs and macOS have in place of GNU's tools: BSD make, their awk, utilities without
# GNU's options, clang, a linker with no version script or --wrap, and none of Linux's own calls.
job_not-gnu() {
    unpack_tarball
    need bmake original-awk busybox clang lld
    local bin=$run/not-gnu/bin tool
    mkdir -p "$bin"
    cd "$bin/.." || exit
    for tool in cat cmp cut diff grep head mktemp od sed sort tail tr uniq wc xargs; do
        ln -s /bin/busybox "$bin/$tool"
    done
    ln -s /usr/bin/original-awk "$bin/awk"
    cat >"$bin/cc" <<'SCRIPT'
#!/bin/sh
case $* in *--version-script* | *--wrap*) exit 1 ;; esac
exec clang -fuse-ld=lld -Qunused-arguments "$@"
SCRIPT
    chmod +x "$bin/cc"
    export PATH=$bin:$PATH MAKE=bmake
    "$src/configure" --disable-static --without-mpi --prefix="$PWD/prefix" CC=cc AWK=awk
    grep '^have_version_script = no' Makefile
    sed -i -E '/HAVE_(SECURE_GETENV|SCHED_GETAFFINITY|MADV_HUGEPAGE)/d' config.h
    for target in all check install installcheck; do
        bmake -k -j "$JOBS" "$strict" VERBOSE=1 $target
    done
}

# Every C source compiles against those systems' own headers, which zig's clang carries, with what
# configure finds in their C libraries. Nothing is linked or run.
job_other-systems() {
    unpack_tarball
    pip_install zig ziglang==0.16.0
    local target host cc broken=() headers=$run/other-headers
    mkdir "$headers"
    ln -s /usr/include/{CL,gsl,check.h,check_stdint.h,csv.h,zconf.h,zlib.h} "$headers"
    export ZIG_GLOBAL_CACHE_DIR=$run/zig-cache ZIG_LOCAL_CACHE_DIR=$run/zig-cache
    for target in aarch64-macos x86_64-{freebsd,netbsd,openbsd}; do
        host=${target/macos/apple-darwin}
        mkdir "$run/$target"
        cd "$run/$target" || exit
        cc=("$work"/cache/zig/lib/python*/site-packages/ziglang/zig cc -target "$target")
        # configure links to these two, so they have stand-ins.
        echo 'void csv_init(void) {} void clGetPlatformIDs(void) {}' >stubs.c
        "${cc[@]}" -c -o stubs.o stubs.c
        "${cc[0]}" ar rc libcsv.a stubs.o
        cp libcsv.a libOpenCL.a
        "$src/configure" --quiet --build=x86_64-linux-gnu --host="$host" --without-sleef \
            --without-mpi CFLAGS=-O0 CPPFLAGS="-isystem $headers" \
            CC="${cc[*]}" LDFLAGS=-L.
        # shellcheck disable=SC2016
        make -k -j "$JOBS" --eval='.SECONDEXPANSION:' \
            --eval='objects: $$(foreach v,$$(filter %_OBJECTS,$$(.VARIABLES)),$$($$v))' objects ||
            broken+=("$target")
    done
    ((${#broken[@]} == 0)) || fail "sources do not compile for ${broken[*]}"
}
