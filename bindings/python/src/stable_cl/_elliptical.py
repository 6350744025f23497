# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Elliptical stable laws in many dimensions, and their joint fit."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _plots
from ._batches import EXTREMES, PRICES, position, warn_if_no_sample
from ._calls import Choices, Tail, Watcher, check, create, pointer, watch
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import (Doubles, Random, common_index, count, doubles, held, is_pandas, number,
                      seed_from, series, stream_from)
from ._laws import Law, law_from
from ._risk import Risk, risk
from ._summaries import Printed, left_out, table
from ._tables import complete_rows, in_order, labelled, names_of

FUNCTIONS = Choices("function", "STABLE_", "pdf", "logpdf", "cdf", "logcdf", "sf", "logsf",
                    "quantile", "isf")
PIECE = 1 << 22  # values in one call, after which Python sees Ctrl-C


class EllipticalGradient(NamedTuple):
    """The log density, and its derivatives in alpha and along the last axis of x."""

    value: Any
    alpha: Any
    x: Any


class Probability(NamedTuple):
    value: float
    error: float  #: a bound that holds for about 99 seeds in 100


class Elliptical:
    """The law with E exp(i t.X) = exp(i t.loc - (t' shape t)^(alpha / 2)), for 0.1 <= alpha <= 2.

    `loc` defaults to 0, and `shape` to the identity, which makes the law isotropic; with neither,
    give `d`. A point is the last axis of an array. If the coordinates have `names`, those of data
    frames, Series and dicts are found by name.
    """

    def __init__(self, alpha: float, d: int | None = None, loc: ArrayLike | None = None,
                 shape: ArrayLike | None = None, *, names: Sequence[Any] | None = None,
                 device: DeviceLike = None) -> None:
        self._names = names_of(shape) if names is None else tuple(names)
        if is_pandas(shape, "DataFrame"):
            shape = in_order(in_order(shape, self._names, "shape").T, self._names, "shape").T
        self._shape = None if shape is None else doubles(shape, "shape", copy=True)
        if d is None:
            sized = next((one for one in (self._shape, loc, self._names) if one is not None), None)
            if sized is None or not np.ndim(sized):
                raise ValueError("give d, or a loc or a shape that shows it")
            d = np.shape(sized)[0]
        self._d, self._alpha, self._device = count(d, "d"), number(alpha, "alpha"), device
        if self._shape is not None and self._shape.shape != (d, d):
            raise ValueError(f"shape must be {d} by {d}, not {self._shape.shape}")
        if self._names is not None and len(self._names) != d:
            raise ValueError(f"there are {len(self._names)} names for {d} coordinates")
        self._loc = None if loc is None else self._vector(loc, "loc").copy()
        self._law = create("elliptical", resolve(device)._ctx, self._alpha, d, pointer(self._loc),
                           pointer(self._shape))

    @property
    def alpha(self) -> float:
        return self._alpha

    @property
    def d(self) -> int:
        return self._d

    @property
    def loc(self) -> Doubles:
        return np.zeros(self.d) if self._loc is None else self._loc.copy()

    @property
    def shape(self) -> Doubles:
        return np.eye(self.d) if self._shape is None else self._shape.copy()

    @property
    def names(self) -> tuple[Any, ...] | None:
        return self._names

    def __repr__(self) -> str:
        return f"<stable_cl.Elliptical: alpha = {self.alpha:.6g}, d = {self.d}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Elliptical, names=self.names), (self.alpha, self.d, self._loc, self._shape)

    def logpdf(self, x: ArrayLike) -> Any:
        return labelled(self._at_points(lib.stable_elliptical_logpdf, x, 1)[..., 0][()], _rows(x))

    def pdf(self, x: ArrayLike) -> Any:
        with np.errstate(all="ignore"):
            return np.exp(self.logpdf(x))

    def grad(self, x: ArrayLike) -> EllipticalGradient:
        y = self._at_points(lib.stable_elliptical_grad, x, self.d + 2)
        return EllipticalGradient(y[..., 0][()], y[..., 1][()], y[..., 2:])

    def distance(self, x: ArrayLike) -> Any:
        """Returns each point's radius, sqrt((x - loc)' shape^-1 (x - loc))."""
        return labelled(self._at_points(lib.stable_elliptical_distance, x, 1)[..., 0][()], _rows(x))

    def radius(self, function: str, r: ArrayLike) -> Any:
        """Returns "pdf", "cdf", "quantile" or another of the eight, for the law of the radius."""
        y, fn = doubles(r, "r", copy=True), FUNCTIONS[function]
        for _, piece in _pieces(y.reshape(-1, 1)):
            check(lib.stable_elliptical_radius(self._law, fn, len(piece), *[pointer(piece)] * 2))
        return y[()]

    def sample(self, size: int | tuple[int, ...] = (), *, rng: Random = None,
               stream: tuple[int, int] | None = None) -> Doubles:
        """Draws points. `rng` and `stream` are those of `stable_cl.sample`."""
        seed, offset = stream_from(rng, stream)
        y = np.empty((*np.broadcast_shapes(size), self.d))
        for first, piece in _pieces(y.reshape(-1, self.d)):
            check(lib.stable_elliptical_sample(self._law, seed, (offset + first) % 2**64,
                                               len(piece), pointer(piece)))
        return y

    def combine(self, factors: Any) -> Law:
        """Returns the law of the sum of factors[j] X[j], such as a portfolio's return."""
        params = ffi.new("stable_params *")
        check(lib.stable_elliptical_combine(self._law, pointer(self._vector(factors, "factors")),
                                            params))
        return law_from(params)

    def marginal(self, coordinates: Sequence[Any]) -> Elliptical:
        """Returns the law of some coordinates, given by their numbers or names."""
        chosen = [position(self.names or range(self.d), key) for key in coordinates]
        if len(set(chosen)) < len(chosen):
            raise ValueError("the coordinates must be distinct")
        shape = None if self._shape is None else self._shape[np.ix_(chosen, chosen)]
        return Elliptical(self.alpha, len(chosen), self.loc[chosen], shape, device=self._device,
                          names=self.names and [self.names[j] for j in chosen])

    def box(self, lower: Any = -np.inf, upper: Any = np.inf, *, tolerance: float = 1e-5,
            rng: Random = None) -> Probability:
        """Estimates P(lower < X <= upper). Up to 20 coordinates may have a finite limit."""
        result = ffi.new("double[2]")
        check(lib.stable_elliptical_box(
            self._law, pointer(self._vector(lower, "lower")), pointer(self._vector(upper, "upper")),
            number(tolerance, "tolerance"), seed_from(rng), result, result + 1))
        return Probability(*result)

    def _vector(self, values: Any, name: str) -> Doubles:
        """Returns a value for each coordinate. One number stands for all."""
        if self.names and hasattr(values, "keys") and len(values) > self.d:
            raise ValueError(f"{name} has {len(values)} values, for {self.d} coordinates")
        array = doubles(in_order(values, self.names, name), name)
        if array.shape not in ((), (self.d,)):
            raise ValueError(f"{name} has the shape {array.shape}, for {self.d} coordinates")
        return np.ascontiguousarray(np.broadcast_to(array, self.d))

    def _at_points(self, call: Callable[..., int], x: Any, width: int) -> Doubles:
        points = doubles(in_order(x, self.names, "x"), "x")
        if points.shape[-1:] != (self.d,):
            raise ValueError(f"x has the shape {points.shape}; its last axis must be {self.d} long")
        y = np.empty((*points.shape[:-1], width))
        for first, piece in _pieces(points.reshape(-1, self.d)):
            check(call(self._law, len(piece), pointer(piece), pointer(y) + first * width))
        return y


