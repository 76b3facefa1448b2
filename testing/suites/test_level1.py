import ctypes

import numpy as np
import pytest
from harness.library import orthant_library
from harness.numbers import norm


def vectors(num, steps=(1, -1, 2, -3)):
    """Every short length, and some that threads share; each contiguous and strided."""
    for n in [*range(0, 40), *num.sizes(700)[-4:], 70001]:
        for incx, incy in [(1, 1), (num.choice(steps), num.choice(steps))]:
            x, y = num.general(n), num.general(n)
            yield x, y, dict(n=n, x=x, incx=incx), dict(y=y, incy=incy)


def assert_elementwise(num, found, wanted):
    num.assert_small(np.abs(found - wanted).max(initial=0), 1)


def abs1(x):
    return abs(x.real) + abs(x.imag)


def test_updates(lib, num):
    for x, y, first, second in vectors(num):
        alpha, beta = num.general(), num.general()
        assert_elementwise(num, lib.axpy(alpha=alpha, **first, **second).y, alpha * x + y)
        r = lib.axpby(alpha=alpha, beta=beta, **first, **second)
        assert_elementwise(num, r.y, alpha * x + beta * y)
        assert np.array_equal(lib.copy(**first, incy=second["incy"]).y, x)
        r = lib.swap(**first, **second)
        assert np.array_equal(r.x, y) and np.array_equal(r.y, x)


def test_a_zero_factor_hides_its_vector(lib, num):
    x, nan, steps = num.general(9), np.full(9, np.nan), dict(n=9, incx=1, incy=1)
    assert np.array_equal(lib.axpy(alpha=0, x=nan, y=x, **steps).y, x)
    assert np.array_equal(lib.axpby(alpha=0, beta=2, x=nan, y=x, **steps).y, 2 * x)
    assert np.array_equal(lib.axpby(alpha=2, beta=0, x=x, y=nan, **steps).y, 2 * x)
    assert not lib.axpby(alpha=0, beta=0, x=nan, y=nan, **steps).y.any()


def test_scaling(lib, num):
    for x, _, first, _ in vectors(num, (1, 2)):
        alpha = num.general()
        assert_elementwise(num, lib.scal(alpha=alpha, **first).x, alpha * x)
        if num.is_complex:
            assert_elementwise(num, lib.zdscal(alpha=alpha.real, **first).x, alpha.real * x)


def test_zero_times_nan_or_infinity_is_nan(lib):
    for n in range(1, 41, 3):
        assert np.isnan(lib.scal(n=n, alpha=0, x=np.resize([np.nan, np.inf], n), incx=1).x).all()


def test_sums(lib, num):
    for x, y, first, second in vectors(num):
        num.assert_small(lib.dotu(**first, **second).result - x @ y, norm(x * y))
        if num.is_complex:
            num.assert_small(lib.dotc(**first, **second).result - np.vdot(x, y), norm(x * y))
        length, total = np.linalg.norm(x), abs1(x).sum() * (first["incx"] > 0)
        growth = 1 + len(x) ** 0.5 / 30
        num.assert_small(lib.dnrm2(**first).result - length, growth * length)
        num.assert_small(lib.dasum(**first).result - total, growth * total)


@pytest.mark.precisions("d")
def test_sums_in_double_precision(lib, num):
    for x, y, first, second in vectors(num):
        terms = x.astype(np.float32).astype(float) * y.astype(np.float32)
        num.assert_small(lib.dsdot(**first, **second).result - terms.sum(), norm(terms))
        assert lib.sdsdot(alpha=0.5, **first, **second).result == np.float32(0.5 + terms.sum())


def test_norm_over_the_whole_range(lib, num):
    limits = num.limits
    for exponent in [
        *range(limits.minexp - limits.nmant, limits.maxexp - 3, 13),
        limits.maxexp - 3,
    ]:
        unit = 2.0**exponent
        assert lib.dnrm2(n=2, x=[3 * unit, 4 * unit], incx=1).result == 5 * unit
    assert lib.dnrm2(n=2, x=[0, -np.inf], incx=1).result == np.inf
    assert np.isnan(lib.dnrm2(n=3, x=[np.inf, np.nan, 1], incx=1).result)


