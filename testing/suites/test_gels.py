import numpy as np
import pytest
from harness.numbers import SHRUNKEN, adjoint, norm, wide

TALL = [(150, 5), (160, 8), (190, 37)] if SHRUNKEN else [(2500, 5), (20000, 8), (7000, 77)]


def transposes(num):
    return "NC" if num.is_complex else "NT"


def solve(lib, num, trans, a, b, name="gels"):
    m, n = a.shape
    padded = np.vstack([b, num.general(max(m, n) - len(b), b.shape[1])])
    return lib.call(name, trans=trans, m=m, n=n, nrhs=b.shape[1], a=a, b=padded)


def check_solution(num, system, b, result):
    rows, cols = system.shape
    x, rest = wide(result[:cols]), wide(result[cols:])
    residual, size = b - system @ x, norm(system) * norm(x) + norm(b)
    if rows >= cols:
        num.assert_small(adjoint(system) @ residual, rows * norm(system) * size)
        lengths = np.linalg.norm(residual, axis=0) - np.linalg.norm(rest, axis=0)
        num.assert_small(lengths[None, :], rows**0.5 * size)
    else:
        num.assert_small(residual, cols * size)
        basis = np.linalg.qr(adjoint(system))[0]
        num.assert_small(x - basis @ (adjoint(basis) @ x), np.linalg.cond(system) * cols * norm(x))


@pytest.mark.parametrize("name", ["gels", "gelst"])
@pytest.mark.parametrize("transposed", [0, 1])
def test_solves(lib, num, name, transposed):
    shapes = num.shapes(2, 40)
    if name == "gels":
        shapes += num.shapes(2, 250) + [(n, n) for n in num.sizes(200)] + TALL + [TALL[0][::-1]]
    for m, n in shapes:
        a = num.general(m, n)
        system = adjoint(a) if transposed else a
        b = num.general(len(system), num.choice([1, 1, 2, 11]))
        r = solve(lib, num, transposes(num)[transposed], a, b, name)
        assert r.info == 0
        if min(m, n):
            check_solution(num, system, b, r.b)
        else:
            assert not r.b.any()


@pytest.mark.precisions("dz")
def test_leaves_the_standard_factorization(lib, netlib, num):
    for m, n in [(3, 3), (20, 9), (9, 20), (60, 60), *TALL]:
        a = num.general(m, n)
        expected = (netlib.geqrf if m >= n else netlib.gelqf)(m=m, n=n, a=a).a
        assert np.allclose(solve(lib, num, "N", a, num.general(m, 1)).a, expected, atol=1e-9)


@pytest.mark.parametrize("m, n", [(7, 4), (4, 7), (30, 30), TALL[0]])
def test_input_of_extreme_size(lib, num, m, n):
    tiny, huge = 2.0 ** (num.limits.minexp + 2), 2.0 ** (num.limits.maxexp - 12)
    for trans in transposes(num):
        for of_a, of_b in [(tiny, tiny), (huge, huge), (tiny, 2.0**-40), (2.0**40, huge)]:
            a = np.round(num.general(m, n) * 1024) / 1024
            system = a if trans == "N" else adjoint(a)
            b = np.round(num.general(len(system), 2) * 1024) / 1024
            r = solve(lib, num, trans, a * of_a, b * of_b)
            result, unknowns = wide(r.b), system.shape[1]
            result[:unknowns] *= of_a / of_b
            result[unknowns:] *= 1 / of_b
            check_solution(num, system, b, result)


def test_zero_matrix_gives_zero(lib, num):
    for m, n in [(5, 3), (3, 5), (3, 3), (40, 40), TALL[0]]:
        r = solve(lib, num, "N", np.zeros((m, n)), num.general(m, 2))
        assert r.info == 0 and not r.b.any()


def test_reports_a_zero_on_the_diagonal(lib, num):
    for m, n in [(6, 4), (4, 6), (50, 50), TALL[0]]:
        for trans in transposes(num):
            a, k = num.general(m, n), num.integer(0, min(m, n) - 1)
            (a.T if m >= n else a)[k] = 0
            assert solve(lib, num, trans, a, num.general(m if trans == "N" else n, 1)).info == k + 1


def test_nan_reaches_the_solution(lib, num):
    for m, n in [(3, 3), (40, 20), TALL[0]]:
        a, b = num.general(m, n), num.general(m, 1)
        a[m - 1, n - 1] = np.nan
        r = lib.gels(trans="N", m=m, n=n, nrhs=1, a=a, b=b, via="fortran")
        assert np.isnan(r.b[:n]).all()
