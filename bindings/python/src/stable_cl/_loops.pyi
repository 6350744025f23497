# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
from typing import Any


def over_arrays(call: int, fn: int, ctx: int, form: int, strict: bool, seed: int, offset: int, /,
                *operands: Any) -> None: ...


def quickly(call: int, fn: int, ctx: int, form: int, strict: bool, seed: int, offset: int,
            alpha: Any, beta: Any, scale: Any, loc: Any, x: Any, out: Any = None, /) -> Any: ...
