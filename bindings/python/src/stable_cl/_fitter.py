# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The options of a fit, and the library's fitter that has them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._batches import joined, runs, within
from ._calls import (FORMS, PARAMETERS, Choices, Form, Watcher, check, create, pointer, records,
                     structs, watch)
from ._devices import DeviceLike, resolve
from ._header import ffi, lib
from ._inputs import Doubles
from ._laws import Law, params_of

Method = Literal["mle", "mcculloch", "koutrouvelis", "mle2d", "grid"]
METHODS = Choices("method", "STABLE_FIT_", "mle", "mcculloch", "koutrouvelis", "mle2d", "grid")
Reduce = Callable[[Doubles], ArrayLike]


@dataclass(frozen=True, eq=False)
class FitOptions:
    """The arguments of `fit` that decide its result.

    Weights and upper ends are lists, with an array for each series.
    """

    method: Method = "mle"
    form: Form = "S0"
    fixed: dict[str, float] = field(default_factory=dict)
    start: Law | None = None
    tick: float = 0.0
    clip: tuple[float, float] | None = None
    truncate: tuple[float, float] | None = None
    weights: Sequence[Doubles] | None = None
    upper: Sequence[Doubles] | None = None

    @property
    def shows_tails(self) -> bool:
        """Whether the data's own tails can be set beside the law's."""
        return not (self.clip or self.truncate or self.upper)

    def part(self, run: slice) -> "FitOptions":
        return replace(self, weights=self.weights and self.weights[run],
                       upper=self.upper and self.upper[run])


@contextmanager
def fitter_for(options: FitOptions, device: DeviceLike, progress: Watcher | None = None,
               reduce: Reduce | None = None) -> Iterator[Any]:
    """Yields a fitter, and meanwhile keeps alive all that it points to."""
    fitter = create("fitter", resolve(device)._ctx, METHODS[options.method])
    check(lib.stable_fitter_set_form(fitter, FORMS[options.form]))
    for name, value in options.fixed.items():
        check(lib.stable_fitter_set_fixed(fitter, PARAMETERS[name], value))
    if options.start:
        check(lib.stable_fitter_set_start(fitter, params_of(options.start)))
    if options.tick:
        check(lib.stable_fitter_set_tick(fitter, options.tick))
    if options.clip:
        check(lib.stable_fitter_set_clip(fitter, *options.clip))
    if options.truncate:
        check(lib.stable_fitter_set_truncation(fitter, *options.truncate))
    if options.weights:
        weights = pointer(np.concatenate(options.weights))
        check(lib.stable_fitter_set_weights(fitter, len(weights), weights))
    if options.upper:
        upper = pointer(np.concatenate(options.upper))
        check(lib.stable_fitter_set_upper_ends(fitter, len(upper), upper))
    if reduce:
        hook = ffi.new_handle(reduce)
        check(lib.stable_fitter_set_reduce(fitter, lib.on_reduce, hook))
    watcher = watch(progress)
    check(lib.stable_fitter_set_progress(fitter, *watcher))
    yield fitter


def run_one(options: FitOptions, data: Doubles, device: DeviceLike, progress: Watcher | None,
            reduce: Reduce | None) -> Any:
    """Returns the record of a stable_estimate."""
    estimate = records("stable_estimate", 1)
    with fitter_for(options, device, progress, reduce) as fitter:
        check(lib.stable_fitter_run(fitter, data.size, pointer(data),
                                    structs(estimate, "stable_estimate")))
    return estimate[0]


def run_many(options: FitOptions, batch: Sequence[Doubles], device: DeviceLike,
             progress: Watcher | None) -> NDArray[Any]:
    estimates = records("stable_estimate", len(batch))
    for run in runs(batch):
        with fitter_for(options.part(run), device, within(progress, run, len(batch))) as fitter:
            check(lib.stable_fitter_run_many(fitter, *joined(batch[run]),
                                             structs(estimates[run], "stable_estimate")))
    return estimates


def profile(options: FitOptions, batch: Sequence[Doubles], level: float,
            quantities: list[dict[str, float]], device: DeviceLike) -> Doubles:
    """Returns the lower and upper limit for each series and each quantity of a stable_interval."""
    intervals = records("stable_interval", len(batch) * len(quantities)).reshape(len(batch), -1)
    for k, members in enumerate(quantities):
        for name, value in members.items():
            intervals[name][:, k] = value
    for run in runs(batch):
        estimates = ffi.new("stable_estimate[]", len(batch[run]))
        with fitter_for(options.part(run), device) as fitter:
            check(lib.stable_fitter_profile_many(
                fitter, *joined(batch[run]), level, len(quantities),
                structs(intervals[run], "stable_interval"), estimates))
    return np.stack([intervals["lower"], intervals["upper"]], axis=-1)
