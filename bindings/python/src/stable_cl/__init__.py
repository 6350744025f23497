# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Alpha-stable distributions: density, tails, quantiles, samples and fits.

>>> import stable_cl
>>> print(f"{stable_cl.pdf(1, alpha=1.5, beta=0.5):.12f}")
0.198573023913

`stable_cl.scipy.levy_stable` replaces scipy's. `stable_cl.jax` and `stable_cl.torch` have the law
for those libraries.
"""

from ._batches import Windows
from ._calls import DataWarning, DeviceError, FitError, FitWarning, Progress, text
from ._devices import Device, DeviceInfo, devices, set_device
from ._elliptical import (Elliptical, EllipticalFit, EllipticalGradient, Probability,
                          fit_elliptical)
from ._fit import fit
from ._fitter import FitOptions
from ._functions import (Gradient, cdf, cf, entropy, grad, ilogcdf, ilogsf, isf, logcdf, logpdf,
                         logsf, mode, pdf, quantile, sample, sf, shortfall)
from ._garch import Filtered, Forecast, Garch, GarchFit, RollingForecast, fit_garch, roll_garch
from ._header import lib
from ._laws import Law, combine
from ._likelihood import Likelihood
from ._regression import Regression, regress
from ._results import Fit, Fits, Goodness, Interval, Parameters, RiskIntervals
from ._risk import Backtest, Risk, backtest, risk

__version__ = text(lib.stable_version())
__all__ = [
    "Backtest", "DataWarning", "Device", "DeviceError", "DeviceInfo", "Elliptical", "EllipticalFit",
    "EllipticalGradient", "Filtered", "Fit", "FitError", "FitOptions", "FitWarning", "Fits",
    "Forecast", "Garch", "GarchFit", "Goodness", "Gradient", "Interval", "Law", "Likelihood",
    "Parameters", "Probability", "Progress", "Regression", "Risk", "RiskIntervals",
    "RollingForecast", "Windows", "backtest", "cdf", "cf", "combine", "devices", "entropy", "fit",
    "fit_elliptical", "fit_garch", "grad", "ilogcdf", "ilogsf", "isf", "logcdf", "logpdf", "logsf",
    "mode", "pdf", "quantile", "regress", "risk", "roll_garch", "sample", "set_device", "sf",
    "shortfall",
]

# Pickles then hold the public names, which outlast this package's layout.
for _name in __all__:
    globals()[_name].__module__ = __name__
del lib, text
