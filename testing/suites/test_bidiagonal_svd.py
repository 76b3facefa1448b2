import numpy as np
import pytest
from harness.library import Oracle
from harness.numbers import norm, wide
from harness.singular import assert_decomposes, bidiagonal, extreme_scales, hard_bidiagonals

real_only = pytest.mark.precisions("sd")


def assert_relatively_accurate(num, s, d, e):
    n = len(d)
    exact = Oracle("d").bdsqr(uplo="U", n=n, ncvt=0, nru=1, ncc=0, d=d, e=e, u=np.ones((1, n))).d
    floor = float(num.limits.tiny) / num.eps
    ratio = np.max(np.abs(s - exact) / (num.eps * exact + floor / n))
    assert ratio <= 10 * (n + 3)


@pytest.mark.parametrize("uplo", "UL")
def test_qr_iteration(lib, num, uplo):
    for n in num.sizes(130, 2)[1:]:
        for d, e in hard_bidiagonals(num, n):
            c, given = num.general(n, 3), dict(uplo=uplo, n=n, d=d, e=e)
            r = lib.bdsqr(ncvt=n, nru=n, ncc=3, vt=np.eye(n), u=np.eye(n), c=c, **given)
            assert r.info == 0
            assert_decomposes(num, bidiagonal(uplo, d, e), r.u, r.d, r.vt)
            num.assert_small(wide(r.u) @ r.c - c, n * norm(c))
            assert_relatively_accurate(num, r.d, d, e)
            assert_relatively_accurate(num, lib.bdsqr(ncvt=0, nru=0, ncc=0, **given).d, d, e)


def test_extreme_scales(lib, num):
    d, e, c = num.real(40), num.real(39), num.general(40, 30)
    for scale in extreme_scales(num):
        given = dict(uplo="U", n=40, d=d * scale, e=e * scale, ncvt=0)
        r = lib.bdsqr(nru=40, ncc=30, u=np.eye(40), c=c * scale, **given)
        num.assert_small(wide(r.u) @ (wide(r.c) / scale) - c, 40 * norm(c))
        for s in r.d, lib.bdsqr(nru=0, ncc=0, **given).d:
            assert_relatively_accurate(num, s, d * scale, e * scale)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_flags_a_matrix_that_is_not_finite(lib, num, bad):
    for nru in 0, 2:
        given = dict(n=3, d=[1, 2, 3], e=[1, bad], u=np.ones((nru, 3)), via="fortran")
        r = lib.bdsqr(uplo="U", ncvt=0, nru=nru, ncc=0, **given)
        assert r.info == 3 and np.isnan(r.d).all()


@real_only
@pytest.mark.parametrize("uplo", "UL")
def test_an_extra_row_or_column(lib, num, uplo):
    for n in num.sizes(40)[1:]:
        sqre = num.integer(0, 1)
        d, e = num.real(n), num.real(n - 1 + sqre)
        b = bidiagonal(uplo, d, e, sqre)
        rows, cols = b.shape
        vectors = dict(ncvt=cols, nru=rows, ncc=rows, vt=np.eye(cols), u=np.eye(rows))
        r = lib.lasdq(uplo=uplo, sqre=sqre, n=n, d=d, e=e, c=np.eye(rows), **vectors)
        order = [*range(n - 1, -1, -1), n]
        assert_decomposes(num, b, r.u[:, order[:rows]], r.d[::-1], r.vt[order[:cols]])
        num.assert_small(r.c - r.u.T, n)


@real_only
def test_dqds(lib, num):
    for n in num.sizes(400, 4)[1:]:
        for d, e in hard_bidiagonals(num, n):
            assert_relatively_accurate(num, lib.lasq1(n=n, d=d, e=e).d, d, e)
        d, e, z = 2 + num.real(n), num.real(n - 1), np.zeros(4 * n)
        z[: 2 * n : 2], z[1 : 2 * n - 1 : 2] = d**2, e**2
        r = lib.lasq2(n=n, z=z)
        assert_relatively_accurate(num, r.z[:n] ** 0.5, d, e)
        num.assert_small(r.z[2 * n : 2 * n + 2] - z.sum(), n * z.sum())


def qd_values(z, n, pp):
    b = bidiagonal("U", wide(z[pp::4][:n]) ** 0.5, wide(z[2 + pp :: 4][: n - 1]) ** 0.5)
    return np.linalg.svd(b, compute_uv=False) ** 2


@real_only
@pytest.mark.parametrize("pp", [0, 1])
def test_the_steps_of_dqds(lib, netlib, num, pp):
    for n in range(3, 9):
        z = num.rounded(1.5 + num.real(4 * n))
        given, values = dict(i0=1, n0=n, z=z, pp=pp), qd_values(z, n, pp)
        pivots = dict(dmin1=1, dmin2=1, dn=1, dn1=1, dn2=1, g=0)
        tau = lib.lasq4(n0in=n, dmin=1, **pivots, **given).tau
        assert values[-1] / 2 < tau <= values[-1]
        shifted = dict(tau=tau / 2, sigma=0, ieee=True, eps=num.eps)
        for name, more in ("lasq5", shifted), ("lasq6", {}):
            ours, theirs = (getattr(x, name)(**given, **more) for x in (lib, netlib))
            num.assert_small(ours.z[:-2] - theirs.z[:-2], n * norm(z))
            for field in "dmin", "dmin1", "dmin2", "dn", "dnm1", "dnm2":
                num.assert_small(getattr(ours, field) - getattr(theirs, field), norm(z))

        state = dict(n0=n, pp=pp, sigma=0, desig=0, nfail=0, iter=0, ndiv=0, ttype=0, tau=0)
        while state["n0"] > 0:
            live = 4 * state["n0"]
            r = lib.lasq3(i0=1, z=z[:live], qmax=3, ieee=True, **pivots, **state)
            z[:live], state = r.z, {name: getattr(r, name) for name in state}
            state["pp"] = 1 - state["pp"]
            assert state["iter"] < 10 * n
        num.assert_small(np.sort(z[::4])[::-1] - values, n * values[0])
