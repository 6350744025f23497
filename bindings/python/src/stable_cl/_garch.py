# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""ARMA and GARCH models with stable errors."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _plots
from ._batches import (EXTREMES, PRICES, complete, joined, split, warn_if_no_sample,
                       warn_of_failures)
from ._calls import TAILS, Choices, Tail, Watcher, check, create, pointer
from ._devices import DeviceLike, resolve
from ._functions import isf, quantile
from ._header import ffi, lib
from ._inputs import (Doubles, Random, check_time_order, common_index, count, held, is_pandas,
                      number, seed_from)
from ._laws import Law
from ._models import Estimates, ModelFit, names_in, options_on
from ._risk import Backtest, backtest
from ._tables import labelled

Kind = Literal["symmetric", "asymmetric", "constant"]
KINDS = Choices("kind", "STABLE_GARCH_", "symmetric", "asymmetric", "constant")
TARGETS = Choices("of", "STABLE_FORECAST_", "value", "sum")


class Filtered(NamedTuple):
    """The mean and scale of each value given those before it, and its standardized residual."""

    means: Any
    scales: Any
    residuals: Any
    loglik: float


class Forecast(NamedTuple):
    """A value for each step ahead."""

    quantile: Doubles
    shortfall: Doubles


class Garch(NamedTuple):
    """A model with its parameters. The z[t] are standard S1, with 1 < alpha <= 2.

    x[t] - mu = sum of ar[i] (x[t-1-i] - mu) + sum of ma[j] e[t-1-j] + e[t],  e[t] = s[t] z[t]
    s[t] = omega + a (|e[t-1]| - gamma e[t-1]) + b s[t-1]
    """

    alpha: float
    beta: float
    omega: float
    mu: float = 0.0
    a: float = 0.0
    b: float = 0.0
    gamma: float = 0.0
    ar: Sequence[float] = ()
    ma: Sequence[float] = ()

    @property
    def law(self) -> Law:
        """That of z."""
        return Law(self.alpha, self.beta, form="S1")

    def filter(self, data: ArrayLike, *, device: DeviceLike = None) -> Filtered:
        """Runs the model over a series."""
        values, index = _in_time(data), common_index(data=data)
        n, loglik = values.size, ffi.new("double *")
        columns = np.empty((3, n + 1))
        check(lib.stable_garch_filter(*self._handle(device), n, pointer(values),
                                      *map(pointer, columns), loglik))
        means, scales, residuals = (labelled(column[:n], index) for column in columns)
        return Filtered(means, scales, residuals, loglik[0])

    def forecast(self, data: ArrayLike, p: float, horizon: int = 1, *, tail: Tail = "lower",
                 of: Literal["value", "sum"] = "value", paths: int = 0, rng: Random = None,
                 device: DeviceLike = None) -> Forecast:
        """Forecasts the tail of probability p, of each value after the data or of their sum so far.

        The first step is exact. Later ones are simulated; 0 `paths` gives errors of about 1%.
        """
        values, result = _in_time(data), Forecast(*np.empty((2, count(horizon, "horizon"))))
        model, parameters = self._handle(device)
        with options_on(model, {}, None):
            check(lib.stable_garch_forecast(
                model, parameters, values.size, pointer(values), TARGETS[of], horizon,
                count(paths, "paths", 0), seed_from(rng), TAILS[tail], 1, [number(p, "p")],
                *map(pointer, result)))
        return result

    def simulate(self, n: int, *, rng: Random = None, device: DeviceLike = None) -> Doubles:
        """Draws a series, after a run-in that forgets its start."""
        y = np.empty(count(n, "n", 0))
        check(lib.stable_garch_simulate(*self._handle(device), seed_from(rng), n, pointer(y)))
        return y

    def _handle(self, device: DeviceLike) -> tuple[Any, list[float]]:
        model = _model(len(self.ar), len(self.ma), "asymmetric", device)
        named = self._asdict() | {f"{part}{i}": value for part in ("ar", "ma")
                                  for i, value in enumerate(getattr(self, part), 1)}
        return model, [number(named[name], name) for name in names_in(model)]


@dataclass(frozen=True, eq=False, repr=False)
class GarchFit(ModelFit):
    """A fitted ARMA-GARCH model. In a batch, one that failed is NaN, and has an `error`."""

    data: Any
    error: str

    @property
    def params(self) -> dict[str, float]:
        return dict(zip(self.names, self.values.tolist()))

    @property
    def model(self) -> Garch:
        named = self.params
        ar, ma = (tuple(named.pop(name) for name in self.names if name.startswith(part))
                  for part in ("ar", "ma"))
        return Garch(**named, ar=ar, ma=ma)

    @property
    def scales(self) -> Any:
        return self.model.filter(self.data).scales

    @property
    def residuals(self) -> Any:
        """Standardized, so that they should follow `model.law`."""
        return self.model.filter(self.data).residuals

    def forecast(self, p: float, horizon: int = 1, **options: Any) -> Forecast:
        """As `Garch.forecast`, after the fitted data."""
        return self.model.forecast(self.data, p, horizon, **options)

    def plot(self, p: float = 0.01, axes: Any = None, *, tail: Tail = "lower") -> Any:
        """Draws the data with its moving quantile, and the residuals against their law.

        It uses three axes, and returns the figure.
        """
        means, scales, residuals, _ = self.model.filter(self.data)
        z = (quantile, isf)[TAILS[tail]](p, *self.model.law)
        course, *others = _plots.panels(axes, 1, 3)
        _plots.moving_quantile(self.data, means + z * scales, p, course)
        return _plots.against_law(self.model.law, np.asarray(residuals), None, "residual", others)

    def summary(self) -> str:
        title = "Stable GARCH" if "b" in self.names else "Stable ARMA"
        return f"{title}: {self.error}" if self.error else self._table(title)


