## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The R package. R builds it; this only tests it and puts it in the tarball.
TESTS += bindings/r/check.sh
AM_TESTS_ENVIRONMENT += export PACKAGE_VERSION=$(PACKAGE_VERSION);
dist_doc_DATA += docs/r.md
EXTRA_DIST += bindings/r/.Rbuildignore bindings/r/.lintr bindings/r/DESCRIPTION \
	bindings/r/NAMESPACE bindings/r/R bindings/r/bench.R bindings/r/check.sh bindings/r/man \
	bindings/r/tests bindings/r/src/Makevars bindings/r/src/distribution.c bindings/r/src/fit.c \
	bindings/r/src/glue.c bindings/r/src/glue.h bindings/r/src/init.c bindings/r/src/law.c \
	bindings/r/src/model.c bindings/r/src/elliptical.c bindings/r/src/likelihood.c

PHONY_TARGETS += bench-r
bench-r:
	Rscript $(top_srcdir)/bindings/r/bench.R
