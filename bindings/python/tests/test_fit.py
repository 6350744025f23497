# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stable_cl as sc

DAX = (1.741237138, -0.116507236, 0.006036398237, 0.000939102744)


def drawn(*size, seed=3):
    return sc.sample(1.4, 0.3, 2, 1, size=size, rng=seed)


def test_dax(dax):
    found = sc.fit(dax)
    assert_allclose([found.alpha, found.beta, found.scale, found.loc], DAX, rtol=1e-4)
    assert found.loglik == pytest.approx(5970.712493932, abs=1e-6)
    assert_allclose(found.std_error, [0.03861, 0.10639, 0.00014457, 0.00024352], rtol=1e-3)
    assert_allclose(np.sqrt(np.diag(found.covariance)), found.std_error)
    assert (found.n, found.converged, found.at_bound) == (1859, True, ())
    assert "alpha      1.74124      0.0386" in str(found) and "log L = 5970.7125" in repr(found)


def test_risk(dax):
    found = sc.fit(dax)
    risk = found.risk(0.01)
    assert_allclose(risk[1:3], [-0.02937489855, -0.06357157208], rtol=1e-5)
    assert risk.data_quantile == np.sort(dax)[18] and risk.beyond == sum(dax < risk.quantile)
    week = found.risk(0.01, tail="upper", horizon=5)
    assert week.quantile == pytest.approx(sc.isf(0.01, *found.law.sum(5)))
    assert np.isnan(sc.risk(0.01, found.law).data_quantile)


def test_options():
    data = drawn(500)
    free = sc.fit(data)
    assert sc.fit(data, form="S1").law == pytest.approx(free.law.to("S1"), abs=1e-5)
    assert sc.fit(data, start=(1, 0, 1, 0)).law == pytest.approx(free.law, abs=1e-4)
    held = sc.fit(data, fixed={"beta": 0, "loc": 1})
    assert (held.beta, held.loc) == (0, 1) and str(held).count("held") == 2
    weights = np.arange(500) % 3
    assert sc.fit(data, weights=weights).loglik == pytest.approx(
        sc.fit(np.repeat(data, weights), as_is=True).loglik)
    for method in "mcculloch", "koutrouvelis", "mle2d", "grid":
        assert 0 < free.loglik - sc.fit(data, method=method).loglik < 9
    gaussian = sc.fit(np.random.RandomState(0).uniform(size=200))
    assert "alpha" in gaussian.at_bound and " to 2\n" in str(gaussian)


def test_the_result_owns_its_data():
    data = drawn(100)
    found = sc.fit(data)
    before = found.risk(0.1)
    data[:] = 0
    assert found.risk(0.1) == before


def test_batches():
    matrix = drawn(3, 200)
    alone = [sc.fit(row).loglik for row in matrix]
    for fits in sc.fit(matrix, axis=1), sc.fit(matrix.T, axis=0), sc.fit(list(matrix)):
        assert_array_equal(fits.loglik, alone)
        assert fits[-1].law[:4] == (fits.alpha[2], fits.beta[2], fits.scale[2], fits.loc[2])
        assert [one.std_error.beta for one in fits] == list(fits.std_error.beta)
    weights = {"long": np.arange(200) % 2, "short": np.ones(50)}
    fits = sc.fit({"long": matrix[0], "short": matrix[1, :50]}, weights=weights)
    assert fits["long"].loglik == pytest.approx(sc.fit(matrix[0, 1::2]).loglik)
    assert fits["short"].n == 50 and "short" in str(fits)
    assert sc.fit({1: matrix[0], 0: matrix[1]})[1].loglik == alone[0]


def test_a_failure_in_a_batch_is_told():
    with pytest.warns(sc.FitWarning, match="1 of 2 fits failed.*first is few") as told:
        fits = sc.fit({"few": [1, 2], "enough": drawn(99)})
    assert told[0].filename == __file__
    assert np.isnan(fits.alpha[0]) and fits.errors[0] and not fits.errors[1]
    assert np.isnan(fits.risk(0.1).quantile).tolist() == [True, False]
    with pytest.raises(ValueError):
        fits["few"]


