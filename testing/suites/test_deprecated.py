"""Deprecated routines give what Netlib's give. ggsvd and ggsvp are tested with their successors."""

import numpy as np
from harness.numbers import adjoint, norm


def assert_agree(lib, netlib, num, stem, scale, **given):
    ours, theirs = (vars(getattr(routines, stem)(**given)) for routines in (lib, netlib))
    for name, expected in theirs.items():
        if np.asarray(expected).dtype.kind == "i":
            assert np.array_equal(ours[name], expected), name
        else:
            num.assert_small(ours[name] - expected, scale * max(norm(expected), 1))


def test_gelsx(lib, num):
    for m, n in num.shapes(2, 40, 3):
        rank, b = (min(m, n) + 1) // 2, num.general(max(m, n), 2)
        u, v = num.unitary(m)[:, :rank], num.unitary(n)[:, :rank]
        r = lib.gelsx(m=m, n=n, nrhs=2, a=u @ adjoint(v), b=b, jpvt=np.zeros(n), rcond=1e-4)
        assert (r.info, r.rank) == (0, rank)
        num.assert_small(r.b[:n] - v @ adjoint(u) @ b[:m], max(m, n) * norm(b))


def test_geqpf(lib, netlib, num):
    for m, n in (0, 0), (3, 1), (9, 5), (4, 7), (12, 12), (30, 11):
        a = num.general(m, n) * 2.0 ** num.random.permutation(n)
        leading = np.arange(n) % 5 == 3
        assert_agree(lib, netlib, num, "geqpf", 10 * m, m=m, n=n, a=a, jpvt=leading)


def test_tzrqf(lib, netlib, num):
    for m, n in (0, 2), (1, 2), (4, 4), (5, 9), (23, 40):
        a = np.triu(num.general(m, n)) + 4 * np.eye(m, n)
        assert_agree(lib, netlib, num, "tzrqf", n, m=m, n=n, a=a)


def test_lahrd(lib, netlib, num):
    for n, k, nb in (2, 1, 1), (9, 1, 4), (12, 5, 3), (30, 7, 11):
        assert_agree(lib, netlib, num, "lahrd", n, n=n, k=k, nb=nb, a=num.general(n, n - k + 1))


def test_latzm(lib, netlib, num):
    for m, n in (1, 1), (1, 4), (5, 1), (7, 4), (13, 30):
        for side in "LR":
            c, v = num.general(m, n), num.general(max(m, n))
            c1, c2 = (c[:1], c[1:]) if side == "L" else (c[:, :1], c[:, 1:])
            given = dict(side=side, m=m, n=n, v=v, tau=num.general(), c1=c1, c2=c2, ldc=m + 2)
            assert_agree(lib, netlib, num, "latzm", m + n, incv=num.choice([1, 2, -1]), **given)
