## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
dist_doc_DATA += docs/files.md

if BUILD_TOOLS
tools_libcommand_la_SOURCES += \
	tools/read/body.c tools/read/body.h \
	tools/read/caption.c tools/read/caption.h \
	tools/read/cell.c tools/read/cell.h \
	tools/read/census.c tools/read/census.h \
	tools/read/columns.c tools/read/columns.h \
	tools/read/date.c tools/read/date.h \
	tools/read/fields.c tools/read/fields.h \
	tools/read/flow.c tools/read/flow.h \
	tools/read/input.c tools/read/input.h \
	tools/read/labels.h \
	tools/read/layout.c tools/read/layout.h \
	tools/read/observation.h \
	tools/read/omissions.c tools/read/omissions.h \
	tools/read/order.c tools/read/order.h \
	tools/read/preview.c tools/read/preview.h \
	tools/read/problem.h \
	tools/read/raw.c tools/read/raw.h \
	tools/read/read_options.h \
	tools/read/rows.c tools/read/rows.h \
	tools/read/series.c tools/read/series.h \
	tools/read/timeline.c tools/read/timeline.h \
	tools/read/totals.c tools/read/totals.h \
	tools/read/words.c tools/read/words.h
endif
