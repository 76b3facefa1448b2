"""Plane rotations and 2 by 2 problems, whose results, signs included, are Netlib's to rounding."""

from itertools import product

import numpy as np
import pytest


def magnitudes(num):
    tiny, huge = float(num.limits.tiny), float(num.limits.max)
    return [0, tiny * 8, tiny**0.5, num.eps / 8, 1, huge**0.5, huge / 16]


def assert_like_netlib(lib, netlib, num, name, floor=0, **given):
    found, wanted = lib.call(name, **given), getattr(netlib, name)(**given)
    floor = 30 * num.eps * max(floor, float(num.limits.tiny))
    for key, value in vars(wanted).items():
        assert np.allclose(getattr(found, key), value, 30 * num.eps, floor), key


def test_making_a_rotation(lib, netlib, num):
    for sizes in product(magnitudes(num), repeat=2):
        f, g = num.rounded(num.general(2) * sizes)
        assert_like_netlib(lib, netlib, num, "lartg", f=f, g=g)
        if not num.is_complex:
            assert_like_netlib(lib, netlib, num, "lartgp", f=f + 0, g=g + 0)
    for f, g in [(np.nan, 1), (1, np.nan), (0, np.nan), (np.nan, 0)]:
        assert np.isnan(lib.lartg(f=f, g=g).r)


def test_vectors_of_rotations(lib, netlib, num):
    n, (x, y, z, s), c = 20, num.general(4, 20), num.real(20)
    x[:2], y[1:3] = 0, 0
    steps = dict(n=n, incx=2, incy=3)
    assert_like_netlib(lib, netlib, num, "largv", 1, x=x, y=np.append(1, y[1:]), incc=2, **steps)
    assert_like_netlib(lib, netlib, num, "lartv", 1, x=x, y=y, c=c, s=s, incc=2, **steps)
    given = dict(n=n, x=x.real, y=y.real, z=z, incx=3, c=c, s=s, incc=2)
    assert_like_netlib(lib, netlib, num, "lar2v", 1, **given)
    if num.is_complex:
        given = dict(n=n, cx=x, incx=-2, cy=y, incy=1, c=z[0], s=s[0])
        assert_like_netlib(lib, netlib, num, "lacrt", 1, **given)


def triples(num):
    yield from product([-1.0, 0.0, 1.0], repeat=3)
    for sizes in product(magnitudes(num), repeat=3):
        yield num.rounded(num.real(3) * sizes) + 0


def test_hermitian_eigenproblem(lib, netlib, num):
    for a, b, c in triples(num):
        b, size = b * (0.6 + 0.8j if num.is_complex else 1), max(abs(a), abs(b), abs(c))
        r, wanted = lib.laev2(a=a, b=b, c=c), netlib.laev2(a=a, b=b, c=c)
        num.assert_small(np.array([r.rt1 - wanted.rt1, r.rt2 - wanted.rt2]), size)
        num.assert_small(np.array([r.cs1 - wanted.cs1, r.sn1 - wanted.sn1]), 1)
        if not num.is_complex:
            values = lib.lae2(a=a, b=b, c=c)
            assert (values.rt1, values.rt2) == (r.rt1, r.rt2)


@pytest.mark.precisions("cz")
def test_complex_symmetric_eigenproblem(lib, num):
    for a, b, c in [*num.general(10, 3), (1, 0, 2), (2, 0, 1), (1, 1j, -1)]:
        r, matrix = lib.laesy(a=a, b=b, c=c), np.array([[a, b], [b, c]])
        v = np.array([r.cs1, r.sn1], complex)
        assert abs(r.rt1) >= abs(r.rt2) and (r.evscal == 0) == (b == 1j)
        num.assert_small(r.rt1 + r.rt2 - a - c, 4)
        num.assert_small(matrix @ v - r.rt1 * v, 4 * abs(v).sum())
        num.assert_small(v @ v - (b != 1j), abs(v) @ abs(v))


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("name", ["las2", "lasv2"])
def test_singular_values(lib, netlib, num, name):
    for f, g, h in triples(num):
        assert_like_netlib(lib, netlib, num, name, f=f, g=g, h=h)
