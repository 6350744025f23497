# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Linear regression with stable errors."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _plots
from ._calls import FORMS, PARAMETERS, Form, Watcher, check, create, pointer
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import Doubles, common_index, held, is_pandas, number
from ._laws import Law
from ._models import Estimates, ModelFit, options_on
from ._summaries import left_out
from ._tables import complete_rows, in_order, labelled, matrix, names_of


@dataclass(frozen=True, eq=False, repr=False)
class Regression(ModelFit):
    """y = loc + slopes . x + a stable error. Errors assume that the rows are independent."""

    form: Form
    columns: tuple[Any, ...] | None  #: the regressors' labels, if they had any
    fitted: Any
    residuals: Any
    weights: Doubles | None
    left_out: int  #: rows with a missing cell

    @property
    def scale(self) -> float:
        return float(self.values[lib.STABLE_SCALE])

    @property
    def loc(self) -> float:
        """The intercept. In S1 with alpha > 1 it makes the fitted values means."""
        return float(self.values[lib.STABLE_LOC])

    @property
    def slopes(self) -> Any:
        return labelled(self.values[len(PARAMETERS):], self.columns and list(self.columns))

    @property
    def law(self) -> Law:
        """That of the residuals."""
        return Law(self.alpha, self.beta, self.scale, 0.0, self.form)

    def predict(self, x: ArrayLike, p: float | None = None, *, device: DeviceLike = None) -> Any:
        """Returns loc + slopes . x for each row, or with `p` that quantile of its y.

        A data frame's columns are found by name. The estimates are taken as exact.
        """
        rows = matrix(in_order(x, self.columns, "x") if is_pandas(x, "DataFrame") else x, "x")
        if rows.shape[1] != len(self.slopes):
            raise ValueError(f"x has {rows.shape[1]} columns, and the model {len(self.slopes)}")
        model = _model(rows.shape[1], None, self.form, device)
        return labelled(_predict(model, self.values, rows, p), common_index(x=x))

    def plot(self, axes: Any = None) -> Any:
        """Draws the residuals against their law, on two axes. Returns the figure."""
        return _plots.against_law(self.law, np.asarray(self.residuals), self.weights, "residual",
                                  axes)

    def summary(self) -> str:
        return self._table(f"Regression with stable errors ({self.form})") + left_out(self.left_out)


def regress(y: ArrayLike, x: ArrayLike, *, intercept: bool = True, form: Form = "S0",
            fixed: Mapping[str, float] | None = None, weights: ArrayLike | None = None,
            progress: Watcher | None = None, device: DeviceLike = None) -> Regression:
    """Fits y = loc + slopes . x + a stable error, by maximum likelihood.

    `x` has a row for each y: a data frame, a matrix or one series. `fixed` holds alpha, beta,
    scale, loc, or a slope by its column's name; those of a matrix are x1, x2 and so on.
    A row in which a pandas object lacks a cell is left out, and counted.
    """
    arrays, index, dropped = complete_rows(y=y, x=x, weights=weights)
    for name in arrays.keys() - {"x"}:
        if arrays[name].shape[1] != 1:
            raise ValueError(f"{name} must be one series, not {arrays[name].shape[1]}")
    rows, response = arrays["x"], arrays["y"][:, 0]
    shares = None if weights is None else arrays["weights"][:, 0].copy()
    holds = held(fixed) | ({} if intercept else {"loc": 0.0})
    if held(fixed).get("loc") and not intercept:
        raise ValueError("intercept=False holds loc at 0")

    model = _model(rows.shape[1], names_of(x), form, device)
    found = Estimates(model, 1)
    with options_on(model, holds, progress):
        check(lib.stable_regression_fit(model, len(rows), pointer(rows), pointer(response),
                                        pointer(shares), *found.outputs()))
    fitted = _predict(model, found.values[0], rows, None)
    return Regression(**found.fields(0, holds, len(rows)), form=form, columns=names_of(x),
                      fitted=labelled(fitted, index), residuals=labelled(response - fitted, index),
                      weights=shares, left_out=dropped)


def _model(regressors: int, columns: Sequence[Any] | None, form: Form, device: DeviceLike) -> Any:
    # A regressor may well be called beta.
    names = [f"{label} (slope)" if label in PARAMETERS else str(label) for label in columns or ()]
    strings = [ffi.new("char[]", name.encode()) for name in names]
    return create("regression", resolve(device)._ctx, regressors, strings or ffi.NULL, FORMS[form],
                  handle="model")


def _predict(model: Any, values: Doubles, rows: Doubles, p: float | None) -> Doubles:
    y = np.empty(len(rows))
    wanted = ((0, ffi.NULL, pointer(y), ffi.NULL) if p is None
              else (1, [number(p, "p")], ffi.NULL, pointer(y)))
    check(lib.stable_regression_predict(model, pointer(values), len(rows), pointer(rows), *wanted))
    return y
