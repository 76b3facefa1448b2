"""Small inputs of the kinds that have been reported against other libraries, with exact answers.
Those about forks and small stacks are in testing/integration."""

import numpy as np
import pytest
from harness.calls import Invocation
from harness.library import library_under_test, routine_named
from harness.numbers import adjoint, wide
from harness.schur import values_of
from interface.signatures import signature

EVERYTHING = dict(vl=0, vu=0, il=1, iu=1, abstol=0)


def tridiagonal(diagonal, above, below=None):
    return np.diag(diagonal) + np.diag(above, 1) + np.diag(above if below is None else below, -1)


def shows(result, values):
    return result.info != 0 or not np.isfinite(values).all()


def test_svd_of_a_matrix_with_an_infinity(lib):
    a = np.ones((3, 3))
    a[0, 0] = np.inf
    r = lib.gesdd(jobz="A", m=3, n=3, a=a)
    assert shows(r, r.s)


def test_eigenvalues_of_a_matrix_with_a_nan(lib):
    a = tridiagonal([np.nan, 2, 2, 2, 2], [1] * 4)
    r = lib.syevr(via="fortran", jobz="V", range="A", uplo="L", n=5, a=a, **EVERYTHING)
    assert r.info != 0
    r = lib.syev(via="fortran", jobz="N", uplo="L", n=2, a=[[np.nan, 1], [1, 2]])
    assert r.info != 0 and np.isnan(r.w).all()


def test_least_squares_with_a_nan(lib):
    a = 4 * np.eye(6, 4) + 1
    a[1, 1] = np.nan
    r = lib.gelsd(via="fortran", m=6, n=4, nrhs=1, a=a, b=np.arange(6.0), rcond=1e-5)
    assert r.info > 0


@pytest.mark.parametrize("uplo", "UL")
def test_a_last_cholesky_pivot_of_nan(lib, uplo):
    d, common = [4, 4, 4, np.nan], dict(via="fortran", uplo=uplo, n=4)
    a, band = tridiagonal(d, [1] * 3), np.array([d, [1] * 4])
    packed = a.T[np.tril_indices(4) if uplo == "U" else np.triu_indices(4)]
    assert lib.potrf(a=a, **common).info == 4
    assert lib.pptrf(ap=packed, **common).info == 4
    assert lib.pbtrf(kd=1, ab=band[::-1] if uplo == "U" else band, **common).info == 4


def test_lu_with_subnormal_pivots(lib, num):
    unit = float(num.limits.tiny) / 64
    r = lib.getrf(m=2, n=2, a=np.array([[4, 2], [2, 3]]) * unit)
    assert (r.info, list(r.ipiv)) == (0, [1, 2])
    assert np.array_equal(r.a, [[4 * unit, 2 * unit], [0.5, 2 * unit]])


def test_qr_of_a_column_whose_norm_only_just_fits(lib, num):
    unit = 2.0 ** (num.limits.maxexp - 3)
    r = lib.geqrf(m=2, n=1, a=np.array([4, 3]) * unit)
    found = [r.a[0, 0].real / unit, r.a[1, 0], r.tau[0]]
    num.assert_small(wide(found) - [-5, 1 / 3, 1.8], 1)


