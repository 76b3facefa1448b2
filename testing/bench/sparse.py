"""Races Orthant's sparse product against MKL's, after MKL has been told to optimize for it."""

import argparse
import ctypes
import multiprocessing
import os
import signal
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Callable

import numpy as np
from harness.sparse import Handle, address, grid_matrix, scattered_matrix
from interface.parse import ROOT

from . import report
from .command import CACHE
from .racers import environment, library_files

ROUNDS, SECONDS_PER_TURN = 5, 0.03
RANDOM = np.random.default_rng(1)


def refilled(csr: Any, choices: Any) -> Any:
    csr.values = RANDOM.choice(choices, len(csr.values))
    return csr


def scattered(lengths: Any, reach: int | None = None) -> Any:
    return scattered_matrix(RANDOM, lengths, len(lengths), reach)


MATRICES: dict[str, Callable[[], Any]] = {
    "hpcg": lambda: grid_matrix((128, 128, 128)),
    "odd-grid": lambda: grid_matrix((83, 61, 107)),
    "materials": lambda: refilled(grid_matrix((83, 61, 107)), RANDOM.random(5)),
    "coefficients": lambda: refilled(grid_matrix((83, 61, 107)), RANDOM.random(10**6)),
    "banded": lambda: scattered(RANDOM.integers(10, 45, 500_000), 5000),
    "long-rows": lambda: scattered(RANDOM.integers(150, 450, 40_000), 5000),
    "short-rows": lambda: scattered(RANDOM.integers(1, 8, 2_000_000), 300),
    "random": lambda: scattered(np.full(500_000, 16)),
    "power-law": lambda: scattered(np.minimum(RANDOM.zipf(1.9, 500_000), 20_000)),
    "in-cache": lambda: scattered(RANDOM.integers(5, 15, 4000)),
}


class Description(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("type", "mode", "diag")]


def mkl_product(mkl: Any, csr: Any, x: Any, y: Any) -> Callable[[], object]:
    plainly, general, handle = 10, Description(20, 42, 50), ctypes.c_void_p()
    starts, columns = csr.starts.astype(np.int32), csr.columns.astype(np.int32)
    arrays = starts, starts[1:], columns, csr.values
    failed = (
        mkl.mkl_sparse_d_create_csr(
            ctypes.byref(handle), 0, csr.rows, int(csr.cols), *map(address, arrays)
        )
        or mkl.mkl_sparse_set_mv_hint(handle, plainly, general, 10**6)
        or mkl.mkl_sparse_optimize(handle)
    )
    assert not failed
    one, zero = ctypes.c_double(1), ctypes.c_double(0)

    # The handle points into `arrays`, which the default argument keeps alive.
    def multiply(_: Any = arrays) -> None:
        mkl.mkl_sparse_d_mv(plainly, one, handle, general, address(x), zero, address(y))

    return multiply


def serve(name: str, path: Path, threads: int, csr: Any, pipe: Connection) -> None:
    settings = environment(threads, "best")
    os.environ.clear()
    os.environ.update(settings)
    library, x, y = ctypes.CDLL(str(path)), np.cos(np.arange(csr.cols)), np.zeros(csr.rows)
    handle = Handle(library, "d", csr) if name == "orthant" else None
    multiply = (lambda: handle.multiply(1, x, 0, y)) if handle else mkl_product(library, csr, x, y)
    multiply()
    pipe.send((y, handle.bytes if handle else 0))
    while pipe.recv():
        times: list[float] = []
        while sum(times) < SECONDS_PER_TURN:
            start = time.perf_counter()
            multiply()
            times.append(time.perf_counter() - start)
        pipe.send(min(times))


def race(csr: Any, files: dict[str, Path], threads: int) -> str:
    racers, answers, best = {}, {}, dict.fromkeys(files, np.inf)
    try:
        for name, path in files.items():
            pipe, far_end = multiprocessing.Pipe()
            process = multiprocessing.Process(
                target=serve, args=(name, path, threads, csr, far_end)
            )
            process.start()
            far_end.close()
            racers[name] = process.pid or 0, pipe
        answers = {name: pipe.recv() for name, (_, pipe) in racers.items()}
        for _ in range(ROUNDS):
            for name, (pid, pipe) in racers.items():
                os.kill(pid, signal.SIGCONT)
                pipe.send(True)
                best[name] = min(best[name], pipe.recv())
                os.kill(pid, signal.SIGSTOP)  # its idle threads may spin
    finally:
        for child in multiprocessing.active_children():
            child.kill()
    (ours, size), (theirs, _) = answers["orthant"], answers["mkl"]
    assert np.allclose(ours, theirs, rtol=0, atol=1e-10)
    times = f"{best['mkl'] * 1e3:9.3f} {best['orthant'] * 1e3:10.3f}"
    return (
        f"{threads:7} {size / len(csr.values):11.2f} {times} {best['mkl'] / best['orthant']:6.2f}"
    )


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("run sparse", description=__doc__)
    parser.add_argument("matrices", nargs="*", metavar="MATRIX", help=", ".join(MATRICES))
    parser.add_argument("-t", "--threads", default="1,2", help="thread counts (default 1,2)")
    parser.add_argument("--library", type=Path, default=ROOT / "build/liborthant.so")
    options = parser.parse_args(arguments)
    if unknown := set(options.matrices) - set(MATRICES):
        parser.error(f"no such matrix: {', '.join(unknown)}")
    files = {name: library_files(name, options.library, CACHE)[0] for name in ("mkl", "orthant")}
    print(
        report.cpu_name(), "matrix       threads bytes/entry    MKL ms Orthant ms  ratio", sep="\n"
    )
    for name in options.matrices or MATRICES:
        csr = MATRICES[name]()
        for threads in map(int, options.threads.split(",")):
            print(f"{name:<12}", race(csr, files, threads), flush=True)
    return 0
