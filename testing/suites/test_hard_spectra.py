"""Every Hermitian eigenvalue driver on hard matrices, at large orders and extreme scales."""

import numpy as np
import pytest
from harness.compact import banded, to_band, to_packed, widths
from harness.numbers import SHRUNKEN, adjoint, norm, wide
from harness.spectra import SPECTRA, TRIDIAGONALS, assert_eigenpairs, dense, mixed

KINDS = [
    *"wilkinson glued barely-glued clustered graded equal".split(),
    *(f"{kind} spectrum" for kind in "clustered graded rank-deficient equal".split()),
]
DRIVERS = {
    "dense": "syev syevd syevx syevr",
    "packed": "spev spevd spevx",
    "band": "sbev sbevd sbevx",
    "tridiagonal": "steqr stedc stemr stev stevd stevx stevr",
}
BLOCK = 4  # of the rotations that turn a tridiagonal matrix into a band


def hard_matrix(lib, num, storage, kind, n):
    """Hermitian, with the zeros that the storage implies."""
    is_full = storage in ("dense", "packed")
    if kind == "equal" and storage != "tridiagonal":
        return banded(np.ones((n, n)), *[n if is_full else 2 * BLOCK - 1] * 2)
    if kind in TRIDIAGONALS:
        t = dense(*TRIDIAGONALS[kind](num, n))
    else:
        a = mixed(num, np.diag(SPECTRA[kind.split()[0]](num, n)))
        if is_full:
            return a
        r = lib.sytrd(uplo="L", n=n, a=a)
        t = dense(r.d, r.e)
    if storage != "band":
        return mixed(num, t) if is_full and num.choice([0, 1, 1]) else t
    a = t + num.general(1) * 0
    for i in range(0, n, BLOCK):
        q = num.unitary(min(BLOCK, n - i))
        a[i : i + BLOCK] = q @ a[i : i + BLOCK]
        a[:, i : i + BLOCK] = a[:, i : i + BLOCK] @ adjoint(q)
    return (a + adjoint(a)) / 2


def scales(num, a):
    """1; where the matrix all but underflows or overflows; and where its squares do."""
    low = num.limits.minexp + 1 - np.floor(np.log2(np.abs(a).max()))
    high = num.limits.maxexp - 1 - max(np.ceil(np.log2(norm(a))), 0)
    return 4.0 ** (np.array([0, low + 1, high, num.choice([low, high]) / num.integer(2, 5)]) // 2)


def stored(num, storage, a):
    n, uplo, kd = len(a), num.choice("UL"), 2 * BLOCK - 1
    if storage == "tridiagonal":
        return dict(n=n, d=a.diagonal(), e=a.diagonal(1))
    if storage == "band":
        return dict(uplo=uplo, n=n, kd=kd, ab=to_band(a, *widths(uplo, kd)))
    return dict(
        uplo=uplo, n=n, **(dict(a=a) if storage == "dense" else dict(ap=to_packed(uplo, a)))
    )


def solve(lib, num, name, given, places, wants_vectors):
    if name in ("steqr", "stedc"):
        options = dict(compz="NI"[wants_vectors])
    else:
        options = dict(jobz="NV"[wants_vectors])
    if name[4:] in ("x", "r") and name != "steqr":
        options.update(range="I", vl=0, vu=0, il=places.start + 1, iu=places.stop)
        tolerance = dict(abstol=num.choice([0, 0, 2 * num.limits.tiny]))
        options.update(dict(nzc=given["n"], tryrac=True) if name == "stemr" else tolerance)
    else:
        places = slice(0, given["n"])
    r, m = vars(lib.call(name, **given, **options)), places.stop - places.start
    assert r["info"] == 0 and r.get("m", m) == m
    return places, wide(r.get("w", r.get("d"))[:m]), wide(r.get("z", r.get("a"))[:, :m])


def check_driver(lib, num, storage, name, a, scale):
    n, given = len(a), num.rounded(a * scale)
    a, given = given / scale**0.5 / scale**0.5, stored(num, storage, given)
    m = num.choice([n, max(n // 10, 1), max(n // 10, 1), num.integer(1, n)])
    first = num.choice([0, n - m, num.integer(0, n - m)])
    places, w, z = solve(lib, num, name, given, slice(first, first + m), True)
    assert_eigenpairs(num, a, w / scale, z)
    every = solve(lib, num, name, given, slice(0, n), False)[1]
    num.assert_small(np.abs(every[places] / scale - w / scale).max(), n**0.5 * norm(a))


def drivers(num, storage):
    names = DRIVERS[storage].split()
    return [name for name in names if not (num.is_complex and name.startswith("stev"))]


@pytest.mark.parametrize("storage", DRIVERS)
def test_moderate_orders(lib, num, storage):
    for kind in KINDS:
        a = hard_matrix(lib, num, storage, kind, num.integer(40, 70 if SHRUNKEN else 110))
        name, scale = num.choice(drivers(num, storage)), num.choice(scales(num, a))
        check_driver(lib, num, storage, name, a, scale)


@pytest.mark.long
@pytest.mark.parametrize("storage", DRIVERS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_driver_at_every_scale(lib, num, storage, kind):
    a = hard_matrix(lib, num, storage, kind, num.integer(100, 260))
    for name in drivers(num, storage):
        for scale in scales(num, a):
            check_driver(lib, num, storage, name, a, scale)


@pytest.mark.long
@pytest.mark.parametrize("storage", DRIVERS)
@pytest.mark.parametrize("kind", KINDS)
def test_large_orders(lib, num, storage, kind):
    for n in num.integer(600, 900), 1500:
        a = hard_matrix(lib, num, storage, kind, n)
        name, scale = num.choice(drivers(num, storage)), num.choice(scales(num, a))
        check_driver(lib, num, storage, name, a, scale)