def test_frames(returns):
    fits = sc.fit(returns)
    assert fits["SMI"].law == sc.fit(returns.SMI).law == sc.fit(returns.T, axis=1)["SMI"].law
    assert fits.to_frame().loc["DAX", "alpha"] == pytest.approx(DAX[0], rel=1e-5)
    with pytest.raises(ValueError, match="series 'DAX' is NaN at index 0"):
        sc.fit(returns.shift())
    with pytest.raises(ValueError, match="different indexes"):
        sc.fit(returns.DAX, weights=abs(returns.SMI[::-1]))


def test_windows(monkeypatch):
    monkeypatch.setattr(sc._batches, "MOST_VALUES", 700)
    data, weights, seen = drawn(400), 1 + np.arange(400) % 7, []
    fits = sc.fit(data, weights=weights, window=100, step=30, progress=seen.append)
    assert list(fits.labels) == list(range(99, 400, 30))
    assert seen[-1][:2] == (11, 11) and "..." in str(fits)
    assert fits[9].loglik == sc.fit(data[270:370], weights=weights[270:370]).loglik
    assert tuple(np.array(fits.risk(0.1))[:, 9]) == fits[9].risk(0.1)
    tested = fits.backtest(0.4, tail="upper")
    assert tested.forecasts == 10
    assert tested.hits == sum(data[100::30] > [sc.isf(0.4, *one.law) for one in fits][:-1])


def test_windows_run_forward_in_time(returns):
    fits = sc.fit(returns.DAX, window=1800, step=20)
    assert fits[returns.index[1819]].law == sc.fit(returns.DAX[20:1820]).law
    with pytest.raises(ValueError, match="oldest first"):
        sc.fit(returns.DAX[::-1], window=1800)
    for layout, message in ("%Y-%m-%d", "oldest first"), ("%m/%d/%Y", "to_datetime"):
        with pytest.raises(ValueError, match=message):
            sc.fit(returns.DAX.set_axis(returns.index.strftime(layout))[::-1], window=1800)


def test_backtest():
    tested = sc.backtest(0.25, [-2, 0, np.nan, 0, -3, 0], -1)
    assert tested[1:4] == (5, 2, 1.25) and 0 < tested.kupiec_p_value < 1


def test_numbers_that_are_no_sample(prices):
    with pytest.warns(sc.DataWarning, match="series 'DAX'.*returns"):
        sc.fit(prices)
    coded = np.where(np.arange(500) % 20, drawn(500).clip(-50), -99.99)
    with pytest.warns(sc.DataWarning, match="-99.99.*missing.*clip"):
        sc.fit(coded)
    assert sc.fit(coded, as_is=True).converged


@pytest.mark.parametrize("data, keywords, error, message", [
    ([1, 2, np.nan, 4, 5, 6], {}, ValueError, "NaN at index 2"),
    (np.ma.masked_equal(np.arange(9), 3), {}, ValueError, "index 3"),
    ([1, 2, np.inf, 4, 5, 6], {}, ValueError, "2"),
    ({}, {}, ValueError, "no series"),
    ([], {}, ValueError, "5"),
    (3.0, {}, ValueError, "one series"),
    (list("123456"), {}, TypeError, "text"),
    (np.ones((9, 9)), {}, ValueError, "axis=0"),
    (np.ones((9, 9, 9)), {}, ValueError, "one series"),
    (drawn(9), {"method": "best"}, ValueError, "'mle', 'mcculloch'"),
    (drawn(9), {"fixed": {"gamma": 1}}, ValueError, "'gamma'"),
    (drawn(9), {"fixed": {"alpha": 3}}, ValueError, "alpha"),
    (drawn(9), {"fixed": {"alpha": np.nan}}, ValueError, "NaN"),
    (drawn(9), {"weights": [1, 2]}, ValueError, "weights has 2 values"),
    (drawn(9), {"clip": 3}, ValueError, "low, high"),
    (drawn(9), {"window": 10}, ValueError, "only 9"),
    (drawn(9), {"step": 2}, ValueError, "needs a window")])
def test_bad_input(data, keywords, error, message):
    with pytest.raises(error, match=message):
        sc.fit(data, **keywords)


def test_a_callbacks_exception_stops_the_fit():
    with pytest.raises(ZeroDivisionError):
        sc.fit(drawn(99), progress=lambda seen: 1 / 0)
    assert sc.fit(drawn(99)).converged


def test_ctrl_c_stops_a_test():
    found = sc.fit(drawn(999))
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        found.test(10**6)
    signal.signal(signal.SIGALRM, before)


