import numpy as np
import pytest
from harness.numbers import norm, op, wide
from harness.schur import (
    assert_eigenvectors,
    assert_schur,
    diagonal_values,
    schur_form,
    selection,
    values_of,
)


@pytest.mark.parametrize("name", ["trevc", "trevc3"])
def test_eigenvectors(lib, netlib, num, name):
    for n in num.sizes(200, 4):
        t, q = schur_form(num, n), num.rounded(num.unitary(n))
        w, (select, rows) = diagonal_values(t), selection(num, t)
        given = dict(side="B", n=n, t=t, mm=n)
        r, reference = lib.call(name, howmny="A", **given), netlib.trevc(howmny="A", **given)
        assert_eigenvectors(num, t, w, r.vl, r.vr)
        assert np.allclose(r.vl, reference.vl, atol=1e-3) and np.allclose(
            r.vr, reference.vr, atol=1e-3
        )
        some = lib.call(name, howmny="S", select=select, **given)
        assert some.m == rows.sum()
        assert_eigenvectors(num, t, w[rows], some.vl[:, : some.m], some.vr[:, : some.m])
        r = lib.call(name, howmny="B", vl=q, vr=q, **given)
        assert_eigenvectors(num, q @ t @ q.conj().T, w, r.vl, r.vr)


def test_growth_does_not_overflow(lib, num):
    n = 150
    t = num.rounded(np.triu(np.ones((n, n)), 1) + np.diag(np.arange(n) * 1e-5))
    r = lib.trevc(side="B", howmny="A", n=n, t=t, mm=n)
    assert_eigenvectors(num, t, diagonal_values(t), r.vl, r.vr)
    a, c = t[:12, :12] + 1e-3 * np.eye(12), np.full((12, 1), float(num.limits.max) / 1e10)
    r = lib.trsyl(trana="N", tranb="N", isgn=1, m=12, n=1, a=a, b=np.zeros((1, 1)), c=c)
    assert 0 < r.scale < 1 and np.isfinite(r.c).all()
    num.assert_solves(num.rounded(a), r.c, float(r.scale) * c)


def test_vectors_of_a_huge_jordan_block(lib, num):
    """Each is nearly the one true eigenvector, however much it has to be scaled down on the way."""
    n, size = 6, float(num.limits.max) ** 0.6
    t, first = num.rounded(size * np.eye(n, k=1)), np.eye(n, 1)
    for r in lib.trevc(side="R", howmny="A", n=n, t=t, mm=n), lib.geev(
        jobvl="N", jobvr="V", n=n, a=t
    ):
        num.assert_small(abs(r.vr) - first, 1)
    start = dict(noinit=True, wr=-num.limits.tiny, wi=0, eps3=num.eps * size, smlnum=0, bignum=0)
    num.assert_small(abs(lib.laein(rightv=True, n=n, h=t, **start).vr) - first[:, 0], 1)


@pytest.mark.parametrize("trans", "NC")
def test_sylvester_equation_at_the_limits(lib, num, trans):
    """With a solution that would overflow, and with coefficients of extreme size."""
    huge, m, n = float(num.limits.max), 37, 21
    for size, gap, right in (1, 1e-3, huge / 2), (huge / 16, 1, huge / 2), (huge**-0.7, 1, 1):
        a, b = (num.rounded(schur_form(num, k, gap) * size) for k in (m, n))
        c = num.rounded(num.general(m, n) * right)
        r = lib.trsyl(trana=trans, tranb=trans, isgn=1, m=m, n=n, a=a, b=b, c=c)
        assert 0 < r.scale <= 1 and np.isfinite(r.c).all()
        unit = abs(wide(r.c)).max()
        a, b, x, c = a / size, b / size, wide(r.c) / unit, c * float(r.scale) / unit / size
        num.assert_small(op(trans, a) @ x + x @ op(trans, b) - c, (norm(a) + norm(b)) * norm(x))


@pytest.mark.parametrize("name", ["trsyl", "trsyl3"])
def test_sylvester_equation(lib, num, name):
    for m, n in num.shapes(2, 150):
        sign, (trana, tranb) = num.choice([1, -1]), num.random.choice(["N", "C"], 2)
        a, b, c = schur_form(num, m, 1), sign * schur_form(num, n, 1), num.general(m, n)
        r = lib.call(name, trana=trana, tranb=tranb, isgn=sign, m=m, n=n, a=a, b=b, c=c)
        assert r.info == 0 and r.scale == 1
        x = wide(r.c)
        num.assert_small(
            op(trana, a) @ x + sign * x @ op(tranb, b) - c, (norm(a) + norm(b)) * norm(x)
        )
    assert lib.call(name, trana="N", tranb="N", isgn=-1, m=m, n=m, a=a, b=a, c=a).info == 1