def _pieces(rows: Doubles) -> list[tuple[int, Doubles]]:
    step = PIECE // rows.shape[1]
    return [(first, rows[first:first + step]) for first in range(0, len(rows), step)]


def _rows(x: Any) -> Any:
    return common_index(x=x) if is_pandas(x, "DataFrame") else None


@dataclass(frozen=True, eq=False, repr=False)
class EllipticalFit(Printed):
    """A joint fit. It pickles, so a field that is added needs a default."""

    law: Elliptical
    alpha_std_error: float  #: NaN if alpha is held or on a bound
    loc_std_error: Doubles
    shape_std_error: Doubles
    fixed: tuple[str, ...]
    at_bound: tuple[str, ...]
    loglik: float
    n: int
    left_out: int  #: rows with a missing cell
    data: Doubles
    weights: Doubles | None

    @property
    def alpha(self) -> float:
        return self.law.alpha

    @property
    def loc(self) -> Doubles:
        return self.law.loc

    @property
    def shape(self) -> Doubles:
        return self.law.shape

    def risk(self, p: float, factors: Any, *, tail: Tail = "lower", horizon: int = 1) -> Risk:
        """Returns a portfolio's quantile and shortfall, beside the data's own."""
        return risk(p, self.law.combine(factors), self.data @ self.law._vector(factors, "factors"),
                    tail=tail, horizon=horizon, weights=self.weights)

    def plot(self, axes: Any = None) -> Any:
        """Draws the data's radii against their law, on two axes. Returns the figure."""
        return _plots.against(self.law.distance(self.data), self.weights,
                              partial(self.law.radius, "pdf"), partial(self.law.radius, "quantile"),
                              "radius", axes)

    def summary(self) -> str:
        labels = self.law.names or range(self.law.d)
        names = ["alpha", *(f"loc[{j}]" for j in labels), *(f"shape[{j}, {j}]" for j in labels)]
        return table("Elliptical stable law", self.n, self.loglik, names,
                     [self.alpha, *self.loc, *self.shape.diagonal()],
                     [self.alpha_std_error, *self.loc_std_error, *self.shape_std_error.diagonal()],
                     self.fixed, self.at_bound) + left_out(self.left_out)


