"""Whatever goes wrong, the call completes rightly, and one line says why."""

import os
import re

import pytest
from gpu.problems import OPTIONS, gemm, gesv, getrf, herk, potrf, syevd, trsm, variants
from gpu.rig import in_child, messages
from harness.library import orthant_library

LACK_OF_MEMORY = "orthant: GPU: too little device memory for a call; using the CPU"
ANY_FAILURE = r"orthant: GPU: cu\w+ failed \(.+\); using the CPU"


def assert_device_is_given_up(cuda, num, precision, reason=ANY_FAILURE):
    calls = cuda.calls
    potrf(num, 0, 8, 0, "L").verify(precision)
    (line,) = messages()
    assert re.fullmatch(reason, line)
    assert (cuda.calls, cuda.live_objects, cuda.last_error) == (calls, 0, 0)


def fail_each_call(cuda, num, precision, problem, row_major, first=None):
    """From the first after the device has started, unless `first` says otherwise."""
    call = problem.prepare(precision, row_major)

    def attempt(failing_call):
        cuda.failing_call = failing_call
        result = call.run(orthant_library()).outcome()
        assert not getattr(result, "info", 0)
        problem.check(result)
        if failing_call:
            assert_device_is_given_up(cuda, num, precision)
        return cuda.calls

    def start():
        cuda.capacity = 0
        potrf(num, 0, 8, 0, "L").verify(precision)
        assert messages() == [LACK_OF_MEMORY]
        return cuda.calls - 4  # one for its size, and three as it ends

    calls = range(first or int(in_child(start)), int(in_child(lambda: attempt(0))) + 1)
    assert len(calls) > 10
    for failing_call in calls:
        in_child(lambda: attempt(failing_call))


# A strip or tile of each of these takes more than one stage, so some arrive only in part.
CASES = {
    "gemm": (gemm, (33, 20, 6), ("N", "T", 0.5), False),
    "gemm by rows": (gemm, (20, 33, 6), ("C", "N", 0.5), True),
    "herk": (herk, (0, 20, 7), ("L", False, 0.5), False),
    "herk by rows": (herk, (0, 20, 7), ("U", False, 0.5), False),
    "trsm, upper": (trsm, (20, 20, 0), "RUNN", False),
    "trsm, lower": (trsm, (20, 20, 0), "RLNU", False),
    "trsm by rows": (trsm, (20, 20, 0), "LLCN", False),
    "getrf, tall": (getrf, (30, 17, 0), [False], True),
    "getrf, wide": (getrf, (12, 35, 0), [False], False),
    "gesv": (gesv, (0, 18, 3), (), False),
    "potrf": (potrf, (0, 24, 0), "U", False),
    "syevd": (syevd, (0, 17, 0), "VL", False),
}


@pytest.mark.precisions("z")
@pytest.mark.parametrize("case", CASES)
def test_an_error_in_any_call(cuda, num, precision, case):
    routine, sizes, options, row_major = CASES[case]
    fail_each_call(cuda, num, precision, routine(num, *sizes, *options), row_major)


@pytest.mark.long
@pytest.mark.parametrize("routine", OPTIONS)
@pytest.mark.parametrize("capacity", [1 << 30, 14000])
def test_an_error_in_any_call_of_a_larger_problem(cuda, num, precision, routine, capacity):
    cuda.capacity = 1 << 30 if routine is syevd else capacity
    options, row_major = num.choice(variants(routine))
    fail_each_call(cuda, num, precision, routine(num, 40, 35, 18, *options), row_major)


@pytest.mark.precisions("d")
def test_an_error_while_starting_or_measuring(cuda, num, precision):
    os.environ["ORTHANT_GPU"] = "1"
    fail_each_call(cuda, num, precision, potrf(num, 0, 20, 0, "L"), False, first=1)


@pytest.mark.parametrize("routine", OPTIONS)
def test_no_device(cuda, num, precision, routine):
    cuda.has_no_device = True
    options, row_major = num.choice(variants(routine))
    routine(num, 30, 20, 10, *options).verify(precision, row_major)
    assert_device_is_given_up(cuda, num, precision, r".* cudaGetDevice failed \(no device\).*")


@pytest.mark.parametrize("mode", ["1", "always"])
@pytest.mark.parametrize("trouble", [dict(capacity=900), dict(refuses_memory=1)], ids=str)
def test_too_little_memory_is_not_for_ever(cuda, num, precision, mode, trouble):
    os.environ["ORTHANT_GPU"] = mode
    for name, value in trouble.items():
        setattr(cuda, name, value)
    work = [routine(num, 30, 20, 10, *variants(routine)[0][0]) for routine in OPTIONS]
    for problem in work:
        problem.verify(precision)
    assert (messages(), cuda.kernels, cuda.last_error) == ([LACK_OF_MEMORY], 0, 0)
    cuda.capacity, cuda.refuses_memory = 1 << 30, False
    work[0].verify(precision)
    assert cuda.kernels > 0


@pytest.mark.parametrize("limit", [("capacity", 10000), ("largest_eigenproblem", 20)], ids=str)
def test_an_eigenproblem_that_does_not_fit(cuda, num, precision, limit):
    setattr(cuda, *limit)
    syevd(num, 0, 60, 0, "V", "U").verify(precision)
    assert (messages(), cuda.kernels) == ([LACK_OF_MEMORY], 0)
    syevd(num, 0, 12, 0, "V", "U").verify(precision)
    assert cuda.kernels == 1


def test_eigenvalues_that_do_not_converge(cuda, num, precision):
    cuda.fails_to_converge = True
    syevd(num, 0, 20, 0, "V", "L").verify(precision)
    assert cuda.kernels == 1


def test_impossible_pivots(cuda, num, precision):
    cuda.spoils_pivots = True
    gesv(num, 0, 20, 2).verify(precision)
    assert_device_is_given_up(cuda, num, precision, ".*a pivot is out of range.*")


@pytest.mark.precisions("d")
def test_a_forked_child_leaves_the_device_alone(cuda, num, precision):
    def child():
        problem.verify(precision)
        problem.verify(precision)
        (line,) = messages()
        assert "forked" in line and cuda.calls == calls

    problem = gesv(num, 0, 20, 2)
    problem.verify(precision)
    calls, kernels = cuda.calls, cuda.kernels
    in_child(child)
    problem.verify(precision)
    assert cuda.kernels == 2 * kernels


@pytest.mark.precisions("d")
@pytest.mark.parametrize("module", ["/no/such/module.so", "libm.so.6"])
def test_a_module_that_is_missing_or_is_none(num, precision, module):
    os.environ["ORTHANT_GPU_MODULE"] = module
    for _ in range(2):
        gesv(num, 0, 20, 2).verify(precision)
    (line,) = messages()
    assert "cannot be loaded" in line and module in line
