## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## Installed as source, and run by the tests.
dist_example_DATA += examples/demo.c examples/hello.c examples/regression.c \
	data/dax.txt

check_PROGRAMS += examples/demo examples/hello examples/regression
examples_demo_LDADD = libstable-cl.la -lm
examples_hello_LDADD = libstable-cl.la
examples_regression_LDADD = libstable-cl.la -lm

example_tests = tests/examples/c.sh tests/examples/demo-opencl.sh
TESTS += $(example_tests)
EXTRA_DIST += $(example_tests) tests/examples/common.sh
AM_TESTS_ENVIRONMENT += export CC='$(CC)' host_triplet='$(host_triplet)' \
	build_triplet='$(build_triplet)';
