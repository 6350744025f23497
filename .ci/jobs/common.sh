# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2034,SC2154
# What the jobs share. All but quickstart and lint work from the release tarball.

run=$work/run
src=$run/source
strict='WARNINGS=-Wall -Wextra -Wconversion -Werror'

fail() {
    echo "$*" >&2
    exit 1
}

# Sums automake's summaries in a log.
test_counts() {
    awk '/^Testsuite summary/ { line = NR }
         line && NR < line + 9 && /^# / { n[$2] += $3 }
         END { if (line) printf "test programs: %d pass, %d skip, %d fail",
                                n["PASS:"], n["SKIP:"], n["FAIL:"] + n["ERROR:"] }' "$1"
}

# Installs Debian packages, unless all are there. Jobs take turns, since apt's update does not wait.
need() {
    if (($(dpkg-query -W -f '${db:Status-Status}\n' "$@" | grep -cx installed) < $#)); then
        flock "$run/apt.lock" apt-get -q update
        DEBIAN_FRONTEND=noninteractive flock "$run/apt.lock" \
            apt-get -q -y -o DPkg::Lock::Timeout=600 --no-install-recommends install "$@"
    fi
}

# pip_install NAME PACKAGE... keeps packages from PyPI under the cache's folder NAME.
pip_install() {
    [[ ! -d $work/cache/$1 ]] || return 0
    need python3-venv
    /usr/bin/python3 -m venv --clear "$work/cache/$1.new"
    "$work/cache/$1.new/bin/pip" install --quiet --no-cache-dir "${@:2}"
    mv "$work/cache/$1.new" "$work/cache/$1"
}

# Copies the repository's files, as a clone has them, to a new folder.
copy_checkout() {
    need git
    mkdir "$1"
    git -C "$top" ls-files -z | tar -C "$top" --null -T - -c | tar -C "$1" -x
}

# holds_files LISTING NAME... fails unless each name ends a path in a package's listing.
holds_files() {
    local - listing name
    set +x
    listing=$(<"$1")$'\n'
    for name in "${@:2}"; do
        [[ $listing == *"/$name"$'\n'* ]] || fail "the package lacks $name"
    done
}
mapfile -t kernel_files < <(find kernels -name '*.cl')
mapfile -t header_files < <(find include -name '*.h')

# What the quick start installs, and what the tests would otherwise skip without.
need_basics() {
    "$top/tools/quickstart" packages
    need g++ oclgrind
    pkg-config --exists mpi || need mpich libmpich-dev
}

# Makes the release tarball and unpacks it in $src. Sets $tarball and $version.
unpack_tarball() {
    if [[ ! -d $src ]]; then
        need_basics
        "$top/autogen.sh"
        mkdir -p "$run/dist"
        (cd "$run/dist" && "$top/configure" --quiet && make --quiet dist XZ_OPT=-1)
        tar -C "$run" -xf "$run"/dist/stable-cl-*.tar.xz
        mv "$run"/stable-cl-* "$src"
    fi
    tarball=$(echo "$run"/dist/stable-cl-*.tar.xz)
    version=${tarball##*/stable-cl-}
    version=${version%.tar.xz}
}

# Runs make in parallel, with warnings as errors and the logs of failed tests shown.
mk() {
    make -k -j "$JOBS" --no-print-directory "$strict" VERBOSE=1 "$@"
}

# build NAME [CONFIGURE-OPTION...] builds out of tree, once a run, and stays in that folder.
build() {
    unpack_tarball
    mkdir -p "$run/$1"
    cd "$run/$1" || exit
    [[ -f Makefile ]] || "$src/configure" --disable-static "${@:2}"
    mk
}

# The default build, with both libraries, installed in $prefix.
prefix=$run/prefix
build_default() {
    build default --enable-static --prefix="$prefix"
    mk install
}

# Runs a command as a build farm would: as nobody, with no HOME and no network but loopback.
as_builder=(unshare --net sh -c 'ip link set lo up && exec "$@"' sh
    setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/nonexistent)
