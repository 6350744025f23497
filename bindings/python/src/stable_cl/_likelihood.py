# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The likelihood of prepared data, for optimizers and samplers."""

from __future__ import annotations  # which keeps help() short

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._batches import complete
from ._calls import Form, check, create, pointer
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import Doubles, common_index, companion
from ._laws import params_of


class Likelihood:
    """The log-likelihood of a series, as a function of the law. Its cost does not grow with n."""

    def __init__(self, data: ArrayLike, weights: ArrayLike | None = None, *,
                 device: DeviceLike = None) -> None:
        common_index(data=data, weights=weights)
        self._data = complete(data, "data")
        self._weights = companion(weights, "weights", self._data.size)
        self._handle = create("likelihood", resolve(device)._ctx, self._data.size,
                              pointer(self._data), pointer(self._weights))

    def __reduce__(self) -> tuple[Any, ...]:
        return Likelihood, (self._data, self._weights)

    def __call__(self, alpha: float, beta: float, scale: float = 1, loc: float = 0,
                 form: Form = "S0") -> float:
        return self._evaluate((alpha, beta, scale, loc, form), None)

    def with_gradient(self, alpha: float, beta: float, scale: float = 1, loc: float = 0,
                      form: Form = "S0") -> tuple[float, Doubles]:
        """Also returns the derivatives in alpha, beta, scale and loc."""
        gradient = np.empty(4)
        return self._evaluate((alpha, beta, scale, loc, form), gradient), gradient

    def _evaluate(self, law: tuple[Any, ...], gradient: Doubles | None) -> float:
        loglik = ffi.new("double *")
        check(lib.stable_likelihood_eval(self._handle, params_of(law), loglik, pointer(gradient)))
        return float(loglik[0])