def test_reordering_and_conditions(lib, netlib, num):
    for n in num.sizes(70)[1:]:
        t = schur_form(num, n)
        given = dict(compq="V", n=n, t=t, q=np.eye(n))
        move = dict(ifst=num.integer(1, n), ilst=num.integer(1, n), **given)
        r, reference = lib.trexc(**move), netlib.trexc(**move)
        assert_schur(num, t, r.t, r.q)
        assert num.is_complex or (r.ifst, r.ilst) == (reference.ifst, reference.ilst)
        num.assert_small(diagonal_values(r.t) - diagonal_values(reference.t), n * norm(t))

        select, rows = selection(num, t)
        r, reference = (each.trsen(job="B", select=select, **given) for each in (lib, netlib))
        assert_schur(num, t, r.t, r.q)
        num.assert_small(values_of(num, r)[: r.m] - diagonal_values(t)[rows], n * norm(t))
        assert (
            r.s == pytest.approx(reference.s, rel=1e-3)
            and 0.3 * r.sep <= reference.sep <= 3 * r.sep
        )

        given = dict(howmny="S", select=select, n=n, t=t, mm=int(rows.sum()))
        v = netlib.trevc(side="B", **given)
        r, reference = (each.trsna(job="B", vl=v.vl, vr=v.vr, **given) for each in (lib, netlib))
        assert np.allclose(r.s, reference.s, rtol=1e-3)
        # An estimate depends on the basis, so it is judged by the separation that it stands for.
        for sep, value in zip(r.sep if n > 1 else [], diagonal_values(t)[rows]):
            shifted = t - value * np.eye(n)
            rest = np.linalg.svd(shifted)[2][:-1]
            exact = np.linalg.svd(rest @ shifted @ rest.conj().T, compute_uv=False)[-1]
            assert exact / (2 * n) ** 0.5 <= sep <= 3 * exact * n**0.5


@pytest.mark.parametrize("n", [130, pytest.param(800, marks=pytest.mark.long)])
def test_reordering_in_windows(lib, num, n):
    t = schur_form(num, n)
    w = diagonal_values(t)
    for chosen in selection(num, t)[1], w.real == w[-1].real, np.arange(n) >= 0:
        r = lib.trsen(job="N", compq="V", select=chosen, n=n, t=t, q=np.eye(n))
        assert r.info == 0 and r.m == chosen.sum()
        assert_schur(num, t, r.t, r.q)
        num.assert_small(values_of(num, r) - np.append(w[chosen], w[~chosen]), n * norm(t))


def test_inverse_iteration(lib, netlib, num):
    for n in num.sizes(40)[1:]:
        h = np.triu(num.general(n, n), -1) + 2 * np.eye(n, k=-1)
        h[n // 2, : n // 2] = 0
        h = num.rounded(h)
        found = netlib.hseqr(job="E", compz="N", n=n, ilo=1, ihi=n, h=h)
        w = values_of(num, found)
        given = dict(
            side="B", eigsrc=num.choice("QN"), initv="N", select=np.ones(n), n=n, h=h, mm=n
        )
        r = lib.hsein(wr=w.real, wi=w.imag, w=w, **given)
        assert r.info == 0 and r.m == n and not r.ifaill.any() and not r.ifailr.any()
        assert_eigenvectors(num, h, w, r.vl, r.vr)

        start = dict(noinit=False, vr=np.ones(n), vi=np.ones(n), smlnum=0, bignum=0)
        value = dict(wr=w[0] if num.is_complex else w[0].real, wi=w[0].imag)
        r = lib.laein(rightv=True, n=n, h=h, eps3=2 * num.eps * norm(h), **value, **start)
        x = r.vr + 1j * r.vi if len(r.vi) else r.vr
        assert r.info == 0 and abs(x).max() > 0.7
        num.assert_small(h @ x - w[0] * x, n * norm(h) * norm(x))


@pytest.mark.precisions("sd")
def test_two_by_two_blocks(lib, netlib, num):
    for trial in range(60):
        a = num.real(2, 2) if trial % 2 else num.random.integers(-2, 3, (2, 2)).astype(float)
        given = dict(zip("abcd", a.flat))
        r, reference = lib.lanv2(**given), netlib.lanv2(**given)
        assert_schur(
            num, a, np.array([[r.a, r.b], [r.c, r.d]]), np.array([[r.cs, -r.sn], [r.sn, r.cs]])
        )
        assert vars(r) == pytest.approx(vars(reference), abs=1e-3)

        m, n, flip = num.integer(1, 2), num.integer(1, 2), trial % 3 == 0
        a, b, c, trans = num.real(m, m), num.real(n, n), num.real(m, n), "NT"[flip]
        r = lib.lasy2(ltranl=flip, ltranr=False, isgn=-1, n1=m, n2=n, tl=a, tr=b, b=c)
        num.assert_small(op(trans, a) @ r.x - r.x @ b - r.scale * c, (norm(a) + norm(b)) * r.xnorm)
        r = lib.laln2(ltrans=flip, na=m, nw=n, smin=1e-20, ca=2, a=a, d1=1, d2=3, b=c, wr=0.5, wi=1)
        parts = np.array([1, 1j])[:n]
        matrix = 2 * op(trans, a) - parts @ [0.5, 1][:n] * np.diag([1, 3][:m])
        num.assert_solves(matrix, r.x @ parts, r.scale * c @ parts)

        t = np.triu(num.real(m + n, m + n))
        for k in [0] * (m == 2) + [m] * (n == 2):
            t[k + 1, k + 1], t[k + 1, k] = t[k, k], -t[k, k + 1]
        r = lib.laexc(wantq=True, n=m + n, t=t, q=np.eye(m + n), j1=1, n1=m, n2=n)
        assert_schur(num, t, r.t, r.q)
        num.assert_small(diagonal_values(r.t) - np.roll(diagonal_values(t), n), 4 * norm(t))


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("trans", "NC")
def test_quasi_triangular_systems(lib, num, trans):
    for n in num.sizes(50)[2:]:
        t, b, c = schur_form(num, n, 1), num.real(n), num.real(2 * n)
        t[1, 0] = 0
        given = dict(ltran=trans == "C", n=n, t=t, b=b, w=0.5, x=c)
        num.assert_solves(op(trans, t), lib.laqtr(lreal=True, **given).x, c[:n])
        x = lib.laqtr(lreal=False, **given).x
        matrix = t + 1j * np.vstack([b, 0.5 * np.eye(n)[1:]])
        num.assert_solves(op(trans, matrix), x[:n] + 1j * x[n:], c[:n] + 1j * c[n:])
