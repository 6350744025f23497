# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Loads the library named on the command line with ctypes, and checks one density."""
import ctypes
import math
import struct
import sys

library = ctypes.CDLL(sys.argv[1])
ctx, dist = ctypes.c_void_p(), ctypes.c_void_p()
law = struct.pack("4d2i", 1.5, 0.5, 1, 0, 0, 0)
x = ctypes.c_double(1)
assert library.stable_ctx_create(ctypes.byref(ctx)) == 0
assert library.stable_dist_create(ctx, law, ctypes.byref(dist)) == 0
assert library.stable_eval(dist, 0, ctypes.c_size_t(1), ctypes.byref(x), ctypes.byref(x)) == 0
library.stable_dist_destroy(dist)
library.stable_ctx_destroy(ctx)
assert math.isclose(x.value, 0.198573023913399, rel_tol=1e-13), x.value
