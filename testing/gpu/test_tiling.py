import threading

import numpy as np
import pytest
from gpu import problems
from gpu.problems import OPTIONS, gemm, getrf, potrf, syrk, trsm, variants
from harness.library import orthant_library

DIVISIBLE = [routine for routine in OPTIONS if routine is not problems.syevd]


@pytest.mark.parametrize("routine", OPTIONS)
def test_runs_on_the_device_and_leaks_nothing(cuda, num, precision, routine):
    options, row_major = variants(routine)[-1]
    problem, held = routine(num, 45, 37, 20, *options), set()
    for threads in (1, 2, 5):
        orthant_library().orthant_set_num_threads(threads)
        kernels = cuda.kernels
        problem.verify(precision, row_major)
        assert cuda.kernels > kernels
        held.add((cuda.live_objects, cuda.device_bytes))
    assert len(held) == 1 and not cuda.last_error


@pytest.mark.parametrize("routine", DIVISIBLE)
def test_operands_larger_than_the_device(cuda, num, precision, routine):
    cuda.capacity = 10000
    choices = variants(routine)
    for i, choice in enumerate(num.random.permutation(len(choices))[:9]):
        options, row_major = choices[choice]
        kernels, sizes = cuda.kernels, np.roll([num.integer(75, 90), 60, 55], i)
        routine(num, *map(int, sizes), *options).verify(precision, row_major)
        assert cuda.kernels > kernels + 1
    assert cuda.peak_bytes < cuda.capacity
    assert cuda.device_bytes <= cuda.capacity / 8


@pytest.mark.parametrize("routine", [gemm, syrk, trsm, getrf, potrf])
def test_lines_longer_than_a_stage(cuda, num, precision, routine):
    for sizes in [(300, 7, 9), (7, 140, 9), (9, 7, 300)]:
        routine(num, *sizes, *num.choice(variants(routine))[0]).verify(
            precision, num.choice([0, 1])
        )
    assert cuda.kernels >= 3


def test_gemm_moves_each_element_once_and_beside_the_work(cuda, num, precision):
    m, n, k, size = 100, 90, 30, np.dtype(num.dtype).itemsize
    gemm(num, m, n, k, "N", "T", 0).verify(precision)
    assert (cuda.sent, cuda.received) == ((m + n) * k * size, m * n * size)
    assert min(cuda.overlapped_uploads, cuda.overlapped_downloads) > cuda.kernels / 2 > 5


@pytest.mark.parametrize("routine, options", [(syrk, ("L", False, 0)), (trsm, "RUNN")])
def test_other_streams_overlap_too(cuda, num, precision, routine, options):
    routine(num, 100, 70, 30, *options).verify(precision)
    assert min(cuda.overlapped_uploads, cuda.overlapped_downloads) >= 4


@pytest.mark.precisions("d")
def test_small_calls_never_start_the_device(cuda, num, precision):
    for routine in OPTIONS:
        routine(num, 4, 4, 4, *variants(routine)[0][0]).verify(precision)
    assert cuda.calls == 0


@pytest.mark.precisions("d")
def test_the_callers_device_is_left_selected(cuda, num, precision):
    for ordinal in (1, 2):
        cuda.ordinal, kernels = ordinal, cuda.kernels
        potrf(num, 0, 20, 0, "L").verify(precision)
        assert (cuda.ordinal, cuda.kernels) == (ordinal, kernels + 1)


@pytest.mark.precisions("d")
def test_concurrent_callers(cuda, num, precision):
    def caller(problem):
        for _ in range(10):
            problem.verify(precision)
        finished.append(problem)

    finished, work = [], [gemm(num, 60, 60, 60, "N", "N", 0.5) for _ in range(4)]
    threads = [threading.Thread(target=caller, args=[problem]) for problem in work]
    for action in (threading.Thread.start, threading.Thread.join):
        list(map(action, threads))
    assert len(finished) == len(work) and cuda.kernels > 0
