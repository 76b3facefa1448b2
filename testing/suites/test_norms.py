import numpy as np
import pytest
from harness.numbers import adjoint, triangle

NORMS = "M1OIFe"


def expected_norm(which, a):
    sizes = np.abs(a)
    if which in "M1OI":
        sums = {"M": sizes, "I": sizes.sum(axis=1)}.get(which, sizes.sum(axis=0))
        return sums.max(initial=0)
    unit = sizes.max(initial=0)
    return unit * np.sqrt(((sizes / unit) ** 2).sum()) if 0 < unit < np.inf else unit


def banded(a, below, above):
    return np.triu(np.tril(a, above), -below)


def band_array(a, below, above):
    array = np.zeros((below + above + 1, a.shape[1]), a.dtype)
    i, j = np.nonzero(banded(np.ones(a.shape), below, above))
    array[above + i - j, j] = a[i, j]
    return array


def problems(num, a, k):
    """Each routine, its arguments, and the whole matrix that they stand for."""
    (m, n), uplo, diag = a.shape, num.choice("UL"), num.choice("NU")
    yield "lange", dict(m=m, n=n, a=a), a
    yield "lantr", dict(uplo=uplo, diag=diag, m=m, n=n, a=a), triangle(uplo, a, diag)

    n = min(m, n)
    a, ku = a[:n, :n], num.integer(0, 4)
    yield "lanhs", dict(n=n, a=a), np.triu(a, -1)
    yield "langb", dict(n=n, kl=k, ku=ku, ab=band_array(a, k, ku)), banded(a, k, ku)
    dl, d, du = (np.diag(a, i) for i in (-1, 0, 1))
    yield "langt", dict(n=n, dl=dl, d=d, du=du), banded(a, 1, 1)
    below = banded(a, 1, -1)
    yield "lanst", dict(n=n, d=d.real, e=dl), below + adjoint(below) + np.diag(d.real)

    ap = a.T[triangle(uplo, np.ones((n, n))).T == 1]
    ab = band_array(a, *((0, k) if uplo == "U" else (k, 0)))
    kept, given = triangle(uplo, a, diag), dict(uplo=uplo, n=n)
    yield "lantp", dict(given, diag=diag, ap=ap), kept
    yield "lantb", dict(given, diag=diag, k=k, ab=ab), banded(kept, k, k)
    strict = np.triu(a, 1) if uplo == "U" else np.tril(a, -1)
    for letter, middle in {"s": d, "h": d.real}.items():
        if letter == "s" or num.is_complex:
            whole = strict + strict.T + np.diag(middle)
            yield "lansy" if letter == "s" else "lanhe", dict(given, a=a), whole
            yield f"lan{letter}p", dict(given, ap=ap), whole
            yield f"lan{letter}b", dict(given, k=k, ab=ab), banded(whole, k, k)


@pytest.mark.parametrize("size", ["ordinary", "tiny", "huge"])
def test_norms(lib, num, size):
    unit = {"ordinary": 1, "tiny": num.limits.tiny * 64.0, "huge": num.limits.max / 1024.0}[size]
    for m, n in num.shapes(2, 150 if size == "ordinary" else 40, 2):
        a = num.rounded(num.general(m, n) * float(unit))
        for name, given, whole in problems(num, a, num.integer(0, 20)):
            for which in NORMS if size == "ordinary" else "M1IF":
                found, wanted = lib.call(name, norm=which, **given), expected_norm(which, whole)
                num.assert_small(found.result - wanted, wanted)


@pytest.mark.parametrize("m, n", [(20000, 12), (3, 30000)])
def test_long_matrices(lib, num, m, n):
    a = num.general(m, n)
    a[-1, -1] = 100
    for which in "M1IF":
        wanted = expected_norm(which, a)
        num.assert_small(lib.lange(norm=which, m=m, n=n, a=a).result - wanted, 10 * wanted)


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_nan_or_an_infinity_is_kept(lib, num, value):
    for n in (1, 2, 3, 9, 40):
        a, i = num.general(n, n), num.integer(0, n - 1)
        a[i, num.integer(max(i - 1, 0), i)] = value
        for name, given, whole in problems(num, a, 2):
            for which in "M1IF":
                found = lib.call(name, via="fortran", norm=which, **given).result
                assert found == pytest.approx(expected_norm(which, whole), 1e-5, nan_ok=True)


def test_sums_of_squares(lib, num):
    units = [float(num.limits.tiny), float(num.limits.tiny) ** 0.5, 1, float(num.limits.max) / 99]
    for n in (0, 1, 30):
        for unit in units:
            for scale in [0, *units]:
                x, scale = num.rounded(num.general(n) * unit), float(num.rounded(scale))
                r = lib.lassq(n=n, x=x, incx=num.choice([1, -2]), scale=scale, sumsq=4)
                wanted = expected_norm("F", np.append(x, 2 * scale))
                num.assert_small(float(r.scale) * float(r.sumsq) ** 0.5 - wanted, wanted)


@pytest.mark.precisions("cz")
def test_vector_moduli(lib, num):
    for n in num.sizes(100):
        x, incx = num.general(n), num.integer(1, 3)
        num.assert_small(lib.dzsum1(n=n, x=x, incx=incx).result - abs(x).sum(), n)
        assert lib.izmax1(n=n, x=x, incx=incx).result == (abs(x).argmax() + 1 if n else 0)
