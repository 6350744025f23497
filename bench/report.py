# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""Measure stable-cl and its installed peers; rewrite the figures and chart of docs/performance.md.

Usage: report.py BUILD-FOLDER. Needs matplotlib.
"""

import csv
import itertools
import math
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path

from matplotlib import pyplot

import peers
from peers import Job, Library

TOP = Path(__file__).resolve().parent.parent
FUNCTIONS = ("pdf", "cdf", "quantile", "sample")
OURS = {"stable-cl, 2^20 points": 1 << 20, "stable-cl, 1,000 points": 1000}
PEER_POINTS = {"pdf": 100, "cdf": 100, "quantile": 5, "sample": 1 << 17}
LAWS = 12

Costs = dict[str, dict[str, float]]  # by library, then function


def seconds_a_point(library: Library, jobs: list[Job], counts: dict[str, int]) -> dict[str, float]:
    """The geometric mean over the jobs' laws, on the first `counts` of their points."""
    costs = {}
    for function, n in counts.items():
        cut = [
            job._replace(x=[n] if function == "sample" else job.x[:n])
            for job in jobs
            if job.function == function
        ]
        costs[function] = statistics.geometric_mean(r.seconds / n for r in library(cut))
    return costs


def draw_jobs(ours: Library) -> list[Job]:
    jobs = []
    p = [random.random() for _ in range(max(OURS.values()))]
    for _ in range(LAWS):
        quantiles = Job("quantile", 0, random.uniform(0.5, 2), random.uniform(-1, 1), p)
        x = ours([quantiles])[0].values
        jobs += [quantiles._replace(function=f, x=p if f == "quantile" else x) for f in FUNCTIONS]
    return jobs


def errors(library: Library) -> str:
    """Table cells for the relative errors of pdf and cdf, where a double can hold the value."""
    with open(TOP / "data/stable-values.tsv", encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    jobs, wanted = [], []
    for function in ("pdf", "cdf"):
        held = [row for row in rows if float(row["log" + function]) > -690]
        for law, group in itertools.groupby(held, lambda r: (r["param"], r["alpha"], r["beta"])):
            x = [float(row["x"]) for row in group]
            jobs.append(Job(function, int(law[0]), float(law[1]), float(law[2]), x))
        wanted += [(row["region"], math.exp(float(row["log" + function]))) for row in held]
    got = [value for result in library(jobs) for value in result.values]
    found = [
        (region, abs(value / want - 1) if math.isfinite(value) else math.inf)
        for (region, want), value in zip(wanted, got, strict=True)
    ]
    body = max(error for region, error in found if region == "body")
    wrong = statistics.mean(error > 0.01 for _, error in found)
    return f"{body:.0e} | {wrong:.0%}"


def show(cost: float) -> str:
    return f"{cost:.2g}" if cost < 10 else f"{float(f'{cost:.2g}'):,.0f}"


def chart(costs: Costs) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stable-cl"})
    figure, axes = pyplot.subplots(figsize=(8, 4.6), layout="constrained")
    height = 0.85 / len(costs)
    for k, (name, cost) in enumerate(costs.items()):
        bars = axes.barh([i + k * height for i in range(len(cost))], list(cost.values()), height,
                         label=name)
        axes.bar_label(bars, [show(value) for value in cost.values()], padding=3, fontsize=8)
    axes.set_yticks([i + height * (len(costs) - 1) / 2 for i in range(len(FUNCTIONS))], FUNCTIONS)
    axes.set(xscale="log", xlabel="Time a point, in Gaussian densities (G); less is better")
    axes.set_xlim(0.1, 10 * max(max(cost.values()) for cost in costs.values()))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(TOP / "docs/performance.svg", metadata={"Date": None, "Creator": None})


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, text=True, stdout=subprocess.PIPE, check=True).stdout


def with_other_sets(own: str, build: Path) -> str:
    """Add a column to the table of calls for each slower instruction set, and drop the targets."""
    heading, table, rest = own.split("\n\n")
    lines = [re.sub(r"^((?:\|[^|]*){2})\|[^|]*", r"\1", line) for line in table.splitlines()]
    devices = output_of(build / "tools/stable-cl", "devices")
    for device in re.findall(r"^cpu:\w+", devices, re.MULTILINE)[1:]:
        other = output_of(build / "bench/cpu", device).split("\n\n")[1].splitlines()
        cells = [f"G with {device}", "--:"]
        cells += ["" if "libstable" in row or "GSL" in row else row.split(" | ")[1]
                  for row in other[2:]]
        lines = [f"{line} {cell} |" for line, cell in zip(lines, cells, strict=True)]
    return "\n\n".join((heading, "\n".join(lines), rest))


def main() -> None:
    build = Path(sys.argv[1])
    own = output_of(build / "bench/cpu")
    unit = 1e-9 * float(re.findall(r"G = ([\d.]+)", own)[0])
    own = with_other_sets(own, build)
    ours = peers.stable_cl(build / ".libs/libstable-cl.so")
    jobs = draw_jobs(ours)
    runs = {name: (ours, dict.fromkeys(FUNCTIONS, n)) for name, n in OURS.items()}
    runs |= {name: (peer, PEER_POINTS) for name, peer in peers.installed().items()}
    costs: Costs = {}
    lines = [f"| library | {' | '.join(FUNCTIONS)} | worst error in the body | off by over 1% |",
             "|---|--:|--:|--:|--:|--:|--:|"]
    for name, (library, counts) in runs.items():
        costs[name] = {f: s / unit for f, s in seconds_a_point(library, jobs, counts).items()}
        lines.append(f"| {name} | {' | '.join(map(show, costs[name].values()))} | "
                     f"{errors(library)} |")
    chart(costs)

    cpu = dict(re.findall(r"^(.+?): +(.+)$", output_of("env", "LC_ALL=C", "lscpu"), re.MULTILINE))
    machine = f"{cpu['Model name']} (family {cpu.get('CPU family', '?')}), {cpu['CPU(s)']} CPUs"
    page = TOP / "docs/performance.md"
    text = page.read_text(encoding="utf-8")
    for mark, figures in (("peers", "\n".join(lines) + "\n"), ("own", f"{machine}, {own}")):
        before, _, after = text.split(f"<!-- {mark} -->\n")
        text = f"<!-- {mark} -->\n".join((before, figures, after))
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
