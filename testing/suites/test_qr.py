import numpy as np
import pytest
from harness.numbers import SHRUNKEN, adjoint, norm, wide

UNBLOCKED = {"qr": "2r", "lq": "l2", "ql": "2l", "rq": "r2"}
TALL = [(150, 5), (190, 37)] if SHRUNKEN else [(2500, 5), (9000, 9), (7000, 77)]


def as_qr(kind, a):
    """The matrix whose QR factorization this is; applied twice, it gives `a` back."""
    a = a[::-1, ::-1] if kind in ("ql", "rq") else a
    return a.T if kind in ("lq", "rq") else a


def shapes(num, kind, largest):
    tall = [shape[::-1] if kind in ("lq", "rq") else shape for shape in TALL]
    return num.shapes(2, largest) + tall * (largest > 100)


def oracle_factors(netlib, kind, a):
    return getattr(netlib, f"ge{kind}2")(m=a.shape[0], n=a.shape[1], a=a)


def thin_q(netlib, kind, factored, tau):
    """By the oracle, in the orientation of as_qr()."""
    a = as_qr(kind, as_qr(kind, factored)[:, : len(tau)])
    q = getattr(netlib, "org" + kind)(m=a.shape[0], n=a.shape[1], k=len(tau), a=a, tau=tau).a
    return wide(as_qr(kind, q))


def check_factors(netlib, num, kind, a, r, units=1.0):
    """`a` times the column scales `units` is what was factored."""
    assert r.info == 0
    q, a = thin_q(netlib, kind, r.a, r.tau), as_qr(kind, a)
    upper = np.triu(wide(as_qr(kind, r.a)))[: len(r.tau)] / units
    num.assert_orthonormal(q)
    num.assert_small(q @ upper - a, len(a) ** 0.5 * norm(a))
    assert not np.diag(upper).imag.any()


@pytest.mark.parametrize("kind", UNBLOCKED)
@pytest.mark.parametrize("suffix", "f2")
def test_factors_reproduce_the_matrix(lib, netlib, num, kind, suffix):
    for m, n in shapes(num, kind, 260 if suffix == "f" else 40):
        a = num.general(m, n)
        check_factors(netlib, num, kind, a, lib.call(f"ge{kind}{suffix}", m=m, n=n, a=a))


@pytest.mark.precisions("dz")
@pytest.mark.parametrize("kind", UNBLOCKED)
def test_reflectors_are_the_standard_ones(lib, netlib, num, kind):
    for m, n in shapes(num, kind, 101):
        a = num.general(m, n)
        r, reference = lib.call(f"ge{kind}f", m=m, n=n, a=a), oracle_factors(netlib, kind, a)
        assert np.allclose(r.a, reference.a, atol=1e-9) and np.allclose(r.tau, reference.tau)


@pytest.mark.parametrize("name", ["geqrfp", "geqr2p"])
def test_nonnegative_diagonal(lib, netlib, num, name):
    for m, n in shapes(num, "qr", 120 if name == "geqrfp" else 40):
        a = num.general(m, n)
        r = lib.call(name, m=m, n=n, a=a)
        check_factors(netlib, num, "qr", a, r)
        assert (np.diag(r.a).real >= 0).all()


def test_nonnegative_diagonal_of_nearly_triangular_matrices(lib, netlib, num):
    reach = -num.limits.minexp // 2 - num.limits.nmant
    for size in 0.1, 0.01, num.eps**0.5, num.eps**2:
        for unit in 1, 2.0**reach, 2.0**-reach:
            a = num.rounded(np.eye(13, 10) + size * num.general(13, 10))
            r = lib.geqrfp(m=13, n=10, a=a * unit)
            check_factors(netlib, num, "qr", a, r, np.full(10, unit))
            assert (np.diag(r.a).real > 0).all()


def test_columns_of_any_scale_keep_their_accuracy(lib, netlib, num):
    reach = -num.limits.minexp - 2 * num.limits.nmant
    for m, n in [(2, 2), (9, 7), (40, 50), *TALL]:
        for exponents in (num.random.integers(-reach, reach, n), [reach] * n, [-reach] * n):
            a, units = num.general(m, n), 2.0 ** np.array(exponents)
            check_factors(netlib, num, "qr", a, lib.geqrf(m=m, n=n, a=a * units), units)


def test_degenerate_matrices(lib, netlib, num):
    for m, n in [(5, 5), (30, 41), *TALL[:2]]:
        with_zeros = num.general(m, n) * (np.arange(n) % 3 != 1)
        for a in (np.zeros((m, n)), np.ones((m, n)), np.triu(num.general(m, n)), with_zeros):
            check_factors(netlib, num, "qr", a, lib.geqrf(m=m, n=n, a=a))
        assert not lib.geqrf(m=m, n=n, a=np.eye(m, n)).tau.any()


def test_nan_spares_the_columns_before_it(lib, num):
    for m, n in [(6, 5), (40, 30), *TALL[:2]]:
        a = num.general(m, n)
        a[m - 1, n - 2] = np.nan
        r = lib.geqrf(m=m, n=n, a=a, via="fortran")
        assert np.isfinite(r.a[:, : n - 2]).all() and np.isnan(r.a[n - 2, n - 2 :]).all()


def test_column_near_overflow(lib, num):
    unit = 2.0 ** (num.limits.maxexp - 3)
    r = lib.geqrf(m=2, n=1, a=np.array([[4 * unit], [3 * unit]]))
    assert np.allclose([r.tau[0], r.a[0, 0].real / unit, r.a[1, 0]], [1.8, -5, 1 / 3])


@pytest.mark.parametrize("kind", UNBLOCKED)
@pytest.mark.parametrize("blocked", [True, False])
def test_q_is_formed(lib, netlib, num, kind, blocked):
    for shape in shapes(num, kind, 260 if blocked else 40):
        m, n = sorted(shape, reverse=kind in ("qr", "ql"))
        r = oracle_factors(netlib, kind, num.general(m, n))
        k = num.choice([min(m, n), num.integer(0, min(m, n))])
        tau = r.tau[:k] if kind in ("qr", "lq") else r.tau[len(r.tau) - k :]
        problem = dict(m=m, n=n, k=k, a=r.a, tau=tau)
        q = lib.call("org" + (kind if blocked else UNBLOCKED[kind]), **problem).a
        num.assert_small(q - getattr(netlib, "org" + kind)(**problem).a, max(m, n))


@pytest.mark.parametrize("kind", UNBLOCKED)
@pytest.mark.parametrize("blocked", [True, False])
@pytest.mark.parametrize("side", "LR")
def test_q_is_applied(lib, netlib, num, kind, blocked, side):
    tall = [(*shape, num.choice([1, 3, 30])) for shape in TALL[1:]] * blocked
    for order, k, other in num.shapes(3, 200 if blocked else 40) + tall:
        order, k = max(order, k), min(order, k)
        r = oracle_factors(netlib, kind, as_qr(kind, num.general(order, k)))
        m, n = (order, other) if side == "L" else (other, order)
        trans, c = num.choice("NC" if num.is_complex else "NT"), num.general(m, n)
        problem = dict(side=side, trans=trans, m=m, n=n, k=k, a=r.a, tau=r.tau, c=c)
        product = lib.call("orm" + (kind if blocked else UNBLOCKED[kind]), **problem).c
        expected = getattr(netlib, "orm" + UNBLOCKED[kind])(**problem).c
        error = product - expected if side == "L" else adjoint(product - expected)
        num.assert_small(error, order**1.5)
