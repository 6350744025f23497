## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
EXTRA_DIST += data/stable-values.tsv data/reported-values.tsv data/regression-values.tsv \
	data/tail-gradients.tsv

if HAVE_CHECK
check_PROGRAMS += tests/accuracy/cpu tests/accuracy/opencl
TESTS += tests/accuracy/cpu tests/accuracy/opencl
tests_accuracy_cpu_SOURCES = tests/accuracy/accuracy.c
tests_accuracy_cpu_LDADD = $(TEST_EACH_ISA) tools/libreference.la libstable-cl.la -lm
tests_accuracy_opencl_SOURCES = tests/accuracy/accuracy.c
tests_accuracy_opencl_LDADD = $(TEST_OPENCL) tools/libreference.la libstable-cl.la -lm
endif
