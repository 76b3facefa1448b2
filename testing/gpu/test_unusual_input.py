"""Input on which cuBLAS and cuSOLVER promise nothing gives the very bits that the CPU does."""

import hashlib

import numpy as np
import pytest
from gpu.problems import gemm, getrf, herk, posv, potrf, syevd, trsm
from gpu.rig import in_child, messages

SOLVERS = [(getrf, [False]), (potrf, "L"), (potrf, "U"), (syevd, "VU"), (syevd, "NL")]


def assert_is_as_on_the_cpu(cuda, precision, problem):
    def digest(has_no_device):
        cuda.has_no_device = has_no_device
        results = [np.asarray(value).tobytes() for value in vars(problem.solve(precision)).values()]
        assert len(messages()) == has_no_device * (cuda.calls > 0)
        return hashlib.sha1(b"".join(results)).hexdigest()

    assert in_child(lambda: digest(False)) == in_child(lambda: digest(True))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_not_finite(cuda, num, precision, bad):
    for routine, options in SOLVERS:
        problem = routine(num, 50, 30, 1, *options)
        i, j = num.integer(0, 29), num.integer(0, 29)
        problem.arguments["a"][[i, j], [j, i]] = bad
        assert_is_as_on_the_cpu(cuda, precision, problem)


@pytest.mark.parametrize("end", ["tiny", "max"])
def test_ends_of_the_range(cuda, num, precision, end):
    for routine, options in [*SOLVERS, (trsm, "LUNN")]:
        problem = routine(num, 20, 20, 1, *options)
        problem.arguments["a"] = problem.arguments["a"] * float(getattr(num.limits, end)) / 64
        assert_is_as_on_the_cpu(cuda, precision, problem)


def test_singular_to_working_precision(cuda, num, precision):
    for routine, options in [(getrf, [False]), (potrf, "U")]:
        for share in (0, 1, 1 / 3):
            problem = routine(num, 30, 30, 0, *options)
            a = problem.arguments["a"]
            a[20] = share * a[7]
            a[:, 20] = share * a[:, 7]
            assert_is_as_on_the_cpu(cuda, precision, problem)


@pytest.mark.parametrize("capacity", [1 << 30, 10000])
def test_info(cuda, num, precision, capacity):
    cuda.capacity = capacity
    for k in (0, 20, 69):
        singular, indefinite = getrf(num, 70, 70, 0, False), posv(num, 0, 70, 2, "L")
        singular.arguments["a"][:, [k, 69]] = 0
        indefinite.arguments["a"][k, k] = -1
        singular.check(factors := singular.solve(precision))
        assert factors.info == (failed := indefinite.solve(precision)).info == k + 1
        assert np.array_equal(failed.b, indefinite.arguments["b"])


def test_a_large_entry_casts_no_doubt_on_other_pivots(cuda, num, precision):
    problem = getrf(num, 30, 30, 0, False)
    problem.arguments["a"][3, 3] = 2.0**60
    problem.verify(precision)
    assert cuda.received > cuda.sent


def test_alpha_of_zero_ignores_nan(cuda, num, precision):
    for routine, options in [(gemm, ("N", "N", 0.5)), (herk, ("L", False, 0.5)), (trsm, "LUNU")]:
        problem = routine(num, 20, 20, 20, *options)
        problem.arguments.update(alpha=0, a=problem.arguments["a"] * np.nan)
        assert all(
            np.isfinite(array).all()
            for name, array in vars(problem.solve(precision)).items()
            if name != "a"
        )
    assert cuda.calls == 0


def test_nan_shows_in_a_product(cuda, num, precision):
    problem = gemm(num, 40, 40, 20, "N", "N", 0)
    problem.arguments["a"][33, 5] = np.nan
    assert np.array_equal(np.isnan(problem.solve(precision).c).sum(axis=1), 40 * np.eye(40)[33])
    assert cuda.kernels > 0
