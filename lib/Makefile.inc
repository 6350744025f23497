## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
libcore_la_SOURCES += \
	lib/arrays.c \
	lib/arrays.h \
	lib/backend.h \
	lib/cpu/backend.c \
	lib/cpu/block_loops.h \
	lib/cpu/cell_loops.h \
	lib/cpu/direct_loops.h \
	lib/cpu/formula_loops.h \
	lib/cpu/generic.c \
	lib/cpu/isa.h \
	lib/cpu/lanes.h \
	lib/cpu/loops.h \
	lib/cpu/misses.h \
	lib/cpu/run.c \
	lib/cpu/run.h \
	lib/cpu/bins.c \
	lib/cpu/bins.h \
	lib/cpu/strip.h \
	lib/cpu/table_loops.h \
	lib/cpu/vector.h \
	lib/calls.c \
	lib/ctx.c \
	lib/ctx.h \
	lib/dist.c \
	lib/dist.h \
	lib/entropy.c \
	lib/error.c \
	lib/error.h \
	lib/host.c \
	lib/host.h \
	lib/mode.c \
	lib/parallel.c \
	lib/parallel.h \
	lib/params.c \
	lib/strided.c \
	lib/shortfall.c \
	lib/task.h

## The mathematics: compiled into the library, and installed for the OpenCL compiler.
nobase_dist_soversion_DATA += \
	kernels/core/chebyshev.cl \
	kernels/core/complex.cl \
	kernels/stable/characteristic.cl \
	kernels/stable/common.cl \
	kernels/stable/contour.cl \
	kernels/stable/direct.cl \
	kernels/stable/exact.cl \
	kernels/stable/exponent.cl \
	kernels/stable/path.cl \
	kernels/stable/peak.cl \
	kernels/stable/functions.cl \
	kernels/stable/integral.cl \
	kernels/stable/law.cl \
	kernels/core/layout.cl \
	kernels/stable/quantile.cl \
	kernels/core/real.cl \
	kernels/stable/rules.cl \
	kernels/core/random.cl \
	kernels/stable/sample.cl \
	kernels/stable/transform.cl \
	kernels/fit/bins.cl \
	kernels/fit/intervals.cl \
	kernels/fit/layout.cl \
	kernels/core/table.cl \
	kernels/core/total.cl

## Only these objects get an instruction set's flags; lib/cpu/backend.c picks one at run time.
if HAVE_AVX2
noinst_LTLIBRARIES += libavx2.la
libavx2_la_SOURCES = lib/cpu/avx2.c
libavx2_la_CFLAGS = $(LIB_CFLAGS) $(AVX2_CFLAGS)
libcore_la_LIBADD += libavx2.la
endif

if HAVE_AVX512
noinst_LTLIBRARIES += libavx512.la
libavx512_la_SOURCES = lib/cpu/avx512.c
libavx512_la_CFLAGS = $(LIB_CFLAGS) $(AVX512_CFLAGS)
libcore_la_LIBADD += libavx512.la
endif

if HAVE_NEON
libcore_la_SOURCES += lib/cpu/neon.c
endif
