# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-subclassing-any, allow-untyped-decorators, allow-untyped-calls
"""The stable law as a PyTorch distribution, for tensors on the CPU.

There are no second derivatives.
"""

from functools import reduce
from typing import Any

import numpy as np
import torch
from torch.distributions import Distribution, constraints
from torch.distributions.utils import broadcast_all

from ._autodiff import DRAWN, draw, value, with_slopes
from ._calls import FORMS, Form
from ._header import lib

__all__ = ["Stable"]


def _array(tensor: torch.Tensor) -> Any:
    if tensor.device.type != "cpu":
        raise ValueError(f"stable_cl.torch takes tensors on the CPU, not on {tensor.device}")
    array = tensor.detach().to(torch.promote_types(tensor.dtype, torch.float32)).numpy()
    # Axes along which it was only expanded are dropped, so that equal laws are seen to be equal.
    return array[(..., *(slice(None if step else 1) for step in array.strides))]


def _dtype(tensors: Any) -> Any:
    return reduce(torch.promote_types, (tensor.dtype for tensor in tensors))


def _tensor(array: Any, tensors: Any) -> Any:
    shape = np.broadcast_shapes(*(tensor.shape for tensor in tensors))
    return torch.from_numpy(np.asarray(array)).to(_dtype(tensors)).expand(shape).contiguous()


class _Differentiable(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, fn: int, form: str, *tensors: torch.Tensor) -> Any:
        y, *slopes = (_tensor(one, tensors) for one in with_slopes(fn, form, *map(_array, tensors)))
        ctx.save_for_backward(*slopes)
        ctx.shapes = [tensor.shape for tensor in tensors]
        return y

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> Any:
        if torch.is_grad_enabled():
            raise RuntimeError("Stable has no second derivatives: turn create_graph off")
        parts = zip(ctx.saved_tensors, ctx.shapes, ctx.needs_input_grad[2:])
        return None, None, *((gradients[0] * slope).sum_to_size(shape) if is_needed else None
                             for slope, shape, is_needed in parts)


class Stable(Distribution):
    """The stable law, with an exact density and reparameterized samples."""

    arg_constraints = {"alpha": constraints.interval(lib.STABLE_ALPHA_MIN, 2),
                       "beta": constraints.interval(-1, 1), "scale": constraints.positive,
                       "loc": constraints.real}
    support = constraints.real
    has_rsample = True

    def __init__(self, alpha: Any, beta: Any, scale: Any = 1.0, loc: Any = 0.0, form: Form = "S0",
                 validate_args: bool | None = None) -> None:
        FORMS.check(form)
        # broadcast_all() would give every number the type of an integer tensor.
        law = [one.to(torch.result_type(one, 1.0)) if torch.is_tensor(one) else one
               for one in (alpha, beta, scale, loc)]
        self.alpha, self.beta, self.scale, self.loc = broadcast_all(*law)
        self.form = form
        super().__init__(self.alpha.shape, validate_args=validate_args)

    def _law(self) -> list[torch.Tensor]:
        return [self.alpha, self.beta, self.scale, self.loc]

    def _evaluate(self, fn: int, x: Any) -> Any:
        tensors = [torch.as_tensor(x), *self._law()]
        if torch.is_grad_enabled() and any(tensor.requires_grad for tensor in tensors):
            return _Differentiable.apply(fn, self.form, *tensors)
        return _tensor(value(fn, self.form, *map(_array, tensors)), tensors)

    def _checked(self, x: Any) -> Any:
        if self._validate_args:
            self._validate_sample(x)
        return x

    def expand(self, batch_shape: Any, _instance: Any = None) -> Any:
        new = self._get_checked_instance(Stable, _instance)
        alpha, beta, scale, loc = (tensor.expand(batch_shape) for tensor in self._law())
        Stable.__init__(new, alpha, beta, scale, loc, self.form, validate_args=False)
        new._validate_args = self._validate_args
        return new

    def rsample(self, sample_shape: Any = ()) -> Any:
        """Draws samples, with a seed from PyTorch's generator."""
        shape, dtype = self._extended_shape(sample_shape), _dtype(self._law())
        seed = int(torch.randint(2**63 - 1, (), device="cpu"))
        y = draw(seed, self.form, np.empty(shape), *map(_array, self._law()))
        return self._evaluate(DRAWN, torch.from_numpy(y).to(dtype))

    def log_prob(self, value: Any) -> Any:
        return self._evaluate(lib.STABLE_LOGPDF, self._checked(value))

    def cdf(self, value: Any) -> Any:
        return self._evaluate(lib.STABLE_CDF, self._checked(value))

    def log_cdf(self, value: Any) -> Any:
        return self._evaluate(lib.STABLE_LOGCDF, self._checked(value))

    def log_sf(self, value: Any) -> Any:
        return self._evaluate(lib.STABLE_LOGSF, self._checked(value))

    def icdf(self, value: Any) -> Any:
        return self._evaluate(lib.STABLE_QUANTILE, value)
