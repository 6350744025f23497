## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The promises of stable.h, apart from the fitter's.
EXTRA_DIST += data/gradients.tsv data/make_gradients.py data/risk.tsv data/make_risk.py

if HAVE_CHECK
api_tests = tests/api/contract tests/api/contract-opencl tests/api/floats \
	tests/api/floats-opencl tests/api/host tests/api/modes tests/api/modes-opencl
if HAVE_LD_WRAP
api_tests += tests/api/resources
endif
if HAVE_BARRIERS
api_tests += tests/api/threads tests/api/sharing-opencl
endif
check_PROGRAMS += $(api_tests)
TESTS += $(api_tests)

tests_api_contract_SOURCES = tests/api/cases.h tests/api/contract.c tests/api/gradients.c \
	tests/api/mode.c tests/api/properties.c tests/api/samples.c tests/api/shortfall.c \
	tests/api/integrals.c tests/api/strided.c tests/api/values.c
tests_api_contract_LDADD = $(TEST_EACH_ISA) libstable-cl.la
tests_api_contract_opencl_SOURCES = $(tests_api_contract_SOURCES)
tests_api_contract_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la

tests_api_floats_SOURCES = tests/api/cases.h tests/api/floats.c
tests_api_floats_LDADD = $(TEST_BEST_ISA) tools/libreference.la libstable-cl.la
tests_api_floats_opencl_SOURCES = $(tests_api_floats_SOURCES)
tests_api_floats_opencl_LDADD = $(TEST_OPENCL) tools/libreference.la libstable-cl.la

api_workload = tests/api/workload.c tests/api/workload.h
tests_api_host_SOURCES = tests/api/arguments.c tests/api/host.c tests/api/manners.c $(api_workload)
tests_api_host_LDADD = $(TEST_BEST_ISA) libstable-cl.la $(GSL_LIBS)

tests_api_modes_SOURCES = tests/api/modes.c $(api_workload)
tests_api_modes_LDADD = $(TEST_EACH_ISA) libstable-cl.la
tests_api_modes_opencl_SOURCES = $(tests_api_modes_SOURCES)
tests_api_modes_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la

tests_api_resources_SOURCES = tests/api/resources.c $(api_workload)
tests_api_resources_LDADD = $(TEST_BEST_ISA) libcore.la
tests_api_resources_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc \
	-Wl,--wrap=free,--wrap=pthread_create,--wrap=pthread_join

tests_api_threads_SOURCES = tests/api/threads.c $(api_workload)
tests_api_threads_LDADD = $(TEST_EACH_ISA) libstable-cl.la
## Named apart from the tests that run under ThreadSanitizer, which cannot see into a driver.
tests_api_sharing_opencl_SOURCES = $(tests_api_threads_SOURCES)
tests_api_sharing_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
endif
