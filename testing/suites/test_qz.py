import os

import numpy as np
import pytest
from harness import qz
from harness.numbers import adjoint, norm, op, wide
from harness.qz import assert_equivalent, assert_standard_form, ratios_of
from harness.schur import complex_vectors


def check_vectors(num, a, b, r):
    alpha, beta = ratios_of(num, r)
    vl, vr = complex_vectors(num, alpha, r.vl), complex_vectors(num, alpha, r.vr)
    assert r.info == 0
    qz.assert_pencil_vectors(num, a, b, alpha, beta, vr)
    qz.assert_pencil_vectors(num, adjoint(a), adjoint(b), alpha.conj(), beta, vl)


def check_form(num, a, b, r):
    assert r.info == 0
    assert_equivalent(num, (a, b), (r.a, r.b), r.vsl, r.vsr)
    assert_standard_form(num, r.a, r.b, *ratios_of(num, r))


def check_drivers(lib, num, a, b, suffix=""):
    given = dict(n=len(a), a=a, b=b)
    via = "fortran" if len(a) > 20 else None
    r = lib.call("ggev" + suffix, jobvl="V", jobvr="V", via=via, **given)
    check_vectors(num, a, b, r)
    if via:
        alone = lib.call("ggev" + suffix, jobvl="N", jobvr="N", via=via, **given)
        assert np.array_equal(ratios_of(num, r), ratios_of(num, alone))
    check_form(num, a, b, lib.call("gges" + suffix, jobvsl="V", jobvsr="V", sort="N", **given))
    return ratios_of(num, r)


def hessenberg_pencil(num, n):
    return np.triu(num.general(n, n), -1), np.triu(num.well_conditioned(n))


@pytest.mark.parametrize("suffix", ["", "3"])
def test_random_pencils(lib, num, suffix):
    for n in num.sizes(40 if suffix else 130, 2):
        check_drivers(lib, num, num.general(n, n), num.general(n, n), suffix)


@pytest.mark.parametrize("kind", qz.KINDS)
def test_hard_pencils(lib, num, kind):
    for n in 2, 5, num.integer(21, 45):
        check_drivers(lib, num, *qz.hard_pencil(num, kind, n))


@pytest.mark.long
@pytest.mark.parametrize("kind", ["random", *qz.KINDS])
def test_large_pencils(lib, num, kind):
    for n in num.integer(200, 400), 800:
        check_drivers(lib, num, *qz.hard_pencil(num, kind, n))


def test_isolated_eigenvalues(lib, num):
    for n in 9, 33:
        a, b = num.general(n, n), num.general(n, n)
        for x in a, b:
            x[:, :2], x[-3:] = np.triu(x)[:, :2], np.triu(x)[-3:]
        rows, columns = num.random.permutation(n), num.random.permutation(n)
        check_drivers(lib, num, a[rows][:, columns], b[rows][:, columns])


def test_pencils_with_many_zeros(lib, num):
    for n in 4, 7, 12, 30:
        a, b = (np.round(num.real(n, n) * 0.7) for _ in range(2))
        check_drivers(lib, num, a, b)


