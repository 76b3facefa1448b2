import itertools

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide
from harness.singular import KINDS, assert_decomposes, extreme_scales, hard_matrix


def shapes(num, largest):
    return [(m, n) for m, n in num.shapes(2, largest, 4) if m and n] + [(1, 1), (5, 5), (40, 40)]


def decompose(lib, name, a, job="S", **more):
    jobs = dict(jobz=job) if name == "gesdd" else dict(jobu=job, jobvt=job)
    return lib.call(name, m=a.shape[0], n=a.shape[1], a=a, **jobs, **more)


def assert_values(num, a, s):
    exact = np.linalg.svd(a, compute_uv=False)
    num.assert_small(np.abs(s - exact).max(), max(a.shape) * exact[0])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["gesvd", "gesdd"])
def test_decomposes(lib, num, name, kind):
    for m, n in shapes(num, 100):
        a = hard_matrix(num, kind, m, n)
        scale = num.choice([1, 1, *extreme_scales(num)])
        r = decompose(lib, name, a * scale, num.choice("AS"))
        assert r.info == 0
        assert_decomposes(num, a, r.u, wide(r.s) / scale, r.vt)
        assert_values(num, a, wide(decompose(lib, name, a * scale, "N").s) / scale)


@pytest.mark.parametrize("name", ["gesvd", "gesdd"])
def test_decomposes_a_matrix_beyond_the_cache(lib, num, name):
    n = num.sizes(int(1600 / np.dtype(num.dtype).itemsize ** 0.5))[-1]
    a = num.general(n + 9, n)
    r = decompose(lib, name, a)
    assert_decomposes(num, a, r.u, r.s, r.vt)


@pytest.mark.parametrize("kind", ["clustered", "deficient"])
def test_two_stages(lib, num, kind):
    k = num.sizes(int(1250 / np.dtype(num.dtype).itemsize ** 0.5))[-1]
    m, n = num.choice([(k, k), (k + 9, k), (k, k + 9)])
    a = hard_matrix(num, kind, m, n)
    x = adjoint(a) @ num.general(m, 2)  # the shortest solution lies in the span of the rows
    b = np.pad(a @ x, [(0, max(n - m, 0)), (0, 0)])
    r = lib.gelsd(m=m, n=n, nrhs=2, a=a, b=b, rcond=1e-3)
    num.assert_small(r.b[:n] - x, k * norm(x))
    exact = np.sort(1 + np.arange(k) % 3 if kind == "clustered" else np.arange(k) < (k + 1) // 2)
    for s in r.s, decompose(lib, "gesdd", a, "N").s:
        num.assert_small(np.abs(s - exact[::-1]).max(), k)


@pytest.mark.parametrize("shape", [(7, 6), (6, 7), (36, 36), (90, 35), (35, 90)])
def test_every_job(lib, num, shape):
    (m, n), k, a = shape, min(shape), num.general(*shape)
    for jobu, jobvt in set(itertools.product("ASON", repeat=2)) - {("O", "O")}:
        r = lib.gesvd(jobu=jobu, jobvt=jobvt, m=m, n=n, a=a)
        u, vt = r.a[:, :k] if jobu == "O" else r.u, r.a[:k] if jobvt == "O" else r.vt
        assert r.info == 0 and not r.superb.any()
        assert_values(num, a, r.s)
        for job, q, b in (jobu, u, a), (jobvt, adjoint(vt), adjoint(a)):
            if job != "N":
                num.assert_orthonormal(q)
                lengths = np.linalg.norm(adjoint(b) @ q[:, :k], axis=0)
                num.assert_small(lengths - r.s, k * norm(a))
        if "N" not in (jobu, jobvt):
            assert_decomposes(num, a, u, r.s, vt)
    r = decompose(lib, "gesdd", a, "O")
    assert_decomposes(num, a, *((r.a, r.s, r.vt) if m >= n else (r.u, r.s, r.a)))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_flags_a_matrix_that_is_not_finite(lib, num, bad):
    for m, n in shapes(num, 50):
        a = num.general(m, n)
        a[num.integer(0, m - 1), num.integer(0, n - 1)] = bad
        for name in "gesvd", "gesdd":
            r = decompose(lib, name, a, via="fortran")
            assert r.info == (-4 if name == "gesdd" and np.isnan(bad) else min(m, n))
            assert np.isnan(r.s).all() and np.isnan(r.u).all() and np.isnan(r.vt).all()
        for name in "gelss", "gelsd":
            b = num.general(max(m, n), 1)
            r = lib.call(name, m=m, n=n, nrhs=1, a=a, b=b, rcond=-1, via="fortran")
            assert r.info > 0 and np.isnan(r.b).all()


@pytest.mark.parametrize("kind", ["clustered", "deficient", "ones", "zero"])
@pytest.mark.parametrize("name", ["gelss", "gelsd"])
def test_least_squares(lib, num, name, kind):
    for m, n in shapes(num, 120):
        nrhs, k, scale = num.choice([1, 3, 40]), min(m, n), num.choice([1, *extreme_scales(num)])
        a, b = hard_matrix(num, kind, m, n), num.general(max(m, n), nrhs)
        r = lib.call(name, m=m, n=n, nrhs=nrhs, a=a * scale, b=b * scale, rcond=1e-3)
        x, residuals, rank, s = np.linalg.lstsq(a, b[:m], rcond=1e-3)
        assert (r.info, r.rank) == (0, rank)
        assert_values(num, a, wide(r.s) / scale)
        num.assert_small(r.b[:n] - x, max(m, n) * (norm(x) + norm(b)))
        if residuals.size:
            lengths = np.linalg.norm(wide(r.b[n:]) / scale, axis=0)
            num.assert_small(lengths - residuals**0.5, m * norm(b))
        if name == "gelss" and rank:
            num.assert_orthonormal(adjoint(r.a[:k]))
            num.assert_small(np.linalg.norm(a @ adjoint(r.a[:k]), axis=0) - s, k * m * s[0])
