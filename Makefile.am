## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## One Makefile builds everything. Each folder adds to these variables in its Makefile.inc.
ACLOCAL_AMFLAGS = -I m4

## No file name here outlives the soname, so libraries of two sonames can be installed together.
soversiondir = $(pkgdatadir)/$(SOVERSION)
kerneldir = $(soversiondir)/kernels
partdir = $(pkgincludedir)/parts
exampledir = $(docdir)/examples

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
check_LTLIBRARIES =
dist_check_SCRIPTS =
pkginclude_HEADERS = include/stable-cl/stable.h
part_HEADERS =
nobase_dist_soversion_DATA =
dist_pkgdata_DATA =
dist_doc_DATA = NEWS docs/accuracy.md docs/architecture.md docs/building.md \
	docs/command.md docs/devices.md docs/fitting.md docs/from-libstable.md \
	docs/gpu-performance.md docs/gradients-and-risk.md docs/mpi.md docs/parameterizations.md \
	docs/performance.md docs/performance.svg
dist_example_DATA =
dist_man_MANS =
man_MANS =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = autogen.sh docs/maintaining.md tools/quickstart lib/libstable-cl.map data/dax.txt
PHONY_TARGETS =
.PHONY: $(PHONY_TARGETS)

AM_CPPFLAGS = -I$(top_srcdir)/include -I$(top_srcdir)/lib -I$(top_srcdir) \
	-DSCL_KERNEL_DIR='"$(kerneldir)"' -DSCL_DATA_DIR='"$(pkgdatadir)"' \
	$(GSL_CFLAGS) $(OPENCL_CFLAGS) $(SLEEF_CFLAGS) $(ZLIB_CFLAGS)
WARNINGS = -Wall -Wextra
AM_CFLAGS = -std=c11 -pthread $(WARNINGS) $(FP_CFLAGS)
## For every object in the library. An instruction set's objects add their own flags.
LIB_CFLAGS = $(AM_CFLAGS) -fno-math-errno -fvisibility=hidden

## The whole library, with its internals in reach of tests.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_CFLAGS = $(LIB_CFLAGS)
libcore_la_LIBADD = $(GSL_LIBS) $(OPENCL_LIBS) $(SLEEF_LIBS) $(DL_LIBS) -lm

lib_LTLIBRARIES = libstable-cl.la
libstable_cl_la_SOURCES =
libstable_cl_la_LIBADD = libcore.la
libstable_cl_la_LDFLAGS = -version-info $(LT_VERSION_INFO) -no-undefined
if HAVE_VERSION_SCRIPT
libstable_cl_la_LDFLAGS += -Wl,--version-script=$(top_srcdir)/lib/libstable-cl.map
EXTRA_libstable_cl_la_DEPENDENCIES = lib/libstable-cl.map
endif

pkgconfig_DATA = stable-cl.pc

## PoCL shows no device unless it can write its cache, and a build farm's HOME is not writable.
test_cache = $${STABLE_TEST_CACHE:-$(abs_top_builddir)/test-cache}
AM_TESTS_ENVIRONMENT = unset STABLE_CL_DEVICE STABLE_CL_THREADS; \
	export STABLE_CL_KERNEL_DIR='$(abs_top_srcdir)/kernels' \
	STABLE_TEST_DATA='$(abs_top_srcdir)/data' \
	POCL_CACHE_DIR="$(test_cache)/pocl" XDG_CACHE_HOME="$(test_cache)" \
	top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)';
## Scripts run on the build machine, even when LOG_COMPILER names an emulator for programs.
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)

clean-local:
	rm -rf test-cache

if !HAVE_CHECK
check-local:
	@echo 'The tests need the check library: install check (Debian) or check-devel (Fedora),' \
		'then run configure again.' >&2; exit 1
endif

include lib/Makefile.inc
include lib/fit/Makefile.inc
include tests/support/Makefile.inc
include tests/abi/Makefile.inc
include tests/clients/Makefile.inc
include lib/opencl/Makefile.inc
include tools/reference/Makefile.inc
include tests/accuracy/Makefile.inc
include tests/opencl/Makefile.inc
include tools/Makefile.inc
include tests/cli/Makefile.inc
include tests/api/Makefile.inc
include tests/fit/Makefile.inc
include tests/libstable/Makefile.inc
include examples/Makefile.inc
include docs/man/Makefile.inc
include bench/Makefile.inc
include data/Makefile.inc
include lib/risk/Makefile.inc
include tests/risk/Makefile.inc
include lib/data/Makefile.inc
include lib/optim/Makefile.inc
include tests/optim/Makefile.inc
include bindings/r/Makefile.inc
include tools/read/Makefile.inc
include tests/read/Makefile.inc
include lib/table/Makefile.inc
include tests/tables/Makefile.inc
include bindings/python/Makefile.inc
include lib/elliptical/Makefile.inc
include tests/elliptical/Makefile.inc
include lib/fit/models/Makefile.inc
include tests/models/Makefile.inc
include lib/fit/likelihood/Makefile.inc
include tests/likelihood/Makefile.inc
