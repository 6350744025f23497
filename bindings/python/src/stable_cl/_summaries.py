# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The text of results."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

SHOWN_ROWS = 5  # at each end of a long table


class Printed:
    def summary(self) -> str:
        """Returns the result as a table, which is also what it prints as."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.summary()


def _aligned(title: str, lines: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines)]
    cells = ([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])] for name, *rest in lines)
    return "\n".join([title, *("  ".join(line).rstrip() for line in cells)])


def table(title: str, n: int, loglik: float, names: Sequence[str], values: Sequence[Any],
          errors: Sequence[float], fixed: Container[str], at_bound: Container[str],
          intervals: Sequence[tuple[float, float]] = ()) -> str:
    """A row for each parameter of one fit. Intervals take the place of the standard errors."""
    def spread(k: int, name: str) -> str:
        if name in fixed:
            return "held"
        if intervals:
            return "{:.4g} to {:.4g}".format(*intervals[k])
        return "on a bound" if name in at_bound else f"{errors[k]:.3g}".replace("nan", "")

    lines = [[name, f"{values[k]:.6g}", spread(k, name)] for k, name in enumerate(names)]
    return _aligned(f"{title}: n = {n}, log L = {loglik:.4f}",
                    [["", "estimate", "95% interval" if intervals else "std. error"], *lines])


def left_out(count: int) -> str:
    return f"\nRows left out, for a missing cell: {count}" if count else ""


def rows(title: str, labels: Sequence[Any], columns: Mapping[str, Any]) -> str:
    """A row for each fit, or for the first and last of many."""
    def line(k: int) -> list[str]:
        return [str(labels[k]), *(f"{column[k]:.6g}" for column in columns.values())]

    if len(labels) <= 2 * SHOWN_ROWS:
        return _aligned(title, [["", *columns], *map(line, range(len(labels)))])
    return _aligned(title, [["", *columns], *map(line, range(SHOWN_ROWS)),
                            ["..."] * (len(columns) + 1), *map(line, range(-SHOWN_ROWS, 0))])
