import os

import numpy as np
import pytest
from harness import schur
from harness.numbers import adjoint, norm, wide
from harness.schur import assert_eigenvectors, assert_schur, diagonal_values, values_of


def check_drivers(lib, num, a):
    n = len(a)
    r = lib.geev(jobvl="V", jobvr="V", n=n, a=a, via="fortran" if n > 20 else None)
    w = values_of(num, r)
    assert r.info == 0
    assert_eigenvectors(num, a, w, r.vl, r.vr)
    num.assert_small(np.linalg.norm(schur.complex_vectors(num, w, r.vr), axis=0) - 1, n * n)
    if n > 20:
        assert np.array_equal(
            w, values_of(num, lib.geev(jobvl="N", jobvr="N", n=n, a=a, via="fortran"))
        )
    r = lib.gees(jobvs="V", sort="N", n=n, a=a)
    assert r.info == 0
    assert_schur(num, a, r.a, r.vs)
    num.assert_small(values_of(num, r) - diagonal_values(r.a), n * norm(a))


def test_random_matrices(lib, num):
    for n in num.sizes(230, 4):
        check_drivers(lib, num, num.general(n, n))


KINDS = [*schur.KINDS, "lower Jordan", "Grcar", "rank one", "coupled swaps"]


@pytest.mark.parametrize("kind", KINDS)
def test_hard_matrices(lib, num, kind):
    for n in 2, 4, 11, num.sizes(160)[-1]:
        check_drivers(lib, num, schur.hard_matrix(num, kind, n))


@pytest.mark.long
@pytest.mark.parametrize("kind", KINDS)
def test_large_hard_matrices(lib, num, kind):
    check_drivers(lib, num, schur.hard_matrix(num, kind, 800 - num.integer(0, 1)))


ORDERS = [3, 10, 45, pytest.param(800, marks=pytest.mark.long)]


@pytest.mark.parametrize("n", ORDERS)
def test_badly_scaled_matrix(lib, num, n):
    """Balancing finds the Hermitian matrix behind it."""
    normal, reach = num.hermitian(n), num.limits.maxexp // 5
    grades = 2.0 ** num.random.integers(-reach, reach, (n, 1))
    r = lib.geev(jobvl="N", jobvr="V", n=n, a=normal * grades / grades.T)
    w = values_of(num, r)
    num.assert_small(np.sort_complex(w) - np.linalg.eigvalsh(normal), n * norm(normal))
    v = schur.complex_vectors(num, w, r.vr) / grades
    v /= abs(v).max(axis=0)
    num.assert_small(normal @ v - v * w, n * norm(normal) * norm(v))


@pytest.mark.parametrize("n", ORDERS)
def test_roots_of_unity(lib, num, n):
    w = values_of(num, lib.geev(jobvl="N", jobvr="N", n=n, a=schur.hard_matrix(num, "cyclic", n)))
    turns = np.round(np.angle(w) * n / (2 * np.pi)).astype(int) % n
    assert sorted(turns) == list(range(n))
    num.assert_small(w - np.exp(2j * np.pi * turns / n), n * n**0.5)


def test_small_integer_matrices(lib, num):
    """They are rich in ties, exact zeros and multiple eigenvalues."""
    for _ in range(40):
        n = num.integer(3, 7)
        check_drivers(lib, num, np.round(num.general(n, n) * num.choice([0.6, 1.2])))


def test_small_matrices_follow_netlib(lib, netlib, num):
    for a in [[1, 2], [3, 4]], [[0, -1], [2, 0]], [[1, 2, 3], [4, 5, 6], [7, 8, 10]]:
        given = dict(jobvl="V", jobvr="V", n=len(a), a=np.array(a, float))
        r, reference = lib.geev(**given), netlib.geev(**given)
        if not num.is_complex or a[0][0]:  # a tie has no order
            num.assert_small(values_of(num, r) - values_of(num, reference), 30)
            num.assert_small(r.vr - reference.vr, 30)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite(lib, num, bad):
    a, given = num.general(9, 9), dict(n=9, via="fortran")
    a[3, 4] = bad
    for r in (
        lib.geev(jobvl="N", jobvr="V", a=a, **given),
        lib.gees(jobvs="V", sort="N", a=a, **given),
        lib.hseqr(job="S", compz="I", ilo=1, ihi=9, h=a, **given),
    ):
        assert r.info == 9 and np.isnan(values_of(num, r)).all()


@pytest.mark.skipif("ORTHANT_TEST_SERVER" in os.environ, reason="a server cannot call back")
def test_sorted_schur_form(lib, netlib, num):
    for n in num.sizes(100)[1:]:
        a = num.general(n, n)
        given = dict(jobvs="V", sort="S", select=lambda z: z.real > 0, n=n, a=a)
        expert = lib.geesx(sense="B", **given)
        reference = netlib.geesx(sense="B", liwork=n * n, **given)
        for r in lib.gees(**given), expert:
            assert r.info == 0 and r.sdim == reference.sdim
            assert np.array_equal(values_of(num, r).real > 0, np.arange(n) < r.sdim)
            assert_schur(num, a, r.a, r.vs)
        assert expert.rconde == pytest.approx(reference.rconde, rel=0.01)
        assert 0.05 < expert.rcondv / reference.rcondv < 20


