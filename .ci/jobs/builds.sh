# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs that build for this machine.

# The README's two commands.
job_quickstart() {
    need_basics
    need r-base-core
    STABLE_TEST_REQUIRE_CLIENTS=1 tools/quickstart check
    tools/quickstart demo | tee "$run/demo.txt"
    grep -F 5970.712494 "$run/demo.txt"
    STABLE_CL_DEVICE='portable computing' POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl \
        build/quickstart/demo data/dax.txt | grep -F 5970.712494
}

job_lint() {
    need_basics
    need git clang-format clang-tidy shellcheck flake8 mypy r-cran-lintr libflint-arb-dev
    .ci/lint
}

# make distcheck, which makes the sources read-only and includes installcheck, as on a build farm
# whose locale has a decimal comma.
job_distcheck() {
    unpack_tarball
    need iproute2 locales
    # The checkout may be out of an unprivileged user's reach.
    farm=$(mktemp -d)
    trap 'rm -rf "$farm"' EXIT
    cd "$farm" || exit
    tar --strip-components=1 -xf "$tarball"
    mkdir -p locale "$STABLE_TEST_CACHE"
    localedef -i de_DE -f UTF-8 locale/de_DE.UTF-8
    cp -R "$STABLE_TEST_CACHE" cache
    chown -R nobody .
    "${as_builder[@]}" LOCPATH="$farm/locale" LC_ALL=de_DE.UTF-8 STABLE_TEST_CACHE="$farm/cache" \
        sh -c './configure --quiet && exec make "$@"' sh -j "$JOBS" "$strict" VERBOSE=1 \
        XZ_OPT=-1 DISTCHECK_CONFIGURE_FLAGS=--disable-static distcheck
}

# tests_matching PATTERN lists those of this build's tests.
tests_matching() {
    # shellcheck disable=SC2016
    make -s --eval 'list: ; @echo $(TESTS)' list | xargs -n 1 | grep -E "$1" | xargs
}

# With no OpenCL driver, the tests that need one skip, and those that list devices pass.
job_no-driver() {
    build_default
    mkdir -p no-drivers
    local tests
    tests=$(tests_matching 'opencl|\.sh$|api/host')
    OCL_ICD_VENDORS=$PWD/no-drivers STABLE_TEST_REQUIRE_OPENCL=0 PYTHON=false mk check TESTS="$tests"
    grep -E '^# SKIP: +[1-9]' test-suite.log >/dev/null
    OCL_ICD_VENDORS=$PWD/no-drivers STABLE_TEST_REQUIRE_OPENCL=0 mk installcheck
}

# sanitized NAME SANITIZERS
sanitized() {
    need clang libclang-rt-dev llvm
    build "$1" --without-mpi CC=clang \
        CFLAGS="-O2 -g -fno-omit-frame-pointer -fsanitize=$2 -fno-sanitize-recover=all"
    export CK_TIMEOUT_MULTIPLIER=10
}

job_asan() {
    sanitized asan address,undefined
    LSAN_OPTIONS=suppressions=$top/.ci/lsan.supp:print_suppressions=0 mk check
}

job_tsan() {
    sanitized tsan thread
    local tests
    tests=$(tests_matching 'thread[^.]*$')
    TSAN_OPTIONS=halt_on_error=1 mk check check_PROGRAMS="$tests" TESTS="$tests"
}

# The ABI is the baseline's, and the comparison can see a field move.
job_abi() {
    need abigail-tools
    build_default
    mk abi-check

    cp -a "$src" "$run/moved"
    cd "$run/moved" || exit
    sed -i 's/^\(    double\) alpha, beta, scale, loc;$/\1 beta, alpha, scale, loc;/' \
        include/stable-cl/stable.h
    ./configure --quiet --disable-static --without-sleef CFLAGS=-g
    mk libstable-cl.la
    if mk abi-check >abi.log 2>&1; then
        fail 'abi-check missed a moved field'
    fi
    grep "'double alpha' offset changed" abi.log
}

# Calls between objects keep to .ci/layers.txt, and the check can see one that does not.
job_layers() {
    build_default
    find lib tools -name '*.o' -exec nm -A -P {} + >symbols
    awk -f "$top/.ci/layers.awk" "$top/.ci/layers.txt" symbols
    echo 'lib/optim/climb.o: stable_eval U' >>symbols
    if awk -f "$top/.ci/layers.awk" "$top/.ci/layers.txt" symbols; then
        fail 'the check let the optimizer evaluate a law'
    fi
}

# The tables agree with the integral on 10^8 fresh points.
job_tables() {
    build_default
    mk check-tables
}

job_clang() {
    need clang
    build clang CC=clang
    mk check
}

# Debian's flags, with all hardening and link-time optimization.
job_lto() {
    need dpkg-dev
    eval "$(DEB_BUILD_MAINT_OPTIONS='hardening=+all optimize=+lto' dpkg-buildflags --export=sh)"
    build lto
    mk check
}

job_O0() {
    build O0 CFLAGS='-O0 -g'
    CK_TIMEOUT_MULTIPLIER=20 mk check
}

job_no-sleef() {
    build no-sleef --without-sleef
    mk check
    if readelf -d .libs/libstable-cl.so | grep -i sleef; then
        fail 'the library needs SLEEF'
    fi
}

job_no-opencl() {
    build no-opencl --without-opencl --prefix="$run/no-opencl/prefix"
    export STABLE_TEST_REQUIRE_OPENCL=0
    mk check
    mk install
    mk installcheck
    if readelf -d .libs/libstable-cl.so | grep -i opencl; then
        fail 'the library needs OpenCL'
    fi
}
