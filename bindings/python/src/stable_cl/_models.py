# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""What regression and GARCH share: a model's handle, and its estimates."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._calls import Watcher, check, pointer, records, structs, text, watch
from ._header import lib
from ._inputs import Doubles
from ._summaries import Printed, table


@dataclass(frozen=True, eq=False, repr=False)
class ModelFit(Printed):
    """A model's estimates. It pickles, so a field that is added needs a default."""

    names: tuple[str, ...]  #: of the parameters, in the order of the next three
    values: Doubles
    std_errors: Doubles  #: NaN for a parameter that is held, on a bound, or of no effect
    covariance: Doubles
    fixed: tuple[str, ...]
    at_bound: tuple[str, ...]
    loglik: float
    n: int

    @property
    def alpha(self) -> float:
        return float(self.values[lib.STABLE_ALPHA])

    @property
    def beta(self) -> float:
        return float(self.values[lib.STABLE_BETA])

    def _table(self, title: str) -> str:
        return table(title, self.n, self.loglik, self.names, self.values.tolist(),
                     self.std_errors.tolist(), self.fixed, self.at_bound)


def names_in(model: Any) -> tuple[str, ...]:
    return tuple(text(lib.stable_model_name(model, k)) for k in range(lib.stable_model_size(model)))


@contextmanager
def options_on(model: Any, fixed: Mapping[str, float], progress: Watcher | None) -> Iterator[None]:
    """Holds parameters, and keeps the progress callback alive meanwhile."""
    names = names_in(model)
    for name, value in fixed.items():
        if name not in names:
            raise ValueError(f"there is no {name!r} to hold; the parameters are {', '.join(names)}")
        check(lib.stable_model_set_fixed(model, names.index(name), value))
    watcher = watch(progress)
    check(lib.stable_model_set_progress(model, *watcher))
    yield


class Estimates:
    """Room for `count` fits of a model."""

    def __init__(self, model: Any, count: int) -> None:
        self.names = names_in(model)
        size = len(self.names)
        self.outcomes = records("stable_model_fit", count)
        self.values, self.std_errors = np.empty((2, count, size))
        self.covariances = np.empty((count, size, size))

    def outputs(self) -> tuple[Any, ...]:
        """Returns the last four arguments of a fit."""
        return (structs(self.outcomes, "stable_model_fit"),
                *map(pointer, (self.values, self.std_errors, self.covariances)))

    def fields(self, k: int, fixed: Mapping[str, float], n: int) -> dict[str, Any]:
        """Returns those of the kth ModelFit."""
        bits = int(self.outcomes["at_bound"][k])
        return {"names": self.names, "values": self.values[k], "std_errors": self.std_errors[k],
                "covariance": self.covariances[k], "fixed": tuple(fixed), "n": n,
                "at_bound": tuple(name for i, name in enumerate(self.names) if bits >> i & 1),
                "loglik": float(self.outcomes["loglik"][k])}
