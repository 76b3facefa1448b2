"""The CS decomposition and its steps."""

import numpy as np
import pytest
from harness.numbers import adjoint, wide

RIGHT_ANGLE = np.pi / 2
JOBS = dict(jobu1="Y", jobu2="Y", jobv1t="Y", jobv2t="Y")
LEFT_JOBS = dict(jobu1="Y", jobu2="Y", jobv1t="Y")


def joined(a, b):
    return np.block([[a, np.zeros((len(a), b.shape[1]))], [np.zeros((len(b), a.shape[1])), b]])


def angle_count(m, p, q):
    return min(p, m - p, q, m - q)


def with_signs(x, p, q, signs):
    x = x.copy()
    if signs.upper() == "O":
        x[:p, q:] *= -1
        x[p:, :q] *= -1
    return x


def middle_factor(m, p, q, theta):
    """[C -S; S C], with its identity blocks."""
    d, r = np.zeros((m, m)), len(theta)

    def place(i, j, values):
        d[i + np.arange(len(values)), j + np.arange(len(values))] = values

    def ones(count):
        return [1] * (count - r)

    c, s = np.cos(wide(theta)), np.sin(wide(theta))
    place(0, 0, [*ones(min(p, q)), *c])
    place(p, q, [*ones(min(m - p, m - q)), *c])
    place(m - min(m - p, q), q - min(m - p, q), [*s, *ones(min(m - p, q))])
    place(p - min(p, m - q), m - min(p, m - q), -np.array([*s, *ones(min(p, m - q))]))
    return d


def bidiagonal_blocks(theta, phi):
    """B11, B12, B21 and B22."""
    c, s = np.cos(wide(theta)), np.sin(wide(theta))
    cosines, sines = np.cos(wide(phi)), np.sin(wide(phi))
    before, after, n = np.r_[1, cosines], np.r_[cosines, 1], len(c)
    blocks = (
        np.diag(c * before) + np.diag(-s[:-1] * sines, 1),
        np.diag(-s * after) + np.diag(-c[1:] * sines, -1),
        np.diag(s * before) + np.diag(c[:-1] * sines, 1),
        np.diag(c * after) + np.diag(-s[1:] * sines, -1),
    )
    return [b if n else np.zeros((0, 0)) for b in blocks]


def block_form(m, p, theta, phi):
    q, b = len(theta), np.zeros((m, m))
    b[:q, :q], b[:q, q : 2 * q], b[p : p + q, :q], b[p : p + q, q : 2 * q] = bidiagonal_blocks(
        theta, phi
    )
    b[q:p, 2 * q : p + q], b[p + q :, p + q :] = -np.eye(p - q), np.eye(m - p - q)
    return b


def hard_angles(num, n):
    """Spread out, clustered, or at and near both ends."""
    random, tiny = num.random, 10.0 ** -num.random.uniform(0, 20, n)
    kinds = [
        random.uniform(0, RIGHT_ANGLE, n),
        np.minimum(random.choice([0.3, np.pi / 4], n) + tiny / 2, RIGHT_ANGLE),
        tiny,
        RIGHT_ANGLE - tiny,
        random.choice([0, RIGHT_ANGLE], n),
    ]
    return num.rounded(num.choice([*kinds, np.choose(random.integers(0, 5, n), kinds)]))


def hard_unitary(num, m, p, q):
    kind = num.integer(0, 5)
    if kind == 0:
        return num.unitary(m)
    if kind == 1:
        return np.eye(m)[num.random.permutation(m)] * num.random.choice([-1, 1], m)
    left, right = (joined(num.unitary(k), num.unitary(m - k)) for k in (p, q))
    return left @ middle_factor(m, p, q, hard_angles(num, angle_count(m, p, q))) @ right


