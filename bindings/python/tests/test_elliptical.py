# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stable_cl as sc

SHAPE, LOC = np.array([[2, 0.5], [0.5, 1]]), np.array([1, -1])
X = np.random.default_rng(1).normal(size=(3, 4, 2))


def test_the_cauchy_law(monkeypatch):
    monkeypatch.setattr(sc._elliptical, "PIECE", 10)
    law = pickle.loads(pickle.dumps(sc.Elliptical(1, loc=LOC, shape=SHAPE)))
    solved = (X - LOC) @ np.linalg.inv(SHAPE)
    squares = (solved * (X - LOC)).sum(-1)
    assert_allclose(law.distance(X) ** 2, squares)
    assert_allclose(law.pdf(X), (1 + squares) ** -1.5 / (2 * np.pi * 1.75**0.5))
    assert_allclose(law.grad(X).x, -3 * solved / (1 + squares[..., None]))
    assert_allclose(law.radius("sf", squares**0.5), (1 + squares) ** -0.5)
    assert law.logpdf(X[1, 2]) == law.logpdf(X)[1, 2] and np.isnan(law.logpdf([0, np.nan]))
    assert_array_equal(law.sample((4, 3), stream=(1, 0))[3, 2], law.sample(stream=(1, 11)))


def test_combinations_marginals_and_boxes():
    law = sc.Elliptical(1.7, shape=(np.eye(4) + 1) / 2, names="abcd")
    assert law.combine({"d": 0, "c": 0, "b": 1, "a": 1})[:4] == pytest.approx((1.7, 0, 3**0.5, 0))
    assert law.marginal(["c"]).pdf([0.3]) == pytest.approx(sc.pdf(0.3, 1.7, 0))
    assert law.box(-2, 2, rng=1).value == pytest.approx(0.57012104, abs=2e-5)


def test_the_four_indexes(returns, pyplot):
    found = pickle.loads(pickle.dumps(sc.fit_elliptical(returns)))
    assert found.loglik == pytest.approx(-7911.554990, abs=1e-4)
    assert_allclose([found.alpha, found.loc[1], found.shape[2, 2]], [1.77421, 0.095472, 0.484585],
                    atol=1e-4)
    assert found.law.logpdf(returns.iloc[:, ::-1]).sum() == pytest.approx(found.loglik)
    risk = found.risk(0.01, [1, 0, 0, 0])
    assert risk.beyond == sum(returns.DAX < risk.quantile) and "loc[SMI]" in str(found)
    assert found.plot().axes[1].lines[1].get_ydata()[-1] == found.law.distance(returns).max()
    held = sc.fit_elliptical(returns.shift(), alpha=1.5, weights=np.full(len(returns), 2))
    assert (held.alpha, held.left_out) == (1.5, 1)
    assert held.loglik == pytest.approx(2 * held.law.logpdf(returns[:-1]).sum())


@pytest.mark.parametrize("call, message", [
    (lambda: sc.Elliptical(1.5), "give d"),
    (lambda: sc.Elliptical(1.5, 3, shape=SHAPE), "3 by 3"),
    (lambda: sc.Elliptical(1.5, shape=-SHAPE), "positive"),
    (lambda: sc.Elliptical(1.5, 3).logpdf(X), "last axis"),
    (lambda: sc.Elliptical(1.5, 3).combine([1, 1]), "3 coordinates"),
    (lambda: sc.fit_elliptical(X[0].T), "each row must be a point"),
    (lambda: sc.fit_elliptical(X.reshape(-1, 2), alpha=0), "alpha")])
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
