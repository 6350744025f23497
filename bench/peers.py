# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""stable-cl, scipy and R's stabledist behind one interface, for report.py."""

import ctypes
import shutil
import subprocess
import time
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

Array = list[float]


class Job(NamedTuple):
    """A function of one standard law. For "sample", the one argument is the count."""

    function: str
    form: int
    alpha: float
    beta: float
    x: Array


class Result(NamedTuple):
    seconds: float
    values: Array


Library = Callable[[list[Job]], list[Result]]


class Params(ctypes.Structure):
    _fields_ = [(name, ctypes.c_double) for name in ("alpha", "beta", "scale", "loc")]
    _fields_ += [(name, ctypes.c_int32) for name in ("form", "reserved")]  # type: ignore[misc]


def stable_cl(path: Path) -> Library:
    """Each job pays for new tables, in a context of its own with one thread."""
    lib = ctypes.CDLL(str(path))

    def run(job: Job) -> Result:
        ctx = ctypes.c_void_p()
        if lib.stable_ctx_create(ctypes.byref(ctx)) or lib.stable_ctx_set_threads(ctx, 1):
            raise RuntimeError("no stable-cl context")
        n = int(job.x[0]) if job.function == "sample" else len(job.x)
        x, y = (ctypes.c_double * n)(*job.x), (ctypes.c_double * n)()
        params, dist = Params(job.alpha, job.beta, 1, 0, job.form), ctypes.c_void_p()
        count, zero = ctypes.c_size_t(n), ctypes.c_uint64(0)
        start = time.thread_time()
        status = lib.stable_dist_create(ctx, ctypes.byref(params), ctypes.byref(dist))
        if job.function == "sample":
            status |= lib.stable_sample(dist, zero, zero, count, y)
        else:
            fn = {"pdf": 0, "cdf": 2, "quantile": 6}[job.function]
            status |= lib.stable_eval(dist, fn, count, x, y)
        lib.stable_dist_destroy(dist)
        seconds = time.thread_time() - start
        lib.stable_ctx_destroy(ctx)
        if status:
            raise RuntimeError(f"stable-cl failed on {job[:4]}")
        return Result(seconds, list(y))

    return lambda jobs: [run(job) for job in jobs]


def scipy(jobs: list[Job]) -> list[Result]:
    from scipy.stats import levy_stable

    def run(job: Job) -> Result:
        levy_stable.parameterization = f"S{job.form}"
        start = time.thread_time()
        if job.function == "sample":
            y = levy_stable.rvs(job.alpha, job.beta, size=int(job.x[0]))
        else:
            method = getattr(levy_stable, job.function.replace("quantile", "ppf"))
            try:
                y = method(job.x, job.alpha, job.beta)
            except (ArithmeticError, ValueError, RuntimeError):
                y = [float("nan")] * len(job.x)
        return Result(time.thread_time() - start, list(map(float, y)))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [run(job) for job in jobs]


def stabledist(jobs: list[Job]) -> list[Result]:
    text = "".join(
        f"{job.function} {job.form} {job.alpha!r} {job.beta!r}\n{' '.join(map(repr, job.x))}\n"
        for job in jobs
    )
    command = ["Rscript", str(Path(__file__).with_name("stabledist.R"))]
    output = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    rows = [list(map(float, line.split())) for line in output.stdout.splitlines()]
    return [Result(row[0], row[1:]) for row in rows]


def installed() -> dict[str, Library]:
    """The peers on this machine, by name and version."""
    found: dict[str, Library] = {}
    if find_spec("scipy"):
        from scipy import __version__

        found[f"scipy {__version__}"] = scipy
    if shutil.which("Rscript"):
        ask = ["Rscript", "-e", 'cat(format(packageVersion("stabledist")))']
        version = subprocess.run(ask, text=True, capture_output=True, check=False).stdout
        if version:
            found[f"R stabledist {version}"] = stabledist
    return found
