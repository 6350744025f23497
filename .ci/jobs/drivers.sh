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
