"""Checks the GPU module on a real device: its error bounds, dgemm against NVBLAS and against the
bound that the link and the device set, and that no offloaded call is slower than the CPU."""

import argparse
import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
from harness.library import routine_named
from harness.numbers import Numbers
from interface.parse import ROOT
from interface.signatures import signature

from .case import all_variants
from .race import TimedCall, digest_of

ROUTINES = "gemm,syrk,trsm,getrf,gesv,potrf,posv,syevd"
TO_DEVICE, TO_HOST = 1, 2
ROUNDS, PATIENCE = 3, 5.0  # the best of so many, but no more once so many seconds have passed


def best_time(action: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> float:
    times: list[float] = []
    while len(times) < ROUNDS and sum(times) < PATIENCE:
        prepare()
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def time_routine(path: str, routine: str, precision: str, n: int) -> dict[str, Any]:
    """The first call, which starts the device and measures it, is checked but not timed."""
    library, num = ctypes.CDLL(path), Numbers(precision, np.random.default_rng(n))
    variant = next(variant for variant in all_variants() if variant.name == routine)
    problem = variant.build(num, **dict.fromkeys(variant.dimensions, n), **variant.options)
    assert problem
    entry, row = routine_named(routine, precision)[0]
    target = signature(entry, row, precision, "fortran")
    call = TimedCall(target, problem.arguments)
    call.keep_inputs(False)
    outputs = call.run_with_best_work(library)
    assert not getattr(outputs, "info", 0)
    if problem.check:
        problem.check(outputs)
    digest = [] if problem.check else digest_of(outputs, target, problem)

    def restore() -> None:
        for name, memory in call.originals.items():
            call.buffers[name].memory[:] = memory

    return dict(seconds=best_time(lambda: call.call(library), restore), digest=digest)


def time_bound(module: str, n: int) -> dict[str, Any]:
    """Of the benchmark's dgemm, which reads A, B and C: the longest of the three things that can go
    on at once, each from pinned memory or on the device."""
    cuda, size = ctypes.CDLL(module), ctypes.c_size_t
    stream, handle, pinned, *matrices = (ctypes.c_void_p() for _ in range(6))

    def call(name: str, *arguments: Any) -> None:
        assert cuda[name](*arguments) == 0, f"{name} failed"

    def copy(to: Any, source: Any, direction: int) -> None:
        line = size(8 * n)
        call("cudaMemcpy2DAsync", to, line, source, line, line, size(n), direction, stream)
        call("cudaStreamSynchronize", stream)

    def multiply() -> None:
        one, (a, b, c) = ctypes.byref(ctypes.c_double(1)), matrices
        call("cublasDgemm_v2", handle, 0, 0, n, n, n, one, a, n, b, n, one, c, n)
        call("cudaStreamSynchronize", stream)

    call("cudaStreamCreateWithFlags", ctypes.byref(stream), 1)
    call("cublasCreate_v2", ctypes.byref(handle))
    call("cublasSetStream_v2", handle, stream)
    call("cudaHostAlloc", ctypes.byref(pinned), size(8 * n * n), 0)
    numbers = np.random.default_rng(n).uniform(-1, 1, n * n)
    ctypes.memmove(pinned, numbers.ctypes.data, numbers.nbytes)
    for matrix in matrices:
        call("cudaMalloc", ctypes.byref(matrix), size(8 * n * n))
    up = best_time(lambda: [copy(matrix, pinned, TO_DEVICE) for matrix in matrices])  # type: ignore
    work = best_time(multiply)
    return dict(seconds=max(up, work, best_time(lambda: copy(pinned, matrices[2], TO_HOST))))


def measure(function: Callable[..., object], *arguments: Any, **settings: str) -> dict[str, Any]:
    """In a process of its own, since settings are read once. Adds whether the GPU was used."""
    request = json.dumps([function.__name__, *arguments], default=str)
    command = [sys.executable, str(ROOT / "testing/gpu/check"), "--measure", request]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "", "ORTHANT_VERBOSE": "1", **settings}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode or "using the CPU" in done.stderr:
        sys.exit(f"FAILED: {request}\n{done.stderr}")
    offloads = re.search(r"x \d+ on the GPU", done.stderr) is not None
    return dict(json.loads(done.stdout.splitlines()[-1]), offloads=offloads)


def verdict(holds: bool, text: str) -> bool:
    print("pass" if holds else "FAIL", text, flush=True)
    return holds


def agree(first: dict[str, Any], second: dict[str, Any], precision: str) -> bool:
    tolerance = 1e-4 if precision in "sc" else 1e-10
    return bool(np.allclose(first["digest"], second["digest"], rtol=tolerance, atol=0))


