# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The results of fit(). They pickle, so a field that is added needs a default."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from . import _plots
from ._batches import position
from ._calls import PARAMETERS, TAILS, Form, Tail, Watcher, check, error, pointer, unpack
from ._devices import DeviceLike
from ._fitter import FitOptions, fitter_for, profile
from ._header import ffi, lib
from ._inputs import Doubles, Random, count, number, seed_from
from ._laws import Law
from ._risk import Backtest, Risk, backtest, risk, risk_of_many
from ._summaries import Printed, rows, table


class Parameters(NamedTuple):
    """Something for each parameter."""

    alpha: Any
    beta: Any
    scale: Any
    loc: Any


class Interval(NamedTuple):
    lower: float
    upper: float


class RiskIntervals(NamedTuple):
    quantile: Interval
    shortfall: Interval


class Goodness(NamedTuple):
    """The Kolmogorov-Smirnov and Anderson-Darling tests, and intervals for the parameters."""

    ks: float
    ks_p_value: float
    ad: float
    ad_p_value: float
    intervals: Parameters
    replicates: int  #: those that could be refitted
    tick: float  #: the rounding that the test was told or found; else 0


EACH_PARAMETER: list[dict[str, float]] = [{"quantity": k} for k in PARAMETERS.values()]


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Printed):
    """A fitted law. Its errors, intervals and tests assume that the values are independent."""

    alpha: float
    beta: float
    scale: float
    loc: float
    form: Form
    loglik: float
    n: int
    std_error: Parameters  #: NaN for a parameter that is held or on a bound, and but for "mle"
    covariance: Doubles
    at_bound: tuple[str, ...]
    converged: bool
    steps: int
    options: FitOptions
    data: Doubles | None  #: a copy; None if it lay in several processes

    @property
    def law(self) -> Law:
        return Law(self.alpha, self.beta, self.scale, self.loc, self.form)

    def intervals(self, level: float = 0.95, *, device: DeviceLike = None) -> Parameters:
        """Returns profile-likelihood intervals, which hold on and near the bounds too."""
        return Parameters(*self._profile(level, EACH_PARAMETER, device))

    def risk(self, p: float, *, tail: Tail = "lower", horizon: int = 1,
             device: DeviceLike = None) -> Risk:
        """Returns the quantile and shortfall of a sum of `horizon` values, beside the data's."""
        options = self.options
        if self.data is None or not options.shows_tails:
            return risk(p, self.law, tail=tail, horizon=horizon, device=device)
        return risk(p, self.law, self.data, tail=tail, horizon=horizon, device=device,
                    weights=options.weights[0] if options.weights else None)

    def risk_intervals(self, p: float, level: float = 0.95, *, tail: Tail = "lower",
                       horizon: int = 1, device: DeviceLike = None) -> RiskIntervals:
        """Returns profile-likelihood intervals for the quantile and the shortfall of `risk`."""
        members = {"tail": TAILS[tail], "p": number(p, "p"), "horizon": count(horizon, "horizon")}
        quantities = lib.STABLE_OF_QUANTILE, lib.STABLE_OF_SHORTFALL
        return RiskIntervals(*self._profile(
            level, [{"quantity": quantity, **members} for quantity in quantities], device))

    def test(self, replicates: int = 999, level: float = 0.95, *, rng: Random = None,
             progress: Watcher | None = None, device: DeviceLike = None) -> Goodness:
        """Tests the fit against `replicates` series that are drawn from it and refitted."""
        data, result = self._whole_data(), ffi.new("stable_goodness *")
        with fitter_for(self.options, device, progress) as fitter:
            check(lib.stable_fitter_test(fitter, data.size, pointer(data),
                                         count(replicates, "replicates"), seed_from(rng),
                                         number(level, "level"), result))
        return unpack(Goodness, result,
                      intervals=Parameters(*map(Interval, result.lower, result.upper)))

    def plot(self, axes: Any = None) -> Any:
        """Draws the density and a QQ plot, on two matplotlib axes or a new figure's.

        Returns the figure.
        """
        return _plots.fit(self.law, self._whole_data(), self.options, axes)

    def summary(self) -> str:
        title = f"Stable law ({self.form}) fitted by {self.options.method}"
        # With one parameter on a bound, the others' standard errors mislead too.
        needs_intervals = self.at_bound and self.options.method == "mle" and self.data is not None
        return table(title, self.n, self.loglik, list(PARAMETERS), self.law[:4], self.std_error,
                     self.options.fixed, self.at_bound, self.intervals() if needs_intervals else ())

    def _whole_data(self) -> Doubles:
        if self.data is None:
            raise ValueError("this needs the data, which lay in several processes")
        return self.data

    def _profile(self, level: float, quantities: list[dict[str, float]],
                 device: DeviceLike) -> list[Interval]:
        ends = profile(self.options, [self._whole_data()], level, quantities, device)
        return [Interval(*pair) for pair in ends[0].tolist()]