def test_largest_is_the_first_of_equals(lib, num):
    for x, _, first, _ in vectors(num, (1, 2)):
        x[:] = np.round(x * num.choice([0, 2, 1000]))
        assert lib.idamax(**first).result == (np.argmax(abs1(x)) + 1 if len(x) else 0)
    assert lib.idamax(n=8, x=[8, -7, 9, 5, 9, 8, 7, 7], incx=1).result == 3


def test_largest_treats_nan_as_netlib_does(lib, netlib, num):
    for n in num.sizes(900)[1:]:
        for position in (0, num.integer(0, n - 1)):
            given = dict(n=n, x=np.where(np.arange(n) == position, np.nan, num.real(n)), incx=1)
            assert lib.idamax(**given).result == netlib.idamax(**given).result


def test_rotations(lib, num):
    for x, y, first, second in vectors(num):
        c, s = num.real(), num.general()
        for name, sine in [("zdrot", s.real), ("rot", s)]:
            r = lib.call(name, c=c, s=sine, **first, **second)
            assert_elementwise(num, r.x, c * x + sine * y)
            assert_elementwise(num, r.y, c * y - np.conj(sine) * x)


def test_finding_rotations(lib, netlib, num):
    sizes = [0, 1, 1, float(num.limits.tiny) * 2**20, float(num.limits.max) / 4]
    for a, b in [(p * num.general(), q * num.general()) for p in sizes for q in sizes] + [(1, -1)]:
        r, wanted = lib.rotg(a=a, b=b), netlib.rotg(a=a, b=b)
        for name in ("a", "c", "s") + ("b",) * bool(wanted.c > num.eps or a == 0):
            value = getattr(wanted, name)
            num.assert_small(getattr(r, name) - value, abs(value) + (name in "cs"))


def modified_matrix(param):
    flag, h11, h21, h12, h22 = np.float64(param)
    forms = {-2: np.eye(2), -1: [[h11, h12], [h21, h22]], 0: [[1, h12], [h21, 1]]}
    return np.array(forms.get(flag, [[h11, 1], [-1, h22]]))


@pytest.mark.precisions("sd")
def test_modified_rotations(lib, num):
    for x, y, first, second in vectors(num):
        param = [num.integer(-2, 1), *num.real(4)]
        r = lib.rotm(param=param, **first, **second)
        assert_elementwise(num, np.array([r.x, r.y]), modified_matrix(param) @ [x, y])


@pytest.mark.precisions("sd")
def test_finding_modified_rotations(lib, num):
    for _ in range(100):
        d = abs(num.real(2)) * [2.0 ** num.choice([0, 0, 30, -30, 55, -55]) for _ in "12"]
        v = num.real(2) * [1, num.choice([0, 1, 1, 1])]
        r = lib.rotmg(d1=d[0], d2=d[1], x1=v[0], y1=v[1])
        h = modified_matrix(r.param)
        num.assert_small(h @ v - [r.x1, 0], norm(abs(h) @ abs(v)))
        num.assert_orthonormal(np.sqrt([[r.d1], [r.d2]]) * h / np.sqrt(d))
        assert v[1] == 0 or 2.0**-24 < min(r.d1, r.d2) <= max(r.d1, r.d2) < 2.0**24
    assert not lib.rotmg(d1=-1, d2=1, x1=1, y1=1).param[1:].any()
    assert lib.rotmg(d1=np.inf, d2=1, x1=1, y1=1).d1 == np.inf


@pytest.mark.precisions("cz")
def test_cabs1(lib):
    for _ in range(2):
        assert lib.dcabs1(z=-3 + 4j).result == 7


def test_lsame():
    for a, b, same in ["aA1", "Zz1", "111", "ab0", "[{0", "@`0"]:
        assert orthant_library().lsame_(a.encode(), b.encode(), 1, 1) == int(same)


def test_xerbla_array(capfd):
    length, position = (ctypes.byref(ctypes.c_int(value)) for value in (5, 3))
    orthant_library().xerbla_array_(b"DGEMVjunk", length, position, 1)
    assert "DGEMV: argument 3 " in capfd.readouterr().err
