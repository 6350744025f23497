# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: disable-error-code="misc"
# (The overloads overlap, as a data frame is an array too.)
"""fit(): one series, a batch, or the windows of a series."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, overload

import numpy as np
from numpy.typing import ArrayLike

from ._batches import (EXTREMES, PRICES, Windows, complete, split, warn_if_no_sample,
                       warn_of_failures)
from ._calls import Form, Watcher
from ._devices import DeviceLike
from ._fitter import FitOptions, Method, Reduce, run_many, run_one
from ._inputs import (Doubles, check_time_order, common_index, count, held, is_pandas, limits,
                      number, series)
from ._laws import Law
from ._results import Fit, Fits, fit_from


class Frame(Protocol):
    columns: Any


@overload
def fit(data: Any, *, window: int, **options: Any) -> Fits: ...


@overload
def fit(data: Any, *, axis: int, **options: Any) -> Fits: ...


@overload
def fit(data: Frame | Mapping[Any, Any] | Sequence[Doubles], **options: Any) -> Fits: ...


@overload
def fit(data: ArrayLike, **options: Any) -> Fit: ...


def fit(data: Any, *, method: Method = "mle", form: Form = "S0",
        fixed: Mapping[str, float] | None = None, start: Law | None = None,
        weights: ArrayLike | None = None, tick: float = 0, clip: tuple[float, float] | None = None,
        truncate: tuple[float, float] | None = None, upper: ArrayLike | None = None,
        axis: int | None = None, window: int | None = None, step: int = 1, as_is: bool = False,
        progress: Watcher | None = None, reduce: Reduce | None = None,
        device: DeviceLike = None) -> Any:
    """Fits a stable law. One series gives a `Fit`; a batch, or windows, give `Fits`.

    Parameters
    ----------
    data
        A series. Or a batch: a data frame's columns, a dict or list of series of any lengths, or
        a matrix with `axis`.
    method
        "mle" for maximum likelihood, "mcculloch", "koutrouvelis", "mle2d" or "grid".
    form
        "S0" or "S1": that of the result, and of a held location.
    fixed
        Parameters to hold, such as ``{"beta": 0}``.
    start
        A law from which to search as well.
    weights
        How many times each value counts. For a batch, one series for all, or a batch like it.
    tick
        A value x stands for x +- tick / 2.
    clip, truncate
        (low, high): values at or beyond a limit stand for all beyond it; or were never recorded.
    upper
        Each value is the lower end of an interval that reaches to this. Shaped like `weights`.
    axis
        That along which a matrix's series run: 0 if they are its columns.
    window, step
        Fits each run of `window` values, moving on by `step`. A fit has its last value's label.
    as_is
        Does not warn of numbers that look like prices, or clipped.
    progress
        Is called with a `Progress`. An exception in it stops the fit.
    reduce
        For a series that lies in several processes: returns an array's sum over all of them, as
        mpi4py's ``comm.allreduce`` does.
    """
    options = FitOptions(method, form, held(fixed), None if start is None else Law(*start),
                         number(tick, "tick"), limits(clip, "clip"), limits(truncate, "truncate"))
    common_index(data=data, weights=weights, upper=upper)
    labels, batch = split(data, axis) or (None, [complete(data, "data")])
    options = replace(options, weights=_beside(weights, "weights", labels, batch, axis),
                      upper=_beside(upper, "upper", labels, batch, axis))
    if window is None and step != 1:
        raise ValueError("step needs a window")
    if labels is not None and window is not None:
        raise ValueError("windows are of one series, not of a batch")
    if reduce and (labels is not None or window is not None):
        raise ValueError("reduce is for one series")
    if not as_is and upper is None:
        warn_if_no_sample(batch, labels, PRICES if clip else PRICES | EXTREMES)

    if window is not None:
        return _fit_windows(options, data, batch[0], count(window, "window"), count(step, "step"),
                            device, progress)
    if labels is not None:
        return _fit_batch(options, labels, batch, None, device, progress)
    estimate = run_one(options, batch[0], device, progress, reduce)
    return fit_from(estimate, options, batch[0], is_whole=not reduce)


def _beside(values: Any, name: str, labels: Sequence[Any] | None, batch: list[Doubles],
            axis: int | None) -> list[Doubles] | None:
    """Returns for each series the weights or the upper ends of its values."""
    if values is None:
        return None
    own, parts = (labels is not None and split(values, axis)) or (labels, [values] * len(batch))
    if own != labels:
        raise ValueError(f"the series of {name} are not those of the data")
    return [series(part, name, one.size, copy=True) for part, one in zip(parts, batch)]


def _fit_batch(options: FitOptions, labels: Sequence[Any], batch: Sequence[Doubles],
               following: Doubles | None, device: DeviceLike, progress: Watcher | None) -> Fits:
    estimates = run_many(options, batch, device, progress)
    warn_of_failures(estimates, labels)
    return Fits(labels, options, estimates, batch, following)


def _fit_windows(options: FitOptions, data: Any, values: Doubles, window: int, step: int,
                 device: DeviceLike, progress: Watcher | None) -> Fits:
    check_time_order(data)
    if window > values.size:
        raise ValueError(f"the window is {window}, but there are only {values.size} values")
    labels = data.index if is_pandas(data) else range(values.size)
    options = replace(options,
                      weights=options.weights and Windows(options.weights[0], window, step),
                      upper=options.upper and Windows(options.upper[0], window, step))
    return _fit_batch(options, labels[window - 1::step], Windows(values, window, step),
                      np.append(values, np.nan)[window::step], device, progress)
