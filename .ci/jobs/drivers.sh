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

# The calls on floats, at over 10^7 points: on Mesa's rusticl, which has no doubles, on PoCL and on
# the CPU. Debian 12's Mesa has no usable driver.
job_rusticl() {
    build_on trixie mesa-opencl-icd
    package_in "$root" make -j "$JOBS" "$strict" tests/api/floats
    local device
    for device in llvmpipe portable cpu; do
        package_in "$root" env RUSTICL_ENABLE=llvmpipe STABLE_CL_KERNEL_DIR=kernels \
            XDG_CACHE_HOME="$tree/test-cache" STABLE_TEST_DEVICE=$device \
            STABLE_TEST_FLOAT_LAWS=1000 STABLE_TEST_SEED=$RANDOM tests/api/floats
    done
    package_in "$root" env RUSTICL_ENABLE=llvmpipe STABLE_CL_KERNEL_DIR=kernels \
        tools/stable-cl check --device llvmpipe | grep 'floats only'
}
