"""Compact and tall-skinny QR and LQ. The factors are unique, so they are compared with Netlib's."""

from itertools import product

import numpy as np
import pytest
from harness.numbers import adjoint, norm, op, wide

FORMS = pytest.mark.parametrize("form", ["qr", "lq"])


def triangles(t, k):
    """T less what lies below its triangles, where each slab has k reflectors."""
    i, j = np.indices(t.shape)
    return np.where(i <= j % max(k, 1) % max(len(t), 1), t, 0)


def assert_same(num, found, wanted, reflectors):
    """Of a T for so many reflectors, only the triangles count."""
    for name, value in vars(wanted).items():
        if name == "info":
            assert found.info == value == 0
        elif value.size:
            value = triangles(value, reflectors) if reflectors and name == "t" else value
            num.assert_small(getattr(found, name) - value, max(value.shape) * norm(value))


def compare(lib, netlib, num, routine, reflectors=0, **given):
    """Gives our result."""
    found = lib.call(routine, **given)
    assert_same(num, found, getattr(netlib, routine)(**given), reflectors)
    return found


def tall(num, m, n):
    """Well conditioned, with no pivot whose sign is in doubt."""
    return num.rounded(num.general(m, n) / max(m, n, 1) + np.eye(m, n) * num.choice([1, -1]))


def products(num, order, largest=40):
    for side, trans in product("LR", "NC" if num.is_complex else "NT"):
        other = num.integer(1, largest)
        m, n = (order, other) if side == "L" else (other, order)
        yield dict(side=side, trans=trans, m=m, n=n), num.general(m, n)


def dimensions(form, rows, cols):
    return dict(m=rows, n=cols) if form == "qr" else dict(m=cols, n=rows)


def stored(form, a):
    return a if form == "qr" else a.T


@FORMS
def test_compact(lib, netlib, num, form):
    for m, n in num.shapes(2, 200, 4):
        k = min(m, n)
        nb, a = num.integer(1, max(k, 1)), stored(form, tall(num, m, n))
        r = compare(lib, netlib, num, f"ge{form}t", k, nb=nb, a=a, **dimensions(form, m, n))
        for given, c in products(num, m):
            compare(lib, netlib, num, f"gem{form}t", **given, c=c, v=r.a, t=r.t, nb=nb, k=k)


@pytest.mark.parametrize("name", ["geqrt2", "geqrt3", "gelqt3"])
def test_one_block(lib, netlib, num, name):
    for extra, n in num.shapes(2, 100, 4):
        form, a = name[2:4], tall(num, n + 1 + extra, n + 1)
        given = dict(a=stored(form, a), **dimensions(form, *a.shape))
        found, wanted = lib.call(name, **given), netlib_compact(netlib, form, n + 1, given)
        num.assert_small(found.a - wanted.a, len(a) * norm(a))
        num.assert_small(found.t - np.triu(wanted.t), len(a) * norm(np.triu(wanted.t)))


def netlib_compact(netlib, form, nb, given):
    return getattr(netlib, f"ge{form}t")(nb=nb, **given)


@FORMS
def test_pentagons(lib, netlib, num, form):
    for m, n in num.shapes(2, 150, 4):
        m, n = m + 1, n + 1
        l, nb = num.choice([0, min(m, n), num.integer(0, min(m, n))]), num.integer(1, n)
        a, b = stored(form, tall(num, n, n)), stored(form, num.general(m, n) / m)
        problem = dict(l=l, a=a, b=num.rounded(b), **dimensions(form, m, n))
        compare(lib, netlib, num, f"tp{form}t2", n, **problem)
        r = compare(lib, netlib, num, f"tp{form}t", n, nb=nb, **problem)
        v = stored(form, np.triu(stored(form, r.b), l - m))  # Netlib's tpmlqt reads the zeros
        for given, b in products(num, m):
            given.update(k=n, l=l, nb=nb, t=r.t, a=num.general(160, 160), b=b)
            found = lib.call(f"tpm{form}t", v=r.b, **given)
            wanted = getattr(netlib, f"tpm{form}t")(v=v, **given)
            num.assert_small(found.a - wanted.a, (m + n) * norm(wanted.a))
            num.assert_small(found.b - wanted.b, (m + n) * norm(wanted.b))


@pytest.mark.parametrize("direct, storev", product("FB", "CR"))
def test_pentagonal_block_reflector(lib, num, direct, storev):
    for order, k in num.shapes(2, 60, 2):
        order, v, t = order + 1, num.general(order + 1, k), num.general(k, k)
        l, step = num.integer(0, min(order, k)), 1 if direct == "F" else -1
        if direct == "F":
            w, factor = np.vstack([np.eye(k), np.triu(v, l - order)]), np.triu(t)
        else:
            w, factor = np.vstack([np.tril(v, k - l), np.eye(k)]), np.tril(t)
        reflector = np.eye(order + k) - w @ factor @ adjoint(w)
        for given, b in products(num, order):
            left, h = given["side"] == "L", op(given["trans"], reflector)
            a = num.general(k, b.shape[1]) if left else num.general(len(b), k)
            given.update(direct=direct, storev=storev, k=k, l=l, t=t, a=a, b=b)
            r = lib.tprfb(v=v if storev == "C" else adjoint(v), **given)
            c, found = (
                np.concatenate(pair[::step], int(not left)) for pair in ([a, b], [r.a, r.b])
            )
            num.assert_small(found - (h @ c if left else c @ h), len(h) * norm(h) * norm(c))


def slab_problems(num):
    for extra, n in num.shapes(2, 70, 4):
        m, n = 4 * extra + n + 1, n + 1
        yield m, n, num.choice([1, n + 1, m, *[num.integer(n + 1, m + 1)] * 4]), num.integer(1, n)


