"""The generalized SVD and its steps."""

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide

JOBS = dict(jobu="U", jobv="V", jobq="Q")


def pair_of_ranks(num, m, p, n):
    """A, B, and the k and l that they are built to have."""
    rank_b = num.choice([min(p, n), num.integer(0, min(p, n))])
    most = min(m, n - rank_b)
    k, basis = num.choice([most, num.integer(0, most)]), num.unitary(n)
    if num.integer(0, 1) or k + rank_b < n:  # so that rounding cannot add to the rank
        basis = np.eye(n)[num.random.permutation(n)]
    b = num.unitary(p)[:, :rank_b] * num.random.uniform(1, 2, rank_b) @ basis[:rank_b]
    rank_a = num.integer(0, rank_b)
    shared = num.general(m, rank_a) @ num.general(rank_a, rank_b) / max(n, 1)
    a = shared @ basis[:rank_b] + num.unitary(m)[:, :k] @ basis[rank_b : rank_b + k]
    return num.rounded(a), num.rounded(b), k, rank_b


def sizes_of(a, b):
    return dict(m=len(a), p=len(b), n=a.shape[1], a=a, b=b)


def assert_equivalent(num, r, given, reduced):
    """U^H A Q and V^H B Q are the reduced pair, each to within its own norm."""
    num.assert_orthonormal(r.q)
    for left, x, y in zip((r.u, r.v), given, reduced):
        num.assert_orthonormal(left)
        num.assert_small(adjoint(wide(left)) @ x @ wide(r.q) - y, max(x.shape) * norm(x))


def assert_gsvd(num, r, a, b, k, rank_b):
    (m, n), rank = a.shape, k + rank_b
    alpha, beta, kept = wide(r.alpha), wide(r.beta), min(m, rank)
    assert r.info == 0 and (np.diff(np.r_[1, alpha, 0]) <= 0).all() and (beta >= 0).all()
    assert not alpha[kept:].any() and not beta[:k].any() and not beta[rank:].any()
    num.assert_small(np.abs(np.hypot(alpha, beta)[:rank] - 1).max(initial=0), 1)
    triangle = wide(np.vstack([r.a[:kept], r.b[kept - k : rank_b]]))
    assert not np.tril(triangle, n - rank - 1).any()
    d1, d2 = np.eye(m, rank) * alpha[:rank], np.eye(len(b), rank, k) * beta[:rank]
    assert_equivalent(num, r, (a, b), (d1 @ triangle, d2 @ triangle))


def check_driver(driver, num, a, b):
    r = driver(**JOBS, **sizes_of(a, b))
    assert_gsvd(num, r, a, b, r.k, r.l)
    assert (r.iwork == np.arange(a.shape[1]) + 1).all()
    return r


@pytest.mark.parametrize("name", ["ggsvd3", "ggsvd"])
def test_driver(lib, num, name):
    for m, p, n in num.shapes(3, 90 if name == "ggsvd3" else 34):
        a, b, k, rank_b = pair_of_ranks(num, m, p, n)
        r = check_driver(getattr(lib, name), num, a, b)
        assert (r.k, r.l) == (k, rank_b)


@pytest.mark.long
def test_large_pairs(lib, num):
    for m, p, n in num.shapes(3, 400):
        check_driver(lib.ggsvd3, num, *pair_of_ranks(num, m, p, n)[:2])


def test_values_without_vectors(lib, netlib, num):
    for m, p, n in (7, 6, 5), (3, 9, 8), (9, 4, 7):
        given = dict(jobu="N", jobv="n", jobq="N", **sizes_of(num.general(m, n), num.general(p, n)))
        r, expected = lib.ggsvd3(**given), netlib.ggsvd3(**given)
        assert (r.k, r.l) == (expected.k, expected.l)
        num.assert_small(np.sort(r.alpha) - np.sort(expected.alpha), 10 * n)


