## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
libcore_la_SOURCES += \
	lib/table/arena.c lib/table/arena.h \
	lib/table/cells.c lib/table/cells.h \
	lib/table/guide.c lib/table/guide.h \
	lib/table/hermite.c lib/table/hermite.h \
	lib/table/law.c lib/table/law.h \
	lib/table/panel.c lib/table/panel.h \
	lib/table/shape.h \
	lib/table/table.c lib/table/table.h

## The loops that read and feed them, and the exact evaluator's parts.
libcore_la_SOURCES += lib/cpu/elementary.h lib/cpu/elementary_terms.h lib/cpu/tabulate.h \
	lib/cpu/strip_weights.h lib/cpu/avx2.h lib/cpu/avx512.h lib/cpu/neon.h
nobase_dist_soversion_DATA += kernels/core/cell.cl kernels/core/root.cl
EXTRA_DIST += data/make_cells.py data/make_elementary.py

dist_doc_DATA += docs/method.md
