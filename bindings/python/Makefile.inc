## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## pip or a distribution's tools build this package. Here it is only tested, if Python is at hand.
dist_doc_DATA += docs/python.md
TESTS += bindings/python/tests/run.sh

## Needs scipy. It also times JAX, PyTorch, Pyro and arch, if the Python in $PYTHON has them.
PHONY_TARGETS += bench-python
bench-python: libstable-cl.la
	@$(AM_TESTS_ENVIRONMENT) $(SHELL) $(top_srcdir)/bindings/python/tests/run.sh ../../bench/python.py

EXTRA_DIST += \
	bench/python.py \
	bindings/python/COPYING \
	bindings/python/README.md \
	bindings/python/pyproject.toml \
	bindings/python/setup.py \
	bindings/python/src/loops.c \
	bindings/python/src/stable_cl/__init__.py \
	bindings/python/src/stable_cl/_apply.py \
	bindings/python/src/stable_cl/_autodiff.py \
	bindings/python/src/stable_cl/_batches.py \
	bindings/python/src/stable_cl/_calls.py \
	bindings/python/src/stable_cl/_devices.py \
	bindings/python/src/stable_cl/_elliptical.py \
	bindings/python/src/stable_cl/_fit.py \
	bindings/python/src/stable_cl/_fitter.py \
	bindings/python/src/stable_cl/_functions.py \
	bindings/python/src/stable_cl/_garch.py \
	bindings/python/src/stable_cl/_header.pyi \
	bindings/python/src/stable_cl/_inputs.py \
	bindings/python/src/stable_cl/_laws.py \
	bindings/python/src/stable_cl/_likelihood.py \
	bindings/python/src/stable_cl/_loops.pyi \
	bindings/python/src/stable_cl/_models.py \
	bindings/python/src/stable_cl/_numpyro.py \
	bindings/python/src/stable_cl/_plots.py \
	bindings/python/src/stable_cl/_regression.py \
	bindings/python/src/stable_cl/_results.py \
	bindings/python/src/stable_cl/_risk.py \
	bindings/python/src/stable_cl/_summaries.py \
	bindings/python/src/stable_cl/_tables.py \
	bindings/python/src/stable_cl/jax.py \
	bindings/python/src/stable_cl/py.typed \
	bindings/python/src/stable_cl/scipy.py \
	bindings/python/src/stable_cl/torch.py \
	bindings/python/tests/conftest.py \
	bindings/python/tests/results-1.1.pickle \
	bindings/python/tests/run.sh \
	bindings/python/tests/test_docs.py \
	bindings/python/tests/test_elliptical.py \
	bindings/python/tests/test_fit.py \
	bindings/python/tests/test_functions.py \
	bindings/python/tests/test_garch.py \
	bindings/python/tests/test_jax.py \
	bindings/python/tests/test_likelihood.py \
	bindings/python/tests/test_regression.py \
	bindings/python/tests/test_scipy.py \
	bindings/python/tests/test_torch.py
