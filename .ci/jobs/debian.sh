# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Jobs that build and use the Debian packages, in chroots.

suite=bookworm

# in_root ROOT COMMAND... Its mounts and processes end with it.
in_root() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --mount-proc="$1/proc" sh -ec '
        mount -t sysfs sysfs "$1/sys"
        mkdir -p "$1/dev/shm"
        mount -t tmpfs tmpfs "$1/dev/shm"
        exec chroot "$@"' sh "$1" \
        env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "${@:2}"
}

apt_in() {
    in_root "$1" apt-get -q -y --no-install-recommends "${@:2}"
}

make_minimal_root() {
    local minimal=$work/cache/minimal-$suite
    if [[ ! -d $minimal ]]; then
        need debootstrap
        rm -rf "$minimal.new"
        unshare --mount debootstrap --variant=minbase "$suite" "$minimal.new"
        mv "$minimal.new" "$minimal"
    fi
}

# Copies a minimal Debian to a folder, unless that exists.
new_root() {
    make_minimal_root
    [[ -d $1 ]] || cp -a "$work/cache/minimal-$suite" "$1"
    apt_in "$1" update
}

# unpack_in ROOT FOLDER lays out the source package, and sets $tree to its path in the chroot.
unpack_in() {
    unpack_tarball
    [[ $(dpkg-parsechangelog -l "$top/debian/changelog" -S Version) == "$version"-* ]] ||
        fail "debian/changelog has no entry for $version"
    tree=$2/stable-cl-$version
    rm -rf "$1$2"
    mkdir -p "$1$2"
    cp "$tarball" "$1$2/stable-cl_$version.orig.tar.xz"
    tar -C "$1$2" -xf "$tarball"
    cp -R "$top/debian" "$1$tree"
    chown -R nobody "$1$2"
}

# package_in ROOT [VARIABLE=VALUE...] COMMAND... runs the command in $tree, as a build farm does.
package_in() {
    apt_in "$1" install iproute2
    in_root "$1" env -C "$tree" "${as_builder[@]}" "${@:2}"
}

# Builds the packages in $debs, once a run, with nothing installed but their Build-Depends.
debs=$run/debs
builder=$work/cache/builder
build_debs() {
    [[ ! -d $debs ]] || return 0
    need dpkg-dev
    new_root "$builder"
    unpack_in "$builder" /build/first
    apt_in "$builder" build-dep "$tree"
    package_in "$builder" STABLE_TEST_REQUIRE_OPENCL=1 dpkg-buildpackage -us -uc -J"$JOBS"
    mkdir "$debs"
    cp "$builder"/build/first/*_* "$debs"
}

# The README's first command, on a Debian that has nothing installed.
job_fresh() {
    local root=$run/fresh
    new_root "$root"
    copy_checkout "$root/checkout"
    in_root "$root" JOBS="$JOBS" /checkout/tools/quickstart demo | tee "$run/fresh.txt"
    grep -F 5970.712494 "$run/fresh.txt"
}

# Lists a chroot's files, less apt's and dpkg's own records.
list_files() {
    (cd "$1" && find . | grep -Ev '^\./var/(log|cache|lib/apt|lib/dpkg)/' | sort)
}

job_debian() {
    need lintian autopkgtest apt-utils
    build_debs
    lintian --allow-root --display-info --fail-on error,warning \
        --suppress-tags initial-upload-closes-no-bugs "$debs"/*.changes
    holds_files <(dpkg-deb -c "$debs"/stable-cl_*.deb) stable-cl/{NEWS.gz,command.md,files.md} stable-cl.1.gz
    holds_files <(dpkg-deb -c "$debs"/libstable-cl[0-9]_*.deb) NEWS.gz "${kernel_files[@]}"
    holds_files <(dpkg-deb -c "$debs"/libstable-cl-dev_*.deb) "${header_files[@]}"

    # A user with a compiler and no OpenCL driver installs, uses and removes the packages.
    local user=$run/user
    new_root "$user"
    apt_in "$user" install gcc libc6-dev pkgconf
    mkdir "$user/repo"
    cp "$debs"/*.deb "$user/repo"
    (cd "$user/repo" && apt-ftparchive packages . >Packages)
    echo 'deb [trusted=yes] file:/repo ./' >"$user/etc/apt/sources.list.d/local.list"
    apt_in "$user" update
    list_files "$user" >"$run/before.txt"
    apt_in "$user" install libstable-cl-dev stable-cl
    [[ ! -e $user/etc/OpenCL/vendors ]]
    awk '/^```/ { if (inside) exit; inside = /^```c$/; next } inside' README.md >"$user/tmp/hello.c"
    # shellcheck disable=SC2016
    in_root "$user" sh -ec 'cd /tmp
        cc hello.c $(pkg-config --cflags --libs stable-cl)
        ./a.out
        rm a.out hello.c' | grep -F 'pdf(1) = 0.198573023913'
    in_root "$user" stable-cl pdf --alpha 1.5 --beta 0.5 1 | grep '^0\.1985730239133'
    apt_in "$user" purge --autoremove -o APT::AutoRemove::SuggestsImportant=false \
        -o APT::AutoRemove::RecommendsImportant=false libstable-cl-dev stable-cl
    list_files "$user" | diff "$run/before.txt" -

    rm "$user/etc/apt/sources.list.d/local.list"
    unset STABLE_TEST_REQUIRE_OPENCL
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount -t sysfs sysfs "$0/sys"
        autopkgtest "$1" -- chroot "$0"' "$user" "$debs"/*.changes
}

# Another folder, umask, time zone, locale and job count give the same packages.
job_reproducible() {
    build_debs
    unpack_in "$builder" /build/a-second-folder
    package_in "$builder" TZ=XXX-14 LC_ALL=C.UTF-8 DEB_BUILD_OPTIONS=nocheck \
        sh -c 'umask 002 && dpkg-buildpackage -us -uc -b -J3'
    local deb
    for deb in "$debs"/*.deb; do
        cmp "$deb" "$builder/build/a-second-folder/${deb##*/}"
    done
}

# The cross and nocheck profiles give arm64 packages that install beside the native ones.
job_debian-cross() {
    build_debs
    local root=$work/cache/cross-builder user=$run/two-architectures
    new_root "$root"
    in_root "$root" dpkg --add-architecture arm64
    apt_in "$root" update
    unpack_in "$root" /build/cross
    apt_in "$root" install crossbuild-essential-arm64
    apt_in "$root" build-dep -aarm64 -Pcross,nocheck "$tree"
    package_in "$root" DEB_BUILD_OPTIONS=nocheck \
        dpkg-buildpackage -us -uc -b -aarm64 -Pcross,nocheck -J"$JOBS"

    new_root "$user"
    in_root "$user" dpkg --add-architecture arm64
    apt_in "$user" update
    cp {"$debs","$root/build/cross"}/libstable-cl{[0-9],-dev}_*.deb "$user/tmp"
    in_root "$user" sh -c 'apt-get -q -y --no-install-recommends install /tmp/*.deb'
}
