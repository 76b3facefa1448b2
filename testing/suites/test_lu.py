import numpy as np
import pytest
from harness.numbers import norm, op, wide


def permuted(a, pivots, first=0):
    a = a.copy()
    for i, other in enumerate(pivots, first):
        a[[i, other - 1]] = a[[other - 1, i]]
    return a


def assert_factors(num, a, r):
    m, n = a.shape
    k = min(m, n)
    lower, upper = np.tril(wide(r.a), -1)[:, :k] + np.eye(m, k), np.triu(wide(r.a))[:k]
    assert all(i < p <= m for i, p in enumerate(r.ipiv))
    assert np.abs(lower).max(initial=0) <= (1 + num.is_complex) ** 0.5 * (1 + 8 * num.eps)
    num.assert_small(lower @ upper - permuted(a, r.ipiv), k * norm(a))


@pytest.mark.parametrize("name", ["getrf", "getrf2", "getf2"])
def test_factors_reproduce_the_matrix(lib, num, name):
    shapes = num.shapes(2, 100)
    if name == "getrf":
        shapes = (
            num.shapes(2, 560, 10)
            + [(n, n) for n in range(1, 35)]
            + [(3000, 7), (2000, 45), (9, 900)]
        )
    for m, n in shapes:
        a = num.general(m, n)
        r = lib.call(name, m=m, n=n, a=a)
        assert r.info == 0
        assert_factors(num, a, r)


def test_ties_choose_the_pivots_that_netlib_does(lib, netlib, num):
    for n in (2, 4, 8, 16, 64):
        hadamard = np.ones((1, 1))
        while len(hadamard) < n:
            hadamard = np.block([[hadamard, hadamard], [hadamard, -hadamard]])
        a = hadamard[np.arange(n) ^ (n - 1)][:, np.arange(n) ^ 1]
        assert np.array_equal(lib.getrf(m=n, n=n, a=a).ipiv, netlib.getrf(m=n, n=n, a=a).ipiv)


def test_gesv(lib, netlib, num):
    for n, nrhs in num.shapes(2, 250) + [(n, 1) for n in [*range(1, 18), *num.sizes(400)]]:
        a, b = num.general(n, n), num.general(n, nrhs)
        r, reference = (side.gesv(n=n, nrhs=nrhs, a=a, b=b) for side in (lib, netlib))
        assert r.info == 0
        assert_factors(num, a, r)
        num.assert_solves(a, r.b, b)
        num.assert_small(r.b - reference.b, np.linalg.cond(a, 1) * norm(r.b) if n else 0)


def test_gesv_known_answer(lib, num):
    for _ in range(5):
        r = lib.gesv(n=3, nrhs=1, a=[[3, 2, 1], [2, 3, 1], [1, 2, 3]], b=[[39], [34], [26]])
        num.assert_small(r.b - [[9.25], [4.25], [2.75]], 16)


@pytest.mark.parametrize("trans", "NTC")
def test_factors_serve_either_library(lib, netlib, num, trans):
    for n, nrhs in num.shapes(2, 150) + [(n, 1) for n in range(1, 12)]:
        a, b = num.general(n, n), num.general(n, nrhs)
        for factorer, solver in ((lib, netlib), (netlib, lib)):
            f = factorer.getrf(m=n, n=n, a=a)
            x = solver.getrs(trans=trans, n=n, nrhs=nrhs, a=f.a, ipiv=f.ipiv, b=b).b
            num.assert_solves(op(trans, a), x, b)


def test_singular_matrix_is_still_factored(lib, num):
    for n in num.sizes(400, 10)[1:]:
        a, b, k = num.general(n, n), num.general(n, 1), num.integer(0, n - 1)
        a[:, [k, n - 1]] = 0
        r = lib.gesv(n=n, nrhs=1, a=a, b=b)
        assert r.info == k + 1
        assert_factors(num, a, r)
        assert np.array_equal(r.b, b)


def test_subnormal_pivots(lib, num):
    tiny = float(num.limits.tiny) / 64
    for copies in (1, 2, 4, 15):
        n, a = 2 * copies, np.kron(np.eye(copies), [[4, 2], [2, 3]]) * tiny
        r = lib.gesv(n=n, nrhs=1, a=a, b=a @ np.ones((n, 1)))
        assert r.info == 0
        assert np.array_equal(r.a, np.kron(np.eye(copies), [[4 * tiny, 2 * tiny], [0.5, 2 * tiny]]))
        assert np.array_equal(r.b, np.ones((n, 1)))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_non_finite_input_shows_and_pivots_stay_in_range(lib, num, bad):
    for n in num.sizes(250)[1:]:
        a = num.general(n, n)
        a[num.integer(0, n - 1) :, num.integer(0, n - 1)] = bad
        r = lib.getrf(m=n, n=n, a=a, via="fortran")
        assert all(i < p <= n for i, p in enumerate(r.ipiv))
        assert not np.isfinite(r.a).all()


@pytest.mark.parametrize("incx", [1, -1, 3, -2])
def test_laswp(lib, netlib, num, incx):
    for m, n in num.shapes(2, 200):
        k1 = num.integer(1, m + 1)
        k2 = num.integer(k1, m + 1)
        ipiv = num.random.integers(1, m + 2, k1 + (k2 - k1) * abs(incx))
        problem = dict(n=n, a=num.general(m + 1, n), k1=k1, k2=k2, ipiv=ipiv, incx=incx)
        assert np.array_equal(lib.laswp(**problem).a, netlib.laswp(**problem).a)
