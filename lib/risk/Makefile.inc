## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/risk.h
libcore_la_SOURCES += lib/risk/backtest.c lib/risk/checks.h lib/risk/compare.c lib/risk/sum.c
