import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("name", ["potrf", "potrf2", "potf2"])
def test_factor_reproduces_the_matrix(lib, netlib, num, name, uplo):
    for n in num.sizes(700, 10) if name == "potrf" else num.sizes(100):
        a = num.definite(n)
        r = lib.call(name, uplo=uplo, n=n, a=a)
        factor = wide(r.a if uplo == "L" else adjoint(r.a))
        assert r.info == 0
        num.assert_small(factor @ adjoint(factor) - a, n * norm(a))
        num.assert_small(r.a - netlib.potrf(uplo=uplo, n=n, a=a).a, n * norm(factor))


@pytest.mark.parametrize("uplo", "UL")
def test_solves(lib, netlib, num, uplo):
    for n, nrhs in num.shapes(2, 200) + [(n, 1) for n in num.sizes()]:
        a, b = num.definite(n), num.general(n, nrhs)
        problem = dict(uplo=uplo, n=n, nrhs=nrhs, b=b)
        r, reference = lib.posv(a=a, **problem), netlib.posv(a=a, **problem)
        assert r.info == 0
        num.assert_solves(a, r.b, b)
        num.assert_solves(a, lib.potrs(a=reference.a, **problem).b, b)
        num.assert_small(r.b - reference.b, np.linalg.cond(a, 1) * norm(r.b) if n else 0)


@pytest.mark.parametrize("pivot", [0, -1, np.nan])
def test_reports_the_first_minor_that_is_not_positive(lib, num, pivot):
    for n in num.sizes(600)[1:]:
        a, b, k = num.definite(n), num.general(n, 1), num.integer(0, n - 1)
        a[k, k] = pivot
        via = "fortran" if np.isnan(pivot) else None
        r = lib.posv(uplo=num.choice("UL"), n=n, nrhs=1, a=a, b=b, via=via)
        assert r.info == k + 1
        assert np.array_equal(r.b, b)
