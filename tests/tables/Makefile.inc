## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
tables_tests = tests/tables/compare tests/tables/compare-opencl tests/tables/threads
check_PROGRAMS += $(tables_tests)
TESTS += $(tables_tests)
tests_tables_compare_SOURCES = tests/tables/aim.c tests/tables/aim.h tests/tables/compare.c
tests_tables_compare_LDADD = $(TEST_EACH_ISA) tools/libreference.la libstable-cl.la -lm
tests_tables_compare_opencl_SOURCES = $(tests_tables_compare_SOURCES)
tests_tables_compare_opencl_LDADD = $(TEST_OPENCL) tools/libreference.la libstable-cl.la -lm

tests_tables_threads_SOURCES = tests/tables/sharing.c
tests_tables_threads_LDADD = $(TEST_BEST_ISA) libcore.la

if HAVE_AVX2
check_PROGRAMS += tests/tables/elementary
TESTS += tests/tables/elementary
check_LTLIBRARIES += tests/tables/libelementary-avx2.la
tests_tables_libelementary_avx2_la_SOURCES = tests/tables/elementary.h tests/tables/elementary_avx2.c
tests_tables_libelementary_avx2_la_CFLAGS = $(AM_CFLAGS) $(AVX2_CFLAGS)
tests_tables_elementary_SOURCES = tests/tables/elementary.c
tests_tables_elementary_LDADD = $(TEST_BEST_ISA) tests/tables/libelementary-avx2.la libstable-cl.la \
	$(SLEEF_LIBS) -lm
endif

## `make check-tables [DEVICE=cpu:avx2] [POINTS=1e7] [SEED=1]`
POINTS = 1e8
PHONY_TARGETS += check-tables
check-tables: tests/tables/compare$(EXEEXT)
	@seed='$(SEED)'; seed=$${seed:-$$(date +%s)}; device='$(DEVICE)'; echo "SEED=$$seed"; \
	STABLE_TEST_SEED=$$seed STABLE_TEST_POINTS='$(POINTS)' STABLE_TEST_DEVICE=$${device:-cpu} \
		tests/tables/compare$(EXEEXT)
endif
