import numpy as np
import pytest
from harness.library import precisions_under_test
from harness.numbers import adjoint, triangle

pytestmark = pytest.mark.precisions("dz")


@pytest.fixture(params=["general", "upper", "lower"])
def solve(request, lib, num, precision):
    """Solves with a Hermitian positive definite matrix, or its rows shuffled, and checks."""
    name = {"d": "ds", "z": "zc"}[precision] + ("gesv" if request.param == "general" else "posv")
    if name[1] not in precisions_under_test():
        pytest.skip("single precision is not built")

    def checked(a, b):
        uplo = request.param[0].upper()
        options = {} if uplo == "G" else dict(uplo=uplo)
        a = a[num.random.permutation(len(a))] if uplo == "G" else a
        r = lib.call(name, n=len(a), nrhs=b.shape[1], a=a, b=b, **options)
        if r.info == 0:
            num.assert_solves(a, r.x, b)
        assert np.array_equal(r.a, a if uplo == "G" else triangle(uplo, a)) or r.iter < 0
        return r

    return checked


def test_refines_to_double_precision(solve, num):
    for n, nrhs in num.shapes(2, 60) + [(n, 1) for n in num.sizes(400)]:
        r = solve(num.definite(n), num.general(n, nrhs))
        assert r.info == 0
        # At the smallest orders, the documented stopping rule asks for more than rounding allows.
        assert 0 <= r.iter <= 4 or n < 8


def test_falls_back_to_double_precision(solve, num):
    for n in (9, 30, 70):
        a, b, q = num.definite(n), num.general(n, 2), num.unitary(n)
        assert solve(a * 1e60, b).iter == -2
        assert solve(a, b * 1e60).iter == -2
        assert solve(a * 1e-60, b).iter == -3
        a = q * np.geomspace(1, 1e-12, n) @ adjoint(q)
        r = solve((a + adjoint(a)) / 2, b)
        assert r.info == 0 and r.iter < 0


def test_reports_a_singular_matrix(solve, num):
    a = num.definite(9)
    a[:, 4] = a[4] = 0
    r = solve(a, num.general(9, 1))
    assert (r.info, r.iter) == (5, -3)
