# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import math
import pickle
import signal
import threading
import time
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stable_cl as sc

LAW = sc.Law(1.5, 0.5, 2.0, -1.0)
X = np.linspace(-9, 9, 24)
FUNCTIONS = [sc.pdf, sc.logpdf, sc.cdf, sc.logcdf, sc.sf, sc.logsf, sc.quantile, sc.isf]


def one_by_one(function, *arrays):
    with np.errstate(all="ignore"):
        return np.vectorize(lambda *values: function(*map(float, values)))(*arrays)


def test_each_function_is_the_cauchy_laws():
    density, below = 1 / (2 * math.pi * 10), 0.5 + math.atan(3) / math.pi
    values = [density, math.log(density), below, math.log(below), 1 - below, math.log(1 - below)]
    assert_allclose([f(7, 1, 0, 2, 1) for f in FUNCTIONS[:6]], values, rtol=1e-13)
    assert_allclose([sc.quantile(below, 1, 0, 2, 1), sc.isf(1 - below, 1, 0, 2, 1)], 7, rtol=1e-13)
    assert_allclose([sc.ilogcdf(values[3], 1, 0, 2, 1), sc.ilogsf(values[5], 1, 0, 2, 1)], 7)


def test_forms():
    assert_allclose(sc.pdf(X, *LAW.to("S1")), sc.pdf(X, *LAW), rtol=1e-12)
    assert LAW.to("S1") == pytest.approx((1.5, 0.5, 2, 0, "S1"), abs=1e-14)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_broadcasts_over_every_argument(function):
    arrays = (np.array([0.1, 0.5, 0.99]), np.array([[0.7], [1.9]]), np.array([[[0]], [[0.9]]]),
              np.array([1, 2, 3]), np.array([[-1], [1]], np.int8))
    assert_allclose(function(*arrays), one_by_one(function, *arrays), rtol=1e-11)


@pytest.mark.parametrize("axis", [0, 1])
def test_each_law_of_a_grid_gets_its_tables(axis):
    x, alphas = np.linspace(-30, 30, 1000), [0.8, 1.3, 1.8]
    y = sc.cdf(np.expand_dims(x, axis), np.expand_dims(alphas, 1 - axis), 0.3)
    assert_array_equal(np.moveaxis(y, axis, 0), [sc.cdf(x, alpha, 0.3) for alpha in alphas])


@pytest.mark.parametrize("view", [
    lambda x: x[::-3], lambda x: x.reshape(4, 6).T, lambda x: x.reshape(4, 6)[::2, 1:4],
    lambda x: x.astype(">f8"), lambda x: x.astype(np.longdouble), lambda x: x.astype(int),
    lambda x: np.frombuffer(b"." + x.tobytes(), offset=1), lambda x: np.broadcast_to(x, (2, 24)),
    lambda x: x.tolist(), lambda x: [Decimal(v) for v in x], lambda x: x[:0].reshape(0, 3)])
def test_any_layout_gives_the_same_bits(view):
    assert_array_equal(sc.pdf(view(X), *LAW), sc.pdf(np.array(view(X), float), *LAW))


def test_long_arrays_are_cut_without_a_seam():
    x = np.tile(X, 40000)
    assert_array_equal(sc.cdf(x, *LAW), np.tile(sc.cdf(X, *LAW), 40000))
    assert_array_equal(sc.cdf(x.astype(">f8"), *LAW), sc.cdf(x, *LAW))


@pytest.mark.parametrize("x, alpha, dtype", [
    (X.astype("f"), 1.5, "f"), (X.astype("f"), np.float64(1.5), "f"), (np.float32(1), 1.5, "f"),
    (1.0, np.float32([1.5]), "f"), (X.astype("f"), np.full(24, 1.5), "d"), (1, 1.5, "d"),
    (np.array(1.0), 1.5, "d"), (np.arange(3), 1.5, "d")])
def test_precision(x, alpha, dtype):
    y = sc.pdf(x, alpha, 0.5)
    assert y.dtype == dtype and isinstance(y, np.ndarray) == bool(np.ndim(x) + np.ndim(alpha))
    assert_allclose(y, sc.pdf(np.array(x, float), 1.5, 0.5), rtol=3e-6)


