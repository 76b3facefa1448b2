"""Divide and conquer, bisection and inverse iteration, and the drivers that rest on them."""

import numpy as np
import pytest
from harness.numbers import SHRUNKEN, adjoint, norm, triangle, wide
from harness.spectra import (
    SPECTRA,
    TRIDIAGONALS,
    any_scale,
    assert_pairs,
    dense,
    mixed,
    selections,
    tridiagonals,
)


def assert_selected(num, a, expected, r, jobz, scale):
    assert r.info == 0 and r.m == len(expected)
    assert_pairs(num, a, expected, r.w, r.z if jobz == "V" else None, scale)
    if jobz == "V" and hasattr(r, "ifail"):
        assert not r.ifail[: r.m].any()


def assert_supports(r):
    for j in range(r.m):
        rows = np.flatnonzero(r.z[:, j]) + 1
        assert (r.isuppz[2 * j], r.isuppz[2 * j + 1]) == (rows[0], rows[-1])


@pytest.mark.parametrize("kind", TRIDIAGONALS)
def test_divide_and_conquer(lib, num, kind):
    for t, scale, a in tridiagonals(num, kind):
        w, q = np.linalg.eigvalsh(a), num.rounded(num.unitary(len(a)))
        r = lib.stedc(compz="I", **t)
        assert r.info == 0
        assert_pairs(num, a, w, r.d, r.z, scale)
        r = lib.stedc(compz="V", z=q, **t)
        assert_pairs(num, a, w, r.d, adjoint(q) @ r.z, scale)
        assert_pairs(num, a, w, lib.stedc(compz="N", **t).d, None, scale)
        if not num.is_complex:
            jobz = num.choice("NV")
            r = lib.stevd(jobz=jobz, **t)
            assert_pairs(num, a, w, r.d, r.z if jobz == "V" else None, scale)


@pytest.mark.parametrize("kind", TRIDIAGONALS)
def test_tridiagonal_drivers(lib, num, kind):
    for t, scale, a in tridiagonals(num, kind):
        for selection, expected in selections(num, a, scale):
            name = num.choice(["stemr", "stegr", "stevr", "stevx"][: 2 if num.is_complex else 4])
            jobz, tolerance = num.choice("NVV"), num.choice([0, 2 * num.limits.tiny])
            extra = dict(nzc=len(a), tryrac=True) if name == "stemr" else dict(abstol=tolerance)
            r = lib.call(name, jobz=jobz, **t, **selection, **extra)
            assert_selected(num, a, expected, r, jobz, scale)
            if jobz == "V" and (
                name in ("stemr", "stegr") or (name, selection["range"]) == ("stevr", "A")
            ):
                assert_supports(r)


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("kind", TRIDIAGONALS)
def test_bisection_and_inverse_iteration(lib, num, kind):
    for t, scale, a in tridiagonals(num, kind):
        for selection, expected in selections(num, a, scale):
            r = lib.stebz(order="E", abstol=0, **t, **selection)
            assert_selected(num, a, expected, r, "N", scale)
            r = lib.stebz(order="B", abstol=0, **t, **selection)
            w = r.w[: r.m]
            v = lib.stein(m=r.m, w=w, iblock=r.iblock[: r.m], isplit=r.isplit, **t)
            assert v.info == 0 and not v.ifail.any()
            assert_pairs(num, a, expected, np.sort(w), v.z[:, np.argsort(w)], scale)


def test_inverse_iteration_names_what_is_no_eigenvalue(lib, num):
    for n in range(5, 11):
        d, e = TRIDIAGONALS["toeplitz"](num, n)
        lowest = 2 - 2 * np.cos(np.pi / (n + 1))
        blocks = dict(iblock=np.ones(2, int), isplit=np.full(n, n))
        r = lib.stein(n=n, d=d, e=e, m=2, w=np.array([lowest, 5]), **blocks)
        assert r.info == 1 and list(r.ifail) == [2, 0]
        wave = np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
        num.assert_small(r.z[:, 0] - wave / np.linalg.norm(wave), n * n)
        r = lib.stein(n=n, d=d, e=e, m=2, w=np.array([lowest, 4 - lowest]), **blocks)
        assert r.info == 0
        assert_pairs(num, dense(d, e), [lowest, 4 - lowest], [lowest, 4 - lowest], r.z)


def test_relative_accuracy_and_column_query(lib, num):
    n = 30
    grading = np.geomspace(1, num.eps, n)
    d, e = num.rounded(grading**2), num.rounded(0.3 * grading[1:] * grading[:-1])
    pivots = [d[0]]
    for i in range(1, n):
        pivots.append(d[i] - e[i - 1] ** 2 / pivots[-1])
    problem = dict(n=n, e=e, vl=0.1, vu=2, il=0, iu=0, tryrac=True)
    for jobz in "NV":
        r = lib.stemr(jobz=jobz, range="A", d=d, nzc=n, **problem)
        assert r.tryrac
        num.assert_small(np.prod(wide(r.w) / pivots[::-1]) - 1, n)
    count = lib.stemr(jobz="V", range="V", d=d, nzc=-1, **problem).z[0, 0]
    assert count == np.sum(r.w > 0.1)
    assert not lib.stemr(jobz="N", range="A", d=0 * d, nzc=0, **problem).tryrac


