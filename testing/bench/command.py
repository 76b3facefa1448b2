"""Races Orthant against its peers. The ratio is the faster peer's time over Orthant's.

examples:
  run gesv potrf:L -n 8,32,100+3      given sizes; +3 pads the leading dimensions
  run syev:V -n 3-128 -c 12 -p dz     12 random sizes, real and complex
  run gels -n 20000x100 -t 1,2        a tall matrix, on one thread and on two
  run gemm:N,T -n 2-128 --reuse       for tuning: the peers are timed only the first time
  run --set small --out results       a named set, with CSV and a chart
"""

import argparse
import json
import os
import signal
import sys
import time
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from interface.parse import ROOT

from . import report
from .case import all_variants
from .plan import SETS, Heat, Plan, heats
from .race import Result, race, target_of
from .racers import PEERS, Racers
from .sweep import draw
from .sweep import report as sweep_report

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "orthant")


def parse_options() -> argparse.Namespace:
    style = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=style)
    add = parser.add_argument
    add("patterns", nargs="*", metavar="CASE", help="a case or variant; wildcards are allowed")
    add("--list", action="store_true", help="show the cases and the sets")
    add("--set", choices=SETS, metavar="NAME", help="a named set, which other options narrow")
    add("-n", "--sizes", help="sizes and ranges, as in 8,64+3,100-200,5000x10-20")
    add("-c", "--count", type=int, default=8, help="sizes drawn from each range (default 8)")
    add("--seed", type=int, default=1, help="for drawing sizes")
    add("-p", "--precisions", help="some of sdcz (default d)")
    add("-t", "--threads", help="thread counts, as in 1,2 (default 1)")
    add("-i", "--interface", choices=["fortran", "column", "row"], help="C is column or row")
    add("--isa", choices=["best", "avx2"], default="best", help="holds every library to it")
    add("--peers", help="some of mkl,openblas,netlib; mkl-loop does a batch by single calls")
    add("--reuse", action="store_true", help="take the peers' times from earlier runs")
    add("--budget", type=float, default=float("inf"), help="seconds, after which the run stops")
    add("--patience", type=float, default=0.5, help="seconds of repeats for one heat (default 0.5)")
    add("--library", type=Path, default=ROOT / "build/liborthant.so")
    cache = os.environ.get("ORTHANT_BENCH_CACHE", CACHE)
    add("--cache", type=Path, default=cache, help="for the peers (or ORTHANT_BENCH_CACHE)")
    add("--out", type=Path, help="a folder for the table, the CSV and the chart")
    options = parser.parse_args()
    if not options.list and not options.library.exists():
        parser.error(f"{options.library} is missing: cmake -S . -B build && cmake --build build")
    if options.peers is None:
        # OpenBLAS has only gemm_batch_strided, whose Fortran symbol crashes on MKL's arguments.
        loops = [*PEERS[:-1], *(f"{peer}-loop" for peer in PEERS)]
        options.peers = ",".join(loops if options.set == "batches" else PEERS)
    if unknown := set(options.peers.replace("-loop", "").split(",")) - {*PEERS, "netlib", ""}:
        parser.error(f"no such peer: {', '.join(unknown)}")
    return options


def chosen_plan(options: argparse.Namespace) -> Plan:
    plan = SETS[options.set] if options.set else Plan() if options.patterns else SETS["drivers"]
    given = {**vars(options), "patterns": " ".join(options.patterns)}
    return replace(plan, **{f.name: given[f.name] for f in fields(Plan) if given.get(f.name)})


class PeerTimes:
    """What the peers did in earlier runs."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.path, self.isa = options.cache / "peer_times.jsonl", options.isa
        lines = self.path.read_text().splitlines() if options.reuse and self.path.exists() else []
        self.known = dict(map(json.loads, lines))

    def key(self, heat: Heat) -> str:
        return f"{heat.label} {heat.shape} {heat.threads} {heat.interface} {self.isa}"

    def recall(self, heat: Heat) -> Any:
        return self.known.get(self.key(heat), {})

    def record(self, result: Result) -> None:
        peers = {name: seconds for name, seconds in result.seconds.items() if name != "orthant"}
        found: dict[str, Any] = {**peers, "digest": result.digest}
        if peers and found != self.recall(result.heat):
            with self.path.open("a") as file:
                print(json.dumps([self.key(result.heat), found]), file=file)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\033[K{text}\r", end="", file=sys.stderr, flush=True)


def run_heats(wanted: list[Heat], racers: Racers, options: argparse.Namespace) -> list[Result]:
    results, peer_times, end = [], PeerTimes(options), time.monotonic() + options.budget
    for done, heat in enumerate(wanted):
        left = end - time.monotonic()
        if left <= 0:
            print(f"The budget is spent: {len(wanted) - done} of {len(wanted)} heats were not run.")
            break
        show_progress(f"[{done + 1}/{len(wanted)}] {heat.label} {heat.shape}")
        patience = min(options.patience, left / (len(wanted) - done) / 2)
        result = race(heat, racers, patience, peer_times.recall(heat))
        show_progress("")
        if result:
            print(report.table_row(result, racers.names), flush=True)
            peer_times.record(result)
            results.append(result)
    return results


def main() -> int:
    options, variants = parse_options(), all_variants()
    if options.list:
        print("cases:", *(variant.label for variant in variants))
        print(
            "sets:",
            *(f"{name:<16} {p.patterns}; {p.sizes}" for name, p in SETS.items()),
            sep="\n  ",
        )
        return 0
    plan = chosen_plan(options)
    if options.set == "sweep":
        os.environ["ORTHANT_LIBRARY"] = str(options.library)  # it makes the factors that are input
        wanted = draw.heats(plan, options.seed)
    else:
        wanted = list(filter(target_of, heats(plan, variants, options.count, options.seed)))
    if not wanted:
        sys.exit(f"no case of the library matches {plan.patterns}: see --list")

    options.cache.mkdir(parents=True, exist_ok=True)
    names = [*filter(None, options.peers.split(",")), "orthant"]
    racers = Racers(names, options.library.resolve(), options.cache, options.isa)
    title = f"{report.cpu_name()}; {options.isa} instruction set; {plan.interface} interface"
    print(title, report.table_head(names), sep="\n")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # stopped racers cannot end by themselves
    try:
        results = run_heats(wanted, racers, options)
    finally:
        racers.close()

    shown = sweep_report if options.set == "sweep" else report
    summary = ["", *shown.summary(results)] + [f"goal: {plan.goal}"] * bool(plan.goal)
    print(*summary, sep="\n")
    if options.out and results:
        options.out.mkdir(parents=True, exist_ok=True)
        stem = options.out / (options.set or "results")
        table = [title, report.table_head(names), *(report.table_row(r, names) for r in results)]
        stem.with_suffix(".txt").write_text("\n".join([*table, *summary, ""]))
        report.write_csv(results, names, stem.with_suffix(".csv"))
        shown.write_chart(results, title, stem.with_suffix(".png"))
    return int(not results or any("orthant" in result.wrong for result in results))
