# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-subclassing-any, allow-untyped-decorators, allow-untyped-calls
"""The stable law as a NumPyro distribution."""

from typing import Any

import jax.numpy as jnp
from numpyro.distributions import Distribution, constraints
from numpyro.distributions.util import promote_shapes, validate_sample

from . import jax as stable
from ._calls import FORMS, Form
from ._header import lib


class Stable(Distribution):
    """The stable law, with an exact density and reparameterized samples."""

    arg_constraints = {"alpha": constraints.interval(lib.STABLE_ALPHA_MIN, 2),
                       "beta": constraints.interval(-1, 1), "scale": constraints.positive,
                       "loc": constraints.real}
    support = constraints.real
    reparametrized_params = list(arg_constraints)
    pytree_aux_fields = ("form",)

    def __init__(self, alpha: Any, beta: Any, scale: Any = 1.0, loc: Any = 0.0, form: Form = "S0",
                 *, validate_args: bool | None = None) -> None:
        FORMS.check(form)
        self.alpha, self.beta, self.scale, self.loc = promote_shapes(alpha, beta, scale, loc)
        self.form = form
        shape = jnp.broadcast_shapes(*map(jnp.shape, (alpha, beta, scale, loc)))
        super().__init__(batch_shape=shape, validate_args=validate_args)

    def _law(self) -> tuple[Any, Any, Any, Any, Form]:
        return self.alpha, self.beta, self.scale, self.loc, self.form

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        return stable.sample(key, *self._law(), shape=(*sample_shape, *self.batch_shape))

    @validate_sample
    def log_prob(self, value: Any) -> Any:
        return stable.logpdf(value, *self._law())

    def cdf(self, value: Any) -> Any:
        return stable.cdf(value, *self._law())

    def log_cdf(self, value: Any) -> Any:
        return stable.logcdf(value, *self._law())

    def icdf(self, q: Any) -> Any:
        return stable.quantile(q, *self._law())


Stable.__module__ = "stable_cl.jax"
