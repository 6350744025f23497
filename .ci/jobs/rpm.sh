# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=bash disable=SC2154
# Builds, lints, installs and removes the RPMs, with Debian's rpm and dnf.

# Debian's RPM database is empty. This package has no files, and stands for the system's.
write_system_spec() {
    printf '%s\n' 'Name: system' 'Version: 1' 'Release: 1' 'Summary: -' 'License: -'
    {
        rpmspec -q --buildrequires "$1" | sed 's/ >= / = /'
        printf '%s\n' /usr/bin/pkg-config 'rtld(GNU_HASH)' "python(abi) = $python_version"
        printf "python${python_version}dist(%s)\n" cffi numpy
        for library in c.so.6 m.so.6 gsl.so gslcblas.so sleef.so OpenCL.so csv.so z.so; do
            gcc -print-file-name="lib$library"
        done | xargs realpath | /usr/lib/rpm/elfdeps --provides
        /usr/lib/rpm/elfdeps --provides "$(realpath /lib64/ld-linux-x86-64.so.2)"
    } | sed 's/^/Provides: /'
    printf '%s\n' '%description' '%files'
}

job_rpm() {
    unpack_tarball
    need rpm rpmlint dnf createrepo-c python3-pip python3-wheel
    local python_version
    python_version=$(readlink /usr/bin/python3 | tr -dc 0-9.)
    local site=/usr/lib64/python$python_version/site-packages
    export HOME=$run/rpm
    local spec=$run/dist/rpm/stable-cl.spec rpms=$HOME/rpmbuild/RPMS root=$HOME/root
    mkdir -p "$HOME/rpmbuild/SOURCES"
    cd "$HOME" || exit
    cp "$tarball" rpmbuild/SOURCES

    printf '%s\n' '%python3 /usr/bin/python3' "%python3_sitearch $site" >.rpmmacros
    write_system_spec "$spec" >system.spec
    rpmbuild -bb system.spec
    rpm --dbpath "$HOME/db" -i --justdb "$rpms"/*/system-*.rpm
    rpmbuild --dbpath "$HOME/db" -D "_smp_mflags -j$JOBS" -ba "$spec"
    rpmlint --strict --config "$top/rpm/rpmlint-on-debian.toml" "$spec" rpmbuild/SRPMS/*.rpm \
        "$rpms"/*/*stable-cl*.rpm

    holds_files <(rpm -qlp "$rpms"/*/stable-cl-tools-*.rpm) command.md files.md stable-cl.1
    holds_files <(rpm -qlp "$rpms"/*/stable-cl-[0-9]*.rpm) NEWS COPYING "${kernel_files[@]}"
    holds_files <(rpm -qlp "$rpms"/*/stable-cl-devel-*.rpm) dax.txt "${header_files[@]}"
    rpm -qp --qf '%{LICENSE}' "$rpms"/*/stable-cl-devel-*.rpm | grep -F GPL-2.0-only

    createrepo_c "$rpms"
    local dnf=(dnf -y --installroot="$root" --releasever=1 --setopt=reposdir=/dev/null
        --repofrompath="local,file://$rpms" --nogpgcheck)
    "${dnf[@]}" install 'pkgconfig(stable-cl)' stable-cl-tools python3-stable-cl
    rpm --root "$root" -V stable-cl stable-cl-devel stable-cl-tools
    (
        export PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib64/pkgconfig
        export LD_LIBRARY_PATH=$root/usr/lib64 POCL_CACHE_DIR=$STABLE_TEST_CACHE/pocl
        make -f "$src/tests/clients/plain.mk" VPATH="$src/tests/clients" c-shared
        ./c-shared
        "$root/usr/bin/stable-cl" --version
        PYTHONPATH=$root$site /usr/bin/python3 -B -c 'import stable_cl; stable_cl.pdf(1, 1.5, 0.5)'
    )
    "${dnf[@]}" remove stable-cl
    if find "$root/usr" -name '*stable*' | grep .; then
        fail 'removing the packages left those files'
    fi
}
