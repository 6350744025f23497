## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
tests_optim_climb_LDADD = $(TEST_BEST_ISA) libcore.la
check_PROGRAMS += tests/optim/climb
TESTS += tests/optim/climb
endif
