"""Runs the tests of real programs on Orthant alone, and on Netlib those that did not pass."""

import argparse
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

from bench.command import CACHE
from interface.parse import ROOT

from .hosts import INPUTS, Host
from .programs import PACKAGES, SUITES, silicon
from .unpromised import UNPROMISED

ENERGY_TOLERANCE = 2e-8  # rydbergs, of which pw.x prints eight decimals


def verdict(name: str, ours: str, theirs: str | None) -> str:
    if ours == theirs:
        return f"{ours} on both"
    return "unpromised" if name in UNPROMISED else "FAILED"


def suite_agrees(client: str, orthant: Host, netlib: Host) -> bool:
    ours = SUITES[client](orthant, set())
    doubtful = {name for name, outcome in ours.items() if outcome != "passed"}
    theirs = SUITES[client](netlib, doubtful) if doubtful else {}
    verdicts = {name: verdict(name, ours[name], theirs.get(name)) for name in sorted(doubtful)}
    counts = Counter(verdicts.values())
    listed = "".join(f", {count} {kind}" for kind, count in counts.items())
    print(f"{client}: {len(ours) - len(doubtful)} passed{listed}")
    for name, kind in verdicts.items():
        if kind != "skipped on both":
            print(f"    {kind}: {name}")
    return "FAILED" not in counts


def energy_agrees(orthant: Host, netlib: Host) -> bool:
    ours, theirs = silicon(orthant)[0], silicon(netlib)[0]
    print(f"espresso: {ours:.8f} Ry, and {theirs:.8f} Ry on Netlib")
    return abs(ours - theirs) <= ENERGY_TOLERANCE


def print_times(client: str, host: Host, threads: int, order: int) -> None:
    settings = {f"{name}_NUM_THREADS": str(threads) for name in ("ORTHANT", "OPENBLAS", "MKL")}
    if client == "espresso":
        energy, seconds = silicon(host, OMP_NUM_THREADS="1", **settings)
        print(f"{host.name:9} pw.x {seconds:.2f} s, {energy:.8f} Ry")
    elif client == "numpy":
        command = ["/usr/bin/python3", str(INPUTS / "time_numpy.py"), str(order)]
        times = re.findall(r"^time (\w+) (\S+)", host.run("time", command, **settings), re.M)
        print(f"{host.name:9}", ", ".join(f"{name} {float(ms):.4g} ms" for name, ms in times))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clients", nargs="*", metavar="CLIENT", help=f"some of: {' '.join(PACKAGES)}")
    add("--library", type=Path, default=ROOT / "build/liborthant.so", help="in four precisions")
    add("--time", metavar="LIBRARIES", help="time numpy and espresso: orthant,mkl,openblas,netlib")
    add("--threads", type=int, default=1, help="for --time")
    add("--order", type=int, default=1000, help="of NumPy's matrices, for --time")
    options = parser.parse_args()
    clients = options.clients or (["numpy", "espresso"] if options.time else list(PACKAGES))
    if unknown := set(clients) - set(PACKAGES):
        parser.error(f"there is no client named {unknown.pop()}")
    if not options.library.exists():
        parser.error(f"{options.library} is not built yet")
    packages = [package for client in clients for package in PACKAGES[client].split()]
    subprocess.run([ROOT / "tools/need", "libblas3", "liblapack3", *packages], check=True)

    library = options.library.absolute()
    cache = Path(os.environ.get("ORTHANT_BENCH_CACHE", CACHE))
    logs = library.parent / "clients"
    hosts = [
        Host.named(name, library, cache, logs)
        for name in (options.time or "orthant,netlib").split(",")
    ]
    if options.time:
        for client in clients:
            for host in hosts:
                print_times(client, host, options.threads, options.order)
        return 0
    verdicts = [suite_agrees(c, *hosts) if c in SUITES else energy_agrees(*hosts) for c in clients]
    print(f"The logs are in {logs}")
    return 0 if all(verdicts) else 1
