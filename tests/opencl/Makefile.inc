## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
if HAVE_OPENCL
OPENCL_CALLS = tests/opencl/calls.c tests/opencl/calls.h tests/opencl/queue.c tests/opencl/queue.h

if HAVE_CHECK
OPENCL_TESTS = tests/opencl/buffers tests/opencl/layered tests/opencl/no-driver tests/opencl/threads
check_PROGRAMS += $(OPENCL_TESTS)
TESTS += $(OPENCL_TESTS) tests/opencl/oclgrind.sh
OPENCL_TEST_LIBS = $(TEST_OPENCL) libstable-cl.la $(OPENCL_LIBS)

tests_opencl_buffers_SOURCES = tests/opencl/test_buffers.c $(OPENCL_CALLS)
tests_opencl_buffers_LDADD = $(OPENCL_TEST_LIBS)
tests_opencl_threads_SOURCES = tests/opencl/test_threads.c $(OPENCL_CALLS)
tests_opencl_threads_LDADD = $(OPENCL_TEST_LIBS)
tests_opencl_no_driver_SOURCES = tests/opencl/test_no_driver.c
tests_opencl_no_driver_LDADD = $(TEST_BEST_ISA) libstable-cl.la
tests_opencl_layered_SOURCES = tests/opencl/test_layered.c tests/opencl/layered.h \
	tests/opencl/layered_choice.c tests/opencl/layered_faults.c tests/opencl/layered_fits.c \
	tests/opencl/layered_limits.c \
	tests/opencl/layered_sources.c tests/opencl/layer.c tests/opencl/layer.h \
	tests/opencl/layer_mocks.c tests/opencl/layer_parts.h tests/opencl/layer_programs.c \
	$(OPENCL_CALLS)
tests_opencl_layered_LDADD = tools/libreference.la $(OPENCL_TEST_LIBS) $(DL_LIBS)
EXTRA_tests_opencl_layered_DEPENDENCIES = tests/opencl/layer.so$(EXEEXT)

## Not through libtool, which makes no shared object under --disable-shared.
check_PROGRAMS += tests/opencl/layer.so
tests_opencl_layer_so_SOURCES = tests/opencl/layer_hook.c
tests_opencl_layer_so_CFLAGS = $(AM_CFLAGS) -fPIC
tests_opencl_layer_so_LINK = $(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@
endif

## `make soak DEVICE=gpu` takes minutes.
check_PROGRAMS += tests/opencl/soak
tests_opencl_soak_SOURCES = tests/opencl/soak.c $(OPENCL_CALLS)
tests_opencl_soak_LDADD = libstable-cl.la $(OPENCL_LIBS) -lm
PHONY_TARGETS += soak
soak: tests/opencl/soak$(EXEEXT)
	STABLE_CL_KERNEL_DIR='$(abs_top_srcdir)/kernels' tests/opencl/soak$(EXEEXT) $(DEVICE)
endif
EXTRA_DIST += tests/opencl/oclgrind.sh