def test_reduce():
    data = drawn(300)
    found = sc.fit(data, reduce=lambda sums: sums)
    assert found.loglik == pytest.approx(sc.fit(data).loglik)
    with pytest.raises(ValueError, match="several processes"):
        found.plot()
    with pytest.raises(ZeroDivisionError):
        sc.fit(data, reduce=lambda sums: 1 / 0)


def test_threads():
    matrix = drawn(8, 100)
    with ThreadPoolExecutor(4) as pool:
        assert [one.law for one in pool.map(sc.fit, matrix)] == [sc.fit(row).law for row in matrix]


def test_goodness(dax):
    good = sc.fit(drawn(200)).test(49, rng=1)
    assert good.ad_p_value > 0.05 and good.replicates == 49
    assert good.intervals.alpha.lower < 1.4 < good.intervals.alpha.upper
    assert sc.fit(dax).test(49, rng=1).ad_p_value == 1 / 50


def test_pickles():
    data = drawn(2000)
    for result in sc.fit(data, fixed={"beta": 0}), sc.fit(data, window=1000, step=50):
        stored = pickle.dumps(result)
        assert str(pickle.loads(stored)) == str(result)
        assert b"stable_cl._" not in stored and len(stored) < 2 * data.nbytes


def test_the_pickles_of_1_1_open(top):
    stored = pickle.loads((top / "bindings/python/tests/results-1.1.pickle").read_bytes())
    (fit, windows, line, garch, joint), logliks = stored
    assert_allclose([sc.logpdf(fit.data, *fit.law).sum(), windows[1].loglik,
                     sc.logpdf(line.residuals, *line.law).sum(),
                     garch.model.filter(garch.data).loglik, joint.law.logpdf(joint.data).sum()],
                    logliks)
    assert windows.backtest(0.1).forecasts == 1 and fit.intervals().beta == (0, 0)
    assert all("alpha" in str(result) for result in stored[0])


def test_plots(dax, pyplot):
    _, tails = sc.fit(dax).plot().axes
    assert {dax.min(), dax.max()} <= set(tails.lines[1].get_ydata())
    fits = sc.fit(dax, window=1000, step=400)
    figure = fits.plot()
    figure.canvas.draw()
    assert_array_equal(figure.axes[0].lines[0].get_ydata(), fits.alpha)


def test_intervals(dax):
    found = sc.fit(dax)
    for name, interval in found.intervals(0.9)._asdict().items():
        for end in interval:  # half the chi-squared law's 90% point
            held = sc.fit(dax, fixed={name: end})
            assert found.loglik - held.loglik == pytest.approx(1.353, rel=0.02)
    risk, intervals = found.risk(0.01, horizon=5), found.risk_intervals(0.01, horizon=5)
    assert 1.3 * risk.quantile < intervals.quantile.lower < risk.quantile < intervals.quantile.upper
    assert intervals.shortfall.lower < risk.shortfall < intervals.shortfall.upper
    fits = sc.fit(dax, window=1000, step=400)
    assert fits.intervals().scale.upper[1] == pytest.approx(fits[1].intervals().scale.upper)


def test_coarse_data(pyplot):
    whole = np.round(drawn(3000))
    coarse = whole.clip(-5, 7)
    found = sc.fit(coarse, tick=1, clip=(-5, 7))
    lower, upper = coarse - 0.5, coarse + 0.5
    lower[coarse == -5], upper[coarse == 7] = -np.inf, np.inf
    chances = sc.cdf(upper, *found.law) - sc.cdf(lower, *found.law)
    assert found.loglik == pytest.approx(np.log(chances).sum())
    assert np.isnan(found.risk(0.1).data_shortfall)
    intervals = sc.fit(lower, upper=upper)
    assert intervals.loglik == pytest.approx(found.loglik)
    kept = drawn(3000)[drawn(3000) > -2]
    truncated = sc.fit(kept, truncate=(-2, np.inf))
    assert truncated.loglik == pytest.approx(
        (sc.logpdf(kept, *truncated.law) - sc.logsf(-2, *truncated.law)).sum())
    for result in found, intervals, truncated:
        expected, seen = result.plot().axes[1].lines[1].get_data()
        assert np.median(abs(expected - seen)) < 0.7
