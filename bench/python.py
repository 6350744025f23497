# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-untyped-calls
"""Times the Python package on one thread, beside scipy's Gaussian, Student's t and Pyro.

    make bench-python, or with the package installed: python3 bench/python.py [SIZE...]

Each time is the least CPU time of a call, and in brackets is its ratio to the first row's.
"""

import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from scipy import stats

import stable_cl as sc
from stable_cl.scipy import levy_stable

Rows = Iterator[tuple[str, Callable[[], object]]]
LAW = sc.Law(1.62, -0.35, 0.8, 0.1)
STOCKS = Path(__file__).parent.parent / "data/eu-stocks.csv"
MOST_LAWS = 10**6  # a law for each of more points would take too long


def seconds(call: Callable[[], object]) -> float:
    def mean_of(repeats: int) -> float:
        start = time.process_time()
        for _ in range(repeats):
            call()
        return (time.process_time() - start) / repeats

    call()
    repeats = 1 + int(0.02 / max(mean_of(1), 1e-6))
    return min(mean_of(repeats) for _ in range(5))


def calls(n: int) -> Rows:
    rng = np.random.default_rng(n)
    size = None if n == 1 else n
    x, p = sc.sample(*LAW, size=size, rng=rng), rng.uniform(size=size)
    single, scales = np.float32(x), rng.uniform(1, 2, size)
    yield "scipy.stats.norm.pdf", lambda: stats.norm.pdf(x)
    yield "pdf", lambda: sc.pdf(x, *LAW)
    yield "pdf, float32", lambda: sc.pdf(single, *LAW)
    yield "pdf, a scale a point", lambda: sc.pdf(x, 1.62, -0.35, scales)
    yield "pdf, a new law", lambda: sc.pdf(x, rng.uniform(1, 2), -0.35)
    if n <= MOST_LAWS:
        yield "pdf, a law a point", lambda: sc.pdf(x, scales, -0.35)
    yield "cdf", lambda: sc.cdf(x, *LAW)
    yield "quantile", lambda: sc.quantile(p, *LAW)
    yield "grad", lambda: sc.grad(x, *LAW)
    yield "levy_stable.pdf", lambda: levy_stable.pdf(x, 1.62, -0.35)
    yield "Generator.normal", lambda: rng.normal(size=size)
    yield "sample", lambda: sc.sample(*LAW, size=size, rng=rng)
    yield "levy_stable.rvs", lambda: levy_stable.rvs(1.62, -0.35, size=size, random_state=rng)
    if n > 1:
        yield "fit", lambda: sc.fit(x)


def models() -> Rows:
    returns = 100 * np.diff(np.log(np.loadtxt(STOCKS, delimiter=",", skiprows=1)), axis=0)
    dax = returns[:, 0].copy()
    likelihood, rng = sc.Likelihood(dax), np.random.default_rng(0)
    yield "fit", lambda: sc.fit(dax)
    yield "scipy.stats.t.fit", lambda: stats.t.fit(dax)
    yield "Likelihood's gradient", lambda: likelihood.with_gradient(rng.uniform(1.6, 1.8), 0)
    yield "regress, on one index", lambda: sc.regress(dax, returns[:, 2])
    yield "fit_elliptical, four indexes", lambda: sc.fit_elliptical(returns)
    yield "fit_garch", lambda: sc.fit_garch(dax)
    if find_spec("arch"):
        from arch import arch_model

        yield "arch's GARCH, Student's t", lambda: arch_model(dax, dist="t").fit(disp="off")


def gradients(x: Any) -> Rows:
    """A log-likelihood and its gradient, at a new law each time, as a sampler asks for them."""
    rng = np.random.default_rng(0)

    def point() -> Any:
        return np.array([rng.uniform(1.5, 1.7), *LAW[1:4]])

    yield "grad", lambda: sc.grad(x, *point())
    if find_spec("jax"):
        import jax

        from stable_cl.jax import logpdf

        def with_jax(density: Callable[[Any], Any]) -> Callable[[], object]:
            both = jax.jit(jax.value_and_grad(lambda v: density(v).sum()))
            return lambda: jax.block_until_ready(both(point()))

        jax.config.update("jax_enable_x64", True)
        yield "stable_cl.jax", with_jax(lambda v: logpdf(x, *v))
        yield "JAX's t", with_jax(lambda v: jax.scipy.stats.t.logpdf(x, v[0], v[3], v[2]))
    if find_spec("torch"):
        import torch

        from stable_cl.torch import Stable

        def with_torch(law: Callable[[Any], Any]) -> Callable[[], object]:
            return lambda: law(torch.tensor(point(), requires_grad=True)).log_prob(
                torch.from_numpy(x)).sum().backward()

        torch.set_num_threads(1)
        yield "stable_cl.torch", with_torch(lambda v: Stable(*v))
        yield "PyTorch's t", with_torch(lambda v: torch.distributions.StudentT(v[0], v[3], v[2]))
        if find_spec("pyro"):
            from pyro import distributions

            yield "Pyro's Stable", with_torch(lambda v: distributions.Stable(*v))


def report(columns: dict[str, Rows]) -> None:
    times = [{name: seconds(call) for name, call in rows} for rows in columns.values()]
    print("| µs |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name in dict.fromkeys(name for column in times for name in column):
        cells = [f"{1e6 * column[name]:,.1f} ({column[name] / next(iter(column.values())):.2g})"
                 if name in column else "" for column in times]
        print(f"| {name} |", " | ".join(cells), "|")
    print()


if __name__ == "__main__":
    sc.set_device(sc.Device("cpu", threads=1))
    sizes = [int(size) for size in sys.argv[1:]] or [1, 100, 10**4, 2**20, 10**7]
    report({f"n = {n:,}": calls(n) for n in sizes})
    report({"the DAX, n = 1,859": models()})
    report({"gradient, n = 1,000": gradients(sc.sample(*LAW, size=1000, rng=0))})
