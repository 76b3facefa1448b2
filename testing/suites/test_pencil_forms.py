"""The computational routines on a generalized Schur form."""

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide
from harness.schur import complex_vectors, pencil_form, selection


def spectrum(a, b):
    """Alpha and beta, in the order of the diagonal."""
    a, b = wide(a), wide(b)
    alpha, beta = np.diag(a).astype(complex), np.diag(b).copy()
    for k in np.flatnonzero(np.diag(a, -1)):
        pair = slice(k, k + 2)
        s, t = abs(a[pair, pair]).max(), abs(b[pair, pair]).max()
        value = np.linalg.eigvals(np.linalg.solve(b[pair, pair] / t, a[pair, pair] / s))[0]
        alpha[pair], beta[pair] = s * (value.real + 1j * abs(value.imag) * np.array([1, -1])), t
    return alpha, beta


def values(a, b):
    return np.divide(*spectrum(a, b))


def assert_equivalent(num, a, b, r):
    pairs = np.flatnonzero(np.diag(r.a, -1))
    assert not np.tril(r.a, -1 if num.is_complex else -2).any() and 1 not in np.diff(pairs)
    assert not np.tril(r.b, -1).any() and not np.diag(r.b, 1)[pairs].any()
    num.assert_orthonormal(r.q)
    num.assert_orthonormal(r.z)
    for old, new in (a, r.a), (b, r.b):
        num.assert_small(wide(r.q) @ wide(new) @ adjoint(wide(r.z)) - old, len(a) * norm(old))


def assert_vectors(num, a, b, vl, vr, rows=slice(None)):
    alpha, beta = (part[rows] for part in spectrum(a, b))
    s, t = norm(a) or 1, norm(b) or 1
    size = np.maximum(abs(alpha / s), abs(beta / t))
    alpha, beta = (part / np.where(size, size, 1) for part in (alpha / s, beta / t))
    for turn, v in (np.asarray, vr), (adjoint, vl):
        v = complex_vectors(num, alpha, v)
        assert np.allclose((abs(v.real) + abs(v.imag)).max(axis=0, initial=0), 1)
        residual = turn(a / s) @ v * turn(beta) - turn(b / t) @ v * turn(alpha)
        num.assert_small(residual, len(a) * norm(v))


def test_eigenvectors(lib, num):
    for n in num.sizes(150, 4):
        a, b = pencil_form(num, n)
        (select, rows), given = selection(num, a), dict(side="B", n=n, s=a, p=b, mm=n)
        r = lib.tgevc(howmny="A", **given)
        assert_vectors(num, a, b, r.vl, r.vr)
        some = lib.tgevc(howmny="S", select=select, **given)
        assert some.m == rows.sum()
        assert_vectors(num, a, b, some.vl[:, : some.m], some.vr[:, : some.m], rows)
        q, z = num.rounded(num.unitary(n)), num.rounded(num.unitary(n))
        r = lib.tgevc(howmny="B", vl=q, vr=z, **given)
        for basis, v, own in (q, r.vl, 0), (z, r.vr, 1):
            v = adjoint(basis) @ complex_vectors(num, values(a, b), v)
            w, turn = values(a, b), np.asarray if own else adjoint
            num.assert_small(turn(a) @ v - turn(b) @ v * turn(w), n * norm(b) * norm(v))


def test_hard_eigenvectors(lib, num):
    n, huge, tiny = 40, float(num.limits.max) / 1000, float(num.limits.tiny) * 1e9
    a, b = pencil_form(num, n)
    ones, singular = np.triu(np.ones((n, n)), 1), np.arange(n) % 3
    for s, p in [
        (a * huge, b * tiny),
        (a * tiny, b * huge),
        (a * tiny, b * tiny),
        (ones + np.eye(n), np.eye(n)),
        (np.eye(n), ones),
        (ones + np.diag(singular), np.triu(b, 1) + np.diag(singular == 1)),
        (np.triu(a), 0 * b),
    ]:
        s, p = num.rounded(s), num.rounded(p)
        r = lib.tgevc(side="B", howmny="A", n=n, s=s, p=p, mm=n)
        assert_vectors(num, s, p, r.vl, r.vr)
    if not num.is_complex:
        assert lib.tgevc(side="R", howmny="A", n=2, s=np.ones((2, 2)), p=np.eye(2), mm=2).info == 1


