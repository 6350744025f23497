# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""make_gradients.py ORACLE SEED [LAWS [logcdf]] > gradients.tsv

Draws LAWS standard laws for each region, and writes the log density and its derivatives at a few
points of each. A derivative is the slope of a parabola through three of the oracle's densities,
one-sided at a bound. A row is kept if two step sizes agree to 1e-11; stderr names any other.
gradients.tsv is seed 1. With "logcdf" it is that function: tail-gradients.tsv is seed 2, of 6 laws.
"""

import math
import random
import subprocess
import sys
from collections.abc import Iterator
from decimal import Decimal, getcontext
from typing import NamedTuple

REGIONS = (
    "body", "heavy-tail", "near-zeta", "small-alpha", "alpha-1",
    "near-alpha-1", "near-alpha-2", "beta-1", "near-beta-1",
)
POINTS = 6  # for each law
STEPS = (2.0**-36, 2.0**-44, 2.0**-28)  # to try in turn, each against one 16 times as long
AGREEMENT = Decimal("1e-11")
BOUNDS = {"alpha": (0.0, 2.0), "beta": (-1.0, 1.0), "x": (-math.inf, math.inf)}


class Oracle(NamedTuple):
    program: str
    column: int


class Point(NamedTuple):
    form: int
    alpha: float
    beta: float
    x: float


def logarithms(oracle: Oracle, points: list[Point]) -> list[Decimal]:
    text = "".join(" ".join(map(repr, point)) + "\n" for point in points)
    done = subprocess.run([oracle.program], input=text, capture_output=True, text=True,
                          check=True)
    return [Decimal(line.split()[oracle.column]) for line in done.stdout.splitlines()]


def neighbours(point: Point, name: str, step: float) -> list[Point]:
    at: float = getattr(point, name)
    low, high = BOUNDS[name]
    step *= max(1, abs(at))
    moves = (-1, -2) if at + step > high else (1, 2) if at - step < low else (-1, 1)
    change = [step * (name == other) for other in BOUNDS]
    return [Point(point.form, *(v + move * d for v, d in zip(point[1:], change))) for move in moves]


def derivative(oracle: Oracle, point: Point, middle: Decimal, name: str, step: float) -> Decimal:
    """Differences the value, which stays smooth at a bound where its logarithm does not."""
    near = neighbours(point, name, step)
    h, k = (Decimal(getattr(p, name)) - Decimal(getattr(point, name)) for p in near)
    f, g = ((value - middle).exp() - 1 for value in logarithms(oracle, near))
    return (f * k / h - g * h / k) / (k - h)


def row(oracle: Oracle, point: Point) -> list[str] | None:
    (value,) = logarithms(oracle, [point])
    if not value.is_finite():
        return None
    fields = [*map(repr, point), f"{value:.17e}"]
    for name in BOUNDS:
        if name == "alpha" and point.form == 1 and point.alpha == 1 and point.beta != 0:
            fields.append("nan")  # S1 jumps here
            continue
        floor = 1 / Decimal(max(1, abs(point.x))) if name == "x" else Decimal(1)
        for step in STEPS:
            fine, rough = (derivative(oracle, point, value, name, h) for h in (step, 16 * step))
            if abs(fine - rough) <= AGREEMENT * max(floor, abs(fine)):
                break
        else:
            return None
        fields.append(f"{fine:.13e}" if fine else "0")
    return fields


def skew(alpha: float, beta: float) -> float:
    """x in S1 minus x in S0."""
    return 0 if alpha in (1, 2) else -beta / math.tan(math.pi / 2 * (alpha - 1))


class Draws(random.Random):
    """Laws, and points in S0."""

    def sign(self) -> float:
        return self.choice((-1.0, 1.0))

    def decades(self, low: float, high: float) -> float:
        return math.pow(10, self.uniform(low, high))

    def typical(self, alpha: float, beta: float) -> float:
        """Roughly a sample of the law, by Chambers, Mallows and Stuck."""
        alpha = 1.001 if abs(alpha - 1) < 1e-3 else alpha
        u, w, t = self.uniform(-1.55, 1.55), self.expovariate(1), skew(alpha, beta)
        v = alpha * u + math.atan(t)
        size = math.pow(math.hypot(1, t) / math.cos(u), 1 / alpha)
        return math.sin(v) * size * math.pow(math.cos(u - v) / w, 1 / alpha - 1) - t

    def thin(self, alpha: float, beta: float) -> float:
        """A point where the light tail of beta = 1 or -1 has a density between 1 and e^-100."""
        side, depth = math.copysign(1, beta), self.decades(0, 2)
        if abs(alpha - 1) < 1e-6:
            return -side * 2 / math.pi * (1 + math.log(math.pi * depth / 2))
        c = math.cos(math.pi * alpha / 2)
        x = alpha * math.pow(depth * c / (1 - alpha), (alpha - 1) / alpha) / c
        return side * (x - skew(alpha, 1))

    def law(self, region: str, i: int) -> tuple[float, float]:
        alpha, beta = self.uniform(0.3, 1.999), self.uniform(-1, 1)
        some_beta = (beta, self.sign(), self.sign() * self.decades(-9, -2), 0.0, beta)[i % 5]
        match region:
            case "alpha-1":
                return 1.0, some_beta
            case "near-alpha-1":  # S1 runs off to infinity, so it keeps its distance
                return 1 + self.sign() * self.decades(-3 if i % 2 else -15, -1.3), some_beta
            case "near-alpha-2":
                return (2.0 if i % 3 == 0 else 2 - self.decades(-3, -1)), some_beta
            case "beta-1":
                return alpha, self.sign()
            case "near-beta-1":
                return alpha, self.sign() * (1 - self.decades(-9, -2))
            case "small-alpha":
                return (0.3 if i < 2 else self.uniform(0.3, 0.5)), some_beta
            case _:
                return alpha, beta

    def point(self, region: str, alpha: float, beta: float, k: int) -> float:
        if region == "heavy-tail":
            return self.sign() * self.decades(1, 200 if k == 0 else 8)
        if region == "near-zeta":
            return self.sign() * self.decades(-14, -1) * (k > 0) - skew(alpha, beta)
        if region == "near-alpha-2" and k % 2:
            return self.uniform(-12, 12)
        if abs(beta) > 0.99 and k % 2:
            return self.thin(alpha, beta)
        if k == 0 and abs(beta) < 1 and alpha < 2:
            return self.sign() * self.decades(1, 5)
        return self.typical(alpha, beta)


def points(seed: int, laws: int) -> Iterator[tuple[str, Point]]:
    draws = Draws(seed)
    for region in REGIONS:
        for i in range(laws):
            form, (alpha, beta) = i % 2, draws.law(region, i)
            for k in range(POINTS):
                x = draws.point(region, alpha, beta, k) + form * skew(alpha, beta)
                yield region, Point(form, alpha, beta, x)


def main() -> None:
    if len(sys.argv) not in (3, 4, 5):
        sys.exit(__doc__)
    getcontext().prec = 60
    name = sys.argv[4] if sys.argv[4:] else "logpdf"
    oracle, seed = Oracle(sys.argv[1], ("logpdf", "logcdf").index(name)), int(sys.argv[2])
    print(f"region\tparam\talpha\tbeta\tx\t{name}\td_alpha\td_beta\td_x")
    for region, point in points(seed, int(sys.argv[3]) if sys.argv[3:] else 10):
        if fields := row(oracle, point):
            print(region, *fields, sep="\t", flush=True)
        else:
            print("dropped:", region, point, file=sys.stderr)


if __name__ == "__main__":
    main()
