# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
import doctest
import re
from importlib.util import find_spec

import pytest


@pytest.mark.usefixtures("pyplot")
def test_the_examples_of_the_manual(top, monkeypatch):
    pytest.importorskip("pandas")
    monkeypatch.chdir(top)
    blocks = re.findall(r"(?s)```pycon\n(.*?)```", (top / "docs/python.md").read_text("utf-8"))
    runnable = [block for block in blocks if all(map(find_spec, re.findall(
        r"(?:import |stable_cl\.)(jax|numpyro|torch|scipy)", block)))]
    examples = doctest.DocTestParser().get_doctest("\n".join(runnable), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 15 and not failed
