## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
FUZZ_SEEDS = tests/cli/seeds/bare.txt tests/cli/seeds/quoted.csv tests/cli/seeds/semicolons.csv \
	tests/cli/seeds/spaces.txt
EXTRA_DIST += tests/cli/common.sh tests/cli/fit.sh tests/cli/mpi.sh tests/cli/values.sh \
	tests/cli/fuzz_reader.c $(FUZZ_SEEDS) data/eu-stocks.csv

if HAVE_MPI
TESTS += tests/cli/mpi.sh
endif

if BUILD_TOOLS
TESTS += tests/cli/fit.sh tests/cli/values.sh
if HAVE_CHECK
check_PROGRAMS += tests/cli/number tests/cli/reader
TESTS += tests/cli/number tests/cli/reader
tests_cli_number_LDADD = $(TEST_BEST_ISA) tools/libcommand.la libstable-cl.la
tests_cli_reader_LDADD = $(TEST_BEST_ISA) tools/libcommand.la libstable-cl.la
endif

## Needs clang. What it finds is kept in test-cache/, and a failing input is written to this folder.
FUZZ_SECONDS = 60
PHONY_TARGETS += fuzz-reader
fuzz-reader: libstable-cl.la
	$(MKDIR_P) test-cache/corpus
	$(LIBTOOL) --quiet --tag=CC --mode=link clang -O1 -g -fsanitize=fuzzer,address,undefined \
		-Wc,-fno-sanitize-recover=all -I. -I$(srcdir) -I$(srcdir)/include -o test-cache/fuzz-reader \
		$(srcdir)/tests/cli/fuzz_reader.c $(srcdir)/tools/read/*.c $(srcdir)/tools/common/fail.c \
		$(srcdir)/tools/common/number.c $(srcdir)/tools/common/progress.c \
		$(srcdir)/tools/common/text.c libstable-cl.la $(CSV_LIBS)
	test-cache/fuzz-reader -max_total_time=$(FUZZ_SECONDS) -max_len=512 -timeout=5 \
		test-cache/corpus $(srcdir)/tests/cli/seeds
endif
