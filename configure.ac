dnl SPDX-License-Identifier: GPL-3.0-or-later
dnl Copyright (C) 2027 stable-cl maintainers
dnl The package's version and the library's have no other source. See docs/maintaining.md.
AC_PREREQ([2.69])
AC_INIT([stable-cl], [1.1.0])
m4_define([lt_current], [2])
m4_define([lt_revision], [0])
m4_define([lt_age], [1])
AC_SUBST([LT_VERSION_INFO], [lt_current:lt_revision:lt_age])
AC_SUBST([SOVERSION], [m4_eval(lt_current - lt_age)])

AC_CONFIG_SRCDIR([include/stable-cl/stable.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar no-dist-gzip dist-xz -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
AS_IF([test "$enable_shared" = no], [AC_SUBST([CLIENT_LINKAGE], [--static])])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkgconf before running autogen.sh])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [SCL_MISSING([pkg-config], [pkgconf], [pkgconf-pkg-config])])
PKG_INSTALLDIR

SCL_FOLDERS
SCL_FLOATING_POINT
SCL_SYSTEM
SCL_LINKER

PKG_CHECK_MODULES([GSL], [gsl >= 2.0], [], [SCL_MISSING([GSL], [libgsl-dev], [gsl-devel])])
SCL_OPENCL
SCL_SIMD
SCL_TOOLS

PKG_CHECK_MODULES([CHECK], [check >= 0.11], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
SCL_SPLIT_PATHS([GSL_LIBS OPENCL_LIBS SLEEF_LIBS ZLIB_LIBS CHECK_LIBS])

AC_CONFIG_FILES([Makefile stable-cl.pc rpm/stable-cl.spec])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING

  prefix            $prefix
  instruction sets  generic$simd_sets
  OpenCL            $have_opencl
  command           $enable_tools
  MPI command       $have_mpi
  tests             $have_check
])
