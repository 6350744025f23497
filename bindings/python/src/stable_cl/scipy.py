# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-subclassing-any
"""`levy_stable`, to import in place of scipy.stats's.

It has scipy's arguments and its default of S1, which `levy_stable.parameterization` changes. As in
scipy, invalid parameters give NaN, which here includes alpha < 0.02. scipy's settings for its
methods and tolerances have no effect.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats
from scipy.stats._distn_infrastructure import rv_continuous_frozen
from scipy.stats._levy_stable import levy_stable_gen

from ._apply import evaluate
from ._calls import FitError
from ._fit import fit
from ._functions import entropy, sample
from ._header import lib
from ._inputs import doubles
from ._laws import Law

__all__ = ["levy_stable"]

# The keywords of fit() that hold each parameter.
HOLDERS = {"alpha": ("f0", "falpha", "fix_alpha"), "beta": ("f1", "fbeta", "fix_beta"),
           "loc": ("floc",), "scale": ("fscale",)}
CENSORED: Any = getattr(stats, "CensoredData", ())  # since scipy 1.11


def _plain(value: Any) -> Any:
    """scipy's results are doubles, with no labels."""
    is_plain = isinstance(value, (float, int)) or (type(value) is np.ndarray and value.dtype == "d")
    return value if is_plain else doubles(value, "each argument")


def _method(fn: int, name: str) -> Callable[..., Any]:
    def method(self: "LevyStable", x: Any, *args: Any, **kwds: Any) -> Any:
        (alpha, beta), loc, scale = self._parse_args(*args, **kwds)
        x, alpha, beta, scale, loc = map(_plain, (x, alpha, beta, scale, loc))
        return evaluate(fn, x, alpha, beta, scale, loc, self._parameterization(), None, None, False)

    def inverse(self: "LevyStable", q: Any, *args: Any, **kwds: Any) -> Any:
        return method(self, q, *args, **kwds)

    chosen = inverse if name in ("ppf", "isf") else method
    chosen.__name__, chosen.__doc__ = name, getattr(stats.rv_continuous, name).__doc__
    return chosen


class Frozen(rv_continuous_frozen):
    @property
    def parameterization(self) -> Any:
        return self.dist.parameterization

    @parameterization.setter
    def parameterization(self, value: str) -> None:
        self.dist.parameterization = value