def start(a, b):
    return dict(wantq=True, wantz=True, n=len(a), a=a, b=b, q=np.eye(len(a)), z=np.eye(len(a)))


def test_reordering(lib, netlib, num):
    for n in num.sizes(110, 4)[1:]:
        a, b = pencil_form(num, n)
        move = dict(ifst=num.integer(1, n), ilst=num.integer(1, n), **start(a, b))
        r, reference = lib.tgexc(**move), netlib.tgexc(**move)
        assert_equivalent(num, a, b, r)
        assert num.is_complex or (r.ifst, r.ilst) == (reference.ifst, reference.ilst)
        num.assert_small(values(r.a, r.b) - values(reference.a, reference.b), n * norm(a))

        select, rows = selection(num, a)
        r, w = lib.tgsen(ijob=0, select=select, **start(a, b)), values(a, b)
        assert_equivalent(num, a, b, r)
        assert r.info == 0 and r.m == rows.sum() and (r.beta == abs(r.beta)).all()
        alpha = r.alpha if num.is_complex else r.alphar + 1j * r.alphai
        num.assert_small(alpha / r.beta - np.append(w[rows], w[~rows]), n * norm(a))
        assert np.log(r.beta).sum() == pytest.approx(np.log(np.diag(b)).sum(), abs=1e-3)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite(lib, num, bad):
    n = 9
    a, b = pencil_form(num, n)
    a[4, 4] = bad
    given = dict(via="fortran", n=n)
    assert np.isnan(lib.tgevc(side="R", howmny="A", s=a, p=b, mm=n, **given).vr).any()
    r = lib.tgsen(ijob=4, select=np.arange(n) > 5, via="fortran", **start(a, b))
    assert not np.isfinite(r.a).all()
    r = lib.tgsyl(trans="N", ijob=0, m=n, a=a, b=-b, c=a, d=b, e=b, f=b, **given)
    assert not np.isfinite(r.c).all()


def test_exchanges(lib, num):
    """Of graded blocks, of equal ones, and of zero and infinite eigenvalues."""
    for trial in range(120):
        n1, n2 = (1, 1) if num.is_complex else (num.integer(1, 2), num.integer(1, 2))
        n = n1 + n2
        a, b = (np.triu(num.general(n, n)) * 10 ** (trial % 4 * num.real(n, n)) for _ in "ab")
        for k in [0] * (n1 == 2) + [n1] * (n2 == 2):
            b[k : k + 2, k : k + 2] = np.diag(abs(np.diag(b)[k : k + 2]))
            a[k + 1, k + 1], a[k + 1, k] = a[k, k] * b[k + 1, k + 1] / b[k, k], -a[k, k + 1]
        if trial % 5 == 0 and n1 == n2:
            a[n1:, n1:], b[n1:, n1:] = a[:n1, :n1], b[:n1, :n1]
        if trial % 5 == 1 and n1 == 1:
            b[0, 0] = 0
        size = num.choice([1, float(num.limits.max) / 16, float(num.limits.tiny) * 1e12])
        a, b = num.rounded(a / abs(a).max() * size), num.rounded(b)
        r = lib.tgex2(j1=1, n1=n1, n2=n2, **start(a, b))
        assert r.info == 0 and (b[0, 0] != 0 or r.b[-1, -1] == 0)
        assert_equivalent(num, a, b, r)


def kronecker(a, b, d, e):
    left, right = np.eye(len(b)), np.eye(len(a))
    return np.block([[np.kron(left, x), -np.kron(y.T, right)] for x, y in ((a, b), (d, e))])


def least_singular_value(z):
    return np.linalg.svd(z, compute_uv=False)[-1]