def fit_garch(data: Any, ar: int = 0, ma: int = 0, kind: Kind = "symmetric", *,
              fixed: Mapping[str, float] | None = None, axis: int | None = None,
              as_is: bool = False, progress: Watcher | None = None,
              device: DeviceLike = None) -> Any:
    """Fits a `Garch` model by maximum likelihood, and returns a `GarchFit`.

    `kind` is "symmetric"; "asymmetric", with gamma; or "constant", for ARMA alone. `fixed` holds
    parameters, among them ar1, ma1 and so on. A batch, as `fit` takes one, gives a dict of fits.
    """
    labels, batch = split(data, axis) or (None, [complete(data, "data")])
    is_keyed = labels is not None and axis is None
    sources = [data[label] for label in labels or ()] if is_keyed else [data] * len(batch)
    indexes = [_dates(one.T if axis in (1, -1) and is_pandas(one) else one) for one in sources]
    if not as_is:
        warn_if_no_sample(batch, labels, _signs(ar))
    model, holds = _model(ar, ma, kind, device), held(fixed)
    found = Estimates(model, len(batch))
    with options_on(model, holds, progress):
        if labels is None:
            check(lib.stable_garch_fit(model, batch[0].size, pointer(batch[0]), *found.outputs()))
        else:
            check(lib.stable_garch_fit_many(model, *joined(batch), *found.outputs()))
            warn_of_failures(found.outcomes, labels)
    fits = [GarchFit(**found.fields(k, holds, values.size), data=labelled(values, indexes[k]),
                     error=found.outcomes["message"][k].decode(errors="replace"))
            for k, values in enumerate(batch)]
    return fits[0] if labels is None else dict(zip(labels, fits))


class RollingForecast(NamedTuple):
    """Forecasts of each value from the window before it alone. NaN where a fit failed."""

    outcomes: Any
    quantile: Any
    shortfall: Any
    backtest: Backtest
    next: Forecast  #: for the value that follows the data
    params: dict[str, Doubles]  #: of each window's fit


def roll_garch(data: ArrayLike, p: float, window: int, step: int = 1, *, ar: int = 0, ma: int = 0,
               kind: Kind = "symmetric", tail: Tail = "lower",
               fixed: Mapping[str, float] | None = None, as_is: bool = False,
               progress: Watcher | None = None, device: DeviceLike = None) -> RollingForecast:
    """Backtests a `fit_garch` model's tail of probability p, with a new fit every `step` values."""
    values, index = _in_time(data), common_index(data=data)
    if not as_is:
        warn_if_no_sample([values], None, _signs(ar))
    ends = range(count(window, "window") - 1, values.size, count(step, "step"))
    model = _model(ar, ma, kind, device)
    found = Estimates(model, max(1, len(ends)))
    tails = np.empty((2, max(0, values.size - window) + 1))
    with options_on(model, held(fixed), progress):
        check(lib.stable_garch_roll(model, values.size, pointer(values), window, step, TAILS[tail],
                                    1, [number(p, "p")], *found.outputs()[:2],
                                    *map(pointer, tails)))
    warn_of_failures(found.outcomes, ends)
    outcomes, quantiles, shortfalls = (labelled(column, None if index is None else index[window:])
                                       for column in (values[window:], *tails[:, :-1]))
    return RollingForecast(outcomes, quantiles, shortfalls,
                           backtest(p, outcomes, quantiles, tail=tail), Forecast(*tails[:, -1:]),
                           dict(zip(found.names, found.values.T)))


def _model(ar: int, ma: int, kind: Kind, device: DeviceLike) -> Any:
    return create("garch", resolve(device)._ctx, count(ar, "ar", 0), count(ma, "ma", 0),
                  KINDS[kind], handle="model")


def _signs(ar: int) -> int:
    """With AR terms, neighbours are meant to follow each other."""
    return int(EXTREMES if ar else EXTREMES | PRICES)


def _dates(data: Any) -> Any:
    check_time_order(data)
    return common_index(data=data)


def _in_time(data: ArrayLike) -> Doubles:
    check_time_order(data)
    return complete(data, "data")
