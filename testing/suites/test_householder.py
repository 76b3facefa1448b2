import itertools

import numpy as np
import pytest
from harness.numbers import adjoint, norm, wide


def reflector(tau, v):
    return np.eye(len(v)) - tau * np.outer(v, v.conj())


def check_reflector(lib, num, name, x, unit=1.0):
    """For the vector x * unit, where unit is a power of two."""
    given = x * unit
    r = lib.call(name, n=len(x), alpha=given[0], x=given[1:], incx=num.integer(1, 3))
    h, beta = reflector(wide(r.tau), np.append(1, wide(r.x))), complex(r.alpha)
    assert beta.imag == 0 and (beta.real >= 0 or name == "larfg")
    num.assert_orthonormal(h)
    spacing = float(num.limits.smallest_subnormal) / unit / num.eps
    num.assert_small(adjoint(h) @ x - np.eye(len(x))[0] * (beta.real / unit), norm(x) + spacing)
    return r


@pytest.mark.parametrize("name", ["larfg", "larfgp"])
def test_reflector_annihilates(lib, netlib, num, name):
    for n in num.sizes(200)[1:]:
        x = num.general(n)
        r = check_reflector(lib, num, name, x)
        reference = getattr(netlib, name)(n=n, alpha=x[0], x=x[1:], incx=1)
        num.assert_small(r.tau - reference.tau, n)
    assert lib.call(name, n=0, alpha=1, x=[], incx=1).tau == 0


@pytest.mark.parametrize("name", ["larfg", "larfgp"])
def test_reflector_over_the_whole_range(lib, num, name):
    low, high = num.limits.minexp, num.limits.maxexp
    for exponent in (low - num.limits.nmant, low, low // 2, high // 2, high - 3):
        for x in ([4, 3], [-4, 3], [0, 3, 4], [3, 0], [-3, 0], [0, 0]):
            x = np.array(x) * (1j if num.is_complex and num.choice([0, 1]) else 1.0)
            check_reflector(lib, num, name, x, 2.0**exponent)
    for small in (num.eps * 4, num.eps / 4, float(num.limits.tiny)):
        check_reflector(lib, num, name, np.array([num.choice([1, -1]), small, small]))


@pytest.mark.parametrize("side", "LR")
def test_one_reflector_is_applied(lib, num, side):
    for m, n in num.shapes(2, 150):
        c, v, tau = num.general(m, n), num.general(m if side == "L" else n), num.general()
        h = reflector(tau, v)
        problem = dict(side=side, m=m, n=n, v=v, tau=tau, c=c)
        for r in (lib.larfx(**problem), lib.larf(incv=num.choice([1, 2, -1]), **problem)):
            num.assert_small(r.c - (h @ c if side == "L" else c @ h), norm(h) * norm(c))


@pytest.mark.parametrize("direct, storev", itertools.product("FB", "CR"))
def test_block_reflector(lib, netlib, num, direct, storev):
    for order, k, other in num.shapes(3, 120):
        order, k = max(order, k, 1), max(min(order, k), 1)
        factored = netlib.geqrf(m=order, n=k, a=num.general(order, k))
        v, tau = wide(factored.a), wide(factored.tau)
        tau[num.integer(0, k - 1)] = 0
        h = np.eye(order)
        for weight, column in zip(tau, (np.tril(v, -1) + np.eye(order, k)).T):
            h = h - weight * np.outer(h @ column, column.conj())
        if direct == "B":
            v, tau, h = v[::-1, ::-1], tau[::-1], h[::-1, ::-1]
        block = dict(direct=direct, storev=storev, k=k, v=v if storev == "C" else adjoint(v))
        t = lib.larft(n=order, tau=tau, **block).t
        num.assert_small(t - netlib.larft(n=order, tau=tau, **block).t, order * norm(t))

        side, trans = num.choice("LR"), num.choice("NC" if num.is_complex else "NT")
        m, n = (order, other) if side == "L" else (other, order)
        c, h = num.general(m, n), h if trans == "N" else adjoint(h)
        r = lib.larfb(side=side, trans=trans, m=m, n=n, t=t, c=c, **block)
        num.assert_small(r.c - (h @ c if side == "L" else c @ h), order * norm(c))
