## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
fit_tests = tests/fit/fit tests/fit/threads
tests_fit_fit_SOURCES = tests/fit/estimators.c tests/fit/fits.c tests/fit/fits.h \
	tests/fit/goodness.c tests/fit/maximum.c tests/fit/options.c tests/fit/refusals.c \
	tests/fit/suite.c
tests_fit_fit_LDADD = $(TEST_BEST_ISA) libstable-cl.la
tests_fit_threads_SOURCES = tests/fit/fits.c tests/fit/fits.h tests/fit/threads.c
tests_fit_threads_LDADD = $(TEST_BEST_ISA) libstable-cl.la

if HAVE_OPENCL
fit_tests += tests/fit/fit-opencl tests/fit/batch-opencl
tests_fit_fit_opencl_SOURCES = $(tests_fit_fit_SOURCES)
tests_fit_fit_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
tests_fit_batch_opencl_SOURCES = $(tests_fit_threads_SOURCES)
tests_fit_batch_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
endif

check_PROGRAMS += $(fit_tests)
TESTS += $(fit_tests)
endif
