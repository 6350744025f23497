# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""What every call into the library needs: errors, handles, names, structs and callbacks."""

import os
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._header import ffi, lib

T = TypeVar("T")
Form = Literal["S0", "S1"]
Tail = Literal["lower", "upper"]


class DeviceError(RuntimeError):
    """The device is missing, unusable, or has failed."""


class FitError(RuntimeError):
    """The search found no maximum, or collapsed onto one value."""


class DataWarning(UserWarning):
    """The numbers do not look like a sample: they may be prices, or be clipped."""


class FitWarning(UserWarning):
    """Some series of a batch could not be fitted."""


ERRORS: dict[int, type[Exception]] = {
    lib.STABLE_ERR_ARGUMENT: ValueError,
    lib.STABLE_ERR_DATA: ValueError,
    lib.STABLE_ERR_MEMORY: MemoryError,
    lib.STABLE_ERR_NO_CONVERGENCE: FitError,
    lib.STABLE_ERR_SPIKE: FitError,
    lib.STABLE_ERR_CANCELLED: FitError,
}
_raised = threading.local()  # .error: what a callback raised, until the call has returned


def text(string: Any) -> str:
    return str(ffi.string(string).decode(errors="replace"))


def error(status: int, message: str) -> Exception:
    return ERRORS.get(status, DeviceError)(message)


def check(status: int) -> None:
    if "error" in vars(_raised):
        raise vars(_raised).pop("error")
    if status:
        raise error(status, text(lib.stable_last_error()))


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line that called this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)


def create(kind: str, *arguments: Any, handle: str = "") -> Any:
    """Returns a handle from stable_KIND_create(), which is destroyed with its last reference."""
    made = ffi.new(f"stable_{handle or kind} **")
    check(getattr(lib, f"stable_{kind}_create")(*arguments, made))
    return ffi.gc(made[0], getattr(lib, f"stable_{handle or kind}_destroy"))


class Choices(dict[str, int]):
    """The names that an argument takes, with the library's numbers."""

    def __init__(self, argument: str, prefix: str, *names: str) -> None:
        super().__init__({name: getattr(lib, prefix + name.upper()) for name in names})
        self.argument = argument

    def check(self, name: str) -> None:
        self[name]

    def __missing__(self, name: str) -> int:
        raise ValueError(f"{self.argument} is {name!r}; it must be one of "
                         + ", ".join(map(repr, self)))


FORMS = Choices("form", "STABLE_", "S0", "S1")
TAILS = Choices("tail", "STABLE_", "lower", "upper")
PARAMETERS = Choices("the parameter", "STABLE_", "alpha", "beta", "scale", "loc")


def pointer(array: NDArray[np.float64] | None) -> Any:
    """Points into contiguous doubles, and keeps them alive. A pickle's may need a byte swap."""
    return ffi.NULL if array is None else ffi.from_buffer("double[]", np.asarray(array, float))


@cache
def _dtype(ctype: Any) -> Any:
    if ctype.kind == "struct":
        fields = {name: (_dtype(field.type), field.offset)
                  for name, field in ctype.fields if name != "reserved"}
        formats, offsets = zip(*fields.values())
        return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets,
                         "itemsize": ffi.sizeof(ctype)})
    if ctype.kind == "array" and ctype.item.cname == "char":
        return np.dtype(f"S{ctype.length}")
    if ctype.kind == "array":
        return np.dtype((_dtype(ctype.item), (ctype.length,)))
    return np.dtype(ctype.cname.removesuffix("_t"))


def records(struct: str, count: int) -> NDArray[Any]:
    """Returns an array that NumPy reads by the members' names, and the library as structs."""
    return np.zeros(count, _dtype(ffi.typeof(struct)))


def structs(array: NDArray[Any], struct: str) -> Any:
    return ffi.from_buffer(struct + "[]", array.view(np.uint8))


def unpack(result: Callable[..., T], struct: Any, **others: Any) -> T:
    """Makes a named tuple from `others` and, for its other fields, the struct's members."""
    def member(name: str) -> Any:
        value = getattr(struct, name)
        return text(value) if isinstance(value, ffi.CData) else value

    return result(**{name: others[name] if name in others else member(name)
                     for name in getattr(result, "_fields")})


class Progress(NamedTuple):
    """How far a fit has come."""

    done: int  #: series, or replicates of a test
    total: int
    steps: int  #: of the search on a single series
    loglik: float  #: the best so far on a single series


Watcher = Callable[[Progress], object]


def _keep_error(_kind: object, raised: BaseException, _traceback: object) -> None:
    _raised.error = raised


def _on_progress(progress: Any, user: Any) -> int:
    if user:
        ffi.from_handle(user)(unpack(Progress, progress))
    return 0


def _on_reduce(n: int, values: Any, user: Any) -> int:
    sums = np.frombuffer(ffi.buffer(values, 8 * n))
    sums[:] = ffi.from_handle(user)(sums.copy())
    return 0


ffi.def_extern("on_progress", error=1, onerror=_keep_error)(_on_progress)
ffi.def_extern("on_reduce", error=1, onerror=_keep_error)(_on_reduce)


def watch(progress: Watcher | None) -> tuple[Any, Any]:
    """Returns a progress callback and its user data, which the caller keeps alive.

    Python runs signal handlers in the callback, so the main thread always has one for Ctrl-C.
    """
    if progress is not None:
        return lib.on_progress, ffi.new_handle(progress)
    is_main = threading.current_thread() is threading.main_thread()
    return lib.on_progress if is_main else ffi.NULL, ffi.NULL
