# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""A law's tail beside the data's own, and backtests of forecast quantiles."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._batches import joined, runs
from ._calls import TAILS, Tail, check, pointer, records, structs, unpack
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import Doubles, check_time_order, common_index, companion, count, number, series
from ._laws import Law, params_of


class Risk(NamedTuple):
    """One tail of a law and of the data, with signs. What the data cannot give is NaN."""

    p: Any
    quantile: Any
    shortfall: Any
    data_quantile: Any
    data_shortfall: Any
    beyond: Any  #: how many values lie beyond the law's quantile
    expected: Any  #: how many should


def risk(p: float, law: Law, data: ArrayLike | None = None, *, tail: Tail = "lower",
         horizon: int = 1, weights: ArrayLike | None = None, device: DeviceLike = None) -> Risk:
    """Returns the tail of probability p for the sum of `horizon` independent values."""
    common_index(data=data, weights=weights)
    values = np.empty(0) if data is None else series(data, "data")
    result = ffi.new("stable_risk *")
    check(lib.stable_risk_compare(
        resolve(device)._ctx, params_of(law), TAILS[tail], count(horizon, "horizon"), values.size,
        pointer(values), pointer(companion(weights, "weights", values.size)), 1, [number(p, "p")],
        result))
    return unpack(Risk, result)


def risk_of_many(p: float, laws: NDArray[Any], batch: Sequence[Doubles] | None,
                 weights: Sequence[Doubles] | None, tail: Tail, horizon: int,
                 device: DeviceLike) -> Risk:
    """Returns arrays, for records of stable_params that may each have a series."""
    results, params = records("stable_risk", len(laws)), records("stable_params", len(laws))
    params[:] = laws  # in this machine's byte order
    for run in [slice(None)] if batch is None else runs(batch):
        _, starts, data = (0, ffi.NULL, ffi.NULL) if batch is None else joined(batch[run])
        check(lib.stable_risk_compare_many(
            resolve(device)._ctx, len(laws[run]), structs(params[run], "stable_params"),
            TAILS[tail], count(horizon, "horizon"), starts, data,
            pointer(np.concatenate(weights[run]) if weights else None), 1, [number(p, "p")],
            structs(results[run], "stable_risk")))
    return Risk(*(results[name].copy() for name in Risk._fields))


class Backtest(NamedTuple):
    """Likelihood ratios, each with its p-value. A hit is an outcome beyond its forecast."""

    p: float
    forecasts: int
    hits: int
    expected: float
    kupiec: float  #: is the share of hits p?
    kupiec_p_value: float
    independence: float  #: is a hit as likely after a hit?
    independence_p_value: float
    christoffersen: float  #: both at once
    christoffersen_p_value: float


def backtest(p: float, outcomes: ArrayLike, quantiles: ArrayLike, *,
             tail: Tail = "lower") -> Backtest:
    """Tests the quantiles that were forecast for outcomes in order of time. A NaN is a gap."""
    common_index(outcomes=outcomes, quantiles=quantiles)
    check_time_order(outcomes)
    seen = series(outcomes, "outcomes")
    forecasts = quantiles if np.ndim(quantiles) else np.full(seen.size, quantiles)
    result = ffi.new("stable_backtest *")
    check(lib.stable_backtest_start(result, TAILS[tail], number(p, "p")))
    check(lib.stable_backtest_add(result, seen.size, pointer(seen),
                                  pointer(series(forecasts, "quantiles", seen.size))))
    return unpack(Backtest, result)