@FORMS
def test_slabs(lib, netlib, num, form):
    factor, multiply = ("latsqr", "lamtsqr") if form == "qr" else ("laswlq", "lamswlq")
    for m, n, height, block in slab_problems(num):
        sizes = dict(mb=height, nb=block) if form == "qr" else dict(mb=block, nb=height)
        a = stored(form, tall(num, m, n))
        r = compare(lib, netlib, num, factor, n, a=a, **sizes, **dimensions(form, m, n))
        assert_products(lib, num, multiply, form, a, r, **sizes)


def assert_products(lib, num, routine, form, original, r, **sizes):
    """The routine multiplies by a unitary Q that completes the factorization r."""
    order, k = stored(form, original).shape[0], min(original.shape)
    sizes.update(k=k, a=r.a, t=r.t)
    q = wide(lib.call(routine, side="L", trans="N", m=order, n=order, c=np.eye(order), **sizes).c)
    num.assert_orthonormal(q)
    rebuilt = q @ np.triu(r.a) if form == "qr" else np.tril(r.a) @ q
    num.assert_small(rebuilt - original, order * norm(original))
    for given, c in products(num, order):
        factor = q if given["trans"] == "N" else adjoint(q)
        wanted = factor @ c if given["side"] == "L" else c @ factor
        num.assert_small(lib.call(routine, c=c, **given, **sizes).c - wanted, order * norm(c))


@FORMS
@pytest.mark.parametrize("query", [-1, -2])
def test_chosen_blocking(lib, netlib, num, form, query):
    for m, n in num.shapes(2, 120, 2):
        a = stored(form, num.general(m, n))
        problem = dict(a=a, **dimensions(form, m, n))
        tsize = int(lib.call(f"ge{form}", tsize=query, **problem).t[0].real)
        assert tsize == n + 5 or query == -1
        r = lib.call(f"ge{form}", tsize=tsize, **problem)
        assert r.info == 0
        assert_products(lib, num, f"gem{form}", form, a, r, tsize=tsize)
        if m and n:
            given = dict(side="L", trans="N", m=m, n=2, c=num.general(m, 2), a=r.a, t=r.t)
            compare(lib, netlib, num, f"gem{form}", k=min(m, n), tsize=tsize, **given)


def test_uses_netlibs_tall_factorization(lib, netlib, num):
    m, n, tsize = 20000, 7, 3000
    r = netlib.geqr(m=m, n=n, a=num.general(m, n), tsize=tsize)
    assert n < r.t[1].real < m
    given = dict(side="L", trans="N", m=m, n=2, c=num.general(m, 2), a=r.a, t=np.nan_to_num(r.t))
    compare(lib, netlib, num, "gemqr", k=n, tsize=tsize, **given)


@pytest.mark.parametrize("t", [[9, 4, 0], [9, 4, np.nan], [9, -1, 1]])
def test_refuses_a_factorization_that_cannot_be(lib, num, t):
    given = dict(side="L", trans="N", m=4, n=1, k=4, a=np.eye(4), c=np.ones((4, 1)))
    assert lib.gemqr(via="fortran", t=t + [0] * 6, tsize=9, **given).info == -8


def test_least_squares(lib, netlib, num):
    for m, n in num.shapes(2, 200):
        trans, nrhs = num.choice("NC" if num.is_complex else "NT"), num.integer(1, 5)
        a, b = tall(num, m, n), num.general(max(m, n), nrhs)
        given = dict(trans=trans, m=m, n=n, nrhs=nrhs, a=a, b=b)
        found, wanted = lib.getsls(**given), netlib.gels(**given).b[: n if trans == "N" else m]
        assert found.info == 0
        num.assert_small(found.b[: len(wanted)] - wanted, max(m, n) * norm(b))


def test_forming_q_and_reconstructing_reflectors(lib, netlib, num):
    for m, n, mb, nb in slab_problems(num):
        problem, mb = dict(m=m, n=n, nb=nb), max(mb, n + 1)
        r = lib.latsqr(a=tall(num, m, n), mb=mb, **problem)
        compare(lib, netlib, num, "orgtsqr", a=r.a, t=r.t, mb=mb, **problem)
        q = compare(lib, netlib, num, "orgtsqr_row", a=r.a, t=r.t, mb=mb, **problem).a
        compare(lib, netlib, num, "orhr_col", n, a=q, **problem)
        given = dict(m=m + 1, n=n, nb1=nb, nb2=num.integer(1, n + 2), a=tall(num, m + 1, n))
        # The factors do not depend on mb1, but Netlib's rounding grows with its count of slabs.
        found, wanted = lib.getsqrhrt(mb1=mb, **given), netlib.getsqrhrt(mb1=m + 2, **given)
        assert_same(num, found, wanted, n)


@pytest.mark.parametrize("name", ["laorhr_col_getrfnp", "laorhr_col_getrfnp2"])
def test_sign_shifted_lu(lib, netlib, num, name):
    for m, n in num.shapes(2, 100, 2):
        compare(lib, netlib, num, name, m=m, n=n, a=tall(num, m, n))


@pytest.mark.parametrize("ident", "IN")
def test_reflecting_over_own_storage(lib, netlib, num, ident):
    for m, n in num.shapes(2, 60, 2):
        t, a, b = num.general(3, 60, 60)
        given = dict(ident=ident, m=m, n=n, k=num.integer(min(n, 1), n), t=t, a=a, b=b)
        if n:
            compare(lib, netlib, num, "larfb_gett", **given)
