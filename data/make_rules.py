# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Write kernels/stable/rules.cl, the exact evaluator's quadrature rules, to standard output."""

from dataclasses import dataclass
from itertools import accumulate

import mpmath as mp

mp.mp.dps = 40
Rule = list[tuple[float, float]]


@dataclass(frozen=True)
class RuleClass:
    """The rules for alpha from `least_alpha` up to the previous class.

    A ray's nodes are s = slope y exp(b y + c y^3 + d y^8) at Gauss-Legendre nodes y in (0, 1),
    with d such that s(1) = end, where exp(-alpha s) is negligible. The shapes minimize the worst
    error against a 600-node rule over random laws and points; the counts bring it to rounding.
    A ray's count must be a multiple of the widest vector, 8.
    """

    least_alpha: float
    ray_nodes: int
    slope: float
    b: float
    c: float
    end: float
    saddle_nodes: int


CLASSES = [
    RuleClass(0.5, 48, 9.8, -0.17, 1.35, 80, 28),
    RuleClass(0.15, 64, 11.4, 0.9, 1.0, 270, 40),
    RuleClass(0.0, 112, 20.7, 2.0, 1.0, 2100, 48),
]


def gauss_legendre(n: int) -> list[tuple[mp.mpf, mp.mpf]]:
    """Nodes and weights on (0, 1)."""
    rule = []
    for k in range(n):
        x = -mp.cos(mp.pi * (k + 0.75) / (n + 0.5))
        for _ in range(6):
            slope = n * (x * mp.legendre(n, x) - mp.legendre(n - 1, x)) / (x * x - 1)
            x -= mp.legendre(n, x) / slope
        rule.append(((1 + x) / 2, 1 / ((1 - x * x) * slope * slope)))
    return rule


def ray(shape: RuleClass) -> Rule:
    b, c = mp.mpf(shape.b), mp.mpf(shape.c)
    d = mp.log(mp.mpf(shape.end) / shape.slope) - b - c
    rule = []
    for y, weight in gauss_legendre(shape.ray_nodes):
        ratio = shape.slope * mp.exp(b * y + c * y**3 + d * y**8)
        rate = ratio * (1 + b * y + 3 * c * y**3 + 8 * d * y**8)
        rule.append((float(y * ratio), float(weight * rate)))
    return rule


def saddle(shape: RuleClass) -> Rule:
    return [(float(y), float(weight)) for y, weight in gauss_legendre(shape.saddle_nodes)]


def write_array(name: str, values: list[float]) -> None:
    print(f"CONSTANT double {name}[{len(values)}] = {{")
    for k in range(0, len(values), 4):
        print("   ", *(value.hex() + "," for value in values[k:k + 4]))
    print("};")


def write(name: str, rules: list[Rule]) -> None:
    first = list(accumulate((len(rule) for rule in rules), initial=0))
    print(f"CONSTANT int {name}_first[RULE_CLASSES + 1] = {{{', '.join(map(str, first))}}};")
    for column, part in enumerate(("nodes", "weights")):
        write_array(f"{name}_{part}", [pair[column] for rule in rules for pair in rule])


def main() -> None:
    print("/* SPDX-License-Identifier: GPL-3.0-or-later")
    print(" * Copyright (C) 2027 stable-cl maintainers */")
    print("/* Quadrature nodes and weights by class of alpha. Made by data/make_rules.py. */")
    print("/* clang-format off */")
    print(f"enum {{ RULE_CLASSES = {len(CLASSES)} }};")
    bounds = ", ".join(str(shape.least_alpha) for shape in CLASSES)
    print(f"CONSTANT double rule_alpha[RULE_CLASSES + 1] = {{3.0, {bounds}}};")
    rays = [ray(shape) for shape in CLASSES]
    write("ray", rays)
    print("/* exp(-s) at the ray's nodes, or 0 where products would be subnormal, and so slow. */")
    write_array("ray_decays", [float(mp.exp(-mp.mpf(s))) if s < 600 else 0.0
                               for rule in rays for s, _ in rule])
    write("saddle", [saddle(shape) for shape in CLASSES])
    print("/* clang-format on */")


if __name__ == "__main__":
    main()
