## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## Shared by the check command and the accuracy tests.
noinst_LTLIBRARIES += tools/libreference.la
tools_libreference_la_SOURCES = tools/reference/bound.c tools/reference/floats.c tools/reference/floats.h \
	tools/reference/reference.c \
	tools/reference/reference.h
