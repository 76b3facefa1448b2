"""Every route to an SVD on hard matrices of large order, also near underflow and overflow."""

import ctypes

import numpy as np
import pytest
from harness.library import orthant_library
from harness.numbers import adjoint, norm, wide
from harness.singular import KINDS, bidiagonal, extreme_scales, hard_bidiagonals, hard_matrix

pytestmark = pytest.mark.long
HARD_KINDS = [kind for kind in KINDS if kind != "zero"]


def product(a, b):
    """In double precision, by Orthant: NumPy's reference BLAS would take most of the time."""
    is_complex = np.iscomplexobj(a) or np.iscomplexobj(b)
    a, b, one, zero = (
        np.array(x, complex if is_complex else float, order="F") for x in (a, b, 1, 0)
    )
    c = np.zeros((len(a), b.shape[1]), a.dtype, order="F")
    m, n, k = (np.array(size, np.int32) for size in (*c.shape, len(b)))
    arguments = [ctypes.c_void_p(x.ctypes.data) for x in (m, n, k, one, a, m, b, k, zero, c, m)]
    orthant_library()["zgemm_" if is_complex else "dgemm_"](b"N", b"N", *arguments)
    return c


def assert_decomposes(num, a, u, s, vt):
    assert np.all(s[:-1] >= s[1:]) and s[-1] >= 0
    for q in u, adjoint(vt):
        num.assert_small(product(adjoint(q), q) - np.eye(len(s)), len(q))
    num.assert_small(product(wide(u) * s, vt) - a, max(a.shape) * norm(a))


def trials(num, largest):
    """Each scale, with an order. The complex precisions share the real ones' iterations."""
    orders = [largest * 2 // 5 if num.is_complex else largest, largest // 5, largest // 9]
    return zip(num.random.permutation([1, *extreme_scales(num)]), orders)


def decompose(lib, name, a):
    given = dict(m=a.shape[0], n=a.shape[1], a=a)
    if name == "gesvj":
        r = lib.gesvj(joba="G", jobu="U", jobv="V", mv=0, **given)
        return r.info, r.a, wide(r.sva) * r.stat[0], adjoint(r.v)
    if name == "gejsv":
        r = lib.gejsv(joba="F", jobu="U", jobv="V", jobr="R", jobt="N", jobp="N", **given)
        return r.info, r.u, wide(r.sva) * r.stat[0] / r.stat[1], adjoint(r.v)
    if name == "gesvdq":
        r = lib.gesvdq(joba="H", jobp="P", jobr="N", jobu="S", jobv="V", **given)
        return r.info, r.u, wide(r.s), r.v
    jobs = {
        "gesvd": dict(jobu="S", jobvt="S"),
        "gesdd": dict(jobz="S"),
        "gesvdx": dict(jobu="V", jobvt="V", range="A", vl=0, vu=0, il=0, iu=0),
    }
    r = lib.call(name, **jobs[name], **given)
    return r.info, r.u, wide(r.s), r.vt


@pytest.mark.parametrize("kind", HARD_KINDS)
@pytest.mark.parametrize("name", ["gesvd", "gesdd", "gesvdx", "gesvdq", "gesvj", "gejsv"])
def test_dense(lib, num, name, kind):
    for scale, n in trials(num, 500 if "j" in name else 1500):
        m = n + num.choice([0, 0, 7]) if n > 170 else 5 * n
        a = hard_matrix(num, kind, m, n)
        info, u, s, vt = decompose(lib, name, a * scale)
        assert info == 0
        assert_decomposes(num, a, u, s / scale, vt)
        if name == "gesdd":
            values = lib.gesdd(jobz="N", m=m, n=n, a=a * scale).s
            num.assert_small(np.abs(values - s).max() / scale, s[0] / scale * n)


@pytest.mark.precisions("d")
@pytest.mark.parametrize("name, kind", [("gesvj", "graded"), ("gejsv", "glued")])
def test_jacobi_at_the_largest_order(lib, num, name, kind):
    a = hard_matrix(num, kind, 1500, 1500)
    info, *factors = decompose(lib, name, a)
    assert info == 0
    assert_decomposes(num, a, *factors)


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("which", range(9))
@pytest.mark.parametrize("name", ["bdsqr", "bdsdc"])
def test_bidiagonal(lib, num, name, which):
    for scale, n in trials(num, 1500):
        (d, e), uplo = hard_bidiagonals(num, n)[which], num.choice("UL")
        unit = 2.0 ** np.ceil(np.log2(np.abs([*d, *e]).max()))
        d, e = d / unit, e / unit
        given = dict(uplo=uplo, n=n, d=d * scale, e=e * scale)
        if name == "bdsdc":
            r = lib.bdsdc(compq="I", **given)
        else:
            r = lib.bdsqr(ncvt=n, nru=n, ncc=0, vt=np.eye(n), u=np.eye(n), **given)
        assert r.info == 0
        assert_decomposes(num, bidiagonal(uplo, d, e), r.u, wide(r.d) / scale, r.vt)
        values = lib.bdsqr(ncvt=0, nru=0, ncc=0, **given).d
        num.assert_small(np.abs(wide(values) - r.d).max() / scale, n)


@pytest.mark.parametrize("kind", HARD_KINDS)
@pytest.mark.parametrize("name", ["gelsd", "gelss"])
def test_least_squares(lib, num, name, kind):
    """The shortest solution of a consistent system is no longer than any other."""
    for scale, k in trials(num, 1500):
        m, n = num.choice([(k, k), (k + 50, k), (k, k + 50)])
        a, x = hard_matrix(num, kind, m, n), num.general(n, 3) / n
        b, rcond = np.pad(product(a, x), [(0, max(n - m, 0)), (0, 0)]), 10 * k * num.eps
        r = lib.call(name, m=m, n=n, nrhs=3, a=a * scale, b=b * scale, rcond=rcond)
        assert r.info == 0 and r.rank == np.count_nonzero(r.s > rcond * r.s[0])
        assert r.rank == {"deficient": (k + 1) // 2, "ones": 1, "equal": k}.get(kind, r.rank)
        num.assert_small(product(a, r.b[:n]) - b[:m], k * norm(a) * norm(x))
        assert np.linalg.norm(r.b[:n]) <= 1.01 * np.linalg.norm(x)
