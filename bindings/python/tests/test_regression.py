# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import stable_cl as sc

RNG = np.random.default_rng(2)
X = RNG.normal(size=(300, 2))
Y = X @ [2, -1] + sc.sample(1.5, 0, 0.3, 4, size=300, rng=RNG)


def test_the_dax_on_three_indexes(returns, pyplot):
    found = sc.regress(returns.DAX, returns[["SMI", "CAC", "FTSE"]])
    assert found.loglik == pytest.approx(-1669.581510, abs=1e-4)
    assert_allclose([*found.slopes, found.alpha, found.scale, found.loc],
                    [0.375643, 0.371031, 0.226181, 1.831237, 0.38549, 0.011229], atol=1e-4)
    assert sc.logpdf(found.residuals, *found.law).sum() == pytest.approx(found.loglik)
    assert found.predict(returns.iloc[:, ::-1]).equals(found.fitted)
    assert_allclose(found.predict(returns, 0.01) - found.fitted, sc.quantile(0.01, *found.law))
    assert "FTSE" in str(pickle.loads(pickle.dumps(found)))
    assert found.plot().axes[1].lines[1].get_ydata()[0] == found.residuals.min()
    with pytest.raises(ValueError, match="x has no 'CAC'"):
        found.predict(returns[["SMI", "FTSE"]])


def test_a_row_with_a_missing_cell_is_left_out_and_counted(returns):
    found = sc.regress(returns.DAX, returns.CAC.shift(2).rename("beta"))
    assert (found.n, found.left_out) == (1857, 2) and str(found).endswith("missing cell: 2")
    assert found.loglik == sc.regress(returns.DAX.values[2:], returns.CAC.values[:-2]).loglik
    assert found.residuals.index.equals(returns.index[2:]) and found.names[4] == "beta (slope)"


def test_options():
    assert_allclose(sc.regress(Y, X).slopes, [2, -1], atol=0.1)
    held = sc.regress(Y - 4, X, intercept=False, fixed={"x2": -1}, form="S1")
    assert (held.loc, held.slopes[1]) == (0, -1) and np.isnan(held.std_errors[[3, 5]]).all()
    assert sc.regress(Y, X, weights=np.arange(300) % 2).loglik == pytest.approx(
        sc.regress(Y[1::2], X[1::2]).loglik)


@pytest.mark.parametrize("y, x, keywords, message", [
    (Y[1:], X, {}, "x has 300 rows, and y has 299"),
    (Y, np.where(X == X[7, 1], np.nan, X), {}, "x is nan at index 7, in column 1"),
    (Y, X[:, [0, 1, 0]], {}, "x3 is collinear"),
    (X, Y, {}, "y must be one series"),
    (Y, X, {"fixed": {"x3": 0}}, "no 'x3'")])
def test_bad_input(y, x, keywords, message):
    with pytest.raises(ValueError, match=message):
        sc.regress(y, x, **keywords)
