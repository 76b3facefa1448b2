import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide
from harness.singular import KINDS, assert_decomposes, bidiagonal, extreme_scales, hard_matrix


def ranges(num, a):
    """Each way to choose some singular values, and those values."""
    s = np.linalg.svd(a, compute_uv=False)
    il = num.integer(1, len(s))
    iu = num.integer(il, len(s))
    bounds = np.convolve([2 * s[0], *s, 0], [0.5, 0.5], "valid")
    given = dict(vl=bounds[iu], vu=bounds[il - 1], il=il, iu=iu)
    return [({**given, "range": r}, s if r == "A" else s[il - 1 : iu]) for r in "AVI"]


def assert_triplets(num, a, r, u, v, wanted):
    assert (r.info, r.ns) == (0, len(wanted))
    u, s, v = wide(u[:, : r.ns]), r.s[: r.ns], wide(v[:, : r.ns])
    num.assert_orthonormal(u)
    num.assert_orthonormal(v)
    num.assert_small(np.abs(s - wanted).max(), max(a.shape) * norm(a))
    num.assert_small(a @ v - u * s, max(a.shape) * norm(a))


def test_selected_triplets(lib, num):
    for m, n in (1, 1), (9, 5), (5, 9), (40, 40), (90, 36), (36, 90):
        a = num.general(m, n)
        for given, wanted in ranges(num, a):
            r = lib.gesvdx(jobu="V", jobvt="V", m=m, n=n, a=a, **given)
            assert_triplets(num, a, r, r.u, adjoint(r.vt), wanted)
            assert lib.gesvdx(jobu="N", jobvt="N", m=m, n=n, a=a, **given).ns == r.ns


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("uplo", "UL")
def test_selected_triplets_of_a_bidiagonal_matrix(lib, num, uplo):
    for n in 1, 2, 7, 45:
        d, e = 2 + num.real(n), num.real(n - 1)
        b = bidiagonal(uplo, d, e)
        for given, wanted in ranges(num, b):
            r = lib.bdsvdx(uplo=uplo, jobz="V", n=n, d=d, e=e, **given)
            assert_triplets(num, b, r, r.z[:n], r.z[n:], wanted)
            assert lib.bdsvdx(uplo=uplo, jobz="N", n=n, d=d, e=e, **given).ns == r.ns


@pytest.mark.parametrize("kind", KINDS)
def test_jacobi(lib, num, kind):
    for m, n in (1, 1), (2, 2), (9, 5), (30, 30), (70, 33):
        a, scale = hard_matrix(num, kind, m, n), num.choice([1, *extreme_scales(num)])
        r = lib.gesvj(joba="G", jobu="U", jobv="V", m=m, n=n, mv=0, a=a * scale)
        assert r.info == 0
        assert_decomposes(num, a, r.a, wide(r.sva) / scale * r.stat[0], adjoint(r.v))


@pytest.mark.parametrize("joba", "GLU")
def test_jacobi_is_accurate_however_the_columns_are_scaled(lib, num, joba):
    n, c = 12, num.general(3, 12)
    b = {"G": np.array, "L": np.tril, "U": np.triu}[joba](num.well_conditioned(n))
    exponents = num.random.permutation(np.arange(-6, 6)) * (num.limits.maxexp // 8)
    given = dict(joba=joba, m=n, n=n, mv=3, a=b * 2.0**exponents)
    r = lib.gesvj(jobu="N", jobv="A", v=c, **given)
    fractions, powers = np.frexp(wide(r.sva))
    product = np.prod(fractions) * 2.0 ** (powers.sum() - exponents.sum())
    num.assert_small(product / abs(np.linalg.det(b)) - 1, n)
    num.assert_orthonormal(wide(r.a) / r.sva)
    num.assert_small(r.v - c @ lib.gesvj(jobu="U", jobv="V", **given).v, n * norm(c))


def test_jacobi_converges_on_columns_that_underflow(lib, num):
    a = num.rounded(np.tril(np.ones((33, 33))) * num.eps ** np.minimum(np.arange(33), 20))
    r = lib.gesvj(joba="L", jobu="U", jobv="V", m=33, n=33, mv=0, a=a)
    assert r.info == 0
    assert_decomposes(num, a, r.a, r.sva * r.stat[0], adjoint(r.v))


def preconditioned(lib, a, joba="F", jobu="U", jobv="V"):
    jobs = dict(joba=joba, jobu=jobu, jobv=jobv, jobr="R", jobt="N", jobp="N")
    return lib.gejsv(m=a.shape[0], n=a.shape[1], a=a, **jobs)


@pytest.mark.parametrize("kind", KINDS)
def test_preconditioned_jacobi(lib, num, kind):
    for m, n in (1, 1), (2, 2), (9, 5), (30, 30), (70, 33):
        a, scale = hard_matrix(num, kind, m, n), num.choice([1, *extreme_scales(num)])
        r = preconditioned(lib, a * scale, jobu=num.choice("UF"), jobv=num.choice("VJ"))
        assert r.info == 0 and r.istat[0] == np.count_nonzero(r.sva)
        assert_decomposes(num, a, r.u, wide(r.sva) / scale * r.stat[0] / r.stat[1], adjoint(r.v))


def test_preconditioned_jacobi_is_accurate_however_the_rows_are_scaled(lib, num):
    n, b = 11, num.well_conditioned(11)
    scales = 2.0 ** (num.random.permutation(np.arange(-5, 6)) * 6)
    r = preconditioned(lib, scales[:, None] * b, jobu="N", jobv="N")
    num.assert_small(np.prod(wide(r.sva)) / abs(np.linalg.det(b)) - 1, n)
    unit = b / np.linalg.norm(b, axis=0)
    condition = preconditioned(lib, b * scales, "E", "N", "N").stat[2]
    num.assert_small(condition**2 / norm(np.linalg.inv(adjoint(unit) @ unit)) - 1, n)
