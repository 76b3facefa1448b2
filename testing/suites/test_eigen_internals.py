"""The internal routines of bisection, inverse iteration and MRRR."""

import numpy as np
import pytest
from harness.library import Orthant
from harness.numbers import norm, wide
from harness.spectra import TRIDIAGONALS, assert_pairs, dense, selections

real_only = pytest.mark.precisions("sd")


class Tridiagonal:
    """In the forms that the routines take. e and e2 have a spare last element."""

    def __init__(self, num, n, kind="random"):
        d, e = (num.rounded(1.0 * x) for x in TRIDIAGONALS[kind](num, n))
        self.n, self.d, self.e = n, d, np.append(e, 0)
        self.e2, self.a = num.rounded(self.e**2), dense(d, e)
        self.w, self.pivmin = np.linalg.eigvalsh(self.a), 4 * num.limits.tiny
        self.squared = dict(n=n, d=d, e2=self.e2, pivmin=self.pivmin)


class Factors:
    """L D L^T, whose eigenvalues are far from 0 and from each other."""

    def __init__(self, num, n):
        self.n, self.below = n, num.rounded(num.real(n - 1) / n)
        self.d = num.random.permutation(np.arange(n) - n // 3 + 0.5)
        self.ld = num.rounded(self.below * self.d[:-1])
        self.lld = num.rounded(self.ld * self.below)
        self.a = product(self.d, self.below)
        self.w, self.z = np.linalg.eigh(self.a)
        self.given = dict(n=n, d=self.d, pivmin=num.limits.tiny * n * n)


def product(d, multipliers):
    factor = np.eye(len(d)) + np.diag(wide(multipliers), -1)
    return factor * wide(d) @ factor.T


def orders(num, largest=60):
    return num.sizes(largest, 2)[1:]


def between(w):
    """Points that have 0, 1, ... eigenvalues below them."""
    return np.concatenate([[w[0] - 1], 0.45 * w[1:] + 0.55 * w[:-1], [w[-1] + 1]])


def assert_encloses(num, w, errors, exact, width, a):
    assert np.all(np.abs(wide(w) - exact) <= errors + 30 * num.eps * norm(a))
    assert np.all(errors <= width + 4 * num.eps * np.abs(exact) + 100 * num.limits.tiny)


@real_only
def test_counts(lib, netlib, num):
    for n in orders(num):
        f, t = Factors(num, n), Tridiagonal(num, n, "toeplitz")
        i, j = sorted(num.random.choice(n + 1, 2, replace=False))
        for r in 1, num.integer(1, n), n:
            given = dict(f.given, lld=f.lld, sigma=between(f.w)[i], r=r)
            assert lib.laneg(**given).result == netlib.laneg(**given).result == i
        for jobt, m, e in ("T", t, t.e), ("L", f, f.below):
            vl, vu = between(m.w)[[i, j]]
            given = dict(jobt=jobt, n=n, vl=vl, vu=vu, d=m.d, e=e, pivmin=t.pivmin)
            for r in lib.larrc(**given), netlib.larrc(**given):
                assert (r.info, r.lcnt, r.rcnt, r.eigcnt) == (0, i, j, j - i)


@real_only
def test_counts_across_zero_pivots(lib, netlib, num):
    ones = dict(n=6, d=np.ones(6), pivmin=num.limits.tiny)
    expected = np.sum(np.linalg.eigvalsh(product(np.ones(6), np.ones(5))) < 1)
    for r in range(1, 7):
        assert lib.laneg(lld=np.ones(5), sigma=1, r=r, **ones).result == expected
    for jobt in "TL":
        r = lib.larrc(jobt=jobt, vl=1, vu=3, e=np.zeros(5), **dict(ones, d=np.arange(6.0)))
        assert (r.lcnt, r.rcnt) == (2, 4)


def intervals(r, mmax):
    """Those that have eigenvalues, in order."""
    ends, counts = r.ab.reshape(2, mmax)[:, : r.mout], r.nab.reshape(2, mmax)[:, : r.mout]
    order = [j for j in np.argsort(counts[0]) if counts[0, j] < counts[1, j]]
    return ends[:, order], counts[:, order]


@real_only
def test_interval_lists(lib, netlib, num):
    for n in orders(num, 40):
        t, mmax = Tridiagonal(num, n, "toeplitz"), n + 2
        cut, room = between(t.w)[n // 2], np.zeros(mmax - 2)
        given = dict(t.squared, mmax=mmax, minp=2, nbmin=0, abstol=1e-4, reltol=2 * num.eps, e=t.e)
        given.update(ab=np.concatenate([[-1.1, cut], room, [cut, 5.3], room]), c=np.ones(mmax))
        r = lib.laebz(ijob=1, nitmax=0, nab=np.zeros(2 * mmax), **given)
        assert r.mout == n and list(r.nab[[0, 1, mmax, mmax + 1]]) == [0, n // 2, n // 2, n]

        for nitmax in 2, 40:
            search = dict(given, ijob=2, nitmax=nitmax, nab=r.nab)
            ours, theirs = lib.laebz(**search), netlib.laebz(**search)
            assert (ours.info, ours.mout) == (theirs.info, theirs.mout)
            (ends, counts), expected = intervals(ours, mmax), intervals(theirs, mmax)
            assert np.array_equal(counts, expected[1])
            num.assert_small(ends - expected[0], 5)

        targets = np.array([n // 4, n - n // 4])
        given.update(c=np.concatenate([[cut - 0.01, cut + 0.01], room]), nab=r.nab)
        r = lib.laebz(ijob=3, nitmax=40, nval=targets, **given)
        assert r.info == 0 and sorted(r.nval) == sorted(targets)
        assert np.array_equal(r.ab[:2], r.ab[mmax:][:2]) or n == 1
        assert np.array_equal(np.searchsorted(t.w, r.ab[:2]), r.nval)
    assert lib.laebz(ijob=4, nitmax=1, **given).info == -1
    tight = dict(given, mmax=2, minp=1, ab=np.array([-1, 0, 5, 0]), nab=np.array([0, 0, n, 0]))
    assert lib.laebz(ijob=2, nitmax=40, **tight).info == 3


@real_only
def test_splitting_and_relative_accuracy(lib, netlib, num):
    for n in orders(num):
        t = Tridiagonal(num, n)
        for spltol in -0.1, 0.4:
            given = dict(n=n, d=t.d, e=t.e, e2=t.e2, spltol=spltol, tnrm=2)
            ours, theirs = lib.larra(**given), netlib.larra(**given)
            assert list(ours.isplit[: ours.nsplit]) == list(theirs.isplit[: theirs.nsplit])
            assert np.array_equal(ours.e, theirs.e) and np.array_equal(ours.e2, theirs.e2)
        for d in t.d, t.d + 4:
            assert lib.larrr(n=n, d=d, e=t.e).info == netlib.larrr(n=n, d=d, e=t.e).info


@real_only
def test_refinement(lib, num):
    for n in orders(num):
        t, f, tolerance = Tridiagonal(num, n), Factors(num, n), num.choice([1e-3, 4 * num.eps])
        first = num.integer(1, n)
        last, offset = num.integer(first, n), num.integer(0, first - 1)
        r = lib.larrk(iw=first, gl=-3, gu=3, reltol=tolerance, **t.squared)
        assert r.info == 0
        assert_encloses(num, r.w, r.werr, t.w[first - 1], tolerance * abs(r.w), t.a)

        noise, errors = 0.05 * num.real(n), np.full(n - offset, 0.02)
        given = dict(ifirst=first, ilast=last, offset=offset, werr=errors, spdiam=2 * n)
        own, part = slice(first - 1 - offset, last - offset), slice(first - 1, last)
        r = lib.larrj(w=(t.w + noise)[offset:], rtol=tolerance, **t.squared, **given)
        assert_encloses(num, r.w[own], r.werr[own], t.w[part], tolerance * abs(r.w[own]), t.a)

        given.update(w=(f.w + noise)[offset:], wgap=np.diff(f.w)[offset:] - 0.1, lld=f.lld)
        twist = num.choice([-1, num.integer(1, n)])
        r = lib.larrb(rtol1=tolerance, rtol2=tolerance, twist=twist, **f.given, **given)
        w, errors = wide(r.w[own]), wide(r.werr[own])
        assert_encloses(num, w, errors, f.w[part], tolerance * (2 + abs(w)), f.a)
        gaps = np.diff(w) - errors[1:] - errors[:-1]
        num.assert_small(r.wgap[own][: last - first] - gaps, n * n)


def block_values(t, r):
    """The eigenvalue that each pair of a block and a place stands for."""
    edges = [0, *r.isplit[: r.nsplit]]
    spectra = [np.linalg.eigvalsh(t.a[i:j, i:j]) for i, j in zip(edges, edges[1:])]
    return np.array([spectra[b - 1][i - 1] for b, i in zip(r.iblock[: r.m], r.indexw)])


@real_only
@pytest.mark.parametrize("kind", ["random", "glued", "split", "identity"])
def test_bisection_with_error_bounds(lib, num, kind):
    for n in orders(num):
        t = Tridiagonal(num, n, kind)
        ends = np.flatnonzero(t.e == 0) + 1
        for selection, expected in selections(num, t.a):
            order, blocks = num.choice("BE"), dict(nsplit=len(ends), isplit=ends)
            r = lib.larrd(order=order, reltol=4 * num.eps, **t.squared, **blocks, **selection)
            assert (r.info, r.m) == (0, len(expected))
            vars(r).update(blocks)
            w, exact = wide(r.w[: r.m]), block_values(t, r)
            assert_encloses(num, w, r.werr[: r.m], exact, 4 * num.eps * abs(w), t.a)
            assert_pairs(num, t.a, expected, np.sort(w) if order == "B" else w, None)
            assert np.all((r.wl <= w + r.werr[: r.m]) & (w - r.werr[: r.m] <= r.wu))


def roots(library, num, t, selection):
    tolerances = dict(rtol1=num.eps**0.5, rtol2=8 * num.eps, spltol=-2 * num.eps)
    return library.larre(n=t.n, d=t.d, e=t.e, e2=t.e2, **tolerances, **selection)


def assert_vectors_from_roots(library, num, t, r, expected, dol=1, dou=None):
    names = "vl vu d pivmin isplit m w werr wgap iblock indexw gers".split()
    given = {name: getattr(r, name) for name in names}
    tolerances = dict(minrgp=1e-3, rtol1=num.eps**0.5, rtol2=8 * num.eps)
    v = library.larrv(n=t.n, l=r.e, dol=dol, dou=dou or r.m, **given, **tolerances)
    assert v.info == 0
    wanted = np.arange(dol - 1, dou or r.m)
    assert not np.delete(v.z, wanted, axis=1).any()
    for j in wanted:
        first, last = v.isuppz[2 * j : 2 * j + 2]
        assert not v.z[: first - 1, j].any() and not v.z[last:, j].any()
    order = wanted[np.argsort(v.w[wanted])]
    assert_pairs(num, t.a, np.sort(expected), v.w[order], v.z[:, order])


@pytest.mark.parametrize("kind", TRIDIAGONALS)
@pytest.mark.parametrize("largest", [70, pytest.param(400, marks=pytest.mark.long)])
def test_both_halves_of_mrrr(lib, num, precision, random, largest, kind):
    real = Orthant({"c": "s", "z": "d"}.get(precision, precision), random)
    for n in orders(num, largest)[num.integer(0, 1) :: 2]:
        t = Tridiagonal(num, n, kind)
        for selection, expected in selections(num, t.a):
            r = roots(real, num, t, selection)
            assert (r.info, r.m) == (0, len(expected))
            ends = r.isplit[: r.nsplit] - 1
            shifts = np.repeat(wide(r.e[ends]), np.diff(ends, prepend=-1))
            multipliers = np.where(np.isin(np.arange(n), ends), 0, r.e)[:-1]
            num.assert_small(product(r.d, multipliers) + np.diag(shifts) - t.a, 4 * norm(t.a))
            w = r.w[: r.m] + shifts[ends][r.iblock[: r.m] - 1]
            assert_pairs(num, t.a, expected, np.sort(w), None)
            if r.m:
                assert_vectors_from_roots(lib, num, t, r, expected)
                dol = num.integer(1, r.m)
                dou = num.integer(dol, r.m)
                assert_vectors_from_roots(lib, num, t, r, w[dol - 1 : dou], dol, dou)


@real_only
def test_each_half_of_mrrr_serves_netlibs_other(lib, netlib, num):
    for n in orders(num)[2:]:
        t = Tridiagonal(num, n, "toeplitz")
        for selection, expected in list(selections(num, t.a))[:2]:
            for first, second in (lib, netlib), (netlib, lib):
                assert_vectors_from_roots(second, num, t, roots(first, num, t, selection), expected)


@real_only
def test_shift_to_a_cluster(lib, num):
    for n in orders(num)[1:]:
        f, first = Factors(num, n), num.integer(1, n - 1)
        estimates = dict(w=f.w, werr=np.full(n, 1e-4), wgap=np.ones(n), clgapl=0.5, clgapr=0.5)
        cluster = dict(clstrt=first, clend=first + 1, spdiam=n)
        r = lib.larrf(l=f.below, ld=f.ld, **cluster, **estimates, **f.given)
        assert r.info == 0
        assert 0 < f.w[first - 1] - r.sigma < 0.2 or 0 < r.sigma - f.w[first] < 0.2
        shifted = f.a - r.sigma * np.eye(n)
        num.assert_small(product(r.dplus, r.lplus) - shifted, norm(f.a) + norm(r.dplus[None]))


def test_twisted_factorization(lib, netlib, num):
    for n in orders(num):
        f, j = Factors(num, n), num.integer(0, n - 1)
        for twist, first, last in (0, 1, n), (num.integer(1, n), 1, n), (0, 1 + n // 4, n - n // 4):
            given = dict(
                f.given, l=f.below, ld=f.ld, lld=f.lld, b1=first, bn=last, r=twist, gaptol=0
            )
            given.update({"lambda": f.w[j] + 0.125}, z=np.zeros(n), wantnc=num.choice([0, 1]))
            ours, theirs = lib.lar1v(**given), netlib.lar1v(**given)
            assert (ours.r, ours.negcnt) == (theirs.r, theirs.negcnt)
            assert np.array_equal(ours.isuppz, theirs.isuppz)
            for name in "z ztz mingma nrminv resid rqcorr".split():
                expected = getattr(theirs, name)
                if np.isfinite(theirs.ztz):
                    num.assert_small(getattr(ours, name) - expected, 10 * n * norm(expected))
        given.update({"lambda": f.w[j]}, b1=1, bn=n, r=0, gaptol=num.eps)
        r = lib.lar1v(**given)
        assert np.array_equal(np.flatnonzero(r.z)[[0, -1]] + 1, r.isuppz)
        assert_pairs(num, f.a, f.w[[j]], f.w[[j]], (r.z * r.nrminv)[:, None])


@real_only
def test_shifted_lu(lib, netlib, num):
    for n in orders(num):
        d, above, below, y = num.real(n), num.real(n - 1), num.real(n - 1), num.real(n)
        a = np.diag(d - 0.25) + np.diag(above, 1) + np.diag(below, -1)
        given = dict({"lambda": 0.25}, n=n, a=d, b=above, c=below, tol=num.choice([0, 0.2]))
        ours, theirs = vars(lib.lagtf(**given)), vars(netlib.lagtf(**given))
        assert np.array_equal(ours["in"], theirs["in"])
        for name in "abcd":
            num.assert_small(ours[name] - theirs[name], 100 * n * norm(theirs[name]))
        factors = {name: ours[name] for name in ("a", "b", "c", "d", "in")}
        for job in 1, -1, 2, -2:
            r = lib.lagts(job=job, n=n, y=y, tol=0, **factors)
            assert r.info == 0
            assert r.tol == netlib.lagts(job=job, n=n, y=y, tol=0, **factors).tol
            num.assert_solves(a if job % 2 else a.T, r.y, y)
        factors["a"][n // 2] = 0
        for job in 1, 2:
            assert lib.lagts(job=job, n=n, y=y, tol=0, **factors).info == n // 2 + 1
            r = lib.lagts(job=-job, n=n, y=y, tol=1e-3, **factors)
            expected = netlib.lagts(job=-job, n=n, y=y, tol=1e-3, **factors).y
            num.assert_small(r.y - expected, 100 * n * norm(expected))


@real_only
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite(lib, num, bad):
    t, every = Tridiagonal(num, 9), dict(range="A", vl=0, vu=0, il=0, iu=0)
    r = roots(lib, num, t, every)
    t.d[4] = r.d[4] = bad
    assert roots(lib, num, t, every).info == 1
    assert lib.larrd(order="E", reltol=0, nsplit=1, isplit=[9], **t.squared, **every).info == 4
    assert lib.larrk(iw=2, gl=-3, gu=3, reltol=0, **t.squared).info == -1
    estimates = dict(ifirst=1, ilast=9, offset=0, w=t.w, werr=np.ones(9), spdiam=6)
    assert np.isnan(lib.larrj(rtol=0, **estimates, **t.squared).w).all()
    with pytest.raises(AssertionError, match="info"):
        assert_vectors_from_roots(lib, num, t, r, t.w)
