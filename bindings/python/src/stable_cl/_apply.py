# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Broadcasts a call's arguments, and makes its outputs."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._calls import FORMS
from ._devices import DeviceLike, resolve
from ._inputs import is_masked, is_pandas, real
from ._loops import over_arrays, quickly

EVAL, GRAD, CF, SAMPLE = range(4)  # as in loops.c
NAMES = ("alpha", "beta", "scale", "loc", "x")
# Points from which a law's own tables cost less than an integral for each.
TABLE_POINTS = 256


def places(shape: tuple[int, ...]) -> Iterator[tuple[Any, ...]]:
    """Yields for each element of `shape` the index of all that it is broadcast to."""
    for place in np.ndindex(shape):
        yield (..., *(i if size > 1 else slice(None) for i, size in zip(place, shape)))


class Operands:
    """The parameters and, if the call has one, its argument."""

    def __init__(self, *values: Any) -> None:
        self.values = values
        self.arrays = [real(value, name) for name, value in zip(NAMES, values)]
        try:
            self.shape = np.broadcast(*self.arrays).shape
        except ValueError:
            shapes = ", ".join(f"{name} {a.shape}" for name, a in zip(NAMES, self.arrays) if a.ndim)
            raise ValueError(f"the shapes cannot be broadcast together: {shapes}") from None
        self.frames = [value for value in values if is_pandas(value)]
        for first, second in combinations(self.frames, 2):
            if not all(a.equals(b) for a, b in zip(first.axes[::-1], second.axes[::-1])):
                raise ValueError("the pandas objects have different indexes or columns; align "
                                 "them first. A Series runs along a data frame's columns")

    def precision(self) -> type:
        """float32 if that holds every array. Python's numbers and a scalar parameter yield."""
        arrays = [array for name, value, array in zip(NAMES, self.values, self.arrays)
                  if array.ndim or (name == "x" and type(value) not in (float, int))]
        is_single = arrays and all(array.dtype.char in "ef" for array in arrays)
        return np.float32 if is_single else np.float64

    def output(self, out: NDArray[Any] | None, dtype: Any) -> NDArray[Any]:
        if out is None:
            return np.empty_like(self.arrays[-1], dtype, shape=self.shape)
        if not isinstance(out, np.ndarray) or out.dtype.kind != np.dtype(dtype).kind:
            raise TypeError(f"out must be an array of {np.dtype(dtype)}, or of another precision")
        if not out.flags.writeable:
            raise ValueError("out is read-only")
        if self.shape not in ((), out.shape) and (
                np.broadcast_shapes(self.shape, out.shape) != out.shape):
            raise ValueError(f"the arguments' shape {self.shape} does not fit in {out.shape}")
        return out

    def run(self, call: int, fn: int, form: str, outputs: Sequence[NDArray[Any]],
            device: DeviceLike, strict: bool = True, stream: tuple[int, int] = (0, 0)) -> None:
        device = resolve(device)
        job = call, fn, device._address, FORMS[form], strict, *stream
        shape = outputs[0].shape
        laws = np.broadcast(*self.arrays[:2]).shape
        if not (call in (EVAL, GRAD) and device.name.startswith("cpu:")
                and 1 < math.prod(laws) <= math.prod(shape) / TABLE_POINTS):
            return over_arrays(*job, *self.arrays, *outputs)
        # A law at a time, so that each gets its tables whichever axes it runs along.
        inputs = [np.broadcast_to(a.copy() if np.may_share_memory(a, outputs[0]) else a, shape)
                  for a in self.arrays]
        for at in places(laws):
            over_arrays(*job, *(array[at] for array in (*inputs, *outputs)))

    def wrap(self, result: NDArray[Any]) -> Any:
        """Gives a result the labels or the mask of the arguments, as a ufunc would."""
        for frame in self.frames:
            if frame.shape == result.shape:
                labels = {"name": frame.name} if frame.ndim == 1 else {"columns": frame.columns}
                return type(frame)(result, index=frame.index, copy=False, **labels)
        masked = [value for value in self.values if is_masked(value)]
        if masked:
            masks = np.broadcast_arrays(result, *(value.mask for value in masked))[1:]
            masked_array: Any = np.ma.MaskedArray
            return masked_array(result, mask=np.any(masks, axis=0))
        return result if result.ndim else result[()]


def evaluate(fn: int, x: Any, alpha: Any, beta: Any, scale: Any, loc: Any, form: str,
             out: NDArray[Any] | None, device: DeviceLike, strict: bool = True) -> Any:
    if type(x) in (list, np.float32):
        x = np.asarray(x)
    y = quickly(EVAL, fn, resolve(device)._address, FORMS[form], strict, 0, 0,
                alpha, beta, scale, loc, x, out)
    if y is not None:
        return y
    operands = Operands(alpha, beta, scale, loc, x)
    y = operands.output(out, operands.precision())
    operands.run(EVAL, fn, form, [y], device, strict)
    return operands.wrap(y) if out is None else out


def differentiate(fn: int, x: Any, alpha: Any, beta: Any, scale: Any, loc: Any, form: str,
                  device: DeviceLike, strict: bool = True) -> list[Any]:
    """Returns the value, and its derivatives in alpha, beta, scale, loc and x."""
    operands = Operands(alpha, beta, scale, loc, x)
    dtype = operands.precision()
    outputs = [operands.output(None, dtype) for _ in range(6)]
    operands.run(GRAD, fn, form, outputs, device, strict)
    return [operands.wrap(output) for output in outputs]
