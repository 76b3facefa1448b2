"""Shows the sweep as a summary and as one picture."""

import math
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from ..race import Result, target_of
from ..report import grouped

FLOOR = 0.9


def family(result: Result) -> str:
    target = target_of(result.heat)
    assert target
    library, folder = target.entry.path.split("/")[:2]
    return f"{library.upper()} {folder.replace('_', ' ').replace('level', 'level ')}"


def describe(result: Result) -> str:
    heat = result.heat
    return f"{heat.label} at {heat.shape}, {heat.interface}, {heat.threads} thread(s)"


def summary(results: list[Result]) -> list[str]:
    results = [result for result in results if result.ratio > 0]  # some peer made the call
    groups = grouped(results, family) | grouped(results, lambda r: family(r).split()[0])
    lines = [
        f"{name:<26}{len(group):5} cases,"
        f" geometric mean {geometric_mean(r.ratio for r in group):5.2f},"
        f" {sum(r.ratio < FLOOR for r in group):4} under {FLOOR}"
        for name, group in groups.items()
    ]
    behind = [r for r in results if r.seconds.get("netlib", math.inf) < r.seconds["orthant"]]
    lines += [f"slower than Netlib: {len(behind)}"] * any("netlib" in r.seconds for r in results)
    worst = sorted(results, key=lambda result: result.ratio)[:10]
    return lines + [f"{result.ratio:5.2f}  {describe(result)}" for result in worst]


def write_chart(results: list[Result], title: str, path: Path) -> None:
    """One row for each family, and one dot for each case, coloured by its time."""
    from matplotlib.colors import LogNorm  # slow to import, and seldom needed
    from matplotlib.figure import Figure

    rows = grouped([result for result in results if result.ratio > 0], family)
    figure = Figure(figsize=(9, 0.32 * len(rows) + 1.2), layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="faster peer's time / Orthant's")
    for row, group in enumerate(rows.values()):
        ratios, times = [r.ratio for r in group], [r.seconds["orthant"] for r in group]
        heights = row + np.random.default_rng(row).uniform(-0.3, 0.3, len(group))
        dots = axes.scatter(ratios, heights, s=5, c=times, norm=LogNorm(1e-8, 1e-1), linewidths=0)
        axes.plot([geometric_mean(ratios)] * 2, [row - 0.45, row + 0.45], color="tab:red")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xticks([0.25, 0.5, 1, 2, 4, 8, 16, 32])
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set_title(f"{title}. Red bars are geometric means.", fontsize=9)
    axes.invert_yaxis()
    figure.colorbar(dots, label="Orthant's seconds", shrink=0.6)
    figure.savefig(path, dpi=110)
