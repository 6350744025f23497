dnl SPDX-License-Identifier: GPL-3.0-or-later
dnl Copyright (C) 2027 stable-cl maintainers
# Checks for the libraries that stable-cl and its commands use.

# SCL_MISSING(NAME, DEBIAN-PACKAGE, FEDORA-PACKAGE, [ALTERNATIVE])
AC_DEFUN([SCL_MISSING], [AC_MSG_ERROR([$1 was not found.
  Debian, Ubuntu:  apt install $2
  Fedora:          dnf install $3]m4_ifval([$4], [[
$4]]))])

# SCL_TRY_LINK(WHAT, CFLAGS, LIBS, PROLOGUE, BODY, IF-YES, IF-NO)
AC_DEFUN([SCL_TRY_LINK], [
  AC_MSG_CHECKING([$1])
  scl_saved_CFLAGS=$CFLAGS scl_saved_LIBS=$LIBS
  CFLAGS="$2 $CFLAGS" LIBS="$3 $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[$4]], [[$5]])], [scl_linked=yes], [scl_linked=no])
  CFLAGS=$scl_saved_CFLAGS LIBS=$scl_saved_LIBS
  AC_MSG_RESULT([$scl_linked])
  AS_IF([test $scl_linked = yes], [$6], [$7])
])

# SCL_SPLIT_PATHS(VARIABLE...) rewrites each library that is named by its path with -L and -l.
# libtool would drop a path on its way through a convenience library.
AC_DEFUN([SCL_SPLIT_PATHS], [m4_foreach_w([scl_variable], [$1], [
  scl_flags=
  for scl_flag in $scl_variable; do
    scl_name=${scl_flag@%:@@%:@*/}
    AS_CASE([$scl_flag],
      [/*.so | /*.so.* | /*.a], [scl_flag="-L${scl_flag%/*} -l:$scl_name"],
      [/*.dylib | /*.tbd], [scl_name=${scl_name%.*} scl_flag="-L${scl_flag%/*} -l${scl_name@%:@lib}"])
    scl_flags="$scl_flags $scl_flag"
  done
  scl_variable=${scl_flags@%:@ }
])])

# Sets OPENCL_CFLAGS, OPENCL_LIBS and HAVE_OPENCL.
AC_DEFUN([SCL_OPENCL], [
  AC_ARG_WITH([opencl],
    [AS_HELP_STRING([--with-opencl=PREFIX], [use the OpenCL headers and loader under PREFIX])
AS_HELP_STRING([--without-opencl], [build the CPU code alone])], [], [with_opencl=yes])
  have_opencl=no
  AS_CASE([$with_opencl],
    [no], [OPENCL_CFLAGS= OPENCL_LIBS=],
    [yes], [PKG_CHECK_MODULES([OPENCL], [OpenCL], [], [: "${OPENCL_LIBS:=-lOpenCL}"])],
    [AS_IF([test ! -f "$with_opencl/include/CL/cl.h"],
       [AC_MSG_ERROR([--with-opencl: there is no $with_opencl/include/CL/cl.h.
For another layout, set OPENCL_CFLAGS and OPENCL_LIBS instead.])])
     OPENCL_CFLAGS="-I$with_opencl/include" OPENCL_LIBS=-lOpenCL
     for scl_dir in lib lib64; do
       test -d "$with_opencl/$scl_dir" && OPENCL_LIBS="-L$with_opencl/$scl_dir $OPENCL_LIBS"
     done])
  AS_IF([test "$with_opencl" != no], [
    SCL_TRY_LINK([whether an OpenCL program links], [$OPENCL_CFLAGS], [$OPENCL_LIBS],
      [#define CL_TARGET_OPENCL_VERSION 120
       #include <CL/cl.h>],
      [cl_uint count; return clGetPlatformIDs(0, 0, &count);],
      [have_opencl=yes],
      [SCL_MISSING([OpenCL], [ocl-icd-opencl-dev], [ocl-icd-devel opencl-headers],
        [Or give --with-opencl=PREFIX, or --without-opencl for the CPU code alone.])])
    AC_DEFINE([HAVE_OPENCL], [1], [Define to build the OpenCL back end.])
    AC_DEFINE([CL_TARGET_OPENCL_VERSION], [120], [The OpenCL API that the library uses.])
  ])
  AM_CONDITIONAL([HAVE_OPENCL], [test $have_opencl = yes])
])

# Sets CSV_LIBS, ZLIB_CFLAGS, ZLIB_LIBS and BUILD_TOOLS; MPI_CFLAGS, MPI_LIBS and HAVE_MPI.
AC_DEFUN([SCL_TOOLS], [
  AC_ARG_ENABLE([tools], [AS_HELP_STRING([--disable-tools], [do not build the commands])],
    [], [enable_tools=yes])
  AC_ARG_WITH([mpi], [AS_HELP_STRING([--with-mpi], [build stable-cl-mpi @<:@if MPI is found@:>@])],
    [], [with_mpi=auto])
  have_mpi=no
  AS_IF([test "$enable_tools" = yes], [
    AC_SUBST([CSV_LIBS], [-lcsv])
    SCL_TRY_LINK([for libcsv], [], [$CSV_LIBS], [#include <csv.h>],
      [struct csv_parser parser; return csv_init(&parser, 0);], [],
      [SCL_MISSING([libcsv], [libcsv-dev], [libcsv-devel],
        [Or give --disable-tools for the library alone.])])
    PKG_CHECK_MODULES([ZLIB], [zlib], [], [SCL_MISSING([zlib], [zlib1g-dev], [zlib-devel],
      [Or give --disable-tools for the library alone.])])
    AS_IF([test "$with_mpi" != no], [
      for scl_mpi in mpi-c mpi ompi-c mpich; do
        PKG_CHECK_EXISTS([$scl_mpi], [break])
      done
      PKG_CHECK_MODULES([MPI], [$scl_mpi], [have_mpi=yes], [
        AS_IF([test "$with_mpi" = yes], [SCL_MISSING([MPI], [mpi-default-dev], [openmpi-devel])])])
    ])
  ])
  AM_CONDITIONAL([BUILD_TOOLS], [test "$enable_tools" = yes])
  AM_CONDITIONAL([HAVE_MPI], [test $have_mpi = yes])
])
