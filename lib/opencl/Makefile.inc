## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
AM_CPPFLAGS += -DSCL_LIBRARY_DIR='"$(libdir)"'

if HAVE_OPENCL
pkginclude_HEADERS += include/stable-cl/stable_opencl.h
libcore_la_SOURCES += \
	lib/opencl/backend.c \
	lib/opencl/copy.h \
	lib/opencl/device.h \
	lib/opencl/discover.c \
	lib/opencl/enqueue.c \
	lib/opencl/float_cells.c \
	lib/opencl/float_cells.h \
	lib/opencl/floats.c \
	lib/opencl/floats.h \
	lib/opencl/folder.c \
	lib/opencl/job.c \
	lib/opencl/job.h \
	lib/opencl/open.c \
	lib/opencl/open.h \
	lib/opencl/pipeline.c \
	lib/opencl/pipeline.h \
	lib/opencl/probe.c \
	lib/opencl/program.c \
	lib/opencl/program.h \
	lib/opencl/queue.c \
	lib/opencl/queue.h \
	lib/opencl/bins.c \
	lib/opencl/bins.h \
	lib/opencl/sources.c \
	lib/opencl/sources.h \
	lib/opencl/status.c \
	lib/opencl/stream.c \
	lib/opencl/tables.c \
	lib/opencl/tables.h
nodist_libcore_la_SOURCES = lib/opencl/checksums.c
else
libcore_la_SOURCES += lib/opencl/absent.c
endif

nobase_dist_soversion_DATA += \
	kernels/core/single.cl \
	kernels/opencl/float_layout.cl \
	kernels/opencl/floats.cl \
	kernels/opencl/formulas.cl \
	kernels/opencl/layout.cl \
	kernels/opencl/probe.cl \
	kernels/opencl/bins.cl \
	kernels/opencl/sums.cl \
	kernels/opencl/task.cl \
	kernels/opencl/values.cl

## The library accepts only the kernel files that it was built with.
CLEANFILES += lib/opencl/checksums.c
lib/opencl/checksums.c: $(nobase_dist_soversion_DATA) Makefile
	$(AM_V_GEN)$(MKDIR_P) lib/opencl && (cd '$(top_srcdir)' && cksum $(nobase_dist_soversion_DATA)) >$@.sums && \
	{ echo '#include "lib/opencl/sources.h"'; \
	  echo 'const scl_cl_checksum scl_cl_checksums[] = {'; \
	  $(AWK) '{ sub(/^kernels\//, "", $$3); print "{" $$1 "U, " $$2 ", \"" $$3 "\"}," }' $@.sums; \
	  echo '};'; \
	  echo 'const size_t scl_cl_checksum_count = sizeof scl_cl_checksums / sizeof *scl_cl_checksums;'; \
	} >$@.tmp && rm $@.sums && mv $@.tmp $@
