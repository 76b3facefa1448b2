"""Triangular solves, condition numbers and error bounds, in full and in packed storage."""

import itertools

import numpy as np
import pytest
from harness.numbers import norm, op, triangle, wide

OPTIONS = [dict(uplo=u, trans=t, diag=d) for u, t, d in itertools.product("UL", "NTC", "NU")]


def packed(uplo, a):
    return a.T[triangle(uplo, np.ones(a.shape)).T != 0]


def stored(storage, uplo, a):
    return dict(a=a) if storage == "tr" else dict(ap=packed(uplo, a))


def system(options, a):
    return op(options["trans"], triangle(options["uplo"], a, options["diag"]))


@pytest.mark.parametrize("storage", ["tr", "tp"])
def test_solves_and_bounds_the_errors(lib, netlib, num, storage):
    for options in OPTIONS:
        for n in (num.choice(num.sizes(40)), num.sizes(220)[-1]):
            nrhs = num.choice([0, 1, 1, 3, 9])
            a, b = num.well_conditioned(n), num.general(n, nrhs)
            problem = dict(n=n, nrhs=nrhs, b=b, **options, **stored(storage, options["uplo"], a))
            r = lib.call(storage + "trs", **problem)
            assert r.info == 0
            num.assert_solves(system(options, a), r.b, b)

            x = num.rounded(r.b * (1 + num.eps**0.5 * num.real(n, nrhs)))
            ours = lib.call(storage + "rfs", x=x, **problem)
            theirs = getattr(netlib, storage + "rfs")(x=x, **problem)
            np.testing.assert_allclose(ours.berr, theirs.berr, rtol=0.1, atol=4 * num.eps)
            assert np.all((ours.ferr <= 3 * theirs.ferr) & (theirs.ferr <= 3 * ours.ferr))


@pytest.mark.parametrize("storage", ["tr", "tp"])
def test_a_singular_system_is_left_alone(lib, num, storage):
    for n in num.sizes(40)[1:]:
        a, b, k, uplo = num.general(n, n), num.general(n, 2), num.integer(1, n), num.choice("UL")
        a[k - 1, k - 1] = 0
        matrix = dict(uplo=uplo, diag="N", n=n, **stored(storage, uplo, a))
        r = lib.call(storage + "trs", trans="N", nrhs=2, b=b, **matrix)
        assert r.info == k and np.array_equal(r.b, b)
        assert lib.call(storage + "con", norm="1", **matrix).rcond == 0


@pytest.mark.parametrize("storage", ["tr", "tp"])
def test_condition(lib, num, storage):
    for uplo, diag, which in itertools.product("UL", "NU", "1OI"):
        for n in (num.integer(0, 12), num.sizes(100)[-1]):
            a = num.well_conditioned(n)
            options = dict(norm=which, uplo=uplo, diag=diag, n=n)
            t = triangle(uplo, a, diag)
            exact = 1 / np.linalg.cond(t, np.inf if which == "I" else 1) if n else 1
            extremes = [float(num.limits.tiny) * 2**12, 2.0 ** (num.limits.maxexp - 6)]
            for size in [1] + extremes * (diag == "N"):
                r = lib.call(storage + "con", **options, **stored(storage, uplo, a * size))
                assert 0.99 * exact <= r.rcond <= 3 * exact


def hard_triangles(num, n):
    """Each with a right-hand side, and whether it is singular."""
    tiny, huge = float(num.limits.tiny), float(num.limits.max)
    a, b = num.well_conditioned(n), num.general(n, 1)
    yield a, b, False
    yield a * tiny * 8, b * 1000, False
    yield a * (huge / 4), b * (huge / 2), False
    yield a + (huge**0.3) * (np.eye(n, k=1) + np.eye(n, k=-1)), b, False
    yield a * (1 - np.diag(np.arange(n) == n // 2)), b, True


def assert_scaled_solution(num, t, x, scale, b):
    assert 0 <= scale <= 1 and np.isfinite(x).all() and x.any()
    t, x, b = (np.asarray(v, np.clongdouble) for v in (t, x, b))
    error = np.abs(t @ x - scale * b).max()
    assert error <= 30 * num.eps * np.abs(t).sum(axis=1).max() * np.abs(x).max()


@pytest.mark.parametrize("name", ["latrs", "latps"])
def test_safe_solve(lib, netlib, num, name):
    for options, n in itertools.product(OPTIONS, (1, 7, 40)):
        for k, (a, b, is_singular) in enumerate(hard_triangles(num, n)):
            a, b = num.rounded(a), num.rounded(b[:, 0])
            matrix = stored("tr" if name == "latrs" else "tp", options["uplo"], a)
            problem = dict(normin="N", n=n, x=b, **options, **matrix)
            r = lib.call(name, **problem)
            assert_scaled_solution(num, system(options, a), r.x, r.scale, b)
            if is_singular and options["diag"] == "N":
                assert r.scale == 0
            elif k < 3 and options["diag"] == "N":
                assert r.scale > 0
            if k == 0:
                assert r.scale == 1
                num.assert_small(r.cnorm - getattr(netlib, name)(**problem).cnorm, n * norm(a))


def test_safe_solve_scales_each_column_by_itself(lib, num):
    for options in OPTIONS:
        n, nrhs = num.integer(2, 60), num.choice([2, 7, 200])
        a, b = num.well_conditioned(n), num.general(n, nrhs)
        b[:, -2] *= 2.0 ** (num.limits.maxexp - 1)
        r = lib.latrs3(normin="N", n=n, nrhs=nrhs, a=a, x=b, **options)
        assert list(r.scale == 1) == [j != nrhs - 2 for j in range(nrhs)]
        for j in range(nrhs):
            assert_scaled_solution(num, system(options, a), r.x[:, j], r.scale[j], b[:, j])


@pytest.mark.parametrize("uplo", "UL")
def test_packed_copies_and_inverse(lib, num, uplo):
    for n in num.sizes(200):
        a, diag = num.well_conditioned(n), num.choice("NU")
        ap = lib.trttp(uplo=uplo, n=n, a=a).ap
        assert np.array_equal(ap, packed(uplo, a))
        r = lib.tptri(uplo=uplo, diag=diag, n=n, ap=ap)
        x = triangle(uplo, wide(lib.tpttr(uplo=uplo, n=n, ap=r.ap).a), diag)
        assert r.info == 0
        num.assert_small(x @ triangle(uplo, a, diag) - np.eye(n), norm(a) * norm(x))