def test_out():
    expected = sc.pdf(X, *LAW)
    wide = np.zeros((2, 48), "f")
    out = wide[:, ::2]
    assert sc.pdf(X, *LAW, out=out) is out and not wide[:, 1::2].any()
    assert_allclose(out, [expected] * 2, rtol=1e-7)
    for step in 1, -1:
        x = X.copy()
        assert_array_equal(sc.pdf(x, *LAW, out=x[::step]), expected)
    x = np.append(X, 0)
    assert_array_equal(sc.pdf(x[:-1], *LAW, out=x[1:]), expected)
    x = np.linspace(0, 1, 600).reshape(2, 300)
    expected = sc.pdf(x, [[1], [2]], 0)
    assert_array_equal(sc.pdf(x, [[1], [2]], 0, out=x[::-1]), expected)


def test_special_values_raise_no_warning():
    with np.errstate(all="raise"):
        assert_array_equal(sc.pdf([np.nan, np.inf, 1e300], *LAW), [np.nan, 0, 0])
        assert_array_equal(sc.quantile(np.float32([0, 1, 2]), *LAW), [-np.inf, np.inf, np.nan])
        assert sc.logpdf(-1, 0.5, 1, form="S1") == -np.inf


def test_masks_and_labels_are_kept(returns):
    y = sc.pdf(np.ma.masked_less(X, 0), *LAW)
    assert_array_equal(y.mask, X < 0)
    assert_array_equal(y.compressed(), sc.pdf(X[X >= 0], *LAW))
    assert sc.cdf(returns, *LAW).DAX.equals(sc.cdf(returns.DAX, *LAW))
    assert sc.cdf(returns.DAX, *LAW).index.equals(returns.index)
    assert_allclose(sc.cdf(returns, 1, 0, returns.std()), sc.cdf(returns / returns.std(), 1, 0))
    assert np.isnan(sc.cdf(returns.DAX.astype("Float64").shift(), *LAW).iloc[0])
    with pytest.raises(ValueError, match="different indexes"):
        sc.cdf(returns.DAX, 1.5, 0, loc=returns.SMI[::-1])


@pytest.mark.parametrize("arguments, keywords, error, message", [
    ((0, 2.5, 0), {}, ValueError, "alpha is 2.5"),
    ((X, 1.5, [0] * 23 + [3]), {}, ValueError, "beta is 3"),
    ((X, 1.5, 0, -1), {}, ValueError, "scale"),
    ((X, np.nan, 0), {}, ValueError, "alpha"),
    ((X, [1, 2], 0), {}, ValueError, r"alpha \(2,\), x \(24,\)"),
    (("1", 1.5, 0), {}, TypeError, "x must hold real numbers, not text"),
    ((np.array([1, "2"], object), 1.5, 0), {}, TypeError, "not str"),
    ((0, None, 0), {}, TypeError, "alpha must hold real numbers, not None"),
    ((1j, 1.5, 0), {}, TypeError, "complex"),
    ((0, 1.5, 0), {"form": 1}, ValueError, "form is 1"),
    ((X, 1.5, 0), {"out": np.zeros(24, int)}, TypeError, "out"),
    ((X, 1.5, 0), {"out": np.zeros(1)}, ValueError, "does not fit"),
    ((X, 1.5, 0), {"out": np.broadcast_to(0.0, 24)}, ValueError, "read-only"),
    ((0, 1.5, 0), {"device": "no such device"}, sc.DeviceError, "no such device|OpenCL")])
def test_bad_input(arguments, keywords, error, message):
    with pytest.raises(error, match=message):
        sc.pdf(*arguments, **keywords)


@pytest.mark.parametrize("of", ["logpdf", "logcdf", "logsf"])
def test_gradient(of):
    function, point = getattr(sc, of), dict(zip(LAW._fields, LAW[:4]), x=X)
    gradient = sc.grad(**point, of=of)
    assert_allclose(gradient.value, function(**point), rtol=1e-11)
    for name, value in point.items():
        up, down = (function(**{**point, name: value + step}) for step in (1e-6, -1e-6))
        assert_allclose(getattr(gradient, name), (up - down) / 2e-6, atol=1e-6)


