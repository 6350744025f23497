## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/data.h
libcore_la_SOURCES += lib/data/check.c lib/data/extremes.c lib/data/prices.c lib/data/signs.h

## How often stable_data_check() is wrong, in a few minutes.
EXTRA_PROGRAMS += bench/data-study
bench_data_study_SOURCES = bench/common.h bench/data-study.c tests/data/series.c tests/data/series.h
bench_data_study_LDADD = libstable-cl.la $(GSL_LIBS) -lm
CLEANFILES += bench/data-study$(EXEEXT)
PHONY_TARGETS += data-study
data-study: bench/data-study$(EXEEXT)
	bench/data-study$(EXEEXT)

if HAVE_CHECK
check_PROGRAMS += tests/data/check
TESTS += tests/data/check
tests_data_check_SOURCES = tests/data/check.c tests/data/series.c tests/data/series.h
tests_data_check_LDADD = $(TEST_BEST_ISA) libstable-cl.la $(GSL_LIBS) -lm
endif
