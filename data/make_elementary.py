# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Write the coefficients of lib/cpu/elementary.h's polynomials to standard output.

Each is the Chebyshev approximation on its interval, which is within a small factor of the best.
"""

from typing import Callable

import mpmath as mp

mp.mp.dps = 60


def write(name: str, formula: str, function: Callable[[mp.mpf], mp.mpf], low: mp.mpf,
          high: mp.mpf, terms: int) -> None:
    coefficients, error = mp.chebyfit(function, [low, high], terms, error=True)
    values = [float(c).hex() + "," for c in reversed(coefficients)]
    print(f"/* {formula}, to {float(error):.0e} from {float(low):.3f} to {float(high):.3f} */")
    print(f"static const double {name}[{terms}] = {{")
    for k in range(0, terms, 3):
        print("   ", *values[k:k + 3])
    print("};")


def main() -> None:
    print("/* SPDX-License-Identifier: GPL-3.0-or-later")
    print(" * Copyright (C) 2027 stable-cl maintainers */")
    print("/* Made by data/make_elementary.py. The constant comes first. */")
    print("/* clang-format off */")
    half = mp.log(2) / 2
    write("exp_terms", "(exp(r) - 1 - r) / r^2", lambda r: mp.hyp1f1(1, 3, r) / 2, -half, half, 10)
    quarter = (mp.pi / 4) ** 2
    write("sin_terms", "(sin(r) - r) / r^3, of r^2",
          lambda s: -mp.hyp1f2(1, 2, 2.5, -s / 4) / 6, mp.mpf(0), quarter, 6)
    write("cos_terms", "(cos(r) - 1 + r^2 / 2) / r^4, of r^2",
          lambda s: mp.hyp1f2(1, 2.5, 3, -s / 4) / 24, mp.mpf(0), quarter, 6)
    write("log_terms", "(2 atanh(r) - 2 r) / r^3, of r^2",
          lambda s: 2 * mp.hyp2f1(1, 1.5, 2.5, s) / 3, mp.mpf(0), mp.mpf(1) / 25, 8)
    write("atan_terms", "(atan(r) - r) / r^3, of r^2", lambda s: -mp.hyp2f1(1, 1.5, 2.5, -s) / 3,
          mp.mpf(0), mp.tan(mp.pi / 8) ** 2, 12)
    print("/* clang-format on */")


if __name__ == "__main__":
    main()
