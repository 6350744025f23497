## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The test harness. A test program puts one of TEST_EACH_ISA, TEST_BEST_ISA or TEST_OPENCL in its
## LDADD, then libstable-cl.la or, to reach internals, libcore.la.
if HAVE_CHECK
AM_CPPFLAGS += $(CHECK_CFLAGS)
check_LTLIBRARIES += tests/support/libsupport.la tests/support/libeach-isa.la \
	tests/support/libbest-isa.la tests/support/libopencl.la
tests_support_libsupport_la_SOURCES = tests/support/data.c tests/support/data.h \
	tests/support/harness.c tests/support/harness.h tests/support/laws.c tests/support/laws.h \
	tests/support/stack.c
tests_support_libsupport_la_LIBADD = $(CHECK_LIBS) -lm
tests_support_libeach_isa_la_SOURCES = tests/support/main_each_isa.c
tests_support_libbest_isa_la_SOURCES = tests/support/main_best_isa.c
tests_support_libopencl_la_SOURCES = tests/support/main_opencl.c

TEST_EACH_ISA = tests/support/libeach-isa.la tests/support/libsupport.la
TEST_BEST_ISA = tests/support/libbest-isa.la tests/support/libsupport.la
TEST_OPENCL = tests/support/libopencl.la tests/support/libsupport.la
endif
