# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Data with several columns, as arrays or data frames."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._inputs import Doubles, common_index, doubles, is_pandas


def names_of(table: Any) -> tuple[Any, ...] | None:
    if is_pandas(table, "DataFrame"):
        return tuple(table.columns)
    return (table.name,) if is_pandas(table) and table.name is not None else None


def matrix(table: Any, name: str) -> Doubles:
    """Returns a row for each observation. One series is one column."""
    if is_pandas(table, "DataFrame"):
        columns = [doubles(column, f"column {label!r}") for label, column in table.items()]
        return np.column_stack(columns or [np.empty((len(table), 0))]).astype(float, order="C")
    array = doubles(table, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have rows and columns, not the shape {array.shape}")
    return array if array.ndim == 2 else array[:, None]


def in_order(values: Any, names: Sequence[Any] | None, name: str) -> Any:
    """Puts a data frame's columns, or the members of a Series or dict, in the order of `names`."""
    if names is None or not (is_pandas(values) or isinstance(values, Mapping)):
        return values
    absent = [label for label in names if label not in values.keys()]
    if absent:
        raise ValueError(f"{name} has no {absent[0]!r}")
    return values[list(names)] if is_pandas(values) else [values[label] for label in names]


def complete_rows(**tables: Any) -> tuple[dict[str, Doubles], Any, int]:
    """Returns matrices of equal length, their rows' labels, and the count of rows left out.

    A row is left out whole if a pandas object lacks a cell of it. In an array, NaN is an error.
    """
    given = {name: table for name, table in tables.items() if table is not None}
    index = common_index(**given)
    arrays = {name: matrix(table, name) for name, table in given.items()}
    (first, n), *others = ((name, len(array)) for name, array in arrays.items())
    for name, length in others:
        if length != n:
            raise ValueError(f"{name} has {length} rows, and {first} has {n}")
    kept = np.ones(n, bool)
    for name, array in arrays.items():
        if is_pandas(given[name]):
            kept &= ~np.isnan(array).any(axis=1)
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            for row, column in np.argwhere(~np.isfinite(array) & kept[:, None])[:1]:
                label = (names_of(given[name]) or range(array.shape[1]))[column]
                raise ValueError(f"{name} is {array[row, column]} at index "
                                 f"{row if index is None else index[row]}, in column {label!r}")
    if kept.all():
        return arrays, index, 0
    return {name: array[kept] for name, array in arrays.items()}, index[kept], int(n - kept.sum())


def labelled(values: Any, index: Any) -> Any:
    """Returns a pandas Series if there is an index."""
    if index is None:
        return values
    import pandas

    return pandas.Series(values, index)
