"""Shows results as a table, a summary, CSV and charts."""

import csv
import math
import platform
import re
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean
from typing import Callable

from .race import Result


def cpu_name() -> str:
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return found[1] if found else platform.machine()


def table_head(names: list[str]) -> str:
    columns = "".join(f"{name[-12:]:>13}" for name in names)
    return f"{'case (times in us)':<34}{'size':>14}{'thr':>4}{columns}{'GFLOP/s':>9}{'ratio':>7}"


def table_row(result: Result, names: list[str]) -> str:
    heat, times = result.heat, [result.seconds.get(name, math.nan) * 1e6 for name in names]
    columns = "".join(f"{time:13.{3 if time < 10 else 1 if time < 1000 else 0}f}" for time in times)
    rate = f"{result.flops / result.seconds['orthant'] / 1e9:.1f}" if result.flops else ""
    row = f"{heat.label:<34}{heat.shape:>14}{heat.threads:4}{columns}{rate:>9}{result.ratio:7.2f}"
    return row + "".join(f"  WRONG ANSWER from {name}" for name in result.wrong)


def grouped(results: list[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return groups


def series(result: Result) -> str:
    return result.heat.label + f", {result.heat.threads} threads" * (result.heat.threads > 1)


def summary(results: list[Result]) -> list[str]:
    results = [result for result in results if result.ratio > 0]
    groups = grouped(results, series)
    if len(groups) > 1:
        groups["all"] = results
    lines = []
    for name, group in groups.items():
        mean, worst = geometric_mean(r.ratio for r in group), min(group, key=lambda r: r.ratio)
        where = f"{series(worst)} " * (name == "all") + f"at {worst.heat.shape}"
        lines.append(f"{name:<36} geometric mean {mean:5.2f}, worst {worst.ratio:.2f} {where}")
    return lines


def write_csv(results: list[Result], names: list[str], path: Path) -> None:
    head = "case precision size padding threads interface".split()
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*head, *(name + "_seconds" for name in names), "ratio", "wrong"])
        for result in results:
            heat = result.heat
            what = [heat.variant.label, heat.precision, "x".join(map(str, heat.size))]
            how = [heat.padding, heat.threads, heat.interface]
            times = [f"{result.seconds.get(name, math.nan):.4g}" for name in names]
            writer.writerow([*what, *how, *times, f"{result.ratio:.3f}", " ".join(result.wrong)])


def write_chart(results: list[Result], title: str, path: Path) -> None:
    """One panel for each case, with the ratio against the first size."""
    from matplotlib.figure import Figure  # slow to import, and seldom needed

    panels = grouped(results, lambda result: result.heat.variant.name)
    columns = math.ceil(len(panels) ** 0.5)
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(5 * columns, 3.2 * rows + 0.4), layout="constrained")
    figure.suptitle(title, fontsize=10)
    top = 1.1 * max([2.0] + [result.ratio for result in results])
    for place, (name, group) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, place, title=name, xscale="log", ylim=(0, top))
        for label, line in grouped(group, series).items():
            points = sorted((result.heat.size[0], result.ratio) for result in line)
            axes.plot(*zip(*points), marker="o", markersize=3, label=label)
        axes.axhspan(0, 1, color="tab:red", alpha=0.08, linewidth=0)
        axes.set(
            xlabel=group[0].heat.variant.dimensions[0], ylabel="faster peer's time / Orthant's"
        )
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
        axes.legend(fontsize=7)
    figure.savefig(path, dpi=110)
