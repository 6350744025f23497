# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-untyped-calls
"""The stable law for JAX: functions that work under jit, grad and vmap.

They call the library on the host. Invalid parameters give NaN, and there are no second
derivatives. `Stable` is a NumPyro distribution, and alone needs NumPyro.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from ._autodiff import DRAWN, draw, value, with_slopes
from ._calls import FORMS, Form
from ._header import lib

__all__ = ["cdf", "logcdf", "logpdf", "logsf", "pdf", "quantile", "sample", "sf"]


def _on_host(function: Callable[..., list[Any]], count: int, arrays: tuple[Any, ...]) -> Any:
    """Calls a function that broadcasts the arrays, and returns `count` results."""
    shape, dtype = jnp.broadcast_shapes(*(array.shape for array in arrays)), arrays[0].dtype

    def call(*values: Any) -> list[Any]:
        return [np.asarray(y, dtype) for y in function(*map(np.asarray, values))]

    # Of one rank, they broadcast under vmap's new axis as they did without it.
    ranked = [array.reshape((1,) * (len(shape) - array.ndim) + array.shape) for array in arrays]
    return jax.pure_callback(call, [jax.ShapeDtypeStruct(shape, dtype)] * count, *ranked,
                             vmap_method="expand_dims")


def _primal(fn: int, form: str, *arrays: Any) -> Any:
    if fn == DRAWN:
        return arrays[0]
    return _on_host(lambda *values: [value(fn, form, *values)], 1, arrays)[0]


def _tangent(fn: int, form: str, arrays: Any, tangents: Any) -> tuple[Any, Any]:
    y, *slopes = _on_host(partial(with_slopes, fn, form), 6, arrays)
    # A constant is left out, since its slope may be infinite, as alpha's is at 2.
    terms = [slope * tangent for slope, tangent in zip(slopes, tangents)
             if not isinstance(tangent, jax.custom_derivatives.SymbolicZero)]
    return y, sum(terms, jnp.zeros_like(y))


_evaluate: Any = jax.custom_jvp(_primal, nondiff_argnums=(0, 1))
_evaluate.defjvp(_tangent, symbolic_zeros=True)
_compiled = jax.jit(_evaluate, static_argnums=(0, 1))


def _floats(form: str, *values: Any) -> list[Any]:
    """Returns arrays of one type, float32 at the least."""
    FORMS.check(form)
    arrays = [jnp.asarray(one) for one in values]
    dtype = jnp.promote_types(jnp.result_type(*arrays, 1.0), jnp.float32)
    if not jnp.issubdtype(dtype, jnp.floating):
        raise TypeError(f"the arguments must be real numbers, not {dtype}")
    return [array.astype(dtype) for array in arrays]


def _function(name: str) -> Callable[..., Any]:
    fn = getattr(lib, "STABLE_" + name.upper())

    def function(x: Any, alpha: Any, beta: Any, scale: Any = 1, loc: Any = 0,
                 form: Form = "S0") -> Any:
        return _compiled(fn, form, *_floats(form, x, alpha, beta, scale, loc))

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"As stable_cl.{name}, with derivatives in x and in the four parameters."
    return function


pdf, logpdf, cdf, logcdf, sf, logsf, quantile = map(
    _function, ("pdf", "logpdf", "cdf", "logcdf", "sf", "logsf", "quantile"))


def _sample(form: str, shape: tuple[int, ...], key: Any, law: list[Any]) -> Any:
    dtype = law[0].dtype

    def call(words: Any, *values: Any) -> Any:
        high, low = np.asarray(words).tolist()
        return draw(high << 32 | low, form, np.empty(shape, dtype), *map(np.asarray, values))

    y = jax.pure_callback(call, jax.ShapeDtypeStruct(shape, dtype),
                          jax.random.bits(key, (2,), jnp.uint32), *jax.lax.stop_gradient(law),
                          vmap_method="sequential")
    return _evaluate(DRAWN, form, y, *law)


_compiled_sample = jax.jit(_sample, static_argnums=(0, 1))


def sample(key: Any, alpha: Any, beta: Any, scale: Any = 1, loc: Any = 0, form: Form = "S0", *,
           shape: tuple[int, ...] | None = None) -> Any:
    """Draws samples, with derivatives in the parameters. `shape` defaults to the parameters'."""
    law = _floats(form, alpha, beta, scale, loc)
    own = jnp.broadcast_shapes(*(array.shape for array in law))
    shape = own if shape is None else tuple(shape)
    if jnp.broadcast_shapes(own, shape) != shape:
        raise ValueError(f"the parameters' shape {own} does not fit in {shape}")
    return _compiled_sample(form, shape, key, law)


def __getattr__(name: str) -> Any:
    if name != "Stable":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ._numpyro import Stable

    return Stable
