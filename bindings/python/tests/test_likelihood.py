# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import stable_cl as sc


def test_it_is_the_sum_over_the_data(dax):
    weights, law = np.arange(dax.size) % 3, sc.Law(1.3, 0.4, 0.01, 0.002, "S1")
    likelihood = pickle.loads(pickle.dumps(sc.Likelihood(dax, weights)))
    value, *gradient, _ = (weights @ part for part in sc.grad(dax, *law))
    assert likelihood(*law) == pytest.approx(value, rel=1e-11)
    assert_allclose(likelihood.with_gradient(*law)[1], gradient, rtol=1e-7)
    with pytest.raises(ValueError, match="alpha"):
        likelihood(3, 0)
