## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
EXTRA_DIST += \
	data/README.md \
	data/make_rules.py \
	data/oracle/check.py \
	data/oracle/make_table.py \
	data/oracle/oracle.cpp

## For maintainers: an ordinary build never runs a generator. It needs Python with mpmath.
PHONY_TARGETS += check-generated
CLEANFILES += generated.tmp
check-generated: data/make-mcculloch$(EXEEXT)
	python3 $(top_srcdir)/data/make_rules.py >generated.tmp
	diff -u $(top_srcdir)/kernels/stable/rules.cl generated.tmp
	python3 $(top_srcdir)/data/make_cells.py >generated.tmp
	diff -u $(top_srcdir)/lib/cpu/strip_weights.h generated.tmp
	python3 $(top_srcdir)/data/make_elementary.py >generated.tmp
	diff -u $(top_srcdir)/lib/cpu/elementary_terms.h generated.tmp
	data/make-mcculloch$(EXEEXT) >generated.tmp
	diff -u $(top_srcdir)/data/mcculloch.inc generated.tmp
	rm generated.tmp
