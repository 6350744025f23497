# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""One law: its forms and its sums."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Sequence
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ._calls import FORMS, Form, check, create, pointer, unpack
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import number, series


class Law(NamedTuple):
    """The parameters, in the order that the functions take them: ``pdf(x, *law)``."""

    alpha: float
    beta: float
    scale: float = 1.0
    loc: float = 0.0
    form: Form = "S0"

    def to(self, form: Form) -> Law:
        """Returns the same law in another form."""
        params = params_of(self)
        check(lib.stable_params_convert(params, FORMS[form], params))
        return law_from(params)

    def sum(self, count: float) -> Law:
        """Returns the law of the sum of `count` independent values, which need not be whole."""
        params = params_of(self)
        check(lib.stable_params_sum(params, number(count, "count"), params))
        return law_from(params)


def combine(laws: Sequence[Law], factors: ArrayLike | None = None) -> Law:
    """Returns the law of the sum of factors[i] X[i], for independent X[i] of one alpha."""
    params = ffi.new("stable_params[]", [_members(law) for law in laws])
    weights = None if factors is None else series(factors, "factors", len(laws))
    total = ffi.new("stable_params *")
    check(lib.stable_params_combine(len(laws), params, pointer(weights), total))
    return law_from(total)


def _members(law: Sequence[Any]) -> list[float]:
    *values, form = Law(*law)
    return [*map(number, values, Law._fields), FORMS[str(form)]]


def params_of(law: Sequence[Any]) -> Any:
    return ffi.new("stable_params *", _members(law))


def law_from(params: Any) -> Law:
    return unpack(Law, params, form=list(FORMS)[params.form])


def dist_of(law: Law, device: DeviceLike) -> Any:
    return create("dist", resolve(device)._ctx, params_of(law))
