# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Turns what callers pass into what the library takes, or says what is wrong with it."""

import operator
import os
import re
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Doubles = NDArray[np.float64]
Random = np.random.Generator | np.random.RandomState | np.random.SeedSequence | int | None


def is_pandas(value: object, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(
        value, tuple(getattr(pandas, kind) for kind in kinds or ("Series", "DataFrame")))


def is_masked(value: object) -> bool:
    masked = sys.modules.get("numpy.ma")
    return masked is not None and isinstance(value, masked.MaskedArray)


def real(value: Any, name: str) -> NDArray[Any]:
    """Returns an array of floats or integers. A masked or missing value becomes NaN."""
    array = np.asarray(value)
    if array.dtype == object and value is not None:
        if is_pandas(value):
            array = np.where(value.isna(), np.nan, array)
        wrong = next((type(v) for v in array.flat if not hasattr(type(v), "__float__")), None)
        if wrong:
            raise TypeError(f"{name} must hold real numbers, not {wrong.__name__}")
        array = array.astype(float)
    if array.dtype.kind not in "fiub":
        kind = "None" if value is None else "text" if array.dtype.kind in "SUT" else array.dtype
        raise TypeError(f"{name} must hold real numbers, not {kind}")
    if is_masked(value) and value.mask.any():
        return np.where(value.mask, np.nan, array)
    return array


def number(value: Any, name: str) -> float:
    if isinstance(value, float | int):
        return float(value)
    array = real(value, name)
    if array.ndim:
        raise TypeError(f"{name} must be one number, not an array of shape {array.shape}")
    return float(array)


def count(value: int, name: str, least: int = 1) -> int:
    if operator.index(value) < least:
        raise ValueError(f"{name} is {value}; it must be at least {least}")
    return operator.index(value)


def limits(pair: tuple[float, float] | None, name: str) -> tuple[float, float] | None:
    if pair is None:
        return None
    values = real(pair, name)
    if values.shape != (2,):
        raise ValueError(f"{name} must be (low, high); either may be infinite")
    return float(values[0]), float(values[1])


def held(fixed: Mapping[str, float] | None) -> dict[str, float]:
    values = {name: number(value, name) for name, value in dict(fixed or {}).items()}
    for name, value in values.items():
        if np.isnan(value):
            raise ValueError(f"{name} cannot be held at NaN")
    return values


def doubles(value: ArrayLike, name: str, copy: bool = False) -> Doubles:
    return real(value, name).astype(float, order="C", copy=copy)


def series(value: ArrayLike, name: str, length: int | None = None, copy: bool = False) -> Doubles:
    """Returns contiguous doubles from one row or column."""
    array = doubles(value, name, copy)
    if array.ndim == 0 or sum(size != 1 for size in array.shape) > 1:
        raise ValueError(f"{name} must be one series, not an array of shape {array.shape}")
    if length is not None and array.size != length:
        raise ValueError(f"{name} has {array.size} values, where the data has {length}")
    return array.reshape(-1)


def companion(value: ArrayLike | None, name: str, length: int) -> Doubles | None:
    """Returns a copy of an optional series that has a value for each point, such as weights."""
    return None if value is None else series(value, name, length, copy=True)


def common_index(**values: Any) -> Any:
    """Returns the index of the pandas objects among `values`, which are paired by position."""
    indexes = [(name, value.index) for name, value in values.items() if is_pandas(value)]
    for name, index in indexes[1:]:
        if not index.equals(indexes[0][1]):
            raise ValueError(f"{indexes[0][0]} and {name} have different indexes; align them first")
    return indexes[0][1] if indexes else None


def check_time_order(data: Any) -> None:
    """Refuses dates that do not run forward, as in many downloads."""
    if not is_pandas(data) or data.empty:
        return
    kind = data.index.inferred_type
    date = re.match(r"(\d{4}-\d\d-\d\d)|\d+[-/.]\d+[-/.]\d+|\w{3} \d+, \d{4}",
                    data.index[0] if kind == "string" else "")
    if date and not date[1]:  # only ISO dates sort as text
        raise ValueError(f"the dates are text, such as {date[0]!r}, so their order is unknown; "
                         "convert them with pandas.to_datetime()")
    is_dated = date or kind in ("datetime64", "datetime", "date", "period")
    if is_dated and not data.index.is_monotonic_increasing:
        raise ValueError("the dates must run oldest first: sort them with sort_index(), "
                         "before taking returns")


def seed_from(rng: Random) -> int:
    """Draws the seed of a fresh stream."""
    if rng is None:
        return int.from_bytes(os.urandom(8), "little")
    if isinstance(rng, np.random.RandomState):
        return int.from_bytes(rng.bytes(8), "little")
    raw = np.random.default_rng(rng).bit_generator.random_raw
    return (raw() << 32 ^ raw()) % 2**64  # twice, as MT19937 gives 32 bits


def stream_from(rng: Random, stream: tuple[int, int] | None) -> tuple[int, int]:
    if stream is None:
        return seed_from(rng), 0
    if rng is not None:
        raise ValueError("give rng or stream, not both")
    if np.shape(stream) != (2,) or not all(0 <= operator.index(part) < 2**64 for part in stream):
        raise ValueError(f"stream is {stream}; it must be (seed, offset), each from 0 to 2**64 - 1")
    return int(stream[0]), int(stream[1])
