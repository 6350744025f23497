## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
part_HEADERS += include/stable-cl/parts/elliptical.h
libcore_la_SOURCES += \
	lib/cpu/isotropic_loops.h \
	lib/cpu/isotropic_tables.h \
	lib/elliptical/affine.c \
	lib/elliptical/box.c \
	lib/elliptical/calls.c \
	lib/elliptical/errors.c \
	lib/elliptical/fit.c \
	lib/elliptical/joint.h \
	lib/elliptical/law.c \
	lib/elliptical/law.h \
	lib/elliptical/start.c \
	lib/elliptical/sums.c
if HAVE_OPENCL
libcore_la_SOURCES += lib/opencl/elliptical.c lib/opencl/elliptical.h
endif
nobase_dist_soversion_DATA += \
	kernels/isotropic/affine.cl \
	kernels/isotropic/barnes.cl \
	kernels/isotropic/device.cl \
	kernels/isotropic/direct.cl \
	kernels/isotropic/gamma.cl \
	kernels/isotropic/layout.cl \
	kernels/isotropic/sample.cl

if BUILD_TOOLS
tools_stable_cl_SOURCES += tools/cli/isotropic.c tools/cli/joint.c tools/cli/joint.h \
	tools/cli/joint_report.c
endif
dist_doc_DATA += docs/elliptical.md
