# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Plots of results. Only these need matplotlib."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ._fitter import FitOptions
from ._functions import cdf, pdf, quantile
from ._inputs import Doubles
from ._laws import Law

BARS = 60
MARKS = 1000  # from each end of a QQ plot; more could not be told apart
Curve = Callable[[Doubles], Any]


def panels(axes: Any, rows: int, columns: int, **options: Any) -> Any:
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(rows, columns, figsize=(4 + 3 * columns, 2 + 2 * rows),
                               layout="constrained", **options)[1]
    if np.size(axes) != rows * columns:
        raise ValueError(f"this plot needs {rows * columns} axes")
    return np.ravel(axes)


def against(values: Doubles, weights: Doubles | None, density: Curve, inverse: Curve, name: str,
            axes: Any, tick: float = 0) -> Any:
    """Draws a histogram under a law's density, and a QQ plot that has every extreme value."""
    body, tails = panels(axes, 1, 2)
    shares = np.ones(values.size) if weights is None else weights
    order = np.argsort(values)
    order = order[shares[order] > 0]
    values, shares = values[order], shares[order] / shares.sum()

    low, first, third, high = inverse(np.array([0.005, 0.25, 0.75, 0.995]))
    spread = third - first
    low, high = max(low, first - 4 * spread), min(high, third + 4 * spread)
    width = (high - low) / BARS
    if tick:  # whole ticks to a bar, or the bars would alternate
        width = tick * np.ceil(width / tick)
        low += (values[0] - low) % tick - tick / 2
    edges = np.arange(low, high + width, width)
    body.stairs(np.histogram(values, edges, weights=shares)[0] / width, edges, fill=True,
                color="0.8", label="data")
    grid = np.linspace(low, high, 400)
    body.plot(grid, density(grid), label="fitted law")
    body.set(xlabel=name, ylabel="density")
    body.legend()

    ranks = np.append(np.geomspace(1, values.size, MARKS), np.linspace(1, values.size, MARKS))
    shown = np.union1d(ranks.astype(int) - 1, values.size - ranks.astype(int))
    expected = inverse((np.cumsum(shares) - shares / 2)[shown])
    tails.plot(expected, expected, color="0.6")
    tails.plot(expected, values[shown], ".")
    tails.set(xlabel="the law's quantile", ylabel=name)
    if abs(first + third) < 20 * spread:  # far from 0, the logarithms would squeeze the data
        tails.set_xscale("asinh", linear_width=2 * spread)
        tails.set_yscale("asinh", linear_width=2 * spread)
        for axis in tails.xaxis, tails.yaxis:  # labels next to 0 would overlap its own
            axis.set_major_formatter(lambda at, _: "" if 0 < abs(at) < spread / 2 else f"{at:g}")
    return body.figure


def against_law(law: Law, values: Doubles, weights: Doubles | None, name: str, axes: Any) -> Any:
    return against(values, weights, lambda x: pdf(x, *law), lambda p: quantile(p, *law), name, axes)


def fit(law: Law, data: Doubles, options: FitOptions, axes: Any) -> Any:
    """Draws the law as the data would show it: truncated, and in the QQ plot clipped."""
    if options.upper:  # an interval stands at its middle, or at its finite end
        data = np.nanmean(np.nan_to_num([data, options.upper[0]], posinf=np.nan, neginf=np.nan), 0)
    low, high = options.truncate or (-np.inf, np.inf)
    below, above = cdf([low, high], *law)
    limits = options.clip or (-np.inf, np.inf)
    return against(data, options.weights[0] if options.weights else None,
                   lambda x: pdf(x, *law) / (above - below),
                   lambda p: np.clip(quantile(below + p * (above - below), *law), *limits),
                   "value", axes, options.tick)


def courses(labels: Sequence[Any], columns: Mapping[str, Doubles], axes: Any) -> Any:
    """Draws each column against the labels."""
    axes = panels(axes, len(columns), 1, sharex=True)
    is_batch = isinstance(labels, list)
    for panel, (name, column) in zip(axes, columns.items()):
        panel.plot(places(labels), column, "o" if is_batch else "-")
        panel.set_ylabel(name)
    return axes[0].figure


def moving_quantile(data: Any, quantiles: Any, p: float, panel: Any) -> None:
    times = places(data.index) if hasattr(data, "index") else range(len(data))
    panel.plot(times, np.asarray(data), color="0.6", linewidth=0.5, label="data")
    panel.plot(times, np.asarray(quantiles), linewidth=1, label=f"{100 * p:g}% quantile")
    panel.legend()


def places(labels: Any) -> Any:
    """Returns labels as matplotlib takes them, with text that stays text."""
    if hasattr(labels, "to_timestamp"):
        return labels.to_timestamp()
    return [label.replace("$", r"\$") if isinstance(label, str) else label for label in labels]
