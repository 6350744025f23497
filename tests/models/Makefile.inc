## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
model_tests = tests/models/models tests/models/derivatives tests/models/threads
model_support = tests/models/fitted.c tests/models/fitted.h
tests_models_models_SOURCES = $(model_support) tests/models/forecast.c tests/models/garch.c \
	tests/models/regression.c tests/models/suite.c
tests_models_models_LDADD = $(TEST_BEST_ISA) libstable-cl.la
tests_models_derivatives_LDADD = $(TEST_BEST_ISA) libcore.la
tests_models_threads_SOURCES = $(model_support) tests/models/threads.c
tests_models_threads_LDADD = $(TEST_BEST_ISA) libstable-cl.la

if HAVE_OPENCL
model_tests += tests/models/models-opencl
tests_models_models_opencl_SOURCES = $(tests_models_models_SOURCES)
tests_models_models_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la
endif

check_PROGRAMS += $(model_tests)
TESTS += $(model_tests)
endif

EXTRA_DIST += tests/models/commands.sh
if BUILD_TOOLS
TESTS += tests/models/commands.sh
endif