def test_characteristic_function():
    assert_allclose(sc.cf(X, 1, 0, 2, 3), np.exp(3j * X - 2 * abs(X)), rtol=1e-13)
    assert sc.cf(X.astype("f"), *LAW).dtype == np.complex64
    assert sc.cf(0, *LAW) == 1


def test_summaries_of_a_law():
    assert_allclose(sc.entropy([1, 2], 0), [math.log(4 * math.pi), 0.5 + math.log(4 * math.pi) / 2])
    assert_allclose(sc.mode(0.5, 1, [3, 6], form="S1"), [1, 2])
    half = 2 / math.sqrt(math.pi)
    assert_allclose(sc.shortfall([[0.5], [1]], 2, 0, [1, 3]), [[-half, -3 * half], [0, 0]],
                    atol=1e-12)
    assert sc.shortfall(0.5, 2, 0, tail="upper") == pytest.approx(half)


def test_sums():
    assert sc.Law(1, 0, 2, 1).sum(3) == pytest.approx((1, 0, 6, 3, "S0"))
    difference = sc.combine([LAW, LAW], [1, -1])
    assert difference == pytest.approx((1.5, 0, 2 * 2 ** (2 / 3), 0, "S0"), abs=1e-14)
    with pytest.raises(ValueError, match="alpha"):
        sc.combine([LAW, sc.Law(1, 0)])


def test_samples_follow_their_laws():
    alpha, loc = [0.6, 1.0, 1.9], [0, 5, -5]
    y = sc.sample(alpha, 0.7, 3, loc, "S1", size=(4000, 3), rng=1)
    ranks = np.sort(sc.cdf(y, alpha, 0.7, 3, loc, "S1"), axis=0)
    assert abs(ranks - np.linspace(0, 1, 4000)[:, None]).max() < 0.03


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_a_generator_gives_each_call_its_own_stream(make):
    rng = make(7)
    first, second = (sc.sample(*LAW, size=9, rng=rng) for _ in range(2))
    assert not np.isin(first, second).any()
    assert_array_equal(sc.sample(*LAW, size=9, rng=make(7)), first)
    assert sc.sample(*LAW) != sc.sample(*LAW)


def test_a_stream_does_not_depend_on_layout_or_pieces():
    whole = sc.sample(*LAW, size=300000, stream=(5, 0))
    assert_array_equal(sc.sample(*LAW, size=3, stream=(5, 299997)), whole[-3:])
    assert sc.sample(*LAW, stream=(5, 2)) == whole[2]
    out = np.empty((3, 100000)).T
    assert_array_equal(sc.sample(*LAW, out=out, stream=(5, 0)).ravel(), whole)
    single = sc.sample(*LAW, size=9, stream=(5, 0), dtype="f")
    assert single.dtype == "f" and np.allclose(single, whole[:9])


@pytest.mark.parametrize("keywords", [{"stream": (-1, 0)}, {"stream": (1, 0), "rng": 1},
                                      {"size": 3, "loc": [1, 2]}, {"size": 1, "loc": [1, 2]},
                                      {"size": -1}, {"scale": 0}])
def test_bad_sampling(keywords):
    with pytest.raises(ValueError):
        sc.sample(1.5, 0, **keywords)


def test_devices():
    for info in sc.devices():
        if info.usable:
            device = pickle.loads(pickle.dumps(sc.Device(info.id, threads=1)))
            assert device.name == info.name
            assert_allclose(sc.pdf(X, *LAW, device=device), sc.pdf(X, *LAW), rtol=1e-12)
    x = np.linspace(-9, 9, 1000)
    try:
        sc.set_device("cpu:generic")
        assert_array_equal(sc.cdf(x, *LAW), sc.cdf(x, *LAW, device="cpu:generic"))
    finally:
        sc.set_device(None)


def test_another_thread_runs_meanwhile_and_can_interrupt():
    alpha = np.linspace(1, 2, 5 * 10**6)
    out = np.full(alpha.size, -1.0)

    def interrupt():
        while out[0] < 0:
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    # A test that runs in the background starts with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=interrupt, daemon=True)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        sc.quantile(0.7, alpha, 0, out=out, device=sc.Device("cpu", threads=1))
    signal.signal(signal.SIGINT, before)
    assert out[-1] == -1
