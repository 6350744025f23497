dnl SPDX-License-Identifier: GPL-3.0-or-later
dnl Copyright (C) 2027 stable-cl maintainers
# Checks of the processor's arithmetic and vector units.

# Sets FP_CFLAGS, under which each operation rounds once, to double. Stops if none do.
AC_DEFUN([SCL_FLOATING_POINT], [
  AC_REQUIRE([AC_CANONICAL_HOST])
  AC_SUBST([FP_CFLAGS], [-ffp-contract=off])
  AS_CASE([$host_cpu], [i?86], [FP_CFLAGS="$FP_CFLAGS -msse2 -mfpmath=sse"])
  SCL_TRY_LINK([whether arithmetic is IEEE double precision], [-std=c11 $FP_CFLAGS], [],
    [#include <float.h>
     #if defined __FAST_MATH__ || __FINITE_MATH_ONLY__ || defined __ASSOCIATIVE_MATH__ || \
         defined __RECIPROCAL_MATH__ || FLT_EVAL_METHOD == 2 || DBL_MANT_DIG != 53
     #error
     #endif], [], [],
    [AC_MSG_ERROR([stable-cl needs a C11 compiler with IEEE doubles.
Take -ffast-math, -Ofast, -mfpmath=387 and the like out of CFLAGS.])])
])

# SCL_INSTRUCTION_SET(NAME, HOST-CPU, CFLAGS, HEADER, TYPE, SLEEF-EXP)
# Sets NAME_CFLAGS and HAVE_NAME.
AC_DEFUN([SCL_INSTRUCTION_SET], [
  AC_SUBST([$1_CFLAGS], ["$3"])
  have_$1=no
  AS_IF([test "$have_sleef $scl_cpu" = "yes $2"], [
    SCL_TRY_LINK([for $1 in the compiler and SLEEF], [$3 $SLEEF_CFLAGS], [$SLEEF_LIBS],
      [#include <$4>
       #include <sleef.h>
       volatile $5 x;], [x = $6(x);],
      [have_$1=yes simd_sets="$simd_sets m4_tolower([$1])"
       AC_DEFINE([HAVE_$1], [1], [Define to build the kernels for $1.])],
      [AS_IF([test "$with_sleef" = yes],
         [AC_MSG_ERROR([--with-sleef: this compiler or SLEEF has no $1; see config.log.
Leave the option out to build without $1.])])])
  ])
  AM_CONDITIONAL([HAVE_$1], [test $have_$1 = yes])
])

# Sets SLEEF_CFLAGS, SLEEF_LIBS, and simd_sets to the instruction sets that can be built.
AC_DEFUN([SCL_SIMD], [
  AC_ARG_WITH([sleef],
    [AS_HELP_STRING([--with-sleef], [fail unless all the vector code for this CPU can be built])
AS_HELP_STRING([--without-sleef], [build no AVX2, AVX-512 or NEON code, which needs SLEEF])],
    [], [with_sleef=auto])
  AS_CASE([$with_sleef], [yes | no | auto], [],
    [AC_MSG_ERROR([--with-sleef takes no value. Set PKG_CONFIG_PATH, or SLEEF_CFLAGS and SLEEF_LIBS.])])
  AS_CASE([$host_cpu], [amd64], [scl_cpu=x86_64], [arm64], [scl_cpu=aarch64], [scl_cpu=$host_cpu])
  have_sleef=no simd_sets=
  AS_IF([test "$with_sleef" != no], [
    PKG_CHECK_MODULES([SLEEF], [sleef], [have_sleef=yes], [
      AS_IF([test "$with_sleef" = yes], [SCL_MISSING([SLEEF], [libsleef-dev], [sleef-devel])])])
  ])
  SCL_INSTRUCTION_SET([AVX2], [x86_64], [-mavx2 -mfma],
    [immintrin.h], [__m256d], [Sleef_expd4_u10avx2])
  SCL_INSTRUCTION_SET([AVX512], [x86_64], [-mavx512f -mavx512dq -mfma],
    [immintrin.h], [__m512d], [Sleef_expd8_u10avx512f])
  SCL_INSTRUCTION_SET([NEON], [aarch64], [],
    [arm_neon.h], [float64x2_t], [Sleef_expd2_u10advsimd])
  AS_IF([test -z "$simd_sets"], [
    AS_IF([test "$with_sleef" = yes],
      [AC_MSG_ERROR([--with-sleef: stable-cl has no vector code for $host_cpu.])])
    SLEEF_CFLAGS= SLEEF_LIBS=
  ])
])