def test_infinite_eigenvalues_are_exact(lib, num):
    for n in 3, 10, 40:
        a, b = num.well_conditioned(n), num.well_conditioned(n)
        b[:, num.random.permutation(n)[: n // 3]] = 0
        assert np.count_nonzero(check_drivers(lib, num, a, b)[1] == 0) == n // 3


def test_deprecated_drivers(lib, num):
    for n in 0, 1, 6, 17:
        a, b = num.general(n, n), num.general(n, n)
        check_vectors(num, a, b, lib.gegv(jobvl="V", jobvr="V", n=n, a=a, b=b))
        check_form(num, a, b, lib.gegs(jobvsl="V", jobvsr="V", n=n, a=a, b=b))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("which", [0, 1])
def test_input_that_is_not_finite(lib, num, bad, which):
    a, b = pencil = hessenberg_pencil(num, 9)
    pencil[which][3, 4] = bad
    given = dict(n=9, via="fortran")
    for r in (
        lib.ggev(jobvl="N", jobvr="V", a=a, b=b, **given),
        lib.ggevx(balanc="B", jobvl="N", jobvr="N", sense="B", a=a, b=b, **given),
        lib.gges(jobvsl="V", jobvsr="N", sort="N", a=a, b=b, **given),
        lib.hgeqz(job="S", compq="I", compz="N", ilo=1, ihi=9, h=a, t=b, **given),
    ):
        assert r.info == 9 and np.isnan(ratios_of(num, r)).all()


@pytest.mark.skipif("ORTHANT_TEST_SERVER" in os.environ, reason="a server cannot call back")
def test_sorted_schur_form(lib, netlib, num):
    for n in num.sizes(40, 2)[1:]:
        a, b = num.general(n, n), num.general(n, n)
        given = dict(jobvsl="V", jobvsr="V", sort="S", n=n, a=a, b=b)
        given["selctg"] = lambda alpha, beta: abs(alpha) < abs(beta)
        expert = lib.ggesx(sense="B", **given)
        reference = netlib.ggesx(sense="B", lwork=n * n + 8 * n + 16, **given)
        for r in lib.gges(**given), lib.gges3(**given), expert:
            check_form(num, a, b, r)
            alpha, beta = ratios_of(num, r)
            assert r.sdim == reference.sdim
            assert np.array_equal(abs(alpha) < abs(beta), np.arange(n) < r.sdim)
        assert np.allclose(expert.rconde, reference.rconde, rtol=0.02)
        assert np.allclose(np.log(expert.rcondv / reference.rcondv), 0, atol=3)


def test_expert_drivers(lib, netlib, num):
    for n in num.sizes(70, 2)[1:]:
        a, b = num.general(n, n), num.general(n, n)
        given = dict(jobvl="V", jobvr="V", n=n, a=a, b=b)
        sense = "B" if n < 35 else "E"
        r, reference = (x.ggevx(balanc="P", sense=sense, **given) for x in (lib, netlib))
        check_vectors(num, a, b, r)
        assert (r.abnrm, r.bbnrm) == pytest.approx((norm(a), norm(b)), rel=1e-5)
        assert np.allclose(np.sort(r.rconde), np.sort(reference.rconde), rtol=0.02)
        if sense == "B":
            assert np.allclose(np.log(np.sort(r.rcondv) / np.sort(reference.rcondv)), 0, atol=3)
        check_form(num, a, b, lib.ggesx(jobvsl="V", jobvsr="V", sort="N", sense="N", n=n, a=a, b=b))


def test_conditions_follow_an_extreme_scale(lib, num):
    a, b = num.general(6, 6), num.general(6, 6)
    given = dict(balanc="N", jobvl="N", jobvr="N", sense="E", n=6)
    plain = np.sort(lib.ggevx(a=a, b=b, **given).rconde)
    for exponent in num.limits.maxexp - 30, num.limits.minexp + 30:
        r = lib.ggevx(a=a * 2.0**exponent, b=b * 2.0**exponent, **given)
        assert np.allclose(np.sort(wide(r.rconde)) / 2.0**exponent, plain, rtol=0.01)


@pytest.mark.parametrize("balanc", "SB")
def test_scaling_restores_a_badly_scaled_pencil(lib, num, balanc):
    n = 12
    a, b = num.hermitian(n), num.definite(n)
    rows, columns = (2.0 ** num.random.integers(-15, 15, shape) for shape in ((n, 1), n))
    scaled = dict(a=rows * a * columns, b=rows * b * columns)
    r = lib.ggevx(balanc=balanc, jobvl="V", jobvr="V", sense="N", n=n, **scaled)
    alpha, beta = ratios_of(num, r)
    expected = np.sort(np.linalg.eigvals(np.linalg.solve(b, a)).real)
    num.assert_small(np.sort((alpha / beta).real) - expected, 100 * n)
    vr = complex_vectors(num, alpha, r.vr)
    num.assert_small((abs(vr.real) + abs(vr.imag)).max(axis=0) - 1, n)
    x = columns[:, None] * vr
    x /= abs(x).max(axis=0)
    num.assert_small(a @ x - b @ x * (alpha / beta), 100 * n * norm(a))


@pytest.mark.parametrize("reduction, iteration", [("gghrd", "hgeqz"), ("gghd3", "laqz0")])
def test_reduction_and_iteration(lib, num, reduction, iteration):
    for n in num.sizes(100, 2)[1:]:
        ilo, ihi = num.integer(1, 1 + n // 5), n - num.integer(0, n // 5)
        a, b = num.general(n, n), num.general(n, n)
        a[:, : ilo - 1], a[ihi:] = np.triu(a)[:, : ilo - 1], np.triu(a)[ihi:]
        given, pencil = dict(n=n, ilo=ilo, ihi=ihi), (a, np.triu(b))
        r = lib.call(reduction, compq="I", compz="I", a=a, b=b, **given)
        assert not np.tril(r.a, -2).any() and not np.tril(r.b, -1).any()
        assert_equivalent(num, pencil, (r.a, r.b), r.q, r.z)

        given.update(h=r.a, t=r.b)
        s = lib.call(iteration, job="S", compq="V", compz="V", q=r.q, z=r.z, **given)
        assert_equivalent(num, pencil, (s.h, s.t), s.q, s.z)
        assert_standard_form(num, s.h, s.t, *ratios_of(num, s))
        alone = lib.call(iteration, job="E", compq="N", compz="N", **given)
        assert np.allclose(ratios_of(num, s), ratios_of(num, alone), atol=1e3 * num.eps)


def test_product_with_a_banded_matrix(lib, num):
    for n1, n2, k in num.shapes(3, 60, 2):
        q, order = np.tril(np.triu(num.general(n1 + n2, n1 + n2), -n1), n2), n1 + n2
        given = dict(n1=n1, n2=n2, q=np.where(q == 0, np.nan, q))
        for trans in "NC" if num.is_complex else "NT":
            c = num.general(order, k)
            left = lib.orm22(side="L", trans=trans, m=order, n=k, c=c, **given).c
            right = lib.orm22(side="R", trans=trans, m=k, n=order, c=c.T, **given).c
            assert (
                left
                == lib.orm22(
                    via="fortran", side="L", trans=trans, m=order, n=k, c=c, n1=n1, n2=n2, q=q
                ).c
            ).all()
            num.assert_small(left - op(trans, q) @ c, order * norm(q) * norm(c))
            num.assert_small(right - c.T @ op(trans, q), order * norm(q) * norm(c.T))


def test_sweep_and_early_deflation(lib, num):
    deflate, sweep = ("laqz2", "laqz3") if num.is_complex else ("laqz3", "laqz4")
    for n in 4, 9, 40:
        a, b = hessenberg_pencil(num, n)
        given = dict(ilschur=True, ilq=True, ilz=True, n=n, ilo=1, ihi=n, q=np.eye(n), z=np.eye(n))
        alpha = np.array([1 + 0.5j, 1 - 0.5j])
        shifts = dict(nshifts=2, sr=alpha.real, si=alpha.imag, alpha=alpha, beta=[2, 2])
        swept = lib.call(sweep, nblock_desired=4, a=a, b=b, **shifts, **given)
        m = a @ np.linalg.inv(b)
        x = (2 * m - alpha[0] * np.eye(n)) @ (2 * m - alpha[1] * np.eye(n))[:, 0]
        assert abs(np.vdot(swept.q[:, 0], x)) == pytest.approx(np.linalg.norm(x), rel=1e-4)
        assert_equivalent(num, (a, b), (swept.a, swept.b), swept.q, swept.z)

        a[n - 1, n - 2] = 2.0**-80
        window = lib.call(deflate, nw=n // 2, a=a, b=b, **given)
        assert window.ns + window.nd == n // 2 and window.nd >= 1
        assert_equivalent(num, (a, b), (window.a, window.b), window.q, window.z)
        assert window.a[n - window.nd, n - window.nd - 1] == 0
        for r in swept, window:
            assert not np.tril(r.a, -2).any() and not np.tril(r.b, -1).any()


def test_moving_a_bulge(lib, netlib, num):
    n, order = 7, 2 if num.is_complex else 3
    a, b = hessenberg_pencil(num, n)
    if not num.is_complex:
        for shifts in (1, 1, 0.5, 2, 2), (1, -3, 0, 0.5, 2), (1, 2, 0, 0, 1):
            given = dict(zip(("sr1", "sr2", "si", "beta1", "beta2"), shifts), a=a, b=b)
            v, reference = wide(lib.laqz1(**given).v), wide(netlib.laqz1(**given).v)
            if not given["si"]:
                num.assert_small(np.cross(v, reference), norm(v) * norm(reference))
            m = a @ np.linalg.inv(b)
            first, second = (shifts[3 + k] * m - shifts[k] * np.eye(n) for k in (0, 1))
            x = (second @ first + shifts[2] ** 2 * np.eye(n))[:3, 0]
            num.assert_small(np.cross(v, x), norm(v) * norm(x))

    start = num.unitary(order)
    a[:order], b[:order] = num.rounded(start @ a[:order]), num.rounded(start @ b[:order])
    state = dict(a=a, b=b, q=np.eye(n), z=np.eye(n))
    given = dict(ilq=True, ilz=True, istartm=1, istopm=n, ihi=n, nq=n, qstart=1, nz=n, zstart=1)
    for k in range(1, n - order + 2):
        r = lib.call("laqz1" if num.is_complex else "laqz2", k=k, **given, **state)
        state = {name: getattr(r, name) for name in state}
    assert not np.tril(r.a, -2).any() and not np.tril(r.b, -1).any()
    assert_equivalent(num, (a, b), (r.a, r.b), r.q, r.z)
