# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs that run the tests on other OpenCL drivers than PoCL.

job_intel() {
    build_default
    # The driver shows no platform without the second package.
    pip_install intel intel-opencl-rt intel-cmplr-lib-rt
    mkdir -p intel-driver
    echo "$work/cache/intel/lib/libintelocl.so" >intel-driver/intel.icd
    export OCL_ICD_VENDORS=$PWD/intel-driver
    mk check
    grep -F 'Intel' <(tools/stable-cl devices)
}

# Each law is tried at 1,000 points.
float_laws=10000

job_floats() {
    build_default
    STABLE_TEST_FLOAT_LAWS=$float_laws CK_FORK=no mk check TESTS="$(echo tests/api/floats{,-opencl})"
}

# Mesa's driver on the CPU is a real device with no doubles. Debian 12's cannot serve.
job_rusticl() {
    build_on trixie mesa-opencl-icd
    local mesa=(OCL_ICD_VENDORS=rusticl.icd RUSTICL_ENABLE=llvmpipe)
    package_in "$root" "${mesa[@]}" STABLE_TEST_DEVICE=rusticl STABLE_TEST_FLOAT_LAWS=$float_laws \
        make -j "$JOBS" VERBOSE=1 check {TESTS,check_PROGRAMS}=tests/api/floats-opencl
    package_in "$root" grep llvmpipe tests/api/floats-opencl.log
}
