## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_CHECK
check_PROGRAMS += tests/risk/risk
TESTS += tests/risk/risk
tests_risk_risk_LDADD = $(TEST_BEST_ISA) libstable-cl.la $(GSL_LIBS)
endif