def fit_elliptical(data: ArrayLike, *, alpha: float | None = None, weights: ArrayLike | None = None,
                   as_is: bool = False, progress: Watcher | None = None,
                   device: DeviceLike = None) -> EllipticalFit:
    """Fits the location, the shape, and `alpha` unless it is given, by maximum likelihood.

    Each row is a point. One in which a pandas object lacks a cell is left out, and counted.
    """
    arrays, _, dropped = complete_rows(data=data, weights=weights)
    points = arrays["data"].copy()
    (n, d), names = points.shape, names_of(data)
    if n <= d:
        raise ValueError(f"data has {n} rows and {d} columns; each row must be a point")
    shares = None if weights is None else series(arrays["weights"], "weights", n, copy=True)
    holds = held(None if alpha is None else {"alpha": alpha})
    if holds.get("alpha") == 0:
        raise ValueError("alpha is 0; it must be from 0.1 to 2")
    if not as_is:
        warn_if_no_sample(list(points.T.copy()), names or range(d), PRICES | EXTREMES)

    callback, user = watch(progress)
    options = ffi.new("stable_elliptical_options *",
                      [holds.get("alpha", 0), pointer(shares), callback, user])
    found = ffi.new("stable_elliptical_estimate *")
    (loc, loc_error), (shape, shape_error) = np.empty((2, d)), np.empty((2, d, d))
    check(lib.stable_elliptical_fit(resolve(device)._ctx, n, d, pointer(points), options, found,
                                    *map(pointer, (loc, shape, loc_error, shape_error))))
    return EllipticalFit(Elliptical(found.alpha, d, loc, shape, names=names, device=device),
                         found.alpha_std_error, loc_error, shape_error, tuple(holds),
                         ("alpha",) * found.at_bound, found.loglik, n, dropped, points, shares)
