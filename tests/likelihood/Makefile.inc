## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
likelihood_tests = tests/likelihood/likelihood tests/likelihood/threads
tests_likelihood_likelihood_LDADD = $(TEST_EACH_ISA) libstable-cl.la -lm
tests_likelihood_threads_LDADD = $(TEST_BEST_ISA) libstable-cl.la
if HAVE_OPENCL
likelihood_tests += tests/likelihood/opencl
tests_likelihood_opencl_SOURCES = tests/likelihood/likelihood.c
tests_likelihood_opencl_LDADD = $(TEST_OPENCL) libstable-cl.la -lm
endif
check_PROGRAMS += $(likelihood_tests)
TESTS += $(likelihood_tests)
endif

dist_example_DATA += examples/mcmc.c
check_PROGRAMS += examples/mcmc
examples_mcmc_LDADD = libstable-cl.la -lm
TESTS += tests/likelihood/mcmc.sh
EXTRA_DIST += tests/likelihood/mcmc.sh
