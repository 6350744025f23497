# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The series in a caller's data, the checks on them, and their way into the library."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._calls import DataWarning, FitWarning, Progress, Watcher, pointer, text, warn
from ._header import ffi, lib
from ._inputs import Doubles, doubles, is_pandas, series

# The values in one call. Windows overlap, so this bounds their copies, at 128 MiB.
MOST_VALUES = 1 << 24
PRICES = lib.STABLE_DATA_PRICES
EXTREMES = lib.STABLE_DATA_MISSING_CODE | lib.STABLE_DATA_CLIPPED


class Windows(Sequence[Doubles]):
    """Views of a series' windows, which pickle as that one series."""

    def __init__(self, values: Doubles, window: int, step: int) -> None:
        self.values, self.window, self.step = values, window, step

    def __len__(self) -> int:
        return len(range(self.window - 1, self.values.size, self.step))

    def __getitem__(self, at: Any) -> Any:
        starts = range(0, len(self) * self.step, self.step)[at]
        if isinstance(starts, range):
            return [self.values[start:start + self.window] for start in starts]
        return self.values[starts:starts + self.window]


def split(data: Any, axis: int | None) -> tuple[Sequence[Any], list[Doubles]] | None:
    """Returns the labels and copies of a batch's series, or None if the data is one series."""
    items: Any
    if isinstance(data, Mapping) or (is_pandas(data, "DataFrame") and axis in (None, 0, -2)):
        items = list(data.items())
    elif axis is not None:
        rows = np.moveaxis(doubles(data, "data"), axis, -1)
        if rows.ndim == 1:
            return None
        if rows.ndim > 2:
            raise ValueError(f"data has {rows.ndim} dimensions; a batch has two")
        items = list(zip(data.index if is_pandas(data) else range(len(rows)), rows))
    elif isinstance(data, list | tuple) and data and np.ndim(data[0]):
        items = list(enumerate(data))
    elif isinstance(data, np.ndarray) and data.ndim == 2 and 1 not in data.shape:
        raise ValueError(f"data has the shape {data.shape}: give axis=0 if each column is a "
                         "series, or axis=1 if each row is")
    else:
        return None
    if not items:
        raise ValueError("the batch has no series")
    return ([label for label, _ in items],
            [complete(values, f"series {label!r}") for label, values in items])


def complete(data: Any, name: str) -> Doubles:
    """Returns a copy of a series that lacks no value."""
    values = series(data, name, copy=True)
    if values.size and np.isnan(values.min()):
        raise ValueError(f"{name} is NaN at index {np.isnan(values).argmax()}; "
                         "leave out missing values first, as dropna() does")
    return values


def warn_if_no_sample(batch: Sequence[Doubles], labels: Sequence[Any] | None, signs: int) -> None:
    """Warns of the first series that shows one of `signs`."""
    finding = ffi.new("stable_data_finding *")
    for k, values in enumerate(batch):
        if lib.stable_data_check(values.size, pointer(values), finding) or (
                not finding.signs & signs):
            continue
        remedies = ["leave out a code for missing values", "allow for a limit, with fit(clip=...)"]
        if finding.signs & signs & PRICES:
            remedies = ["if these are prices, fit their returns: np.diff(np.log(prices))"]
        elif not finding.signs & lib.STABLE_DATA_MISSING_CODE:
            remedies.reverse()
        where = "" if labels is None else f"series {labels[k]!r}: "
        return warn(f"{where}{text(finding.message)}; {', or '.join(remedies)}. "
                    "as_is=True takes the numbers as they are", DataWarning)


def warn_of_failures(outcomes: NDArray[Any], labels: Sequence[Any]) -> None:
    failed = np.flatnonzero(outcomes["status"])
    if failed.size:
        cause = outcomes["message"][failed[0]].decode(errors="replace")
        warn(f"{failed.size} of {len(outcomes)} fits failed, and are NaN. "
             f"The first is {labels[failed[0]]}: {cause}", FitWarning)


def runs(batch: Sequence[Doubles]) -> Iterator[slice]:
    """Cuts a batch into runs of series that are short enough to copy."""
    step = max(1, MOST_VALUES // max(1, max(map(len, batch), default=0)))
    return (slice(first, first + step) for first in range(0, len(batch), step))


def joined(batch: Sequence[Doubles]) -> tuple[int, list[int], Any]:
    """Returns the arguments `series`, `starts` and `data` of a call on many series."""
    return len(batch), [0, *accumulate(map(len, batch))], pointer(np.concatenate(batch))


def within(progress: Watcher | None, run: slice, total: int) -> Watcher | None:
    """Makes the progress of a run that of its batch."""
    def shifted(seen: Progress) -> object:
        return progress and progress(seen._replace(done=run.start + seen.done, total=total))

    return None if progress is None else shifted


def position(labels: Sequence[Any], key: Any) -> int:
    """Finds a label. An integer that names no series of a batch is a position."""
    if isinstance(labels, list | tuple) and key in labels:
        return labels.index(key)
    if isinstance(key, int | np.integer):
        return range(len(labels))[int(key)]
    found = labels.get_loc(key) if hasattr(labels, "get_loc") else None
    if not isinstance(found, int | np.integer):
        raise KeyError(key)
    return int(found)
