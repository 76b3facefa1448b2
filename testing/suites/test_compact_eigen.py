"""The Hermitian eigenproblem in packed and band storage, and by the two-stage routines."""

import numpy as np
import pytest
from harness.compact import banded, from_band, to_band, to_packed, widths
from harness.numbers import adjoint, norm, op, triangle, wide
from harness.spectra import dense


def half(uplo, a, kd):
    return to_band(a, *widths(uplo, kd))


def whole(uplo, ab, kd):
    kept = wide(from_band(ab, ab.shape[1], *widths(uplo, kd)))
    return kept + adjoint(kept) - np.diag(kept.diagonal().real)


def width(num, n):
    return num.choice([0, 1, 2, num.integer(3, 8), num.integer(0, n // 2), num.integer(0, n + 2)])


class Problem:
    """A random problem for the driver `name`, with its arguments and its eigenvalues."""

    def __init__(self, num, name, n):
        self.name, self.n, self.uplo = name, n, num.choice("UL")
        self.is_pencil, self.selects = name[2] == "g", name[4:5] in ("x", "r")
        self.ka = width(num, n) if name[1] == "b" else n
        self.kb = num.choice([self.ka, num.integer(0, self.ka)])
        self.itype = num.integer(1, 3) if self.is_pencil and name[1] != "b" else 1
        self.a = banded(num.hermitian(n), self.ka, self.ka)
        self.b = banded(num.definite(n), self.kb, self.kb) if self.is_pencil else np.eye(n)
        factor = np.linalg.cholesky(self.b)
        basis = adjoint(np.linalg.inv(factor)) if self.itype == 1 else factor
        self.reduced = adjoint(basis) @ self.a @ basis
        self.w = np.linalg.eigvalsh(self.reduced)

    def arguments(self):
        uplo, storage, pencil = self.uplo, self.name[1], {}
        if storage == "b":
            given = {"ab": half(uplo, self.a, self.ka), "ka" if self.is_pencil else "kd": self.ka}
            pencil = dict(bb=half(uplo, self.b, self.kb), kb=self.kb)
        elif storage == "p":
            given = dict(ap=to_packed(uplo, self.a))
            pencil = dict(bp=to_packed(uplo, self.b), itype=self.itype)
        else:
            given, pencil = dict(a=self.a), dict(b=self.b, itype=self.itype)
        return dict(uplo=uplo, n=self.n, **given, **(pencil if self.is_pencil else {}))

    def selection(self, num, ranges="AVI"):
        """The arguments, and the places that they select."""
        if not self.selects:
            return {}, slice(0, self.n)
        kind = num.choice(ranges) if self.n else "A"
        first = num.integer(0, max(self.n - 1, 0)) if kind != "A" else 0
        end = num.integer(first + 1, self.n) if kind != "A" else self.n
        edges = np.concatenate([self.w[:1] - 1, (self.w[1:] + self.w[:-1]) / 2, self.w[-1:] + 1])
        vl, vu = edges[[first, end]] if self.n else (0, 1)
        return dict(range=kind, vl=vl, vu=vu, il=first + 1, iu=end, abstol=0), slice(first, end)

    def assert_vectors(self, num, w, z):
        a, b, n = self.a, self.b, self.n
        metric = np.linalg.inv(b) if self.itype == 3 else b
        num.assert_small(adjoint(z) @ metric @ z - np.eye(len(w)), n)
        if self.itype == 1:
            num.assert_small(a @ z - b @ z * w, n * norm(a) * norm(z))
        else:
            product = a @ b if self.itype == 2 else b @ a
            num.assert_small(product @ z - z * w, n * norm(a) * norm(b) * norm(z))


DRIVERS = [s + p + v for s in ("sp", "sb") for p in ("ev", "gv") for v in ("", "d", "x")]
DRIVERS += [f"{name}_2stage" for name in "syev syevd syevx syevr sygv sbev sbevd sbevx".split()]


def jobs(name):
    return "N" if "2stage" in name else "NV"


@pytest.mark.parametrize("name", DRIVERS)
def test_drivers(lib, num, name):
    for n in num.sizes(130, 6):
        for jobz in jobs(name):
            p = Problem(num, name, n)
            selection, places = p.selection(num)
            r = lib.call(name, jobz=jobz, **p.arguments(), **selection)
            m = len(p.w[places])
            assert r.info == 0 and (not p.selects or r.m == m)
            num.assert_small(r.w[:m] - p.w[places], n * norm(p.reduced))
            if jobz == "V" and n:
                p.assert_vectors(num, wide(r.w[:m]), wide(r.z[:, :m]))
                assert not (p.selects and r.ifail[:m].any())
            if jobz == "V" and n and p.selects and name[1] == "b":
                t = adjoint(wide(r.q)) @ p.a @ wide(r.q)
                num.assert_small(t - banded(t, 1, 1), n * norm(p.reduced))


@pytest.mark.parametrize("name", DRIVERS)
def test_drivers_at_extreme_scales(lib, num, name):
    for exponent in num.limits.minexp + 40, num.limits.maxexp - 16:
        p = Problem(num, name, num.integer(20, 40))
        p.a = p.a * 2.0**exponent
        selection, places = p.selection(num, "AI")
        r = lib.call(name, jobz=num.choice(jobs(name)), **p.arguments(), **selection)
        w = wide(r.w[: len(p.w[places])]) / 2.0**exponent
        num.assert_small(w - p.w[places], p.n * norm(p.reduced))


@pytest.mark.parametrize("name", DRIVERS)
def test_drivers_report_input_that_is_not_finite(lib, num, name):
    for n, bad in [(1, np.nan), (7, np.inf), (40, np.nan)]:
        for matrix in "ab"[: 1 + (name[2] == "g")]:
            p, i = Problem(num, name, n), num.integer(0, n - 1)
            getattr(p, matrix)[i, i] = bad
            given = {**p.arguments(), **p.selection(num, "A")[0]}
            r = lib.call(name, via="fortran", jobz=num.choice(jobs(name)), **given)
            assert r.info > 0 and (r.info > n) == (matrix == "b") and np.isnan(r.w).all()


def differences(n, power):
    a = np.pad(np.eye(n), [(1, 1), (0, 0)])
    for _ in range(power):
        a[1:-1] = a[1:-1] / 2 - (a[2:] + a[:-2]) / 4
    return a[1:-1]


@pytest.mark.parametrize("power", [2, 20])
def test_long_bands(lib, num, power):
    """A power of the second difference matrix, whose eigenvalues are known."""
    n, uplo = num.integer(800, 820), num.choice("UL")
    a = differences(n, power)
    w = np.sin(np.arange(1, n + 1) * np.pi / (2 * n + 2)) ** (2 * power)
    given = dict(jobz="N", uplo=uplo, n=n, ab=half(uplo, a, power))
    num.assert_small(lib.sbev(kd=power, **given).w - w, n)
    b = differences(n, 2) + np.eye(n)
    r = lib.sbgv(ka=power, kb=2, bb=half(uplo, b, 2), **given)
    num.assert_small(r.w - np.sort(w / (1 + w ** (2 / power))), n)


@pytest.mark.parametrize("uplo", "UL")
def test_packed_reduction(lib, num, uplo):
    for n in num.sizes(130, 4):
        a = num.hermitian(n)
        r = lib.sptrd(uplo=uplo, n=n, ap=to_packed(uplo, a))
        reflectors = dict(uplo=uplo, ap=r.ap, tau=r.tau)
        q = wide(lib.call("upgtr", n=n, **reflectors).q)
        num.assert_orthonormal(q)
        num.assert_small(q @ dense(r.d, r.e) @ adjoint(q) - a, n * norm(a))
        for side in "LR":
            trans, k = num.choice("NC" if num.is_complex else "NT"), num.integer(0, 20)
            c = num.general(*((n, k) if side == "L" else (k, n)))
            shape = dict(m=c.shape[0], n=c.shape[1])
            product = lib.call("upmtr", side=side, trans=trans, c=c, **shape, **reflectors).c
            expected = op(trans, q) @ c if side == "L" else c @ op(trans, q)
            num.assert_small(product - expected, n * norm(c))


def test_packed_pencil_reduction(lib, num):
    for n in num.sizes(130):
        p = Problem(num, "spgv", n)
        factor = np.linalg.cholesky(p.b)
        bp = to_packed(p.uplo, adjoint(factor) if p.uplo == "U" else factor)
        r = lib.spgst(**{**p.arguments(), "bp": bp})
        num.assert_small(r.ap - to_packed(p.uplo, p.reduced), n * n * norm(p.reduced))
        kept = lib.spgv(jobz="N", **p.arguments()).bp
        num.assert_small(kept - bp, n * norm(bp))


@pytest.mark.parametrize("vect", "NVU")
def test_band_reduction(lib, num, vect):
    for n in num.sizes(100, 8):
        p, x = Problem(num, "sbev", n), num.unitary(n) if vect == "U" else np.eye(n)
        r = lib.sbtrd(vect=vect, **p.arguments(), **({"q": x} if vect == "U" else {}))
        t = dense(r.d, r.e)
        assert np.array_equal(banded(whole(p.uplo, r.ab, p.ka), 1, 1), t)
        num.assert_small(np.linalg.eigvalsh(t) - p.w, n * norm(p.a))
        if vect != "N":
            q = adjoint(x) @ wide(r.q)
            num.assert_orthonormal(q)
            num.assert_small(q @ t @ adjoint(q) - p.a, n * norm(p.a))


def test_band_pencil_reduction(lib, netlib, num):
    for n in num.sizes(100, 14):
        p = Problem(num, "sbgv", n)
        split = dict(uplo=p.uplo, n=n, kd=p.kb, ab=p.arguments()["bb"])
        s = lib.pbstf(**split)
        assert s.info == 0
        if p.kb <= n:
            factors = [whole(p.uplo, r.ab, p.kb) for r in (s, netlib.pbstf(**split))]
            num.assert_small(factors[0] - factors[1], n * norm(factors[1]))
        given = {**p.arguments(), "bb": s.ab}
        r = lib.sbgst(vect="V", **given)
        x, c = wide(r.x), whole(p.uplo, r.ab, p.ka)
        num.assert_small(adjoint(x) @ p.b @ x - np.eye(n), n)
        num.assert_small(adjoint(x) @ p.a @ x - c, n * norm(c))
        c = whole(p.uplo, lib.sbgst(vect="N", **given).ab, p.ka)
        num.assert_small(np.linalg.eigvalsh(c) - p.w, n * norm(c))


def test_split_cholesky_names_the_bad_pivot(lib):
    for i in range(9):
        b = banded(np.ones((9, 9)), 2, 2) + 5 * np.eye(9)
        b[i, i] = -1
        assert lib.pbstf(uplo="L", n=9, kd=2, ab=half("L", b, 2)).info == i + 1


def first_stage_q(uplo, r, kd):
    n = len(r.a)
    v, q = wide(adjoint(r.a) if uplo == "U" else r.a), np.eye(n)
    for j in range(n - kd):
        h = np.concatenate([np.zeros(j + kd), [1], v[j + kd + 1 :, j]])
        q = q - r.tau[j] * np.outer(q @ h, h.conj())
    return q


@pytest.mark.parametrize("uplo", "UL")
def test_stages_of_the_reduction(lib, num, uplo):
    for n in num.sizes(130):
        a, kd = num.hermitian(n), max(width(num, n), 1)
        r = lib.sytrd_sy2sb(uplo=uplo, n=n, kd=kd, a=a)
        q = first_stage_q(uplo, r, kd)
        num.assert_small(q @ whole(uplo, r.ab, kd) @ adjoint(q) - a, n * norm(a))

        given, least = dict(vect="N", uplo=uplo, n=n), max(4 * n, 1)
        second = lib.sytrd_sb2st(stage1=num.choice("NY"), kd=kd, ab=r.ab, lhous=least, **given)
        both = lib.sytrd_2stage(a=triangle(uplo, a), lhous2=least, **given)
        for t in second, both:
            w = np.linalg.eigvalsh(dense(t.d, t.e))
            num.assert_small(w - np.linalg.eigvalsh(a), n * norm(a))
        assert lib.sytrd_2stage(a=a, lhous2=-1, **given).hous2[0] == least


@pytest.mark.parametrize("uplo", "UL")
def test_tasks_of_a_sweep_match_netlibs(lib, netlib, num, uplo):
    n, nb = 11, 4
    a = banded(num.hermitian(n), nb, nb)
    state = dict(a=half(uplo, a, 2 * nb), v=np.zeros(2 * n), tau=np.zeros(2 * n))
    for sweep in 1, 2:
        for st in range(sweep + 1, n, nb):
            for ttype in 1 if st == sweep + 1 else 3, 2:
                task = dict(uplo=uplo, wantz=False, ttype=ttype, st=st, ed=min(st + nb - 1, n))
                task.update(sweep=sweep, n=n, nb=nb, ib=1, ldvt=1, **state)
                ours, theirs = lib.sb2st_kernels(**task), netlib.sb2st_kernels(**task)
                state = {name: getattr(theirs, name) for name in state}
                for name, expected in state.items():
                    num.assert_small(getattr(ours, name) - expected, n * norm(expected))
