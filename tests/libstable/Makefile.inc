## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The headers for programs written against libstable.
pkginclude_HEADERS += include/stable-cl/stable_api.h include/stable-cl/stable_gridfit.h

TESTS += tests/libstable/languages.sh
EXTRA_DIST += tests/libstable/languages.sh tests/libstable/program.c

if HAVE_CHECK
check_PROGRAMS += tests/libstable/headers tests/libstable/headers-opencl
TESTS += tests/libstable/headers tests/libstable/headers-opencl
tests_libstable_headers_SOURCES = tests/libstable/headers.c tests/libstable/other_unit.c \
	tests/libstable/other_unit.h
tests_libstable_headers_LDADD = $(TEST_BEST_ISA) libstable-cl.la
tests_libstable_headers_opencl_SOURCES = $(tests_libstable_headers_SOURCES)
tests_libstable_headers_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
endif
