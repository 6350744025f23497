# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Calls the installed stable-cl from Python, with ctypes alone.

    python3 client.py [PATH/libstable-cl.so.1]
"""

import ctypes as c
import sys
from array import array
from collections.abc import Iterable

PDF, LOGPDF, CDF, LOGCDF, SF, LOGSF, QUANTILE, ISF = range(8)
S0, S1 = range(2)
FIT_MLE = 0


class Params(c.Structure):
    _fields_ = [
        *((name, c.c_double) for name in ("alpha", "beta", "scale", "loc")),
        ("form", c.c_int32),
        ("reserved", c.c_int32),
    ]


class Estimate(c.Structure):
    _fields_ = [
        ("params", Params),
        ("loglik", c.c_double),
        ("std_error", c.c_double * 4),
        *((name, c.c_int32) for name in ("status", "converged", "steps")),
        ("at_bound", c.c_uint32),
        ("covariance", c.c_double * 4 * 4),
        ("message", c.c_char * 160),
        ("reserved", c.c_uint64 * 8),
    ]


library = c.CDLL(sys.argv[1] if sys.argv[1:] else "libstable-cl.so.1")
library.stable_last_error.restype = c.c_char_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(library.stable_last_error().decode())


def doubles(values: "array[float]") -> tuple[c.c_size_t, c.c_void_p]:
    """The length and the address. For a contiguous numpy array, use .size and .ctypes.data."""
    address, length = values.buffer_info()
    return c.c_size_t(length), c.c_void_p(address)


def evaluate(dist: c.c_void_p, function: int, points: Iterable[float]) -> "array[float]":
    values = array("d", points)
    n, address = doubles(values)
    check(library.stable_eval(dist, function, n, address, address))
    return values


def sample(dist: c.c_void_p, n: int, seed: int) -> "array[float]":
    values = array("d", [0]) * n
    check(library.stable_sample(dist, c.c_uint64(seed), c.c_uint64(0), *doubles(values)))
    return values


def fit(ctx: c.c_void_p, data: Iterable[float]) -> Estimate:
    fitter, estimate, values = c.c_void_p(), Estimate(), array("d", data)
    check(library.stable_fitter_create(ctx, FIT_MLE, c.byref(fitter)))
    try:
        check(library.stable_fitter_run(fitter, *doubles(values), c.byref(estimate)))
    finally:
        library.stable_fitter_destroy(fitter)
    return estimate


def main() -> None:
    ctx, dist = c.c_void_p(), c.c_void_p()
    try:
        check(library.stable_ctx_create(c.byref(ctx)))
        check(library.stable_dist_create(ctx, c.byref(Params(1.5, 0.5, 1, 0, S0)), c.byref(dist)))
        print(f"pdf(1) = {evaluate(dist, PDF, [1])[0]:.12f}")
        print(f"quantile(0.99) = {evaluate(dist, QUANTILE, [0.99])[0]:.10f}")
        estimate = fit(ctx, sample(dist, 10000, seed=42))
        print(f"alpha = {estimate.params.alpha:.3f} +/- {estimate.std_error[0]:.3f}")
    finally:
        library.stable_dist_destroy(dist)
        library.stable_ctx_destroy(ctx)


if __name__ == "__main__":
    main()