def test_weak_couplings_in_a_tiny_matrix(lib, num):
    unit, coupling = 2.0 ** (num.limits.minexp // 2 + 11), 2.0 ** -(num.limits.nmant // 2 + 4)
    a, bounds = tridiagonal([1] * 6, [coupling] * 5) * unit, {**EVERYTHING, "vu": 2 * unit}
    r = lib.syevr(jobz="N", range="V", uplo="L", n=6, a=a, **bounds)
    assert (r.info, r.m) == (0, 6)
    num.assert_small(wide(r.w) / unit - 1 + 2 * coupling * np.cos(np.arange(1, 7) * np.pi / 7), 1)


def test_norms_at_the_ends_of_the_range(lib, num):
    low, high = num.limits.minexp, num.limits.maxexp
    for exponent in low - 7, low * 3 // 5, high * 3 // 5, high - 3:
        x = np.ldexp([3.0, 4.0], exponent)
        num.assert_small(np.ldexp(lib.nrm2(n=2, x=x, incx=1).result, -exponent) - 5, 1)
    assert lib.nrm2(n=2, x=[0, -np.inf], incx=1).result == np.inf


def test_only_the_largest_eigenvalue_of_two_blocks_of_rank_one(lib, num):
    u, v = np.array([1, 0, 0, -0.3999999999999999]), np.array([0, 0.9000000000000001, 0.2, 0])
    a, last = np.outer(u, u) + np.outer(v, v), {**EVERYTHING, "il": 4, "iu": 4}
    r = lib.syevr(jobz="N", range="I", uplo="L", n=4, a=a, **last)
    assert (r.info, r.m) == (0, 1)
    num.assert_small(r.w[0] - 1.16, 1)


@pytest.mark.parametrize("jobvr", "NV")
def test_eigenvalues_of_a_nearly_skew_matrix(lib, num, jobvr):
    above = num.rounded([0.49325113265897064, 0.005897549479702857, 0.008226972345201984])
    below = num.rounded(-above * [1, 1 - 2 * num.eps, 1])
    p, q, r = -above * below
    large = np.sqrt(np.roots([1, -(p + q + r), p * r]).max())
    small = np.sqrt(p * r) / large
    found = lib.geev(jobvl="N", jobvr=jobvr, n=4, a=tridiagonal([0] * 4, above, below))
    values = np.array(sorted(values_of(num, found), key=np.imag))
    num.assert_small(values - 1j * np.array([-large, -small, small, large]), 1)


def test_svd_of_a_matrix_of_ones(lib, num):
    m, n = 41, 50
    r = lib.gesdd(jobz="A", m=m, n=n, a=np.ones((m, n)))
    num.assert_small(r.s - np.sqrt(m * n) * np.eye(m)[0], m * n)
    num.assert_orthonormal(r.u)
    num.assert_orthonormal(adjoint(r.vt))
    num.assert_small(wide(r.u) * r.s @ r.vt[:m] - 1, m * n)


def test_inverse_of_the_identity_with_one_more_element(lib):
    extra = np.zeros((24, 24))
    extra[17, 15] = 10
    r = lib.gesv(n=24, nrhs=24, a=np.eye(24) + extra, b=np.eye(24))
    assert np.allclose(r.b, np.eye(24) - extra, rtol=0, atol=1e-5)


def test_a_system_with_no_right_hand_side_is_still_factored(lib, num):
    r = lib.gesv(n=3, nrhs=0, a=[[1, 2, 3], [4, 5, 6], [7, 8, 10]], b=np.zeros((3, 0)))
    assert list(r.ipiv) == [3, 3, 3]
    num.assert_small(r.a - np.array([[7, 8, 10], [1 / 7, 6 / 7, 11 / 7], [4 / 7, 0.5, -0.5]]), 10)


@pytest.mark.precisions("s")
def test_a_query_in_single_precision_is_rounded_up(precision):
    n, library = 4100, library_under_test()
    target = signature(*routine_named("stedc", precision)[0], precision, "fortran")
    call = Invocation(target, dict(compz="I", n=1, d=[1], e=[], lwork=-1, liwork=-1))
    call.values.update(n=n, ldz=n)
    assert call.run(library).info == 0
    assert 0 < int(call.cells["work"][0]) - (1 + 4 * n + n * n) < 4


def test_a_zero_factor_hides_its_operand_in_a_product(lib):
    for n in range(1, 34, 4):
        ones, nans = np.ones((n, n)), np.full((n, n), np.nan)
        sizes = dict(transa="N", transb="N", m=n, n=n, k=n)
        assert (lib.gemm(alpha=1, a=ones, b=ones, beta=0, c=nans, **sizes).c == n).all()
        assert (lib.gemm(alpha=0, a=nans, b=nans, beta=2, c=ones, **sizes).c == 2).all()


def test_scaling_by_zero_keeps_nan_and_inf_in_sight(lib):
    for n in range(1, 41, 3):
        assert np.isnan(lib.scal(n=n, alpha=0, x=np.resize([np.nan, np.inf], n), incx=1).x).all()


def test_the_first_of_equal_maxima(lib, precision):
    for x, first in ([42] * 4, 1), ([8, -7, 9, 5, 9, 8, 7, 7], 3):
        assert lib.call(f"i{precision}amax", n=len(x), x=x, incx=1).result == first


@pytest.mark.precisions("cz")
def test_a_product_whose_operands_end_with_their_pages(lib):
    """The harness puts them there on every other call."""
    for m in range(1, 14):
        for n, incx in (1, 1), (1, 2), (5, 3), (5, 3), (9, 2), (8, 1):
            operands = dict(a=np.full((m, n), 1j), x=[2] * n, y=[np.nan] * m, incx=incx, incy=1)
            assert (lib.gemv(trans="N", m=m, n=n, alpha=1, beta=0, **operands).y == 2j * n).all()
