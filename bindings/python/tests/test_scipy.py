# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stable_cl as sc

stats = pytest.importorskip("scipy.stats")
levy_stable = pytest.importorskip("stable_cl.scipy").levy_stable
X = np.array([-3, 0.5, 4])


@pytest.fixture(params=["S0", "S1"])
def form(request, monkeypatch):
    assert levy_stable.parameterization == "S1"
    for one in levy_stable, stats.levy_stable:
        monkeypatch.setattr(one, "parameterization", request.param)
    return request.param


@pytest.mark.parametrize("alpha", [0.8, 1, 1.6])
def test_agrees_with_scipy(form, alpha):
    for name in "pdf", "cdf":
        assert_allclose(getattr(levy_stable, name)(X, alpha, 0.4, 1, 3),
                        getattr(stats.levy_stable, name)(X, alpha, 0.4, 1, 3), rtol=1e-7)


def test_every_function_has_one_law_at_alpha_1(form):
    frozen, law = levy_stable(1, 0.6, loc=2, scale=5), sc.Law(1, 0.6, 5, 2, form)
    for name in "logpdf", "logcdf", "sf", "logsf":
        assert_array_equal(getattr(frozen, name)(X), getattr(sc, name)(X, *law))
    assert frozen.median() == levy_stable.isf(q=0.5, alpha=1, beta=0.6, loc=2, scale=5)
    assert_allclose(frozen.cdf(frozen.interval(0.9)), [0.05, 0.95])
    assert levy_stable.nnlf((1, 0.6, 2, 5), X) == -frozen.logpdf(X).sum()
    assert stats.kstest(frozen.rvs(2000, random_state=1), frozen.cdf).pvalue > 0.01


def test_a_frozen_law_keeps_its_form(form):
    frozen = levy_stable(1.5, 1)
    levy_stable.parameterization = "S0" if form == "S1" else "S1"
    assert pickle.loads(pickle.dumps(frozen)).pdf(1) == sc.pdf(1, 1.5, 1, form=form)


def test_invalid_parameters_give_nan():
    assert np.isnan(levy_stable.pdf(0, [3, 1, 1], 0, scale=[1, -1, 1])).tolist() == [1, 1, 0]
    assert np.isnan(levy_stable(3, 0).mean())
    with pytest.raises(ValueError):
        levy_stable.rvs(3, 0)


def test_summaries(form):
    assert levy_stable.mean(1.5, 1, 3, 2) == pytest.approx(3 if form == "S1" else 5)
    assert_allclose(levy_stable.stats([0.9, 1.5, 2], 0, moments="mv"),
                    [[np.nan, 0, 0], [np.inf, np.inf, 2]])
    assert_allclose(levy_stable.moment(6, [1.5, 2], 0), [np.inf, 120])
    assert levy_stable(0.5, 1).support() == pytest.approx((0 if form == "S1" else -1, np.inf))
    assert levy_stable.entropy(1, 0, scale=3) == pytest.approx(stats.cauchy.entropy(scale=3))


def test_rvs():
    assert levy_stable.rvs(1.5, 0, 1, 2, (2, 3)).shape == (2, 3)
    assert np.ndim(levy_stable.rvs(1.5, 0)) == 0 and levy_stable.rvs([1, 2], 0).shape == (2,)
    np.random.seed(4)
    assert levy_stable.rvs(1.5, 0) == levy_stable.rvs(1.5, 0, random_state=4)


def test_fit(form, dax):
    found = sc.fit(dax, form=form)
    assert levy_stable.fit(dax) == (found.alpha, found.beta, found.loc, found.scale)
    found = sc.fit(dax, form=form, fixed={"beta": 0.5, "loc": 0})
    assert_allclose(levy_stable.fit(dax, 1.5, scale=0.01, fbeta=0.5, floc=0),
                    (found.alpha, 0.5, 0, found.scale), rtol=1e-5)
    with pytest.raises(ValueError, match="same parameter"):
        levy_stable.fit(dax, f0=1, falpha=1)
    with pytest.raises(TypeError, match="fgamma"):
        levy_stable.fit(dax, fgamma=1)


@pytest.mark.skipif(not hasattr(stats, "CensoredData"), reason="scipy is older than 1.11")
def test_censored_data():
    data = sc.sample(1.4, 0, size=500, rng=1)
    censored = stats.CensoredData(data[abs(data) < 3], left=[-3] * sum(data <= -3),
                                  right=[3] * sum(data >= 3))
    assert levy_stable.fit(censored)[0] == pytest.approx(sc.fit(data, clip=(-3, 3)).alpha, 1e-4)
