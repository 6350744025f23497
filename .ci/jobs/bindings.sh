# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs for the Python and R packages, beyond what make check does.

# The sdist, and from it a wheel that needs no system library, with PyPI's current packages.
job_python() {
    need_basics
    pip_install python build cffi numpy scipy pandas matplotlib pytest flake8 mypy
    local python=$work/cache/python/bin/python
    copy_checkout "$run/python"
    cd "$run/python/bindings/python" || exit
    "$python" -m build --outdir "$run/wheel"
    "$python" -m pip install --quiet --no-deps --target "$run/site" "$run"/wheel/*.whl
    if ldd "$run"/site/stable_cl/*.so | grep -E 'gsl|sleef|OpenCL|stable-cl' | grep -vF "$run/site"; then
        fail 'the wheel needs those from the system'
    fi
    PYTHONPATH=$run/site POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl "$python" -m pytest -q -rs tests
    PYTHONPATH=$run/site OCL_ICD_VENDORS=/nonexistent "$python" -m pytest -q tests -k devices
    "$python" -m flake8 --max-line-length=100 src tests setup.py
    "$python" -m mypy --strict --ignore-missing-imports src/stable_cl setup.py
}

# pip installs the last commit into a fresh environment.
job_python-git() {
    need_basics
    need git python3-venv
    /usr/bin/python3 -m venv "$run/from-git"
    cd "$run/from-git" || exit
    bin/pip install --quiet "git+file://$top#subdirectory=bindings/python"
    bin/python -c 'import stable_cl; print(stable_cl.pdf(1, 1.5, 0.5))' | grep '^0\.1985730239133'
}

job_autodiff() {
    build_default
    pip_install autodiff setuptools cffi scipy pandas matplotlib pytest jax numpyro torch
    PYTHON=$work/cache/autodiff/bin/python STABLE_TEST_REQUIRE_CLIENTS=1 \
        mk check TESTS=bindings/python/tests/run.sh
    if grep 'could not import' bindings/python/tests/run.log; then
        fail 'tests were skipped'
    fi
}

# The R package, against the installed library, as CRAN checks one. Notes pass.
job_r() {
    need r-base-core r-cran-fitdistrplus
    build_default
    mkdir "$run/r"
    cd "$run/r" || exit
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl
    R CMD build "$src/bindings/r"
    # The settings and the empty repository keep the check off the network.
    mkdir -p repository/src/contrib
    touch repository/src/contrib/PACKAGES
    echo "options(repos = c(CRAN = 'file://$PWD/repository'))" >profile.R
    R_PROFILE_USER=$PWD/profile.R _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false \
        R CMD check --as-cran --no-manual stablecl_*.tar.gz
    if grep -E '^Status:.*(ERROR|WARNING)' stablecl.Rcheck/00check.log; then
        fail 'R CMD check objects'
    fi
}
