## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The commands use the public header alone.
EXTRA_DIST += tools/stable-cl.1 tools/stable-cl-mpi.1

if BUILD_TOOLS
noinst_LTLIBRARIES += tools/libcommand.la
tools_libcommand_la_SOURCES = \
	tools/common/argument.c tools/common/argument.h \
	tools/common/draw.c tools/common/draw.h \
	tools/common/fail.c tools/common/fail.h \
	tools/common/number.c tools/common/number.h \
	tools/common/option_table.c tools/common/option_table.h \
	tools/common/options.c tools/common/options.h \
	tools/common/output.c tools/common/output.h \
	tools/common/progress.c tools/common/progress.h \
	tools/common/text.c tools/common/text.h \
	tools/plot/chart.c tools/plot/chart.h \
	tools/plot/panels.c tools/plot/panels.h \
	tools/plot/plot.c tools/plot/plot.h \
	tools/plot/ranked.c tools/plot/ranked.h \
	tools/plot/svg.c tools/plot/svg.h \
	tools/plot/timeline.c tools/plot/timeline.h \
	tools/report/source.c tools/report/source.h \
	tools/report/record.c tools/report/record.h \
	tools/report/risk.c tools/report/risk.h \
	tools/report/table.c tools/report/table.h \
	tools/study/law.c tools/study/law.h \
	tools/study/law_intervals.c \
	tools/study/law_report.c \
	tools/study/model.h \
	tools/study/queue.c tools/study/queue.h \
	tools/study/report.c tools/study/report.h \
	tools/study/study.c \
	tools/study/windows.c tools/study/windows.h
tools_libcommand_la_LIBADD = $(CSV_LIBS) $(ZLIB_LIBS) -lm

bin_PROGRAMS += tools/stable-cl
tools_stable_cl_SOURCES = \
	tools/cli/bench.c \
	tools/cli/check.c \
	tools/cli/commands.h \
	tools/cli/devices.c \
	tools/cli/fit.c \
	tools/cli/main.c \
	tools/cli/stream.c tools/cli/stream.h \
	tools/cli/values.c
tools_stable_cl_LDADD = tools/libcommand.la tools/libreference.la libstable-cl.la
dist_pkgdata_DATA += data/stable-values.tsv
man_MANS += tools/stable-cl.1
endif

if HAVE_MPI
bin_PROGRAMS += tools/stable-cl-mpi
tools_stable_cl_mpi_SOURCES = tools/mpi/fit.c tools/mpi/main.c tools/mpi/ranks.c \
	tools/mpi/ranks.h tools/mpi/sample.c
tools_stable_cl_mpi_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CFLAGS)
tools_stable_cl_mpi_LDADD = tools/libcommand.la libstable-cl.la $(MPI_LIBS)
man_MANS += tools/stable-cl-mpi.1
endif
