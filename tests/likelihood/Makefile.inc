## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
check_PROGRAMS += tests/likelihood/likelihood
TESTS += tests/likelihood/likelihood
tests_likelihood_likelihood_LDADD = $(TEST_BEST_ISA) libstable-cl.la -lm
endif