@pytest.mark.parametrize("kind", SPECTRA)
def test_hermitian_drivers(lib, num, kind):
    for n in num.sizes(150, 4):
        scale = any_scale(num)
        given = num.rounded(mixed(num, np.diag(SPECTRA[kind](num, n))) * scale)
        a, problem = given / scale, dict(uplo=num.choice("UL"), n=n, a=given)
        for selection, expected in selections(num, a, scale):
            name, jobz = num.choice(["syevr", "syevx"]), num.choice("NVV")
            r = lib.call(name, jobz=jobz, abstol=0, **problem, **selection)
            assert_selected(num, a, expected, r, jobz, scale)
            if selection["range"] == "A":
                if (name, jobz) == ("syevr", "V"):
                    assert_supports(r)
                r = lib.syevd(jobz="V", **problem)
                assert_pairs(num, a, expected, r.w, r.a, scale)
                assert_pairs(num, a, expected, lib.syevd(jobz="N", **problem).w, None, scale)


@pytest.mark.precisions("d")
def test_large_hermitian_drivers(lib, num):
    n = 70 if SHRUNKEN else 730
    a = num.hermitian(n)
    w, lowest = np.linalg.eigvalsh(a), dict(range="I", vl=0, vu=0, il=1, iu=n // 10, abstol=0)
    for jobz, uplo in ["NU", "VL"]:
        r = lib.syevr(jobz=jobz, uplo=uplo, n=n, a=a, **lowest)
        assert_selected(num, a, w[: n // 10], r, jobz, 1)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite(lib, num, bad):
    every = dict(range="A", vl=0, vu=0, il=0, iu=0, abstol=0)
    for n in (2, 5, 70):
        d, e, a = num.real(n), num.real(n - 1), num.hermitian(n)
        d[n // 2] = a[n - 1, 0] = bad
        t = dict(via="fortran", n=n, d=d, e=e)
        h = dict(via="fortran", jobz="V", uplo="L", n=n, a=a)
        for r, values, vectors in [
            (lib.stedc(compz="I", **t), "d", "z"),
            (lib.stedc(compz="V", z=np.eye(n), **t), "d", "z"),
            (lib.stegr(jobz="V", **t, **every), "w", "z"),
            (lib.syevd(**h), "w", "a"),
            (lib.syevr(**h, **every), "w", "z"),
            (lib.syevx(**h, **every), "w", "z"),
            (lib.sygv(itype=1, b=np.eye(n), **h), "w", "a"),
            (lib.sygvd(itype=1, b=np.diag(np.abs(d)), **dict(h, a=np.eye(n))), "w", "w"),
        ]:
            assert r.info > 0
            assert np.isnan(getattr(r, values)).all() and np.isnan(getattr(r, vectors)).all()
        if not num.is_complex:
            assert lib.stebz(order="E", **t, **every).info == 4


@pytest.mark.parametrize("itype", [1, 2, 3])
def test_pencils(lib, num, itype):
    for n in num.sizes(150, 4):
        a, b, uplo = num.hermitian(n), num.definite(n), num.choice("UL")
        lower = np.linalg.cholesky(b)
        left = np.linalg.inv(lower) if itype == 1 else adjoint(lower)
        c = left @ a @ adjoint(left)
        problem = dict(itype=itype, uplo=uplo, n=n, a=a)
        for name in ("sygst", "sygs2"):
            r = lib.call(name, b=num.rounded(lower if uplo == "L" else adjoint(lower)), **problem)
            num.assert_small(triangle(uplo, r.a - c), n * norm(c))

        to_reduced = np.linalg.inv(lower) if itype == 3 else adjoint(lower)
        for name in ("sygv", "sygvd"):
            r = lib.call(name, jobz="V", b=b, **problem)
            assert r.info == 0
            assert_pairs(num, c, np.linalg.eigvalsh(c), r.w, to_reduced @ r.a)
            assert_pairs(num, c, r.w, lib.call(name, jobz="N", b=b, **problem).w, None)
        for selection, expected in selections(num, c):
            r = lib.sygvx(jobz="V", b=b, abstol=0, **problem, **selection)
            assert r.info == 0 and r.m == len(expected)
            assert_pairs(num, c, expected, r.w, to_reduced @ r.z[:, : r.m])
        if n > 1:
            b[1, 1] = -1
            assert lib.sygv(jobz="V", b=b, **problem).info == n + 2


@pytest.mark.precisions("sd")
def test_gaps(lib, netlib, num):
    for job in "ELR":
        for m, n in num.shapes(2, 40):
            d = np.sort(np.round(np.abs(num.real(m if job == "E" else min(m, n))) * 16))
            problem = dict(job=job, m=m, n=n, d=d[:: num.choice([1, -1])])
            assert np.array_equal(lib.disna(**problem).sep, netlib.disna(**problem).sep)


def test_definite_tridiagonal(lib, netlib, num):
    for n in num.sizes(100, 4):
        grading = num.random.permutation(np.geomspace(1, num.eps, n))
        d, e = num.rounded(grading**2), num.rounded(0.4 * grading[1:] * grading[:-1])
        t, q = dict(n=n, d=d, e=e), num.rounded(num.unitary(n))
        expected = wide(netlib.pteqr(compz="N", **t).d)
        for compz in "NIV":
            r = lib.pteqr(compz=compz, **t, **(dict(z=q) if compz == "V" else {}))
            assert r.info == 0
            num.assert_small(np.abs(r.d / expected - 1).max(initial=0), n)
            if compz != "N":
                z = adjoint(q) @ r.z if compz == "V" else r.z
                assert_pairs(num, dense(d, e), expected[::-1], r.d[::-1], z[:, ::-1])
        if n > 1:
            d[1] = -1
            assert lib.pteqr(compz="I", **t).info == 2
            d[1] = np.nan
            r = lib.pteqr(via="fortran", compz="I", **t)
            assert r.info > n and np.isnan(r.d).all() and np.isnan(r.z).all()
