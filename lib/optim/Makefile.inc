## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
libcore_la_SOURCES += \
	lib/optim/climb.c \
	lib/optim/climb.h \
	lib/optim/maximize.c \
	lib/optim/maximize.h \
	lib/optim/quadratic.c \
	lib/optim/quadratic.h
