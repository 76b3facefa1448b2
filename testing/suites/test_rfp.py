import itertools

import numpy as np
import pytest
from harness.numbers import norm, op, triangle


@pytest.fixture(params=["NU", "NL", "TU", "TL"])
def form(request, num):
    transr, uplo = request.param
    return dict(transr="C" if transr == "T" and num.is_complex else transr, uplo=uplo)


def in_rfp(netlib, form, a):
    return netlib.trttf(n=len(a), a=a, **form).arf


def test_copies(lib, netlib, num, form):
    for n in range(10):
        a = num.general(n, n)
        arf, ap = in_rfp(netlib, form, a), netlib.trttp(uplo=form["uplo"], n=n, a=a).ap
        assert np.array_equal(lib.trttf(n=n, a=a, **form).arf, arf)
        assert np.array_equal(lib.tpttf(n=n, ap=ap, **form).arf, arf)
        assert np.array_equal(lib.tfttp(n=n, arf=arf, **form).ap, ap)
        assert np.array_equal(lib.tfttr(n=n, arf=arf, **form).a, triangle(form["uplo"], a))


def test_norms(lib, num, netlib, form):
    for n in range(9):
        a = num.hermitian(n)
        expected = dict(M=np.abs(a).max(initial=0), O=norm(a), I=norm(a), F=np.linalg.norm(a))
        arf = in_rfp(netlib, form, a + (1j * np.eye(n) if num.is_complex else 0))
        for which, size in expected.items():
            num.assert_small(lib.lansf(norm=which, n=n, a=arf, **form).result - size, size)


def test_cholesky(lib, netlib, num, form):
    for n, nrhs in num.shapes(2, 200):
        a, b = num.definite(n), num.general(n, nrhs)
        matrix = dict(n=n, a=in_rfp(netlib, form, a), **form)
        r, theirs = lib.pftrf(**matrix), netlib.pftrf(**matrix)
        assert r.info == 0
        num.assert_small(r.a - theirs.a, norm(theirs.a))
        num.assert_solves(a, lib.pftrs(n=n, nrhs=nrhs, a=theirs.a, b=b, **form).b, b)
        inverse = in_rfp(netlib, form, np.linalg.inv(a))
        num.assert_small(lib.pftri(n=n, a=theirs.a, **form).a - inverse, norm(inverse))
        if n:
            k = num.integer(1, n)
            a[k - 1, k - 1] = 0
            matrix["a"] = in_rfp(netlib, form, a)
            assert lib.pftrf(**matrix).info == lib.pftri(**matrix).info == k


def test_triangular_inverse(lib, netlib, num, form):
    for n, diag in itertools.product(num.sizes(100, 4), "NU"):
        given = dict(diag=diag, n=n, a=in_rfp(netlib, form, num.well_conditioned(n)), **form)
        expected = netlib.tftri(**given).a
        num.assert_small(lib.tftri(**given).a - expected, norm(expected))


def test_nan_is_found_everywhere_but_on_a_unit_diagonal(lib, netlib, num, form):
    for n in (4, 5):
        for i, j in np.argwhere(triangle(form["uplo"], np.ones((n, n)))):
            a = num.general(n, n)
            a[i, j] = np.nan
            for _ in ("column-major", "row-major"):
                r = lib.tftri(via="lapacke", diag="U", n=n, a=in_rfp(netlib, form, a), **form)
                assert r.info == (0 if i == j else -6)


def test_triangular_solve(lib, netlib, num, form):
    for side, trans, diag in itertools.product("LR", "NC" if num.is_complex else "NT", "NU"):
        for m, n in num.shapes(2, 100, 2)[-4:]:
            a, b = num.well_conditioned(m if side == "L" else n), num.general(m, n)
            alpha, t = num.choice([0, 1, -2]), op(trans, triangle(form["uplo"], a, diag))
            given = dict(side=side, trans=trans, diag=diag, m=m, n=n, alpha=alpha, b=b, **form)
            x = lib.tfsm(a=in_rfp(netlib, form, a), **given).b
            num.assert_solves(*((t, x, alpha * b) if side == "L" else (t.T, x.T, alpha * b.T)))


def test_rank_update(lib, netlib, num, form):
    for (n, k), trans in itertools.product(num.shapes(2, 60), "NC" if num.is_complex else "NT"):
        a, c = num.general(n, k), num.hermitian(n)
        alpha, beta = num.choice([0, 1, -0.5]), num.choice([0, 1, 3])
        given = dict(trans=trans, n=n, k=k, alpha=alpha, a=op(trans, a), beta=beta, **form)
        expected = in_rfp(netlib, form, alpha * a @ a.conj().T + beta * c)
        r = lib.sfrk(c=in_rfp(netlib, form, c), **given)
        num.assert_small(r.c - expected, n * n * (k + 3))
