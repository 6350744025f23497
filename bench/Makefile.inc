## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## `make bench` times the CPU code. `make bench-report` also times the peers that are installed,
## and rewrites the figures in docs/performance.md.
EXTRA_PROGRAMS += bench/cpu
bench_cpu_SOURCES = bench/common.h bench/cpu.c
bench_cpu_LDADD = libstable-cl.la $(GSL_LIBS) -lm
CLEANFILES += bench/cpu$(EXEEXT)
EXTRA_DIST += bench/peers.py bench/report.py bench/stabledist.R

PHONY_TARGETS += bench bench-report
bench: bench/cpu$(EXEEXT)
	bench/cpu$(EXEEXT) $(DEVICE)
bench-report: bench/cpu$(EXEEXT) $(bin_PROGRAMS)
	python3 -B $(top_srcdir)/bench/report.py $(abs_top_builddir)

## The statistical studies take some minutes, so `make check` leaves them out.
EXTRA_PROGRAMS += bench/fit-study
bench_fit_study_SOURCES = bench/common.h bench/fit-study.c
bench_fit_study_LDADD = libstable-cl.la $(GSL_LIBS) -lm
CLEANFILES += bench/fit-study$(EXEEXT)
PHONY_TARGETS += fit-study
fit-study: bench/fit-study$(EXEEXT)
	bench/fit-study$(EXEEXT)

## `make bench-gpu DEVICE=gpu`
if HAVE_OPENCL
check_PROGRAMS += bench/gpu
bench_gpu_SOURCES = bench/gpu.c tests/opencl/queue.c tests/opencl/queue.h
bench_gpu_LDADD = libstable-cl.la $(OPENCL_LIBS) -lm
PHONY_TARGETS += bench-gpu
bench-gpu: bench/gpu$(EXEEXT)
	STABLE_CL_KERNEL_DIR='$(abs_top_srcdir)/kernels' bench/gpu$(EXEEXT) $(DEVICE)
endif