def partitions(num, largest=90):
    """Each half is the smallest in turn, and each is empty."""
    yield from [(0, 0, 0), (1, 1, 0), (2, 1, 1), (3, 0, 2), (3, 3, 1), (4, 1, 4), (4, 2, 0)]
    for m in 9, num.integer(10, 24), num.sizes(largest)[-1]:
        r = num.integer(m // 4, m // 2 - 1)
        other = num.integer(r + 1, m - r - 1)
        yield from [(m, other, r), (m, r, other), (m, m - r, other), (m, other, m - r)]
        yield m, m // 2, m // 2


def left_blocks(x, p, q):
    return dict(m=len(x), p=p, q=q, x11=x[:p, :q], x21=x[p:, :q])


def all_blocks(x, p, q):
    return dict(left_blocks(x, p, q), x12=x[:p, q:], x22=x[p:, q:])


def assert_decomposes(num, r, x, middle):
    """Of the left blocks, if that is all that x has."""
    assert r.info == 0 and (np.diff(np.r_[0, r.theta, num.rounded(RIGHT_ANGLE)]) >= 0).all()
    left = joined(wide(r.u1), wide(r.u2))
    right = joined(wide(r.v1t), wide(getattr(r, "v2t", np.eye(0))))
    num.assert_orthonormal(left)
    num.assert_orthonormal(right)
    num.assert_small(left @ middle @ right - x, len(x))


def check_orcsd(lib, num, m, p, q):
    x, signs = hard_unitary(num, m, p, q), num.choice("DOo")
    r = lib.orcsd(**JOBS, trans=num.choice("NTt"), signs=signs, **all_blocks(x, p, q))
    assert_decomposes(num, r, x, with_signs(middle_factor(m, p, q, r.theta), p, q, signs))


def check_orcsd2by1(lib, num, m, p, q):
    x = hard_unitary(num, m, p, q)
    r = lib.orcsd2by1(**LEFT_JOBS, **left_blocks(x, p, q))
    assert_decomposes(num, r, x[:, :q], middle_factor(m, p, q, r.theta)[:, :q])


@pytest.mark.parametrize("check", [check_orcsd, check_orcsd2by1])
def test_decomposition(lib, num, check):
    for m, p, q in partitions(num):
        check(lib, num, m, p, q)


@pytest.mark.long
@pytest.mark.parametrize("check", [check_orcsd, check_orcsd2by1])
def test_many_decompositions(lib, num, check):
    for largest in 35, 35, 35, 35, 60, 60, 300:
        for m, p, q in partitions(num, largest):
            check(lib, num, m, p, q)


def test_factors_do_not_depend_on_which_are_wanted(lib, num):
    for p, q in (5, 3), (3, 5), (8, 5), (5, 8):
        x = num.unitary(11)
        for solve, jobs, given in [
            (lib.orcsd, JOBS, dict(all_blocks(x, p, q), trans="N", signs="D")),
            (lib.orcsd2by1, LEFT_JOBS, left_blocks(x, p, q)),
        ]:
            full, job = solve(**jobs, **given, via="fortran"), num.choice(list(jobs))
            part = solve(**{**dict.fromkeys(jobs, "N"), job: "y"}, **given, via="fortran")
            for name in "theta", job[3:]:
                num.assert_small(getattr(part, name) - getattr(full, name), 11)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_input_that_is_not_finite_shows(lib, num, bad):
    x = num.unitary(9)
    x[7, 2] = bad
    angles = dict(m=6, p=3, q=3, theta=[1, bad, 1], phi=[1, 1], trans="N")
    for r in (
        lib.orcsd(**JOBS, trans="N", signs="D", **all_blocks(x, 4, 3), via="fortran"),
        lib.orcsd2by1(**LEFT_JOBS, **left_blocks(x, 4, 3), via="fortran"),
        lib.bbcsd(**JOBS, **angles, **{job[3:]: np.eye(3) for job in JOBS}, via="fortran"),
    ):
        assert r.info > 0 and np.isnan(r.theta).all() and np.isnan(r.u1).all()


def check_bbcsd(routines, num, m, p, theta, phi):
    q = len(theta)
    given = dict(u1=num.unitary(p), u2=num.unitary(m - p), v1t=num.unitary(q))
    given["v2t"] = num.unitary(m - q)
    r = routines.bbcsd(**JOBS, trans="N", m=m, p=p, q=q, theta=theta, phi=phi, **given)
    left, right = joined(given["u1"], given["u2"]), joined(given["v1t"], given["v2t"])
    x = left @ block_form(m, p, theta, phi) @ right
    assert_decomposes(num, r, x, block_form(m, p, r.theta, 0 * phi))
    return r


def test_bbcsd(lib, netlib, num):
    check_bbcsd(netlib, num, 12, 5, num.real(4) / 2 + 0.7, num.real(3) / 2 + 0.7)  # the conventions
    for q in [*num.sizes(50), *[2, 3, 5] * 4]:
        p, theta, phi = q + num.integer(0, 2), hard_angles(num, q), hard_angles(num, q)[1:]
        r = check_bbcsd(lib, num, p + q + num.integer(0, 2), p, theta, phi)
        c, s = np.cos(r.theta), np.sin(r.theta)
        num.assert_small(np.array([r.b11d - c, r.b12d + s, r.b21d - s, r.b22d - c]), 4)
        assert not np.any([r.phi, r.b11e, r.b12e, r.b21e, r.b22e])


@pytest.mark.long
def test_bbcsd_converges(lib, num):
    for q in [2, 3, 4, 6, 10, 25] * 100:
        check_bbcsd(lib, num, 2 * q, q, hard_angles(num, q), hard_angles(num, q)[1:])


def product_of(columns, tau, skipped=0):
    """The reflectors in the lower trapezoid, which begin `skipped` places into the result."""
    q = np.eye(len(columns), dtype=complex)
    for j, weight in enumerate(wide(tau)):
        v = np.r_[np.zeros(j), 1, wide(columns[j + 1 :, j])]
        q -= weight * np.outer(q @ v, v.conj())
    return joined(np.eye(skipped), q)


def test_orbdb(lib, netlib, num):
    for m, p, q in partitions(num, 50):
        for routines in [lib, netlib][: (q == angle_count(m, p, q)) * (1 + (m == 9))]:
            x = hard_unitary(num, m, p, q) if routines is lib else num.unitary(m)
            trans, signs = num.choice("NT"), num.choice("DO")
            r = routines.orbdb(trans=trans, signs=signs, **all_blocks(x, p, q))
            for tau in (r.taup1, r.taup2, r.tauq1, r.tauq2) * (trans == "T"):
                np.conj(tau, out=tau)
            left = joined(product_of(r.x11, r.taup1), product_of(r.x21, r.taup2))
            q1 = product_of(adjoint(r.x11[:, 1:]), r.tauq1, min(q, 1))
            q2 = product_of(adjoint(np.vstack([r.x12, r.x22[q:]])), r.tauq2)
            b = with_signs(block_form(m, p, r.theta, r.phi), p, q, signs)
            num.assert_small(left @ b @ adjoint(joined(q1, q2)) - x, m)


def rebuilt_left_blocks(r, form, m, p, q):
    n, top, bottom = len(r.theta), r.x11, r.x21
    b11, b12, b21, b22 = bidiagonal_blocks(r.theta, r.phi)
    b = np.zeros((m, q))
    b[:n, :n], b[p : p + n, :n] = [(b11, b21), (b11.T, -b12.T), (b22.T, b21.T), (b22, -b12)][
        form - 1
    ]
    rest = np.arange(n, q)
    b[rest + [0, p, 0, n * (rest >= p)][form - 1], rest] = 1
    if form == 4:
        phantom = r.phantom if n else np.zeros(m)
        top, bottom = np.c_[phantom[:p], top], np.c_[phantom[p:], bottom]
    skipped = [int(form == 2 and n > 0), int(form == 3 and n > 0), int(form == 1 and n > 0)]
    rows = [r.x21, r.x11, r.x21, np.vstack([r.x21[:n], r.x11[n:], r.x21[n:]])][form - 1]
    left = joined(
        product_of(top[skipped[0] :], r.taup1, skipped[0]),
        product_of(bottom[skipped[1] :], r.taup2, skipped[1]),
    )
    return left @ b @ adjoint(product_of(adjoint(rows[:, skipped[2] :]), r.tauq1, skipped[2]))


@pytest.mark.parametrize("form", [1, 2, 3, 4])
def test_reduction_of_the_left_blocks(lib, netlib, num, form):
    for m, p, q in partitions(num, 50):
        is_legal = [q, p, m - p, m - q][form - 1] == angle_count(m, p, q)
        for routines in [lib, netlib][: is_legal * (1 + (m == 9))]:
            x = hard_unitary(num, m, p, q) if routines is lib else num.unitary(m)
            # Netlib's orbdb3 takes one block's leading dimension for the other's.
            strides = dict(ldx11=m, ldx21=m) if routines is netlib else {}
            r = getattr(routines, f"orbdb{form}")(**left_blocks(x, p, q), **strides)
            num.assert_small(rebuilt_left_blocks(r, form, m, p, q) - x[:, :q], m)
            if form == 1 and routines is lib:
                assert (np.triu(r.x11[:q], 1) == np.triu(r.x21[:q], 1)).all()


def test_orthogonal_complement(lib, num):
    for m1, m2, n in (0, 3, 1), (4, 0, 0), (5, 7, 4), (20, 13, 32):
        basis = num.unitary(m1 + m2)
        q, inside = basis[:, :n], basis[:, :n] @ num.general(n)

        def projected(routine, x, q=q):
            given = dict(x1=x[:m1], x2=x[m1:], q1=q[:m1], q2=q[m1:])
            r = routine(m1=m1, m2=m2, n=n, incx1=2, incx2=num.integer(1, 3), **given)
            return wide(np.r_[r.x1, r.x2])

        for routine in lib.orbdb5, lib.orbdb6:
            for size in 1, num.eps**0.5:
                x = projected(routine, inside + size * basis[:, n])
                num.assert_small(x - size * basis[:, n], m1 + m2)
                num.assert_small(adjoint(q) @ x, (m1 + m2) * size)
        axes = np.eye(m1 + m2)[:, :n]
        assert not projected(lib.orbdb6, axes @ num.general(n), axes).any()
        for x in projected(lib.orbdb5, inside), projected(lib.orbdb5, 0 * inside):
            assert x.any()
            num.assert_small(adjoint(q) @ x, (m1 + m2) * np.linalg.norm(x))


@pytest.mark.precisions("sd")
def test_lartgs(lib, netlib, num):
    cases = [(0, 0, 0), (0, 1, 0), (0, 1, 1), (-2, 0, 2), (2, 1, 2), (-1, 2, 0), (1, 0, 3)]
    for x, y, sigma in cases + [(num.real(), num.real(), abs(num.real())) for _ in range(10)]:
        expected = netlib.lartgs(x=x, y=y, sigma=sigma)
        size = 2.0 ** num.choice([0, num.limits.maxexp - 4, num.limits.minexp + 30])
        r = lib.lartgs(x=x * size, y=y * size, sigma=sigma * size)
        num.assert_small(np.array([r.cs - expected.cs, r.sn - expected.sn]), 1)
