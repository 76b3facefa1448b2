import numpy as np
import pytest
from harness.compact import to_band
from harness.numbers import adjoint, norm, op, wide
from harness.singular import KINDS, bidiagonal, extreme_scales, hard_matrix


@pytest.mark.parametrize("name", ["gebrd", "gebd2"])
def test_reduction_reproduces_the_matrix(lib, netlib, num, name):
    for m, n in num.shapes(2, 90, 10) + [(3500, 90)] * (name == "gebrd"):
        a, k = hard_matrix(num, num.choice(KINDS), m, n), min(m, n)
        scale = num.choice([1, *extreme_scales(num)])
        r = lib.call(name, m=m, n=n, a=a * scale)
        if k == 0:
            continue
        q = lib.orgbr(vect="Q", m=m, n=k, k=n, a=r.a[:, :k], tau=r.tauq).a
        pt = lib.orgbr(vect="P", m=k, n=n, k=m, a=r.a[:k], tau=r.taup).a
        num.assert_orthonormal(q)
        num.assert_orthonormal(adjoint(pt))
        b = bidiagonal("U" if m >= n else "L", r.d, r.e) / scale
        num.assert_small(wide(q) @ b @ wide(pt) - a, max(m, n) * norm(a))
        assert np.array_equal(r.a.diagonal(), r.d)
        assert np.array_equal(r.a.diagonal(1 if m >= n else -1), r.e)


@pytest.mark.parametrize("side", "LR")
@pytest.mark.parametrize("vect", "QP")
def test_products_match_the_oracle(lib, netlib, num, vect, side):
    for m, n in [(1, 1), (9, 9), (1, 6), (6, 1), (50, 20), (20, 50)]:
        r = netlib.gebrd(m=m, n=n, a=num.general(m, n))
        order, k, tau = (m, n, r.tauq) if vect == "Q" else (n, m, r.taup)
        a = r.a[:, : min(m, n)] if vect == "Q" else r.a[: min(m, n)]
        c = op("N" if side == "L" else "T", num.general(order, 7))
        for trans in "NC" if num.is_complex else "NT":
            given = dict(vect=vect, side=side, trans=trans, k=k, a=a, tau=tau, c=c)
            given.update(m=c.shape[0], n=c.shape[1])
            num.assert_small(lib.ormbr(**given).c - netlib.ormbr(**given).c, order * norm(c))


def test_panel_matches_the_oracle(lib, netlib, num):
    for m, n, nb in [(9, 9, 1), (30, 20, 4), (20, 30, 4), (12, 11, 5), (5, 40, 3)]:
        given = dict(m=m, n=n, nb=nb, a=num.general(m, n))
        ours, theirs = lib.labrd(**given), netlib.labrd(**given)
        for name in "a", "d", "e", "tauq", "taup", "x", "y":
            rows = slice(nb if name in "xy" else 0, None)
            difference = getattr(ours, name)[rows] - getattr(theirs, name)[rows]
            num.assert_small(difference, max(m, n) * norm(given["a"]))


def test_band_reduction(lib, num):
    for m, n in num.shapes(2, 60, 14):
        kl, ku, k = num.choice([0, 1, 2, 9]), num.choice([0, 1, 3, 70]), min(m, n)
        a, c = np.triu(np.tril(num.general(m, n), ku), -kl), num.general(m, 2)
        given = dict(m=m, n=n, kl=kl, ku=ku, ab=to_band(a, kl, ku))
        r = lib.gbbrd(vect="B", ncc=2, c=c, **given)
        num.assert_orthonormal(r.q)
        num.assert_orthonormal(r.pt)
        product = wide(r.q[:, :k]) @ bidiagonal("U", r.d, r.e) @ r.pt[:k]
        num.assert_small(product - a, max(m, n) * norm(a))
        num.assert_small(wide(r.q) @ r.c - c, m * norm(c))
        assert np.array_equal(lib.gbbrd(vect=num.choice("NQP"), ncc=0, **given).d, r.d)
