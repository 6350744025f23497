# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Write lib/cpu/strip_weights.h, which turns a strip's samples into its cells, to standard output.

A strip is sampled at Chebyshev's extreme points. Each cell interpolates the polynomial through
them, at the places of kernels/core/cell.cl. All of that is linear in the samples.
"""

import mpmath as mp

mp.mp.dps = 60
SAMPLES, CELLS, TERMS = 16, 8, 8
PLACES = [mp.mpf(k) / 512 for k in (0, 512, 205, 307, 39, 473, 111, 401)]
PEAKS = [mp.mpf(k) / 512 for k in (15, 497)]  # of a cell's error

# In cells, rounded so that the keys there are exact.
NODES = [mp.nint(CELLS * (1 - mp.cospi(mp.mpf(j) / (SAMPLES - 1))) * 2**15) / 2**16
         for j in range(SAMPLES)]


def lagrange(j: int, x: mp.mpf) -> mp.mpf:
    return mp.fprod((x - node) / (NODES[j] - node) for k, node in enumerate(NODES) if k != j)


def cell(j: int, number: int) -> list[mp.mpf]:
    """Sample j's share in a cell's terms, and in its error at each peak."""
    powers = mp.matrix([[t**k for k in range(TERMS)] for t in PLACES])
    terms = list(mp.lu_solve(powers, [lagrange(j, number + t) for t in PLACES]))
    errors = [mp.polyval(terms[::-1], t) - lagrange(j, number + t) for t in PEAKS]
    return [mp.chop(weight, 1e-40) for weight in terms + errors]


def numbers(values: list[mp.mpf]) -> str:
    text = [float(value).hex() for value in values]
    return "{" + ",\n   ".join(", ".join(text[k:k + 4]) for k in range(0, len(text), 4)) + "}"


def main() -> None:
    print("/* SPDX-License-Identifier: GPL-3.0-or-later")
    print(" * Copyright (C) 2027 stable-cl maintainers */")
    print("/* Made by data/make_cells.py. Weights apply to each later sample less the first. */")
    print("/* clang-format off */")
    print(f"enum {{ STRIP_SAMPLES = {SAMPLES} }};")
    print(f"static const double strip_place[STRIP_SAMPLES] =\n  {numbers(NODES)};")
    print("/* The strip's last two Chebyshev coefficients. */")
    print("static const double strip_error[2][STRIP_SAMPLES - 1] = {")
    inverse = mp.matrix([[mp.chebyt(k, 2 * x / CELLS - 1) for k in range(SAMPLES)]
                         for x in NODES]) ** -1
    for k in (SAMPLES - 2, SAMPLES - 1):
        print(f"  {numbers([inverse[k, j] for j in range(1, SAMPLES)])},")
    print("};")
    print("/* Each cell's terms, and then its errors at two places. */")
    print("static const _Alignas(64) double strip_weight[STRIP_SAMPLES - 1][CELL_PLACES][8] = {")
    for j in range(1, SAMPLES):
        rows = zip(*(cell(j, number) for number in range(CELLS)))
        print(" {" + ",\n  ".join(numbers(list(row)) for row in rows) + "},")
    print("};")
    print("/* clang-format on */")


if __name__ == "__main__":
    main()
