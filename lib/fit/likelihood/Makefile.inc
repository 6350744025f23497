## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/likelihood.h
libcore_la_SOURCES += \
	lib/fit/likelihood/likelihood.c \
	lib/fit/likelihood/tree.c \
	lib/fit/likelihood/tree.h
dist_doc_DATA += docs/likelihood.md
