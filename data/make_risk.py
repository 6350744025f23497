# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-untyped-calls
"""make_risk.py ORACLE > risk.tsv

Writes the lower expected shortfall and the mode of some standard laws, from the oracle.
The mean below q is q - (integral of the cdf up to q) / cdf(q), which the library does not use.
The mode is found by bisection on the sign of the slope. Needs numpy.
"""

import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from numpy.polynomial.legendre import leggauss

NODES, WEIGHTS = (array.tolist() for array in leggauss(14))
TARGETS = (1e-100, 1e-12, 1e-9, 1e-6, 1e-3, 0.05, 0.5, 0.9, 0.99)  # nearer 1, the formula cancels
SHORTFALL_LAWS = (
    (1.5, 0.0), (1.3, -0.6), (1.8, 0.9), (1.5, -1.0), (1.5, 1.0), (1.5, 1 - 1e-9),
    (1.05, 0.4), (1.0001, -1.0), (1 + 1e-12, 0.3), (1 + 1e-12, 1.0), (1 + 1e-9, 1 - 1e-9),
    (1.01, 1 - 1e-11), (1.001, 1 - 2e-16), (1.999, -0.5), (2 - 1e-8, 0.0), (2 - 2e-16, 1 - 2e-16),
    (1.0, 1.0), (1 - 1e-9, 1.0), (0.8, 1.0), (0.2, 1.0), (0.02, 1.0),
)
MODE_LAWS = (
    (1.9999, 1.0), (1.7, -0.3), (1.5, 1.0), (1.2, 1e-6), (1.0, 1.0), (1.0, -0.4), (1 - 1e-9, 0.8),
    (0.85, -1.0), (0.7, 0.5), (0.3, 1.0), (0.3, 0.1), (0.1, -0.9), (0.1, 1.0), (0.02, 0.5),
    (0.02, 1.0), (0.021, 0.99), (0.03, -0.8), (0.5, 1e-9), (0.85, -1e-12), (0.1, 1e-6),
)


class Law(NamedTuple):
    """For small alpha, x is in S1 and is exp(u) on the heavy side. Else it is sinh(u) in S0."""

    oracle: str
    alpha: float
    beta: float

    @property
    def form(self) -> int:
        return int(self.alpha < 0.9)

    def x(self, u: float) -> float:
        return math.copysign(math.exp(u), self.beta) if self.form else math.sinh(u)

    def ask(self, column: int, us: list[float]) -> list[float]:
        text = "".join(f"{self.form} {self.alpha!r} {self.beta!r} {self.x(u)!r}\n" for u in us)
        done = subprocess.run([self.oracle], input=text, capture_output=True, text=True, check=True)
        return [float(line.split()[column]) for line in done.stdout.splitlines()]

    def logcdf(self, u: float) -> float:
        return self.ask(1, [u])[0]

    def gauss(self, low: float, high: float) -> float:
        half = (high - low) / 2
        us = [low + half * (1 + node) for node in NODES]
        slope = math.exp if self.form else math.cosh
        terms = zip(WEIGHTS, us, self.ask(1, us))
        return half * math.fsum(weight * slope(u) * math.exp(logcdf) for weight, u, logcdf in terms)

    def integral(self, low: float, high: float, whole: float, known: float) -> float:
        """Of the cdf, given a first estimate and a lower bound on the sum that it will join."""
        middle = (low + high) / 2
        left, right = self.gauss(low, middle), self.gauss(middle, high)
        known = max(known, left + right)
        if abs(left + right - whole) <= 1e-12 * known:
            return left + right
        return self.integral(low, middle, left, known) + self.integral(middle, high, right, known)


def bisect(before: Callable[[float], bool], low: float, high: float, steps: int) -> float:
    for _ in range(steps):
        middle = (low + high) / 2
        low, high = (middle, high) if before(middle) else (low, middle)
    return (low + high) / 2


def shortfalls(law: Law) -> Iterator[tuple[float, float]]:
    def place(log_p: float) -> float:
        return bisect(lambda u: law.logcdf(u) < log_p, -350, 600 if law.form else 20, 20)

    places = [place(math.log(p)) for p in TARGETS]
    if law.beta == 1:
        low, total = place(math.log(TARGETS[0]) - 50), 0.0
    else:  # beyond here the cdf is a power
        low = places[0]
        total = -law.x(low) * math.exp(law.logcdf(low)) / (law.alpha - 1)
    for high in places:
        while low < high:  # in steps that shrink toward the body, so that no feature is missed
            end = min(high, low + max(1, abs(low) / 4))
            total += law.integral(low, end, law.gauss(low, end), total)
            low = end
        p = math.exp(law.logcdf(high))
        yield p, law.x(high) - total / p


def mode(law: Law) -> float:
    side = math.copysign(1, law.beta) if law.form else 1
    ends = (-250, 3) if law.form else (-1, 1)
    return law.x(bisect(lambda u: not side * law.ask(3, [u])[0] <= 0, *ends, 58))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("kind\tparam\talpha\tbeta\tp\tvalue")
    for law in (Law(sys.argv[1], *shape) for shape in SHORTFALL_LAWS):
        for p, value in shortfalls(law):
            print("shortfall", law.form, law.alpha, law.beta, p, f"{value:.13e}", sep="\t")
    for law in (Law(sys.argv[1], *shape) for shape in MODE_LAWS):
        print("mode", law.form, law.alpha, law.beta, "nan", f"{mode(law):.13e}", sep="\t")


if __name__ == "__main__":
    main()
