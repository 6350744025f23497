# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Values with their derivatives, for the libraries that differentiate."""

from typing import Any

import numpy as np

from ._apply import SAMPLE, Operands, differentiate, evaluate
from ._header import lib

# The logarithm whose derivatives give each function's.
LOGARITHM = {
    lib.STABLE_PDF: lib.STABLE_LOGPDF,
    lib.STABLE_CDF: lib.STABLE_LOGCDF,
    lib.STABLE_SF: lib.STABLE_LOGSF,
}
# A function that returns its argument, a sample, and moves it with the law as a quantile moves.
DRAWN = -1


def draw(seed: int, form: str, out: Any, *law: Any) -> Any:
    Operands(*law).run(SAMPLE, 0, form, [out], None, strict=False, stream=(seed, 0))
    return out


def value(fn: int, form: str, x: Any, alpha: Any, beta: Any, scale: Any, loc: Any) -> Any:
    if fn == DRAWN:
        return np.array(x)
    return evaluate(fn, x, alpha, beta, scale, loc, form, None, None, strict=False)


def with_slopes(fn: int, form: str, x: Any, alpha: Any, beta: Any, scale: Any,
                loc: Any) -> list[Any]:
    """Returns the value, and its derivatives in x, alpha, beta, scale and loc.

    Outside the support they are 0, so that such a point, if masked, leaves a gradient whole.
    """
    if fn in (lib.STABLE_QUANTILE, DRAWN):
        y = value(fn, form, x, alpha, beta, scale, loc)
        return [y, *inverse_slopes(form, y, alpha, beta, scale, loc)]
    log, *slopes = differentiate(LOGARITHM.get(fn, fn), x, alpha, beta, scale, loc, form, None,
                                 strict=False)
    outside = log == -np.inf
    if outside.any():
        slopes = [np.where(outside, 0, slope) for slope in slopes]
    slopes = [slopes[-1], *slopes[:-1]]
    if fn not in LOGARITHM:
        return [log, *slopes]
    y = value(fn, form, x, alpha, beta, scale, loc)
    with np.errstate(all="ignore"):
        return [y, *(y * slope for slope in slopes)]


def inverse_slopes(form: str, y: Any, *law: Any) -> list[Any]:
    """Returns the derivatives of the quantile y in its probability and in the parameters."""
    lower, upper = (with_slopes(fn, form, y, *law) for fn in (lib.STABLE_LOGCDF, lib.STABLE_LOGSF))
    is_lower = lower[0] < upper[0]  # the lesser tail has the digits
    log, in_y, *in_law = (np.where(is_lower, a, b) for a, b in zip(lower, upper))
    with np.errstate(all="ignore"):
        return [np.exp(-log) / abs(in_y), *(-slope / in_y for slope in in_law)]
