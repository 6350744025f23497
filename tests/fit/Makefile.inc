## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
fit_tests = tests/fit/fit
tests_fit_fit_SOURCES = tests/fit/awkward.c tests/fit/awkward.h tests/fit/coarse.c \
	tests/fit/hard.c tests/fit/profile.c \
	tests/fit/estimators.c tests/fit/fits.c tests/fit/fits.h \
	tests/fit/goodness.c tests/fit/maximum.c tests/fit/options.c tests/fit/refusals.c \
	tests/fit/suite.c
tests_fit_fit_LDADD = $(TEST_BEST_ISA) libstable-cl.la $(GSL_LIBS)
tests_fit_threads_SOURCES = tests/fit/fits.c tests/fit/fits.h tests/fit/threads.c
tests_fit_threads_LDADD = $(TEST_BEST_ISA) libstable-cl.la

if HAVE_OPENCL
fit_tests += tests/fit/fit-opencl
tests_fit_fit_opencl_SOURCES = $(tests_fit_fit_SOURCES)
tests_fit_fit_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la $(GSL_LIBS)
tests_fit_batch_opencl_SOURCES = $(tests_fit_threads_SOURCES)
tests_fit_batch_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
endif

if HAVE_BARRIERS
fit_tests += tests/fit/threads
if HAVE_OPENCL
fit_tests += tests/fit/batch-opencl
endif
endif

check_PROGRAMS += $(fit_tests)
TESTS += $(fit_tests)
endif

EXTRA_DIST += \
	data/fits/beta-interval.txt \
	data/fits/clipped.txt \
	data/fits/converter.txt \
	data/fits/fixed-alpha-1.txt \
	data/fits/one-sided.txt \
	data/fits/outliers.txt \
	data/fits/short-series.txt \
	data/fits/small-alpha.txt \
	data/fits/ticks.txt \
	data/fits/tiny-alpha.txt \
	data/fits/truncated.txt \
	data/fits/two-clusters.txt

## The study of the maximum reaches inside the fitter, for climbs from one start.
EXTRA_PROGRAMS += bench/fit-maximum
bench_fit_maximum_SOURCES = bench/common.h bench/fit-maximum.c tests/fit/awkward.c
bench_fit_maximum_LDADD = libcore.la $(GSL_LIBS) -lm
CLEANFILES += bench/fit-maximum$(EXEEXT)
PHONY_TARGETS += fit-maximum
fit-maximum: bench/fit-maximum$(EXEEXT)
	bench/fit-maximum$(EXEEXT)