def fit_from(estimate: Any, options: FitOptions, data: Doubles, is_whole: bool = True) -> Fit:
    """Reads the record of a stable_estimate."""
    if estimate["status"]:
        raise error(estimate["status"], estimate["message"].decode(errors="replace"))
    alpha, beta, scale, loc, _ = estimate["params"].item()
    at_bound = int(estimate["at_bound"])
    return Fit(alpha, beta, scale, loc, options.form, float(estimate["loglik"]), data.size,
               Parameters(*estimate["std_error"].tolist()), estimate["covariance"].copy(),
               tuple(name for name, k in PARAMETERS.items() if at_bound >> k & 1),
               bool(estimate["converged"]), int(estimate["steps"]), options,
               data if is_whole else None)


@dataclass(frozen=True, eq=False, repr=False)
class Fits(Printed):
    """The fits of a batch, or of windows. Its arrays are NaN for a series that failed.

    ``fits["name"]`` is the `Fit` with that label, or raises its failure; ``fits[k]`` is the kth.
    """

    labels: Sequence[Any]
    options: FitOptions
    _estimates: NDArray[Any]
    _batch: Sequence[Doubles]
    _following: Doubles | None  # for windows, the value after each

    def __len__(self) -> int:
        return len(self._estimates)

    def __getitem__(self, key: Any) -> Fit:
        return self._at(position(self.labels, key))

    def __iter__(self) -> Iterator[Fit]:
        return map(self._at, range(len(self)))

    @property
    def alpha(self) -> Doubles:
        return self._column("params", "alpha")

    @property
    def beta(self) -> Doubles:
        return self._column("params", "beta")

    @property
    def scale(self) -> Doubles:
        return self._column("params", "scale")

    @property
    def loc(self) -> Doubles:
        return self._column("params", "loc")

    @property
    def loglik(self) -> Doubles:
        return self._column("loglik")

    @property
    def std_error(self) -> Parameters:
        return Parameters(*self._column("std_error").T)

    @property
    def errors(self) -> list[str]:
        """Why each series failed; empty if it did not."""
        return [message.decode(errors="replace") for message in self._estimates["message"]]

    def intervals(self, level: float = 0.95, *, device: DeviceLike = None) -> Parameters:
        """Returns profile-likelihood intervals, whose ends are arrays."""
        ends = profile(self.options, self._batch, level, EACH_PARAMETER, device)
        return Parameters(*(Interval(*pair) for pair in ends.transpose(1, 2, 0)))

    def risk(self, p: float, *, tail: Tail = "lower", horizon: int = 1,
             device: DeviceLike = None) -> Risk:
        """Returns each law's `Fit.risk`, as arrays."""
        return self._risk(p, tail, horizon, device, self.options.shows_tails)

    def backtest(self, p: float, *, tail: Tail = "lower", device: DeviceLike = None) -> Backtest:
        """Tests each window's quantile as a forecast for the value after it."""
        if self._following is None:
            raise ValueError("a backtest needs windows: give fit() a window")
        forecasts = self._risk(p, tail, 1, device, with_data=False).quantile
        return backtest(p, self._following, forecasts, tail=tail)

    def to_frame(self) -> Any:
        """Returns a pandas data frame with a row for each fit."""
        import pandas

        spreads = {f"{name}_se": errors for name, errors in zip(PARAMETERS, self.std_error)}
        columns: dict[str, Any] = self._named(*PARAMETERS, "loglik") | spreads
        return pandas.DataFrame(columns | {"error": self.errors}, index=self.labels)

    def plot(self, axes: Any = None) -> Any:
        """Draws each parameter against the labels, on four axes. Returns the figure."""
        return _plots.courses(self.labels, self._named(*PARAMETERS), axes)

    def summary(self) -> str:
        title = f"{len(self)} stable laws ({self.options.form}) fitted by {self.options.method}"
        return rows(title, self.labels, self._named(*PARAMETERS, "loglik"))

    def _at(self, k: int) -> Fit:
        return fit_from(self._estimates[k], self.options.part(slice(k, k + 1)), self._batch[k])

    def _named(self, *names: str) -> dict[str, Doubles]:
        return {name: getattr(self, name) for name in names}

    def _risk(self, p: float, tail: Tail, horizon: int, device: DeviceLike,
              with_data: bool) -> Risk:
        return risk_of_many(p, self._column("params"), self._batch if with_data else None,
                            self.options.weights if with_data else None, tail, horizon, device)

    def _column(self, *path: str) -> Doubles:
        column = self._estimates
        for name in path:
            column = column[name]
        return column.copy()
