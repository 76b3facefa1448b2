"""Times examples/cluster/distributed.c on Orthant and on each peer, with one thread to a rank."""

import argparse
import os
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness.mpi import build_example, mpirun
from interface.parse import ROOT

from .command import CACHE
from .racers import PEERS, library_files

ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("ORTHANT", "MKL", "OPENBLAS")}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="testing/bench/run cluster", description=__doc__)
    parser.add_argument("-n", type=int, default=2000)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peers", default=",".join(PEERS))
    parser.add_argument("--library", type=Path, default=ROOT / "build/liborthant.so")
    parser.add_argument("--cache", type=Path, default=os.environ.get("ORTHANT_BENCH_CACHE", CACHE))
    options = parser.parse_args(arguments)

    names = ["orthant", *options.peers.split(",")]
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        example = build_example(Path(folder))
        for name in names * options.rounds:
            files = library_files(name, options.library.absolute(), options.cache)
            preload = "LD_PRELOAD=" + ":".join(map(str, files))
            command = ["-x", preload, example, options.n]
            done = mpirun(options.ranks, *command, yields=False, **ONE_THREAD)
            if done.returncode or "cannot be preloaded" in done.stderr:
                sys.exit(f"{name} failed:\n{done.stdout}{done.stderr}")
            for routine, seconds in re.findall(r"(\w+) +([\d.]+) s", done.stdout):
                times[routine][name].append(float(seconds))

    print(f"Seconds at n = {options.n} on {options.ranks} ranks\n")
    print("| routine |", " | ".join(names), "|\n|" + "---|" * (len(names) + 1))
    for routine, row in times.items():
        print(f"| {routine} |", " | ".join(f"{min(row[name]):.3f}" for name in names), "|")
    return 0
