import numpy as np
import pytest
from harness.numbers import adjoint, norm, triangle, wide


def assert_left_inverse(num, x, a):
    """Element by element, as substitution promises."""
    x, n = wide(x), len(a)
    assert np.all(np.abs(x @ a - np.eye(n)) <= 4 * (n + 1) * num.eps * (np.abs(x) @ np.abs(a)))


@pytest.mark.parametrize("diag", "NU")
@pytest.mark.parametrize("uplo", "UL")
def test_triangular_inverse(lib, num, uplo, diag):
    for name, sizes in (("trtri", num.sizes(450, 10)), ("trti2", num.sizes(40))):
        for n in sizes:
            a = triangle(uplo, num.general(n, n) + 1 if n < 35 else num.well_conditioned(n), diag)
            a = num.rounded(a)
            r = lib.call(name, uplo=uplo, diag=diag, n=n, a=a)
            assert r.info == 0
            assert_left_inverse(num, triangle(uplo, r.a, diag), a)


@pytest.mark.parametrize("uplo", "UL")
def test_a_pivot_whose_reciprocal_is_subnormal(lib, num, uplo):
    for n in (1, 5, 20, 45):
        a = triangle(uplo, num.well_conditioned(n))
        a[:, n // 2] = num.rounded(a[:, n // 2] * (float(num.limits.max) / 4.5))
        x = wide(lib.trtri(uplo=uplo, diag="N", n=n, a=a).a)
        num.assert_small(a @ x - np.eye(n), 4 * n)


@pytest.mark.parametrize("uplo", "UL")
def test_product_with_own_adjoint(lib, num, uplo):
    for name, sizes in (("lauum", num.sizes(450, 10)), ("lauu2", num.sizes(40))):
        for n in sizes:
            a = triangle(uplo, num.hermitian(n))
            product = a @ adjoint(a) if uplo == "U" else adjoint(a) @ a
            r = lib.call(name, uplo=uplo, n=n, a=a)
            num.assert_small(r.a - triangle(uplo, product), norm(a) ** 2)
            assert not r.a.diagonal().imag.any()


@pytest.mark.parametrize("uplo", "UL")
def test_definite_inverse(lib, netlib, num, uplo):
    for n in num.sizes(300, 10):
        a = num.definite(n)
        r = lib.potri(uplo=uplo, n=n, a=netlib.potrf(uplo=uplo, n=n, a=a).a)
        x = wide(r.a + adjoint(r.a) - np.diag(r.a.diagonal()))
        assert r.info == 0
        num.assert_small(x @ a - np.eye(n), norm(a) * norm(x))


def test_general_inverse_from_either_factorization(lib, netlib, num):
    for n in num.sizes(520, 14):
        a = num.general(n, n)
        for factorer, inverter in ((netlib, lib), (lib, netlib))[: 1 + (n < 100)]:
            f = factorer.getrf(m=n, n=n, a=a)
            r = inverter.getri(n=n, a=f.a, ipiv=f.ipiv, lwork=n + 1)
            assert r.info == 0
            num.assert_small(wide(r.a) @ a - np.eye(n), norm(a) * norm(r.a))


def test_a_zero_pivot_is_reported_and_nothing_changes(lib, num):
    for n in num.sizes(150)[1:]:
        a, k, uplo = num.general(n, n), num.integer(0, n - 1), num.choice("UL")
        a[k, k] = a[-1, -1] = 0
        for r, given in (
            (lib.getri(n=n, a=a, ipiv=np.full(n, n)), a),
            (lib.potri(uplo=uplo, n=n, a=a), triangle(uplo, a)),
            (lib.trtri(uplo=uplo, diag="N", n=n, a=a), triangle(uplo, a)),
        ):
            assert r.info == k + 1
            assert np.array_equal(r.a, given)
