## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/fit.h
libcore_la_SOURCES += \
	lib/cpu/bin_loops.h \
	lib/fit/batch.c \
	lib/fit/bins.c \
	lib/fit/bins.h \
	lib/fit/coarse.c \
	lib/fit/coarse.h \
	lib/fit/distances.c \
	lib/fit/distances.h \
	lib/fit/failure.c \
	lib/fit/fit.c \
	lib/fit/fit.h \
	lib/fit/fitter.c \
	lib/fit/fitter.h \
	lib/fit/goodness.c \
	lib/fit/grid.c \
	lib/fit/guess.c \
	lib/fit/guess.h \
	lib/fit/koutrouvelis.c \
	lib/fit/local.c \
	lib/fit/mcculloch-grid.h \
	lib/fit/mcculloch.c \
	lib/fit/options.h \
	lib/fit/ordered.c \
	lib/fit/ordered.h \
	lib/fit/parts.c \
	lib/fit/parts.h \
	lib/fit/peaks.c \
	lib/fit/profile.c \
	lib/fit/quantity.c \
	lib/fit/quantity.h \
	lib/fit/quick.c \
	lib/fit/quick.h \
	lib/fit/recording.c \
	lib/fit/recording.h \
	lib/fit/report.c \
	lib/fit/search.c \
	lib/fit/series.c \
	lib/fit/series.h \
	lib/fit/single.c \
	lib/fit/starts.c \
	lib/fit/starts.h \
	lib/fit/trials.c \
	data/mcculloch.inc

## An ordinary build never runs the generator.
EXTRA_PROGRAMS += data/make-mcculloch
data_make_mcculloch_LDADD = libstable-cl.la -lm
CLEANFILES += data/make-mcculloch$(EXEEXT)
PHONY_TARGETS += mcculloch-table
mcculloch-table: data/make-mcculloch$(EXEEXT)
	data/make-mcculloch$(EXEEXT) >mcculloch.tmp
	mv mcculloch.tmp $(top_srcdir)/data/mcculloch.inc
