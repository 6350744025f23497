# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stable_cl as sc


def test_the_dax(returns, pyplot):
    found = pickle.loads(pickle.dumps(sc.fit_garch(returns.DAX)))
    assert found.loglik == pytest.approx(-2491.322127, abs=1e-4)
    assert_allclose(found.model[:6], [1.863853, -0.227898, 0.005857, 0.064303, 0.042949, 0.941076],
                    atol=2e-3)
    assert (sc.logpdf(found.residuals, *found.model.law) - np.log(found.scales)).sum() == (
        pytest.approx(found.loglik))
    assert found.scales.index.equals(returns.index) and "omega" in str(found)
    data, quantiles = (line.get_ydata() for line in found.plot(0.05).axes[0].lines)
    assert np.mean(data < quantiles) == pytest.approx(0.05, abs=0.01)
    richer = sc.fit_garch(returns.DAX, ar=1, kind="asymmetric")
    assert richer.loglik == pytest.approx(-2486.9052, abs=1e-3)
    assert richer.model.filter(returns.DAX).loglik == pytest.approx(richer.loglik)
    with pytest.raises(ValueError, match="oldest first"):
        sc.fit_garch(returns[::-1])


def test_a_simulated_arma_is_recovered():
    data = sc.Garch(1.6, 0, 2, 5, ar=[0.5, 0.2], ma=[-0.3]).simulate(2000, rng=1)
    found = sc.fit_garch(data, 2, 1, "constant", fixed={"beta": 0})
    assert_allclose([*found.model.ar, *found.model.ma], [0.5, 0.2, -0.3], atol=0.1)
    assert found.beta == 0 and "ARMA" in str(found)


def test_forecasts():
    model = sc.Garch(1.7, 0, 2, 1)
    data = model.simulate(50, rng=1)
    law = model.law._replace(scale=2, loc=1)
    sums = model.forecast(data, 0.05, 3, of="sum", tail="upper", rng=1)
    assert_allclose(sums.quantile, [sc.isf(0.05, *law.sum(h)) for h in (1, 2, 3)], rtol=0.05)
    assert model.forecast(data, 0.05).shortfall == pytest.approx([sc.shortfall(0.05, *law)])


def test_batches(dax):
    with pytest.warns(sc.FitWarning, match="first is few"):
        fits = sc.fit_garch({"dax": dax[:500], "few": dax[:3]})
    assert_array_equal(fits["dax"].values, sc.fit_garch(dax[:500]).values)
    assert np.isnan(fits["few"].alpha) and "too few" in str(fits["few"])


def test_rolling_forecasts_do_not_look_ahead(returns):
    rolled = sc.roll_garch(returns.DAX, 0.01, 1000, 400)
    assert rolled.quantile.index.equals(returns.index[1000:]) and len(rolled.params["b"]) == 3
    alone = sc.fit_garch(returns.DAX[400:1400]).forecast(0.01)
    assert rolled.quantile.iloc[400] == pytest.approx(alone.quantile[0], rel=1e-3)
    assert rolled.backtest.hits == sum(rolled.outcomes < rolled.quantile)
    with pytest.raises(ValueError, match="window"):
        sc.roll_garch(returns.DAX, 0.01, 2000)