def test_scaled_graded_and_parallel_pairs(lib, num):
    huge, n = 2.0 ** (num.limits.maxexp - 12), 12
    a, b = num.general(14, n), num.general(n, n)
    for of_a, of_b in (
        (huge, huge),
        (1 / huge, 1 / huge),
        (huge**0.5, 1),
        (1, huge**0.5),
        (0, 1),
    ):
        check_driver(lib.ggsvd3, num, a * of_a, b * of_b)
    grades = np.geomspace(1, num.eps, n)
    for pair in (a * grades, b), (a, b * grades), (a * grades, b * grades[::-1]), (3 * b, b):
        check_driver(lib.ggsvd3, num, *map(num.rounded, pair))


def test_input_that_is_not_finite_shows(lib, num):
    for which, bad in (0, np.nan), (1, np.nan), (0, np.inf), (1, np.inf):
        pair = [np.triu(num.general(5, 5)) for _ in range(2)]
        pair[which][1, 3] = bad
        given = dict(JOBS, **sizes_of(*pair), via="fortran")
        steps = dict(given, tola=1e-5, tolb=1e-5)
        starts = dict.fromkeys("uvq", np.eye(5))
        for r in lib.ggsvd3(**given), lib.tgsja(k=0, l=5, **steps, **starts):
            assert r.info == 1 and np.isnan(r.alpha).all()
        r = lib.ggsvp3(**steps)
        assert not np.isfinite([r.a, r.b]).all()


@pytest.mark.parametrize("name", ["ggsvp3", "ggsvp"])
def test_steps(lib, num, name):
    for m, p, n in num.shapes(3, 40):
        a, b, k, rank_b = pair_of_ranks(num, m, p, n)
        tolerances = dict(tola=num.eps**0.5, tolb=num.eps**0.5)
        r = getattr(lib, name)(**JOBS, **sizes_of(a, b), **tolerances)
        assert (r.info, r.k, r.l) == (0, k, rank_b)
        assert not np.tril(r.a, n - k - rank_b - 1).any() and not np.tril(r.b, n - rank_b - 1).any()
        assert_equivalent(num, r, (a, b), (r.a, r.b))

        given = dict(sizes_of(r.a, r.b), k=k, l=rank_b, **tolerances)
        if name == "ggsvp3":
            assert_gsvd(num, lib.tgsja(**JOBS, **given, u=r.u, v=r.v, q=r.q), a, b, k, rank_b)
        else:
            final = lib.tgsja(**dict.fromkeys(JOBS, "I"), **given)
            assert_gsvd(num, final, wide(r.a), wide(r.b), k, rank_b)


def test_lags2(lib, num):
    def triangle():
        sizes = num.random.choice([1, 1, 1, 0, num.eps**0.5], 3)
        return [
            num.rounded(x * s)[()] for x, s in zip((num.real(), num.general(), num.real()), sizes)
        ]

    for upper in [True, False] * 30:
        a, size = triangle(), 2.0 ** num.choice([0, num.limits.maxexp - 4, num.limits.minexp + 50])
        b = num.choice([a, triangle(), triangle()])
        given = dict(zip("a1 a2 a3 b1 b2 b3".split(), [x * size for x in a + b]))
        r = lib.lags2(upper=upper, **given)
        pairs = (r.csu, r.snu), (r.csv, r.snv), (r.csq, r.snq)
        u, v, q = rotations = [wide([[c, s], [-np.conj(s), c]]) for c, s in pairs]
        num.assert_orthonormal(np.vstack(rotations) / 3**0.5)
        x, y = (np.array([[t[0], t[1] * upper], [t[1] * (not upper), t[2]]]) for t in (a, b))
        x, y = adjoint(u) @ x @ q, adjoint(v) @ y @ q
        for t in x, y:
            num.assert_small(t[0, 1] if upper else t[1, 0], norm(t))
        num.assert_small(x[:, 0] * y[:, 1] - x[:, 1] * y[:, 0], norm(x) * norm(y))


def test_lapll(lib, num):
    for n in num.sizes(60):
        x = num.general(n)
        y = num.rounded(x * num.general() + num.choice([1, 1e-4, 0]) * num.general(n))
        expected = np.linalg.svd(np.c_[x, y], compute_uv=False)[1] if n > 1 else 0
        r = lib.lapll(n=n, x=x, incx=num.integer(1, 3), y=y, incy=num.integer(1, 3))
        num.assert_small(r.ssmin - expected, norm(np.c_[x, y]))