def test_cluster_conditions(lib, netlib, num):
    for n in range(1, 15):
        a, b = pencil_form(num, n)
        given = dict(select=selection(num, a)[0], **start(a, b))
        ijob, roomy = num.choice([4, 5]), dict(lwork=4 * n * n + 40, liwork=n * n + 20)
        r, reference = lib.tgsen(ijob=ijob, **given), netlib.tgsen(ijob=ijob, **roomy, **given)
        assert (r.pl, r.pr) == pytest.approx((reference.pl, reference.pr), rel=1e-3)
        if r.m in (0, n):
            assert r.dif == pytest.approx(reference.dif, rel=1e-3)
            continue
        first, second = ([wide(x)[k, k] for x in (r.a, r.b)] for k in (slice(r.m), slice(r.m, n)))
        for dif, (s, t) in zip(r.dif, [(first, second), (second, first)]):
            exact = least_singular_value(kronecker(s[0], t[0], s[1], t[1]))
            assert exact * (0.999 if ijob == 4 else 1 / n) <= dif <= 3 * n * exact


def test_eigenpair_conditions(lib, netlib, num):
    for n in 1, 2, 3, 4, 7, 12, 19:
        a, b = pencil_form(num, n)
        select, rows = selection(num, a)
        given = dict(howmny="S", select=select, n=n, mm=int(rows.sum()))
        v = netlib.tgevc(side="B", s=a, p=b, **given)
        given.update(job="B", a=a, b=b, vl=v.vl, vr=v.vr)
        r, reference = lib.tgsna(**given), netlib.tgsna(**given)
        assert r.m == rows.sum() and np.allclose(r.s, reference.s, rtol=1e-3)
        assert (r.dif < 4 * reference.dif).all() and (reference.dif < 4 * r.dif).all()
    one, zero = np.ones((1, 1)), np.zeros((1, 1))
    assert lib.tgsna(job="E", howmny="A", n=1, a=zero, b=zero, vl=one, vr=one, mm=1).s == -1


def equation(num, m, n):
    (a, d), (b, e) = pencil_form(num, m, 1), pencil_form(num, n, -2)
    return dict(m=m, n=n, a=a, b=b, c=num.general(m, n), d=d, e=e, f=num.general(m, n))


def assert_solved(num, trans, given, r):
    a, b, c, d, e, f = (given[name] for name in "abcdef")
    size = max(abs(r.c).max(), abs(r.f).max())
    x, y, scale = wide(r.c) / size, wide(r.f) / size, float(r.scale)
    c, f = c * scale / size, f * scale / size
    if trans == "N":
        residuals = a @ x - y @ b - c, d @ x - y @ e - f
    else:
        residuals = adjoint(a) @ x + adjoint(d) @ y - c, x @ adjoint(b) + y @ adjoint(e) + f
    num.assert_small(np.vstack(residuals), sum(map(norm, (a, b, d, e))) * (norm(x) + norm(y)))


@pytest.mark.parametrize("name", ["tgsyl", "tgsy2"])
def test_sylvester_equation(lib, num, name):
    sums = dict(rdsum=1, rdscal=0) if name == "tgsy2" else {}
    options = ["N", "C" if num.is_complex else "T"]
    for m, n in num.shapes(2, 60, 3):
        given, trans = equation(num, m + 1, n + 1), num.choice(options)
        r = lib.call(name, trans=trans, ijob=0, **sums, **given)
        assert r.info == 0 and r.scale == 1
        assert_solved(num, trans, given, r)
    for trans in options:
        given = equation(num, 4, 4)
        given.update(b=given["a"], e=given["d"], c=given["c"] * float(num.limits.max) / 2)
        r = lib.call(name, trans=trans, ijob=0, **sums, **given)
        assert r.info > 0 and 0 < r.scale < 1
        assert_solved(num, trans, given, r)


@pytest.mark.parametrize("ijob", [1, 2, 3, 4])
def test_separation(lib, num, ijob):
    for m, n in (1, 1), (2, 3), (7, 5):
        given = equation(num, m, n)
        r = lib.tgsyl(trans="N", ijob=ijob, **given)
        exact = least_singular_value(kronecker(*(given[name] for name in "abde")))
        assert 0.999 * exact <= r.dif <= 4 * exact
        if ijob <= 2:
            assert_solved(num, "N", given, r)
            part = lib.tgsy2(trans="N", ijob=ijob, rdsum=4, rdscal=0.5, **given)
            squares = 1 + (abs(part.c) ** 2 + abs(part.f) ** 2).sum()
            assert part.rdscal**2 * part.rdsum == pytest.approx(squares, rel=1e-4)


