# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pytest
from numpy.testing import assert_allclose

import stable_cl as sc

torch = pytest.importorskip("torch")
Stable = pytest.importorskip("stable_cl.torch").Stable
X, LAW = [0.02, 0.4, 0.97], ([[1.4], [0.8]], 0.3, [1.0, 2.0, 3.0], -1.0)


def leaves(*values):
    return [torch.tensor(one, dtype=torch.double, requires_grad=True) for one in values]


@pytest.mark.parametrize("method, function", [
    ("log_prob", sc.logpdf), ("cdf", sc.cdf), ("log_cdf", sc.logcdf), ("log_sf", sc.logsf),
    ("icdf", sc.quantile)])
def test_values_and_derivatives(method, function):
    def evaluate(x, *law):
        return getattr(Stable(*law, "S1"), method)(x)

    with torch.no_grad():
        assert_allclose(evaluate(*leaves(X, *LAW)).numpy(), function(X, *LAW, "S1"), rtol=1e-11)
    assert torch.autograd.gradcheck(evaluate, leaves(X, *LAW))


def test_shapes_and_types():
    law = Stable(1.5, 0.5, torch.tensor(2)).expand((4, 2))
    assert law.log_prob(torch.tensor(1.0)).shape == (4, 2)
    assert law.cdf(torch.tensor(1.0))[3, 1].item() == pytest.approx(sc.cdf(1, 1.5, 0.5, 2))
    y = law.sample((3,))
    assert y.shape == (3, 4, 2) and y.dtype == torch.float32 and y.unique().numel() == 24
    with pytest.raises(ValueError, match="alpha"):
        Stable(2.5, 0)


def test_samples_are_seeded_and_reparameterized():
    scale, loc = leaves(2.0, 1.0)
    torch.manual_seed(3)
    y = Stable(1.5, 0.5, scale, loc).rsample((9,))
    y.sum().backward()
    assert_allclose([scale.grad.item(), loc.grad.item()], [(y.sum().item() - 9) / 2, 9])
    torch.manual_seed(3)
    assert Stable(1.5, 0.5, scale, loc).sample((9,)).equal(y)


def test_second_derivatives_are_refused():
    with pytest.raises(RuntimeError, match="second derivatives"):
        torch.autograd.functional.hessian(Stable(1.5, 0).log_prob, torch.tensor(1.0))
