## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/models.h
libcore_la_SOURCES += \
	lib/fit/models/arma.c \
	lib/fit/models/arma.h \
	lib/fit/models/columns.c \
	lib/fit/models/columns.h \
	lib/fit/models/design.c \
	lib/fit/models/design.h \
	lib/fit/models/errors.c \
	lib/fit/models/errors.h \
	lib/fit/models/forecast.c \
	lib/fit/models/garch.c \
	lib/fit/models/garch.h \
	lib/fit/models/garch_likelihood.c \
	lib/fit/models/garch_likelihood.h \
	lib/fit/models/garch_search.c \
	lib/fit/models/kinks.c \
	lib/fit/models/kinks.h \
	lib/fit/models/model.c \
	lib/fit/models/model.h \
	lib/fit/models/paths.c \
	lib/fit/models/paths.h \
	lib/fit/models/regression.c \
	lib/fit/models/regression_search.c \
	lib/fit/models/regression_search.h \
	lib/fit/models/robust.c \
	lib/fit/models/robust.h \
	lib/fit/models/run.c \
	lib/fit/models/run.h \
	lib/fit/models/search.c \
	lib/fit/models/search.h

## Many-start searches, coverage, forecasts and times, in some minutes.
EXTRA_PROGRAMS += bench/model-study
bench_model_study_SOURCES = bench/common.h bench/model-cases.c bench/model-cases.h \
	bench/model-rivals.c bench/model-study.c
bench_model_study_LDADD = libcore.la $(GSL_LIBS) -lm
CLEANFILES += bench/model-study$(EXEEXT)
PHONY_TARGETS += model-study
model-study: bench/model-study$(EXEEXT)
	STABLE_TEST_DATA='$(top_srcdir)/data' bench/model-study$(EXEEXT)

if BUILD_TOOLS
tools_stable_cl_SOURCES += tools/cli/estimates.c tools/cli/estimates.h tools/cli/garch.c \
	tools/cli/regress.c
endif
dist_doc_DATA += docs/models.md
