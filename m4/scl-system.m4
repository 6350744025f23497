dnl SPDX-License-Identifier: GPL-3.0-or-later
dnl Copyright (C) 2027 stable-cl maintainers
# Checks for what Linux and the GNU linker have, and other systems may lack.

# Sets DL_LIBS, and a HAVE_ macro or conditional for each feature.
AC_DEFUN([SCL_SYSTEM], [
  AC_CHECK_FUNCS([secure_getenv issetugid])
  SCL_TRY_LINK([for CPU affinity], [-std=c11], [], [#include <sched.h>],
    [cpu_set_t set; return sched_getaffinity(0, sizeof set, &set) + CPU_COUNT(&set);],
    [AC_DEFINE([HAVE_SCHED_GETAFFINITY], [1], [Define if sched_getaffinity and CPU_COUNT exist.])])
  SCL_TRY_LINK([for MADV_HUGEPAGE], [-std=c11], [], [#include <sys/mman.h>],
    [return madvise(0, 0, MADV_HUGEPAGE);],
    [AC_DEFINE([HAVE_MADV_HUGEPAGE], [1], [Define if madvise takes MADV_HUGEPAGE.])])

  SCL_TRY_LINK([for pthread barriers], [-pthread], [], [#include <pthread.h>],
    [pthread_barrier_t barrier; return pthread_barrier_init(&barrier, 0, 1);],
    [have_barriers=yes], [have_barriers=no])
  AM_CONDITIONAL([HAVE_BARRIERS], [test $have_barriers = yes])
  AC_CHECK_HEADERS([link.h sys/random.h])

  scl_libs_before_dl=$LIBS LIBS=
  AC_SEARCH_LIBS([dladdr], [dl])
  AC_SUBST([DL_LIBS], [$LIBS])
  LIBS=$scl_libs_before_dl
])

# Sets HAVE_VERSION_SCRIPT and HAVE_LD_WRAP. Without a version script, hidden visibility still
# keeps the exports to the public functions.
AC_DEFUN([SCL_LINKER], [
  echo 'NODE { global: *; };' >conftest.map
  SCL_TRY_LINK([whether the linker takes a version script], [], [-Wl,--version-script=conftest.map],
    [], [], [have_version_script=yes], [have_version_script=no])
  AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test $have_version_script = yes])
  AC_SUBST([have_version_script])

  SCL_TRY_LINK([whether the linker can wrap a function], [], [-Wl,--wrap=absent],
    [int absent(void); int __wrap_absent(void) { return 0; }], [return absent();],
    [have_ld_wrap=yes], [have_ld_wrap=no])
  AM_CONDITIONAL([HAVE_LD_WRAP], [test $have_ld_wrap = yes])
])
