# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""The functions of a law, which broadcast over their argument and the parameters."""

from __future__ import annotations  # which keeps help() short

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._apply import CF, SAMPLE, Operands, differentiate, evaluate, places
from ._calls import FORMS, TAILS, Choices, Form, Tail, check, pointer
from ._devices import DeviceLike, resolve
from ._header import lib
from ._inputs import Random, stream_from
from ._laws import Law, dist_of
from ._loops import quickly

LOGARITHMS = Choices("of", "STABLE_", "logpdf", "logcdf", "logsf")
PIECE = 1 << 14  # shortfalls in one call, after which Python sees Ctrl-C
ARGUMENTS = """

The arguments broadcast together, as a ufunc's do. 0.02 <= `alpha` <= 2, -1 <= `beta` <= 1,
`scale` is above 0 and `loc` is finite, or ValueError is raised. `form` is Nolan's "S0" or "S1".
The result goes to `out` if that is given. It is float32 if all the arrays are.
"""


class Function(Protocol):
    def __call__(self, x: ArrayLike, alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1,
                 loc: ArrayLike = 0, form: Form = "S0", *, out: NDArray[Any] | None = None,
                 device: DeviceLike = None) -> Any: ...


def _function(name: str, meaning: str) -> Function:
    fn = getattr(lib, "STABLE_" + name.upper())

    def function(x: ArrayLike, alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1,
                 loc: ArrayLike = 0, form: Form = "S0", *, out: NDArray[Any] | None = None,
                 device: DeviceLike = None) -> Any:
        return evaluate(fn, x, alpha, beta, scale, loc, form, out, device)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"Returns {meaning}.{ARGUMENTS}"
    return function


pdf = _function("pdf", "the density")
logpdf = _function("logpdf", "the density's logarithm, also where the density underflows")
cdf = _function("cdf", "P(X <= x)")
logcdf = _function("logcdf", "log P(X <= x)")
sf = _function("sf", "P(X > x), with its own digits")
logsf = _function("logsf", "log P(X > x)")
quantile = _function("quantile", "the inverse of `cdf`; NaN outside [0, 1]")
isf = _function("isf", "the inverse of `sf`; NaN outside [0, 1]")
ilogcdf = _function("ilogcdf", "the inverse of `logcdf`: the quantile of a log probability")
ilogsf = _function("ilogsf", "the inverse of `logsf`")


class Gradient(NamedTuple):
    """A logarithm and its derivatives."""

    value: Any
    alpha: Any
    beta: Any
    scale: Any
    loc: Any
    x: Any


def grad(x: ArrayLike, alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1, loc: ArrayLike = 0,
         form: Form = "S0", *, of: str = "logpdf", device: DeviceLike = None) -> Gradient:
    """Returns "logpdf", "logcdf" or "logsf" with its derivatives, taken in `form`.

    They are one-sided at alpha = 2 and beta = 1 or -1, and NaN where the value is -inf.
    """
    return Gradient(*differentiate(LOGARITHMS[of], x, alpha, beta, scale, loc, form, device))


def cf(t: ArrayLike, alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1, loc: ArrayLike = 0,
       form: Form = "S0", *, out: NDArray[Any] | None = None, device: DeviceLike = None) -> Any:
    """Returns the characteristic function, E exp(i t X)."""
    operands = Operands(alpha, beta, scale, loc, t)
    y = operands.output(out, np.promote_types(operands.precision(), np.complex64))
    operands.run(CF, 0, form, [y.real, y.imag], device)
    return operands.wrap(y) if out is None else out


def sample(alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1, loc: ArrayLike = 0,
           form: Form = "S0", *, size: int | tuple[int, ...] | None = None, rng: Random = None,
           stream: tuple[int, int] | None = None, dtype: DTypeLike | None = None,
           out: NDArray[Any] | None = None, device: DeviceLike = None) -> Any:
    """Draws samples, in the shape `size`, or else that of the parameters.

    Each call takes a new seed from `rng`, which is a Generator or a seed for one, so calls that
    share a Generator are independent. `stream=(seed, offset)` instead gives the samples of the C
    library and the command, from that place on; two laws on one stream are not independent.
    """
    seed, offset = stream_from(rng, stream)
    if dtype is None and (size is None or out is None):
        y = out if size is None else np.empty(size)
        y = quickly(SAMPLE, 0, resolve(device)._address, FORMS[form], True, seed, offset,
                    alpha, beta, scale, loc, 0 if y is None else y, y)
        if y is not None:
            return y
    operands = Operands(alpha, beta, scale, loc)
    dtype = np.dtype(operands.precision() if dtype is None else dtype)
    if dtype.kind != "f":
        raise TypeError(f"dtype is {dtype}; samples are floats")
    y = np.empty(operands.shape if size is None else size, dtype) if out is None else out
    if size is not None and out is not None and np.broadcast_shapes(size) != np.shape(out):
        raise ValueError(f"size is {size}, and out has the shape {np.shape(out)}")
    operands.run(SAMPLE, 0, form, [operands.output(y, dtype)], device, stream=(seed, offset))
    return operands.wrap(y) if out is None else out


def _for_each_law(call: Callable[[Any, Any], Any], operands: Operands, form: Form,
                  device: DeviceLike) -> Any:
    """Calls call(dist, values) for each law. The values start as the arguments, if any."""
    y = operands.output(None, operands.precision())
    parameters = np.broadcast(*operands.arrays[:4])
    x = np.broadcast_to(operands.arrays[4] if operands.arrays[4:] else 0, y.shape)
    for at, law in zip(places(parameters.shape), parameters):
        values = np.array(x[at], float, order="C")
        dist = dist_of(Law(*law)._replace(form=form), device)
        for first in range(0, values.size, PIECE):
            check(call(dist, pointer(values.reshape(-1)[first:first + PIECE])))
        y[at] = values
    return operands.wrap(y)


def shortfall(p: ArrayLike, alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1,
              loc: ArrayLike = 0, form: Form = "S0", *, tail: Tail = "lower",
              device: DeviceLike = None) -> Any:
    """Returns the signed mean of the tail that has probability p: infinite if it has none."""
    return _for_each_law(lambda dist, y: lib.stable_shortfall(dist, TAILS[tail], len(y), y, y),
                         Operands(alpha, beta, scale, loc, p), form, device)


def mode(alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1, loc: ArrayLike = 0,
         form: Form = "S0", *, device: DeviceLike = None) -> Any:
    """Returns the point at which the density is greatest."""
    return _for_each_law(lib.stable_mode, Operands(alpha, beta, scale, loc), form, device)


def entropy(alpha: ArrayLike, beta: ArrayLike, scale: ArrayLike = 1, loc: ArrayLike = 0,
            form: Form = "S0", *, device: DeviceLike = None) -> Any:
    """Returns the differential entropy, -E log pdf(X)."""
    return _for_each_law(lib.stable_entropy, Operands(alpha, beta, scale, loc), form, device)