class LevyStable(levy_stable_gen):
    """A stable continuous random variable, computed by stable-cl.

    %(before_notes)s
    """

    # The library takes the scale and location itself: in S1 at alpha = 1 they are not scipy's.
    pdf = _pdf = _method(lib.STABLE_PDF, "pdf")
    logpdf = _logpdf = _method(lib.STABLE_LOGPDF, "logpdf")
    cdf = _cdf = _method(lib.STABLE_CDF, "cdf")
    logcdf = _logcdf = _method(lib.STABLE_LOGCDF, "logcdf")
    sf = _sf = _method(lib.STABLE_SF, "sf")
    logsf = _logsf = _method(lib.STABLE_LOGSF, "logsf")
    ppf = _ppf = _method(lib.STABLE_QUANTILE, "ppf")
    isf = _isf = _method(lib.STABLE_ISF, "isf")

    def freeze(self, *args: Any, **kwds: Any) -> Frozen:
        """Returns the law with these parameters, and with the present parameterization."""
        frozen = Frozen(self, *args, **kwds)
        frozen.parameterization = self.parameterization
        frozen.a, frozen.b = self._get_support(*self._parse_args(*args, **kwds)[0])
        return frozen

    __call__ = freeze

    def rvs(self, *args: Any, size: Any = None, random_state: Any = None, **kwds: Any) -> Any:
        """Draws samples. They follow scipy's law, but a seed gives other values than there."""
        if len(args) == 5:
            *leading, size = args
            return self.rvs(*leading, size=size, random_state=random_state, **kwds)
        (alpha, beta), loc, scale = self._parse_args(*args, **kwds)
        if isinstance(random_state, int | np.integer):
            random_state = np.random.RandomState(random_state)
        return np.asarray(sample(alpha, beta, scale, loc, self._parameterization(), size=size,
                                 rng=random_state or self.random_state, dtype=float))[()]

    def fit(self, data: Any, *args: Any, **kwds: Any) -> tuple[float, float, float, float]:
        """Returns the maximum-likelihood (alpha, beta, loc, scale).

        `floc`, `fscale`, `falpha`, `fbeta` and their synonyms hold parameters. `data` may be
        CensoredData. With an `optimizer`, or another `method`, scipy's own search runs.
        """
        if "optimizer" in kwds or kwds.get("method", "mle").lower() != "mle":
            alpha, beta, loc, scale = super().fit(data, *args, **kwds)
            return alpha, beta, loc, scale
        if len(args) > 2:
            raise TypeError("Too many input arguments.")
        fixed = _take_held(kwds)
        guesses = dict(zip(("alpha", "beta"), args))
        guesses |= {name: kwds.pop(name) for name in ("loc", "scale") if name in kwds}
        if kwds.keys() - {"method"}:
            raise TypeError(f"Unknown arguments: {kwds}.")
        # The library finds its own starts. A whole law is one more.
        start = {**guesses, **fixed, "form": self._parameterization()}
        lower, upper = _ends(data)
        try:
            found = fit(lower, upper=upper, form=self._parameterization(), fixed=fixed,
                        start=Law(**start) if len(start) == 5 else None)
        except FitError as failure:
            raise stats.FitError(str(failure)) from failure
        return found.alpha, found.beta, found.loc, found.scale

    def nnlf(self, theta: Any, x: Any) -> Any:
        """Returns minus the log-likelihood of (alpha, beta, loc, scale); inf if it is invalid."""
        if not (self._argcheck(*theta[:2]) and theta[3] > 0):
            return np.inf
        return -np.sum(self.logpdf(x, *theta), axis=0)

    def _argcheck(self, alpha: Any, beta: Any) -> Any:
        return super()._argcheck(alpha, beta) & (alpha >= lib.STABLE_ALPHA_MIN)

    def _get_support(self, alpha: Any = 2, beta: Any = 0) -> tuple[Any, Any]:
        return self.ppf(0, alpha, beta), self.ppf(1, alpha, beta)

    def _rvs(self, alpha: Any, beta: Any, size: Any = None, random_state: Any = None) -> Any:
        return self.rvs(alpha, beta, size=size, random_state=random_state)

    def _entropy(self, alpha: Any, beta: Any) -> Any:
        return entropy(alpha, beta)

    def _stats(self, alpha: Any, beta: Any) -> tuple[Any, Any, Any, Any]:
        def mean(alpha: float, beta: float) -> float:
            law = Law(alpha, beta, form=self._parameterization())
            return law.to("S1").loc if alpha > 1 else np.nan

        shape = np.where(alpha == 2, 0, np.nan)
        return np.vectorize(mean, "d")(alpha, beta), np.where(alpha == 2, 2, np.inf), shape, shape

    def _munp(self, n: int, alpha: Any, beta: Any) -> Any:
        if n == 1:
            return self._stats(alpha, beta)[0]
        return np.where(alpha == 2, stats.norm.moment(n, scale=2**0.5), np.nan if n % 2 else np.inf)


def _take_held(kwds: dict[str, Any]) -> dict[str, float]:
    fixed: dict[str, float] = {}
    for name, keys in HOLDERS.items():
        given = {key: value for key in keys if (value := kwds.pop(key, None)) is not None}
        if len(given) > 1:
            raise ValueError(f"{' and '.join(given)} hold the same parameter")
        fixed |= {name: value for value in given.values()}
    if len(fixed) == 4:
        raise ValueError("All parameters fixed. There is nothing to optimize.")
    return fixed


def _ends(data: Any) -> tuple[Any, Any]:
    """Returns the values and None or, of CensoredData, the ends of each interval."""
    if not isinstance(data, CENSORED):
        return np.ravel(doubles(data, "data")), None
    left, right, inner = data._left, data._right, data._interval
    return (np.concatenate([data._uncensored, np.full(left.size, -np.inf), right, inner[:, 0]]),
            np.concatenate([data._uncensored, left, np.full(right.size, np.inf), inner[:, 1]]))


levy_stable = LevyStable(name="levy_stable", shapes="alpha, beta")
