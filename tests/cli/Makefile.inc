## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
EXTRA_DIST += tests/cli/common.sh tests/cli/fit.sh tests/cli/mpi.sh tests/cli/values.sh \
	data/eu-stocks.csv

study_tests = tests/cli/hard.sh tests/cli/plot.sh tests/cli/risk.sh tests/cli/windows.sh
EXTRA_DIST += $(study_tests)

if HAVE_MPI
TESTS += tests/cli/mpi.sh
endif

if BUILD_TOOLS
TESTS += tests/cli/fit.sh tests/cli/values.sh $(study_tests)
endif
