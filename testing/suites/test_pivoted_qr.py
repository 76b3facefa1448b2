"""QR with column pivoting, the RZ factorization, and the least-squares drivers built on them."""

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide


def of_rank(num, m, n, rank):
    return num.rounded(num.general(m, rank) @ num.general(rank, n))


def graded(num, m, n):
    """Its columns' norms all fall together, so that they cancel again and again."""
    k = min(m, n)
    return num.rounded(num.general(m, k) * np.geomspace(1, num.eps, k) @ num.general(k, n))


KINDS = {
    "random": lambda num, m, n: num.general(m, n),
    "low rank": lambda num, m, n: of_rank(num, m, n, min(m, n) // 3),
    "graded": graded,
    "wide range": lambda num, m, n: num.general(m, n)
    * 2.0 ** num.random.integers(num.limits.minexp + 30, num.limits.maxexp - 10, n),
}


def assert_pivoted_qr(netlib, num, a, r, fixed=0):
    (m, n), k = a.shape, min(a.shape)
    assert r.info == 0 and sorted(r.jpvt) == list(range(1, n + 1))
    if k == 0:
        return
    sizes = np.abs(a[:, r.jpvt - 1]).max(0) + num.limits.tiny
    upper = wide(np.triu(r.a[:k]))
    q = wide(netlib.orgqr(m=m, n=k, k=k, a=r.a, tau=r.tau).a)
    num.assert_orthonormal(q)
    num.assert_small((q @ upper - a[:, r.jpvt - 1]) / sizes, max(m, n) * m)
    remaining = np.sqrt(np.cumsum(np.abs(upper[::-1] / sizes) ** 2, 0))[::-1] * sizes
    slack = 1 + 30 * num.eps**0.5
    assert np.all((remaining.max(1) <= slack * np.abs(np.diag(upper)))[fixed:]), "not greedy"


@pytest.mark.parametrize("kind", KINDS)
def test_pivoting_is_greedy(lib, netlib, num, kind):
    for m, n in num.shapes(2, 330):
        a = KINDS[kind](num, m, n)
        assert_pivoted_qr(netlib, num, a, lib.geqp3(m=m, n=n, a=a, jpvt=np.zeros(n)))


def test_fixed_columns_come_first(lib, netlib, num):
    for m, n in num.shapes(2, 60):
        a, jpvt = num.general(m, n), num.random.integers(0, 4, n) == 0
        r = lib.geqp3(m=m, n=n, a=a, jpvt=jpvt)
        assert np.array_equal(r.jpvt[: jpvt.sum()] - 1, np.flatnonzero(jpvt))
        assert_pivoted_qr(netlib, num, a, r, jpvt.sum())


@pytest.mark.parametrize("n", [1, 5, 16, 40, 260])
def test_ties_go_to_the_first_column(lib, n):
    for a in np.eye(n), np.zeros((n, n)):
        assert np.array_equal(lib.geqp3(m=n, n=n, a=a, jpvt=np.zeros(n)).jpvt, np.arange(n) + 1)


@pytest.mark.parametrize("name", ["laqp2", "laqps"])
def test_steps_are_netlibs(lib, netlib, num, name):
    for _ in range(8):
        n, offset = num.integer(1, 16), num.integer(0, 4)
        m = offset + n + num.integer(2, 9)
        a = num.general(m, n) * num.random.permutation(2.0 ** np.arange(n))
        norms = np.linalg.norm(a[offset:], axis=0)
        given = dict(m=m, n=n, offset=offset, a=a, jpvt=np.arange(n) + 7, vn1=norms, vn2=norms)
        given.update(dict(nb=num.integer(1, n)) if name == "laqps" else {})
        r, reference = lib.call(name, **given), getattr(netlib, name)(**given)
        assert np.array_equal(r.jpvt, reference.jpvt)
        num.assert_small(r.a - reference.a, m * norm(a))
        num.assert_small(r.tau - reference.tau, m * n)
        if name == "laqps":
            assert r.kb == reference.kb
            num.assert_small((r.f - reference.f)[r.kb :], m * norm(a))
            num.assert_small((r.vn1 - reference.vn1)[r.kb :], m * norm(a))


def trapezoid(num, m, extra):
    return np.triu(np.hstack([num.well_conditioned(m), num.general(m, extra)]))


@pytest.mark.parametrize("name", ["tzrzf", "latrz"])
def test_rz_is_netlibs(lib, netlib, num, name):
    for m, extra in num.shapes(2, 120):
        given = dict(m=m, n=m + extra, a=trapezoid(num, m, extra))
        given.update(dict(l=num.integer(0, extra)) if name == "latrz" else {})
        r, reference = lib.call(name, **given), getattr(netlib, name)(**given)
        num.assert_small(r.a - reference.a, (m + extra) * norm(r.a))
        num.assert_small(r.tau - reference.tau, (m + extra) * m)


@pytest.mark.parametrize("side", "LR")
@pytest.mark.parametrize("by_adjoint", [False, True])
def test_products_with_z_are_netlibs(lib, netlib, num, side, by_adjoint):
    trans = "TC"[num.is_complex] if by_adjoint else "N"
    for k, extra, other in num.shapes(3, 70, 4):
        z = netlib.tzrzf(m=k, n=k + extra, a=trapezoid(num, k, extra))
        m, n = (k + extra, other) if side == "L" else (other, k + extra)
        target = dict(side=side, m=m, n=n, l=extra, c=num.general(m, n))
        block = dict(direct="B", storev="R", k=k, v=z.a[:, k:])
        calls = {name: dict(trans=trans, k=k, a=z.a, tau=z.tau) for name in ("ormrz", "ormr3")}
        calls["ormrz"]["lwork"] = 64 * (m + n + 65)
        if k:
            t = netlib.larzt(n=extra, tau=z.tau, **block).t if extra else np.zeros((k, k))
            num.assert_small(lib.larzt(n=extra, tau=z.tau, **block).t - t, (k + extra) * norm(t))
            calls["larzb"] = dict(trans=trans, t=t, **block)
            calls["larz"] = dict(v=z.a[0, k:], incv=num.choice([-2, 1, 3]), tau=z.tau[0])
        for name, given in calls.items():
            expected = getattr(netlib, name)(**target, **given).c
            num.assert_small(
                lib.call(name, **target, **given).c - expected, (m + n) * norm(expected)
            )


@pytest.mark.parametrize("job", [1, 2])
def test_incremental_condition_step(lib, num, job):
    for _ in range(60):
        sest, size, gamma = (num.choice([0, 1, 1, 3, 2.0**-40, 2.0**70]) for _ in range(3))
        x = num.random.choice([0.5, -0.5, 0.5j if num.is_complex else 0.5], 4)
        w, gamma = size * np.round(1000 * num.general(4)) / 1024, gamma * num.general()
        r = lib.laic1(job=job, j=4, x=x, sest=sest, w=w, gamma=gamma)  # x^H w is exact
        pair, y = np.array([[sest, x.conj() @ w], [0, gamma]]), wide([r.s, r.c])
        values = np.linalg.svd(pair, compute_uv=False)
        num.assert_small(np.linalg.norm(y) - 1, 1)
        num.assert_small(r.sestpr - values[job - 1], values[0])
        num.assert_small(np.linalg.norm(y.conj() @ pair) - r.sestpr, values[0])


@pytest.mark.parametrize("scales", [(0, 0), (-1, -1), (1, 1), (1, 0), (-1, 0)])
def test_gelsy_finds_the_shortest_solution(lib, num, scales):
    of_a, of_b = (2.0 ** (s * (num.limits.maxexp - 20)) for s in scales)
    for m, n in num.shapes(2, 250 if scales == (0, 0) else 40, 4):
        rank, nrhs = num.choice([min(m, n), min(m, n) // 2]), num.choice([1, 1, 3, 11])
        u, v = num.unitary(m)[:, :rank], num.unitary(n)[:, :rank]
        values, b = num.random.uniform(1, 2, rank), num.general(max(m, n), nrhs)
        a = u * values @ adjoint(v) * of_a
        r = lib.gelsy(m=m, n=n, nrhs=nrhs, a=a, b=b * of_b, jpvt=np.zeros(n), rcond=num.eps**0.5)
        assert (r.info, r.rank) == (0, rank)
        expected = v / values @ adjoint(u) @ b[:m]
        num.assert_small(wide(r.b[:n]) * (of_a / of_b) - expected, max(m, n) * norm(b))


def test_gelsy_keeps_nan(lib, num):
    for m, n in (1, 1), (5, 3), (4, 9), (230, 200):
        a = num.general(m, n)
        a[num.integer(0, m - 1), num.integer(0, n - 1)] = np.nan
        b = num.general(max(m, n), 1)
        r = lib.gelsy(m=m, n=n, nrhs=1, a=a, b=b, jpvt=np.zeros(n), rcond=1e-4, via="fortran")
        assert np.isnan(r.b[:n]).any()


def test_generalized_factorizations(lib, netlib, num):
    def assert_product(factors, a):
        num.assert_small(
            np.linalg.multi_dot([wide(f) for f in factors]) - a, sum(a.shape) * norm(a)
        )

    def from_qr(a, tau):
        m, n = a.shape
        given = dict(side="L", trans="N", m=m, n=m, k=len(tau), c=np.eye(m))
        return netlib.ormqr(a=a, tau=tau, **given).c, np.triu(a)

    def from_rq(a, tau):
        m, n = a.shape
        given = dict(side="L", trans="N", m=n, n=n, k=len(tau), c=np.eye(n))
        return np.triu(a, n - m), netlib.ormrq(a=a[m - len(tau) :], tau=tau, **given).c

    for n, m, p in num.shapes(3, 90):
        a, b = num.general(n, m), num.general(n, p)
        r = lib.ggqrf(n=n, m=m, p=p, a=a, b=b)
        assert_product(from_qr(r.a, r.taua), a)
        assert_product([from_qr(r.a, r.taua)[0], *from_rq(r.b, r.taub)], b)
        r = lib.ggrqf(m=m, p=p, n=n, a=a.T, b=b.T)
        assert_product(from_rq(r.a, r.taua), a.T)
        assert_product([*from_qr(r.b, r.taub), from_rq(r.a, r.taua)[1]], b.T)


def condition(*matrices):
    return np.prod([np.linalg.cond(a) for a in matrices if a.size])


def test_gauss_markov(lib, netlib, num):
    for m, more, spare in num.shapes(3, 50):
        n, p = m + more, more + spare
        a, b, d = num.general(n, m), num.general(n, p), num.general(n)
        r, reference = (library.ggglm(n=n, m=m, p=p, a=a, b=b, d=d) for library in (lib, netlib))
        both, solution = np.hstack([a, b]), np.hstack([r.x, r.y])
        assert r.info == 0
        num.assert_solves(both, solution, d)
        num.assert_small(r.y - reference.y, n * condition(a, both) * norm(solution))
        if m and more:
            assert lib.ggglm(n=n, m=m, p=p, a=a, b=0 * b, d=d).info == 1
            assert lib.ggglm(n=n, m=m, p=p, a=0 * a, b=b, d=d).info == 2


def test_equality_constraints(lib, netlib, num):
    for p, unforced, spare in num.shapes(3, 50):
        n, m = p + unforced, unforced + spare
        a, b, c, d = num.general(m, n), num.general(p, n), num.general(m), num.general(p)
        given = dict(m=m, n=n, p=p, c=c, d=d)
        r, reference = (library.gglse(a=a, b=b, **given) for library in (lib, netlib))
        assert r.info == 0
        num.assert_solves(b, r.x, d)
        num.assert_small(r.x - reference.x, n * condition(b, np.vstack([a, b])) * norm(r.x))
        residual = np.linalg.norm(c - a @ r.x) - np.linalg.norm(r.c[unforced:])
        num.assert_small(residual, m * (norm(a) * norm(r.x) + norm(c)))
        if p and unforced:
            assert lib.gglse(a=a, b=0 * b, **given).info == 1
            assert lib.gglse(a=0 * a, b=b, **given).info == 2
