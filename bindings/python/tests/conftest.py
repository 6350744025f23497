# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
from pathlib import Path

import numpy as np
import pytest

TOP = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def top():
    return TOP


@pytest.fixture
def dax():
    return np.loadtxt(TOP / "data/dax.txt")


@pytest.fixture
def prices():
    pandas = pytest.importorskip("pandas")
    frame = pandas.read_csv(TOP / "data/eu-stocks.csv")[["DAX", "SMI", "CAC", "FTSE"]]
    return frame.set_axis(pandas.bdate_range("1991-07-01", periods=len(frame)))


@pytest.fixture
def returns(prices):
    return 100 * np.log(prices).diff().dropna()


@pytest.fixture
def pyplot():
    pytest.importorskip("matplotlib").use("agg")
    from matplotlib import pyplot

    yield pyplot
    pyplot.close("all")
