## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
EXTRA_DIST += data/isotropic-values.tsv data/oracle/isotropic.py

if HAVE_CHECK
ELLIPTICAL_TESTS = tests/elliptical/cpu tests/elliptical/models tests/elliptical/opencl
tests_elliptical_cpu_SOURCES = tests/elliptical/values.c tests/elliptical/laws.h
tests_elliptical_cpu_LDADD = $(TEST_EACH_ISA) libstable-cl.la $(GSL_LIBS)
tests_elliptical_opencl_SOURCES = tests/elliptical/values.c
tests_elliptical_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la $(GSL_LIBS)
tests_elliptical_models_SOURCES = tests/elliptical/models.c
tests_elliptical_models_LDADD = $(TEST_BEST_ISA) libstable-cl.la -lm
if HAVE_OPENCL
ELLIPTICAL_TESTS += tests/elliptical/buffers
tests_elliptical_buffers_SOURCES = tests/elliptical/buffers.c tests/opencl/queue.c
tests_elliptical_buffers_LDADD = $(TEST_OPENCL) libstable-cl.la $(OPENCL_LIBS)
endif
check_PROGRAMS += $(ELLIPTICAL_TESTS)
TESTS += $(ELLIPTICAL_TESTS)
endif
