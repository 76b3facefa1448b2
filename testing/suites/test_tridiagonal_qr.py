import numpy as np
import pytest
from harness.numbers import norm, wide
from harness.spectra import TRIDIAGONALS, assert_eigenpairs, dense


def with_spectrum(num, values):
    """By the Lanczos process from a random vector."""
    n = len(values)
    basis, d, e, v = np.zeros((n, n)), np.zeros(n), np.zeros(n), num.real(n)
    for j in range(n):
        for _ in range(3):
            v = v - basis[:j].T @ (basis[:j] @ v)
            v = v / np.linalg.norm(v) if v.any() else num.real(n)
        basis[j] = v
        v = values * v
        d[j], e[j - 1] = basis[j] @ v, basis[j - 1] @ v
    return d, e


def rank_deficient(num, n):
    """Rounding a matrix to this precision moves its zero eigenvalues by about eps."""
    return with_spectrum(num, num.real(n) * np.where(np.arange(n) % 4 == 0, 1, num.eps))


def graded(num, n):
    d = np.geomspace(1, num.eps**2, n)[:: num.choice([1, -1])]
    return d, 0.3 * np.sqrt(d * np.roll(d, -1)) * num.real(n)


FAMILIES = {
    **TRIDIAGONALS,
    "uniform": lambda num, n: with_spectrum(num, num.real(n)),
    "three-clusters": lambda num, n: with_spectrum(
        num, np.arange(n) % 3 + 100 * num.eps * num.real(n)
    ),
    "graded": graded,
    "deficient": rank_deficient,
    "singular": lambda num, n: with_spectrum(num, num.real(n) * (np.arange(n) % 4 == 0)),
}


def problem(num, family, n, scale=1.0):
    d, e = FAMILIES[family](num, n)
    return dict(n=n, d=num.rounded(d * scale), e=num.rounded(e[: n - 1] * scale))


@pytest.mark.parametrize("family", FAMILIES)
def test_eigenvalues_and_eigenvectors(lib, num, family):
    for n in num.sizes(300 if family == "random" else 150, 4):
        given = problem(num, family, n)
        t, q = dense(given["d"], given["e"]), num.rounded(num.unitary(n))
        r = lib.steqr(compz="I", **given)
        assert r.info == 0
        assert_eigenpairs(num, t, r.d, r.z)
        r = lib.steqr(compz="V", z=q, **given)
        assert_eigenpairs(num, q @ t @ q.conj().T, r.d, r.z)
        values = lib.steqr(compz="N", **given).d
        num.assert_small(np.abs(values - np.linalg.eigvalsh(t)).max(initial=0), n**0.5 * norm(t))


@pytest.mark.precisions("sd")
@pytest.mark.parametrize("family", FAMILIES)
def test_any_scale(lib, num, family):
    for scale in (1.0, float(num.limits.tiny) / num.eps, float(num.limits.max) / 64):
        for n in (1, 2, 3, 9, 45):
            given = problem(num, family, n, scale)
            t = dense(given["d"], given["e"]) / scale
            r = lib.stev(jobz="V", **given)
            assert r.info == 0
            assert_eigenpairs(num, t, wide(r.d) / scale, r.z)
            for values in (lib.sterf(**given).d, lib.stev(jobz="N", **given).d):
                num.assert_small(wide(values) / scale - wide(r.d) / scale, n * norm(t))


def exact_eigenvalues(num, n, d, e):
    """By bisection in extended precision."""
    bound = np.longdouble(norm(dense(d, e)))
    low, high, squares = np.full(n, -bound), np.full(n, bound), np.longdouble(e) ** 2
    for _ in range(np.finfo(num.dtype).nmant + 8):
        middle = (low + high) / 2
        pivot = d[0] - middle
        below = (pivot < 0).astype(int)
        for k in range(1, n):
            pivot = d[k] - middle - squares[k - 1] / np.where(pivot == 0, 1e-300, pivot)
            below += pivot < 0
        is_above = below > np.arange(n)
        low, high = np.where(is_above, low, middle), np.where(is_above, middle, high)
    return low


@pytest.mark.precisions("sd")
@pytest.mark.parametrize(
    "family",
    [pytest.param(f, marks=() if f in ("random", "glued") else pytest.mark.long) for f in FAMILIES],
)
def test_errors_are_within_twice_netlibs(lib, netlib, num, family):
    """Summed over several matrices, since one may owe all its error to a rounding or two."""
    large = [70] * 6 if family == "graded" else [110, 130]
    for orders in ([*range(3, 12)] * 2, range(17, 44, 5), large):
        totals = np.full((2, 4), num.eps)
        for n in orders:
            given = problem(num, family, n)
            t, exact = dense(given["d"], given["e"]), exact_eigenvalues(num, **given)
            for total, library in zip(totals, (lib, netlib)):
                r = library.steqr(compz="I", **given)
                z = np.longdouble(r.z)
                residual, skew = t @ z - z * r.d, z.T @ z - np.eye(n)
                absolute = [library.sterf(**given).d - exact, r.d - exact, residual]
                total[:3] += [np.linalg.norm(wide(x)) / (norm(t) or 1) for x in absolute]
                total[3] += np.linalg.norm(wide(skew))
        assert np.all(totals[0] <= 2 * totals[1])


@pytest.mark.precisions("sd")
def test_small_eigenvalues_of_a_graded_matrix_keep_their_digits(lib, netlib, num):
    for n in (3, 8, 30, 70, 200):
        given = problem(num, "graded", n)
        reference = netlib.steqr(compz="N", **given).d
        for values in (lib.sterf(**given).d, lib.steqr(compz="I", **given).d):
            num.assert_small(np.abs(values / reference - 1).max(), n)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_matrix_that_is_not_finite_gives_nan(lib, num, bad):
    for n in num.sizes(300)[1:]:
        given = problem(num, "random", n)
        spoiled = given[num.choice("de") if n > 1 else "d"]
        spoiled[num.integer(0, len(spoiled) - 1)] = bad
        r, values = (lib.steqr(compz=compz, via="fortran", **given) for compz in "IN")
        assert r.info == values.info == n
        assert np.isnan(r.d).all() and np.isnan(r.z).all() and np.isnan(values.d).all()


@pytest.mark.parametrize("side", "LR")
@pytest.mark.parametrize("pivot", "VTB")
@pytest.mark.parametrize("direct", "FB")
def test_a_sequence_of_rotations(lib, netlib, num, side, pivot, direct):
    for m, n in num.shapes(2, 60, 2) + [(1100, 4)]:
        angles = 4 * num.real(max((m if side == "L" else n) - 1, 0))
        angles[::5] = 0
        a, c, s = num.general(m, n), num.rounded(np.cos(angles)), num.rounded(np.sin(angles))
        given = dict(side=side, pivot=pivot, direct=direct, m=m, n=n, c=c, s=s, a=a)
        num.assert_small(lib.lasr(**given).a - netlib.lasr(**given).a, max(m, n) ** 0.5 * norm(a))