def test_right_hand_sides_for_growth(lib, netlib, num):
    for n in range(1, 9):
        z, rhs = num.general(n, n), num.general(n)
        f = netlib.getc2(n=n, a=z)
        for ijob in 1, 2:
            r = lib.latdf(
                ijob=ijob, n=n, z=f.a, rhs=rhs, rdsum=1, rdscal=2, ipiv=f.ipiv, jpiv=f.jpiv
            )
            added, length = z @ r.rhs - rhs, np.linalg.norm(r.rhs)
            assert np.allclose(abs(added) if ijob == 1 else np.linalg.norm(added), 1, atol=1e-2)
            assert r.rdscal**2 * r.rdsum == pytest.approx(4 + length**2, rel=1e-4)
            assert length * least_singular_value(z) > 0.3


def test_balancing(lib, netlib, num):
    for n in num.sizes(40, 4):
        kept = np.triu(np.ones((n, n)))
        kept[n // 4 : n - n // 4, n // 4 : n - n // 4] = 1
        grades = np.outer(*10.0 ** num.random.integers(-4, 5, (2, n)))
        shuffle = np.ix_(num.random.permutation(n), num.random.permutation(n))
        a, b = (num.rounded(num.general(n, n) * kept * grades)[shuffle] for _ in "ab")
        for job in "NPSB":
            r, reference = (each.ggbal(job=job, n=n, a=a, b=b) for each in (lib, netlib))
            assert (r.ilo, r.ihi) == (reference.ilo, reference.ihi)
            assert np.allclose(r.lscale, reference.lscale) and np.allclose(
                r.rscale, reference.rscale
            )
            given = dict(job=job, n=n, ilo=r.ilo, ihi=r.ihi, lscale=r.lscale, rscale=r.rscale, m=n)
            left, right = (wide(lib.ggbak(side=side, v=np.eye(n), **given).v) for side in "LR")
            if job != "N":
                assert np.allclose(left.T @ a @ right, r.a) and np.allclose(left.T @ b @ right, r.b)


def test_balancing_of_extremes(lib, num):
    a = num.rounded(np.diag([float(num.limits.max), 1, 1]) + float(num.limits.tiny))
    r = lib.ggbal(job="B", n=3, a=a, b=a)
    assert np.isfinite(r.a).all() and r.lscale.all() and r.rscale.all()
    a[0, :2] = np.nan, np.inf
    r = lib.ggbal(job="B", n=3, a=a, b=a, via="fortran")
    assert np.isnan(r.a).any() and np.isfinite([r.lscale, r.rscale]).all()


@pytest.mark.precisions("sd")
def test_two_by_two_pencils(lib, num):
    sizes = [1, 1, float(num.limits.max) / 1e6, float(num.limits.tiny) * 1e12]
    for trial in range(300):
        a, b = num.real(2, 2, 2) * 10 ** (trial % 5 * num.real(2, 2, 2))
        if trial % 3 == 0:
            a, b = num.random.integers(-2, 3, (2, 2, 2))
        a, b = num.rounded(a * num.choice(sizes)), num.rounded(np.triu(b) * num.choice(sizes))
        r, e = lib.lagv2(a=a, b=b), lib.lag2(a=a, b=b, safmin=num.limits.tiny)
        r.q, r.z = (np.array([[c, -s], [s, c]]) for c, s in ((r.csl, r.snl), (r.csr, r.snr)))
        assert_equivalent(num, a, b, r)
        assert (r.a[1, 0] != 0) == (r.alphai[0] > 0) == (r.alphai[1] < 0)
        assert r.a[1, 0] == 0 or r.b[0, 0] >= abs(r.b[1, 1]) > 0

        s, t = norm(a) or 1, norm(b) or 1
        found = list(zip((r.alphar + 1j * wide(r.alphai)) / s, wide(r.beta) / t))
        if np.diag(b).all() and min(e.scale1, e.scale2) > num.limits.tiny:
            found += [(complex(e.wr1, e.wi) * t, float(e.scale1) * s)]
            found += [(complex(e.wr2, -e.wi) * t, float(e.scale2) * s)]
        for alpha, beta in found:
            size = max(abs(alpha), abs(beta)) or 1
            num.assert_small(
                least_singular_value(beta / size * (a / s) - alpha / size * (b / t)), 1
            )
