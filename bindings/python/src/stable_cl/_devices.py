# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Where work runs."""

from functools import cache
from typing import Any, NamedTuple

from ._calls import check, create, text, unpack
from ._header import ffi, lib


class DeviceInfo(NamedTuple):
    """One entry of the device list."""

    id: str  #: selects it, as in ``Device(id)``
    name: str
    platform: str
    type: str  #: "builtin", "cpu", "gpu" or "other"
    memory: int  #: in bytes; 0 if unknown
    usable: bool
    reason: str  #: why it is not usable
    usable_for_floats: bool  #: at least float32 arrays under one law


def devices() -> list[DeviceInfo]:
    """Lists the built-in instruction sets, best first, then the OpenCL devices."""
    count = ffi.new("size_t *")
    check(lib.stable_list_devices(0, ffi.NULL, count))
    found = ffi.new("stable_device_info[]", count[0])
    check(lib.stable_list_devices(len(found), found, count))
    types = ("builtin", "cpu", "gpu", "other")
    return [unpack(DeviceInfo, one, type=types[one.type], usable=bool(one.usable),
                   usable_for_floats=bool(one.usable_for_floats)) for one in found]


class Device:
    """A place to compute, for any call's `device`. Work runs there, or fails.

    `choice` is "cpu", "gpu", "auto", an id from `devices()`, or part of a name. `threads` is the
    most that one call may use, 0 for all CPUs. They default to STABLE_CL_DEVICE and
    STABLE_CL_THREADS, or else to the CPU and all its threads.
    """

    def __init__(self, choice: str | None = None, threads: int | None = None) -> None:
        if not isinstance(choice, str | None):
            raise TypeError(f"a device is a name or a Device, not {type(choice).__name__}")
        if threads is not None and threads < 0:
            raise ValueError(f"threads is {threads}; it must be 0, for all CPUs, or more")
        self._arguments = choice, threads
        self._ctx = create("ctx")
        self._address = int(ffi.cast("uintptr_t", self._ctx))
        if choice is not None:
            check(lib.stable_ctx_choose_device(self._ctx, choice.encode()))
        if threads is not None:
            check(lib.stable_ctx_set_threads(self._ctx, threads))
        self.name = text(lib.stable_ctx_device_name(self._ctx))

    def __repr__(self) -> str:
        return f"<stable_cl.Device: {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Device, self._arguments


DeviceLike = Device | str | None
_named = cache(Device)
_default: Device | None = None


def set_device(device: DeviceLike) -> None:
    """Chooses the device of all calls that name none. None restores the first default."""
    global _default
    _default = None if device is None else resolve(device)


def resolve(device: DeviceLike) -> Device:
    if device is None:
        return _default or _named()
    return device if isinstance(device, Device) else _named(device)
