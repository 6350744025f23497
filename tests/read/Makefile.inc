## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
EXTRA_DIST += tests/read/fuzz_reader.c tests/read/seeds tests/read/files tests/read/files.sh

if BUILD_TOOLS
TESTS += tests/read/files.sh
if HAVE_CHECK
read_tests = tests/read/generated tests/read/number tests/read/samples
check_PROGRAMS += $(read_tests)
TESTS += $(read_tests)
tests_read_generated_SOURCES = tests/read/generated.c tests/read/writer.c tests/read/writer.h
tests_read_generated_LDADD = $(TEST_BEST_ISA) tools/libcommand.la libstable-cl.la $(GSL_LIBS)
tests_read_number_LDADD = $(TEST_BEST_ISA) tools/libcommand.la libstable-cl.la
tests_read_samples_LDADD = $(TEST_BEST_ISA) tools/libcommand.la libstable-cl.la
endif

## Needs clang. What it finds is kept in test-cache/, and a failing input is written to this folder.
FUZZ_SECONDS = 60
PHONY_TARGETS += fuzz-reader
fuzz-reader: libstable-cl.la
	$(MKDIR_P) test-cache/corpus
	$(LIBTOOL) --quiet --tag=CC --mode=link clang -O1 -g -fsanitize=fuzzer,address,undefined \
		-Wc,-fno-sanitize-recover=all -I. -I$(srcdir) -I$(srcdir)/include -o test-cache/fuzz-reader \
		$(srcdir)/tests/read/fuzz_reader.c $(srcdir)/tools/read/*.c $(srcdir)/tools/common/fail.c \
		$(srcdir)/tools/common/number.c $(srcdir)/tools/common/progress.c \
		$(srcdir)/tools/common/text.c libstable-cl.la $(CSV_LIBS) $(ZLIB_LIBS) -lm
	test-cache/fuzz-reader -max_total_time=$(FUZZ_SECONDS) -max_len=512 -timeout=5 \
		test-cache/corpus $(srcdir)/tests/read/seeds
endif
