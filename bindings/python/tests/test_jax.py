# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import numpy as np
import pytest
from numpy.testing import assert_allclose

import stable_cl as sc

jax = pytest.importorskip("jax")
jax.config.update("jax_enable_x64", True)
stable = pytest.importorskip("stable_cl.jax")
check_grads = pytest.importorskip("jax.test_util").check_grads
X, LAW = np.array([0.02, 0.4, 0.97]), (1.4, 0.3, 2.0, -1.0)


@pytest.mark.parametrize("name", ["pdf", "logpdf", "cdf", "logcdf", "sf", "logsf", "quantile"])
def test_values_and_derivatives(name):
    function = jax.jit(lambda *values: getattr(stable, name)(*values, form="S1"))
    assert_allclose(function(X, *LAW), getattr(sc, name)(X, *LAW, "S1"), rtol=1e-12)
    check_grads(function, (X, *LAW), order=1, eps=1e-6)


def test_vmap_of_grad():
    alphas = np.array([0.9, 1.7])
    slopes = jax.vmap(jax.grad(lambda alpha: stable.logpdf(X, alpha, 0.3).sum()))(alphas)
    assert_allclose(slopes, sc.grad(X[:, None], alphas, 0.3).alpha.sum(0))


def test_edges():
    assert stable.logpdf(X.astype("f"), *LAW).dtype == "f"
    assert np.isnan(stable.cdf(0, 3, 0))
    assert jax.jvp(lambda x: stable.logpdf(x, 2, 0), (90.0,), (1.0,))[1] == pytest.approx(-45)
    assert jax.grad(lambda x: stable.cdf(x, 0.5, 1))(-5.0) == 0


def test_samples_move_as_quantiles():
    def draw(alpha):
        return stable.sample(jax.random.key(0), alpha, 0.3, shape=(5,))

    y, slopes = jax.jvp(draw, (1.4,), (1.0,))
    p = sc.cdf(y, 1.4, 0.3)
    assert_allclose(slopes, (sc.quantile(p, 1.4 + 1e-7, 0.3) - y) / 1e-7, atol=1e-4)
    keys = jax.random.split(jax.random.key(0), 4)
    assert len(set(jax.vmap(lambda key: stable.sample(key, *LAW))(keys).tolist())) == 4


def test_nuts_recovers_the_dax_fit(dax):
    numpyro = pytest.importorskip("numpyro")
    priors = {"alpha": (1, 2), "beta": (-1, 1), "scale": (0, 5), "loc": (-5, 5)}

    def model():
        law = [numpyro.sample(name, numpyro.distributions.Uniform(*ends))
               for name, ends in priors.items()]
        with numpyro.plate("days", dax.size):
            numpyro.sample("x", stable.Stable(*law), obs=100 * dax)

    chain = numpyro.infer.MCMC(numpyro.infer.NUTS(model), num_warmup=200, num_samples=500,
                               progress_bar=False)
    chain.run(jax.random.key(1))
    found = sc.fit(100 * dax)
    for name, error in zip(priors, found.std_error):
        draws = chain.get_samples()[name]
        assert abs(draws.mean() - getattr(found, name)) < 0.4 * error
        assert draws.std() == pytest.approx(error, rel=0.25)
