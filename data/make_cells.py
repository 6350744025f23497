# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Write lib/cpu/strip_weights.h, which turns a strip's samples into its cells, to standard output.

A strip is sampled at Chebyshev's extreme points. One matrix gives the Chebyshev series through
them, and another the cells that interpolate it at the places of kernels/core/cell.cl. Their
product would round badly: it has large weights, which apart meet only small coefficients.
"""

import mpmath as mp

mp.mp.dps = 60
SAMPLES, CELLS, TERMS = 16, 8, 8
PLACES = [mp.mpf(k) / 512 for k in (0, 512, 205, 307, 39, 473, 111, 401)]
PEAKS = [mp.mpf(k) / 512 for k in (15, 497)]  # of a cell's error

# In cells, rounded so that the keys there are exact.
NODES = [mp.nint(CELLS * (1 - mp.cospi(mp.mpf(j) / (SAMPLES - 1))) * 2**15) / 2**16
         for j in range(SAMPLES)]


def basis(k: int, x: mp.mpf) -> mp.mpf:
    """T_k over the strip, less its first value."""
    return mp.chebyt(k, 2 * x / CELLS - 1) - (-1) ** k


def cell(k: int, number: int) -> list[mp.mpf]:
    """The share of T_k in a cell's terms, and in its error at each peak."""
    powers = mp.matrix([[t**j for j in range(TERMS)] for t in PLACES])
    terms = list(mp.lu_solve(powers, [basis(k, number + t) for t in PLACES]))
    errors = [mp.polyval(terms[::-1], t) - basis(k, number + t) for t in PEAKS]
    return [mp.chop(weight, 1e-40) for weight in terms + errors]


def numbers(values: list[mp.mpf]) -> str:
    text = [float(value).hex().replace("0000000000000p", "p") for value in values]
    return "{" + ",\n   ".join(", ".join(text[k:k + 4]) for k in range(0, len(text), 4)) + "}"


def main() -> None:
    print("/* SPDX-License-Identifier: GPL-3.0-or-later")
    print(" * Copyright (C) 2027 stable-cl maintainers */")
    print("/* Made by data/make_cells.py. */")
    print("/* clang-format off */")
    print(f"enum {{ STRIP_SAMPLES = {SAMPLES} }};")
    print(f"static const double strip_place[STRIP_SAMPLES] =\n  {numbers(NODES)};")
    later = range(1, SAMPLES)
    inverse = mp.matrix([[basis(k, NODES[j]) for k in later] for j in later]) ** -1
    print("/* The share of each later sample, less the first, in each Chebyshev coefficient. */")
    print("static const _Alignas(64) double strip_series[STRIP_SAMPLES - 1][STRIP_SAMPLES] = {")
    for j in later:
        print(f"  {numbers([0] + [inverse[k - 1, j - 1] for k in later])},")
    print("};")
    print("/* The share of each later coefficient in each cell's terms, and in its two errors. */")
    print("static const _Alignas(64) double strip_weight[STRIP_SAMPLES - 1][CELL_PLACES][8] = {")
    for k in later:
        rows = zip(*(cell(k, number) for number in range(CELLS)))
        print(" {" + ",\n  ".join(numbers(list(row)) for row in rows) + "},")
    print("};")
    print("/* clang-format on */")


if __name__ == "__main__":
    main()