def test_expert_drivers(lib, netlib, num):
    for n in num.sizes(40)[1:]:
        a = num.general(n, n)
        given = dict(balanc=num.choice("NPSB"), jobvl="V", jobvr="V", sense="B", n=n, a=a)
        r, reference = lib.geevx(**given), netlib.geevx(**given)
        assert_eigenvectors(num, a, values_of(num, r), r.vl, r.vr)
        assert r.abnrm == pytest.approx(reference.abnrm, rel=1e-5)
        assert np.allclose(np.sort(r.rconde), np.sort(reference.rconde), rtol=0.01)
        assert np.allclose(np.log(np.sort(r.rcondv) / np.sort(reference.rcondv)), 0, atol=2)
        r = lib.geesx(jobvs="V", sort="N", sense="N", n=n, a=a)
        assert_schur(num, a, r.a, r.vs)


@pytest.mark.parametrize("job", "NPSB")
def test_balancing(lib, netlib, num, job):
    for n in num.sizes(60):
        grades = 2.0 ** num.random.integers(-12, 12, n)
        a = num.general(n, n) * (abs(num.real(n, n)) < 2.5 / max(n, 1)) * grades / grades[:, None]
        r, reference = lib.gebal(job=job, n=n, a=a), netlib.gebal(job=job, n=n, a=a)
        assert r.ihi - r.ilo == reference.ihi - reference.ilo
        given = dict(job=job, n=n, ilo=r.ilo, ihi=r.ihi, scale=r.scale, m=n, v=np.eye(n))
        right, left = (wide(lib.gebak(side=side, **given).v) for side in "RL")
        assert np.array_equal(left.T @ a @ right, r.a)
        assert norm(r.a) <= 4 * norm(reference.a)


def test_hessenberg_reduction(lib, netlib, num):
    for n in num.sizes(230, 4)[1:]:
        ilo, ihi = num.integer(1, 1 + n // 20), n - num.integer(0, n // 20)
        a, c = num.general(n, n), num.general(n, 3)
        a[:, : ilo - 1], a[ihi:] = np.triu(a)[:, : ilo - 1], np.triu(a)[ihi:]
        given = dict(ilo=ilo, ihi=ihi)
        for r in lib.gehd2(n=n, a=a, **given), lib.gehrd(n=n, a=a, **given):
            reflectors = dict(a=r.a, tau=np.nan_to_num(r.tau), **given)
            q, h = wide(lib.orghr(n=n, **reflectors).a), np.triu(wide(r.a), -1)
            num.assert_orthonormal(q)
            num.assert_small(q @ h @ adjoint(q) - a, n * norm(a))
        trans = "C" if num.is_complex else "T"
        left = lib.ormhr(side="L", trans=trans, m=n, n=3, c=c, **reflectors).c
        right = lib.ormhr(side="R", trans="N", m=3, n=n, c=adjoint(c), **reflectors).c
        for product in left, adjoint(right):
            num.assert_small(product - adjoint(q) @ c, n * norm(c))
        if 2 < n < 200:
            r = lib.hseqr(job="S", compz="V", n=n, h=r.a, z=q, **given)
            assert_schur(num, a, r.h, r.z)
            panel = dict(n=n, k=2, nb=min(n - 2, 4), a=a)
            r, reference = lib.lahr2(**panel), netlib.lahr2(**panel)
            for name in "a", "tau", "t", "y":
                num.assert_small(getattr(r, name) - getattr(reference, name), n * norm(a))


def test_parts_of_the_iteration(lib, netlib, num):
    for n in num.sizes(100)[3:]:
        h = np.triu(num.general(n, n), -1)
        given = dict(wantt=True, wantz=True, n=n, h=h, iloz=1, ihiz=n, z=np.eye(n))
        for name in "lahqr", "laqr0", "laqr4":
            r = lib.call(name, ilo=1, ihi=n, **given)
            assert_schur(num, h, r.h, r.z)

        shifts = dict(sr=[0.5, 0.5], si=[0.25, -0.25], s=[0.5, 0.25j])
        swept = lib.laqr5(kacc22=0, ktop=1, kbot=n, nshfts=2, **shifts, **given)
        s = shifts["s"] if num.is_complex else [0.5 + 0.25j, 0.5 - 0.25j]
        x = (h - s[0] * np.eye(n)) @ (h - s[1] * np.eye(n))[:, 0]
        assert abs(np.vdot(swept.z[:, 0], x)) == pytest.approx(np.linalg.norm(x), rel=1e-4)
        v = lib.laqr1(
            n=3,
            h=h,
            sr1=s[0] if num.is_complex else 0.5,
            si1=0.25,
            sr2=s[1] if num.is_complex else 0.5,
            si2=-0.25,
        ).v
        assert np.allclose(v / np.linalg.norm(v), x[:3] / np.linalg.norm(x), atol=1e-4)
        windows = [
            lib.call(name, ktop=1, kbot=n, nw=n // 2, **given) for name in ("laqr2", "laqr3")
        ]
        assert all(r.ns + r.nd == n // 2 for r in windows)
        for r in swept, *windows:
            assert not np.tril(r.h, -2).any()
            num.assert_small(wide(r.z) @ wide(r.h) @ adjoint(wide(r.z)) - h, n * norm(h))
