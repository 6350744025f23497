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

EXTRA_DIST += tests/elliptical/command.sh
if BUILD_TOOLS
TESTS += tests/elliptical/command.sh
endif

dist_example_DATA += examples/receiver.c
check_PROGRAMS += examples/receiver
examples_receiver_LDADD = libstable-cl.la -lm
TESTS += tests/elliptical/receiver.sh
EXTRA_DIST += tests/elliptical/receiver.sh

## `make bench-elliptical [DEVICE=...]`, and `make bench-elliptical-gpu`
EXTRA_PROGRAMS += bench/elliptical
bench_elliptical_SOURCES = bench/common.h bench/elliptical.c
bench_elliptical_LDADD = libstable-cl.la $(GSL_LIBS) -lm
CLEANFILES += bench/elliptical$(EXEEXT)
PHONY_TARGETS += bench-elliptical
bench-elliptical: bench/elliptical$(EXEEXT)
	STABLE_CL_KERNEL_DIR='$(abs_top_srcdir)/kernels' \
		bench/elliptical$(EXEEXT) $(top_srcdir)/data/eu-stocks.csv $(DEVICE)
if HAVE_OPENCL
EXTRA_PROGRAMS += bench/elliptical-gpu
bench_elliptical_gpu_SOURCES = bench/common.h bench/elliptical-gpu.c tests/opencl/queue.c
bench_elliptical_gpu_LDADD = libstable-cl.la $(OPENCL_LIBS) -lm
CLEANFILES += bench/elliptical-gpu$(EXEEXT)
PHONY_TARGETS += bench-elliptical-gpu
bench-elliptical-gpu: bench/elliptical-gpu$(EXEEXT)
	STABLE_CL_KERNEL_DIR='$(abs_top_srcdir)/kernels' bench/elliptical-gpu$(EXEEXT) $(DEVICE)
endif