def check_error_bounds(options: argparse.Namespace, shrinks: str) -> bool:
    settings = dict(ORTHANT_GPU="always", ORTHANT_VERBOSE="1", ORTHANT_TEST_SHRINK=shrinks)
    settings.update(
        ORTHANT_LIBRARY=str(options.library), ORTHANT_TEST_PRECISIONS=options.precisions
    )
    command = [sys.executable, "-m", "pytest", "testing/gpu/test_error_bounds.py"]
    done = subprocess.run(command, cwd=ROOT, env={**os.environ, **settings})
    return verdict(done.returncode == 0, f"error bounds, with ORTHANT_TEST_SHRINK={shrinks}")


def check_gemm(options: argparse.Namespace, n: int) -> bool:
    ours = measure(time_routine, options.library, "gemm", "d", n, ORTHANT_GPU="1")
    with tempfile.NamedTemporaryFile("w") as config:
        lines = [f"CPU_BLAS_LIB {options.library}", "GPU_LIST 0", "AUTOPIN_MEM_ENABLED"]
        print(*(f"NVBLAS_{line}" for line in lines), sep="\n", file=config, flush=True)
        settings = dict(NVBLAS_CONFIG_FILE=config.name, ORTHANT_GPU="0")
        theirs = measure(time_routine, options.nvblas, "gemm", "d", n, **settings)
    bound = measure(time_bound, options.module, n)["seconds"]
    gain, share = theirs["seconds"] / ours["seconds"], ours["seconds"] / bound
    text = f"dgemm n={n}: {ours['seconds']:.4f} s, {gain:.2f} times as fast as NVBLAS"
    holds = ours["offloads"] and agree(ours, theirs, "d") and (gain >= 2 or share <= 1.2)
    return verdict(holds, f"{text}, {share:.2f} times the bound")


def check_against_cpu(options: argparse.Namespace, routine: str, precision: str, n: int) -> bool:
    problem, label = (options.library, routine, precision, n), f"{precision}{routine} n={n}"
    gpu = measure(time_routine, *problem, ORTHANT_GPU="1")
    if not gpu["offloads"]:
        return verdict(True, f"{label}: stays on the CPU")
    cpu = measure(time_routine, *problem, ORTHANT_GPU="0")
    gain, agrees = cpu["seconds"] / gpu["seconds"], agree(gpu, cpu, precision)
    text = f"{label}: {gpu['seconds']:.4f} s, {gain:.2f} times as fast as the CPU"
    return verdict(gain >= 1 and agrees, text + ", but the results differ" * (not agrees))


def find_nvblas(module: Path) -> Path:
    needed = subprocess.run(["ldd", module], capture_output=True, text=True).stdout
    if not (cublas := re.search(r"=> (\S+)/libcublas(\.so\S*)", needed)):
        sys.exit(f"{module} is missing or finds no cuBLAS: build where the CUDA toolkit is")
    return Path(cublas[1], "libnvblas" + cublas[2])


def main() -> int:
    def orders(text: str) -> list[int]:
        return [int(order) for order in text.split(",")]

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--library", type=lambda path: Path(path).resolve(), default=ROOT / "build/liborthant.so"
    )
    parser.add_argument("--nvblas", help="the library; by default the one beside cuBLAS")
    parser.add_argument("--routines", default=ROUTINES, help="those to compare with the CPU")
    parser.add_argument("--precisions", default="sdcz")
    parser.add_argument("--gemm-orders", type=orders, default="4096,8192,16384")
    parser.add_argument("--orders", type=orders, default="500,1000,2000,4000,8000")
    parser.add_argument("--only", choices=["bounds", "speed"])
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        name, *arguments = json.loads(options.measure)
        print(json.dumps(globals()[name](*arguments)))
        return 0

    beside_library = options.library.with_name("orthant-gpu.so")
    options.module = Path(os.environ.get("ORTHANT_GPU_MODULE") or beside_library)
    options.nvblas = options.nvblas or find_nvblas(options.module)
    measure(time_routine, options.library, "potrf", "d", 400, ORTHANT_GPU="always")  # is there one?
    results = []
    if options.only != "speed":
        results += [check_error_bounds(options, shrinks) for shrinks in "10"]
    if options.only != "bounds":
        results += [check_gemm(options, n) for n in options.gemm_orders]
        results += [
            check_against_cpu(options, routine, precision, n)
            for precision in options.precisions
            for routine in options.routines.split(",")
            for n in options.orders
        ]
    print(f"{sum(results)} of {len(results)} checks pass")
    return 0 if all(results) else 1
