import ctypes
import mmap
from itertools import product

import numpy as np
import pytest
from harness.compact import banded, to_band, to_packed, widths
from harness.library import orthant_library
from harness.numbers import norm, op, triangle


def steps(num, *names):
    strided = num.integer(0, 1)
    return {name: num.choice([1, -1, 2, -3]) if strided else 1 for name in names}


def bandwidth(num, n):
    return num.choice([0, 1, 2, num.integer(0, 20), num.integer(0, n + 2)])


def stored(num, storage, uplo, a):
    """The symmetric or triangular matrix that the arguments describe, and those arguments."""
    n = len(a)
    if storage == "band":
        k = bandwidth(num, n)
        return banded(a, k, k), dict(uplo=uplo, n=n, k=k, a=to_band(a, *widths(uplo, k)))
    array = dict(a=a) if storage == "dense" else dict(ap=to_packed(uplo, a))
    return a, dict(uplo=uplo, n=n, **array)


def check_product(lib, num, name, a, **given):
    x, y = num.general(a.shape[1]), num.general(a.shape[0])
    alpha, beta = num.choice([1, num.general()]), num.choice([0, 1, num.general()])
    given.update(given.pop("arrays"), x=x, y=y if beta else y * np.nan, alpha=alpha, beta=beta)
    r = lib.call(name, **given, **steps(num, "incx", "incy"))
    if a.size:
        num.assert_small(r.y - (alpha * a @ x + beta * y), norm(abs(a) @ abs(x)) + norm(y))


@pytest.mark.parametrize("trans", "NTC")
def test_general_products(lib, num, trans):
    for m, n in num.shapes(2, 400, 24) + [(17000, 3), (3, 17000)] * 2:
        a, kl, ku = num.general(m, n), bandwidth(num, min(m, 400)), bandwidth(num, min(n, 400))
        check_product(lib, num, "gemv", op(trans, a), trans=trans, m=m, n=n, arrays=dict(a=a))
        arrays = dict(a=to_band(a, kl, ku), kl=kl, ku=ku)
        a = op(trans, banded(a, kl, ku))
        check_product(lib, num, "gbmv", a, trans=trans, m=m, n=n, arrays=arrays)


def test_an_empty_matrix_leaves_y_alone(lib, num):
    y, empty = num.general(3), dict(a=np.zeros((3, 0)), x=[], incx=1, incy=1)
    assert np.array_equal(lib.gemv(trans="N", m=3, n=0, alpha=1, beta=0, y=y, **empty).y, y)


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("storage, name", [("dense", "hemv"), ("band", "hbmv"), ("packed", "hpmv")])
def test_hermitian_products(lib, num, storage, name, uplo):
    for n in num.sizes(200, 12) + num.sizes(1030)[-1:]:
        ignored = 1j * np.eye(n) if num.is_complex else 0
        a, arrays = stored(num, storage, uplo, num.hermitian(n) + ignored)
        check_product(lib, num, name, a - ignored, arrays=arrays)


@pytest.mark.precisions("cz")
@pytest.mark.parametrize("storage, name", [("dense", "symv"), ("packed", "spmv")])
def test_complex_symmetric_products(lib, num, storage, name):
    for n, uplo in product(num.sizes(200), "UL"):
        a, arrays = stored(num, storage, uplo, num.symmetric(n))
        check_product(lib, num, name, a, arrays=arrays)


TRIANGLES = [("dense", "tr"), ("band", "tb"), ("packed", "tp")]


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("storage, prefix", TRIANGLES)
def test_triangles(lib, num, storage, prefix, uplo):
    for n in num.sizes(200, 24) + num.sizes(800)[-1:]:
        trans, diag, x = num.choice("NTC"), num.choice("NNU"), num.general(n)
        a, given = stored(num, storage, uplo, num.well_conditioned(n))
        t = op(trans, triangle(uplo, a, diag))
        given.update(trans=trans, diag=diag, x=x, **steps(num, "incx"))
        num.assert_small(lib.call(prefix + "mv", **given).x - t @ x, norm(t) * norm(x))
        solution = lib.call(prefix + "sv", **given).x
        num.assert_small(t @ solution - x, norm(t) * norm(solution))


@pytest.mark.parametrize("uplo, trans", product("UL", "NT"))
def test_long_strided_band(lib, netlib, num, uplo, trans):
    n = 17000
    a = num.general(4, n) / 8
    a[3 * (uplo == "U")] = 2
    given = dict(uplo=uplo, trans=trans, diag="N", n=n, k=3, a=a, x=num.general(n), incx=-2)
    for name in ("tbmv", "tbsv"):
        wanted = getattr(netlib, name)(**given).x
        num.assert_small(abs(lib.call(name, **given).x - wanted).max(), 1)


def test_a_tiny_pivot_is_divided_by(lib, num):
    tiny = float(num.limits.tiny) / 64
    for uplo, trans in product("UL", "NC"):
        given = dict(n=11, a=tiny * np.eye(11), x=np.full(11, 3 * tiny), incx=1)
        assert (lib.trsv(uplo=uplo, trans=trans, diag="N", **given).x == 3).all()


@pytest.mark.parametrize("trans", "NT")
def test_nan_stays_within_the_band(lib, num, trans):
    for k in (0, 13, 22, 39):
        given = dict(m=40, n=40, kl=2, ku=2, a=np.ones((5, 40)), alpha=1, beta=0, incx=1, incy=1)
        x = np.where(np.arange(40) == k, np.nan, 1)
        r = lib.gbmv(trans=trans, x=x, y=x, **given)
        assert np.array_equal(np.isnan(r.y), abs(np.arange(40) - k) <= 2)


def test_general_updates(lib, num):
    for m, n in num.shapes(2, 500, 20) + [(17000, 3), (3, 17000)]:
        a, x, y, alpha = num.general(m, n), num.general(m), num.general(n), num.general()
        for name, row in [("geru", y), ("gerc", y.conj())][: 1 + num.is_complex]:
            r = lib.call(name, m=m, n=n, alpha=alpha, x=x, y=y, a=a, **steps(num, "incx", "incy"))
            num.assert_small(r.a - (a + alpha * np.outer(x, row)), m)


@pytest.mark.parametrize("uplo", "UL")
@pytest.mark.parametrize("storage, names", [("dense", ["her", "syr"]), ("packed", ["hpr", "spr"])])
def test_symmetric_updates(lib, num, storage, names, uplo):
    def check(name, a, wanted, **given):
        r = lib.call(name, **stored(num, storage, uplo, a)[1], **given, **steps(num, "incx"))
        found = to_packed(uplo, r.a) if storage == "dense" else r.ap
        num.assert_small(abs(found - to_packed(uplo, wanted)).max(initial=0), 1)

    for n in num.sizes(200, 10) + num.sizes(500)[-1:]:
        a, x, y, alpha = num.hermitian(n), num.general(n), num.general(n), num.general()
        given = a + 1j * np.eye(n) if num.is_complex else a
        check(names[0], given, a + alpha.real * np.outer(x, x.conj()), x=x, alpha=alpha.real)
        half = alpha * np.outer(x, y.conj())
        wanted = a + half + half.conj().T
        check(names[0] + "2", given, wanted, x=x, y=y, alpha=alpha, **steps(num, "incy"))
        check(names[1], given, given + alpha * np.outer(x, x), x=x, alpha=alpha)


def page_before_a_gap(dtype):
    pages = np.frombuffer(mmap.mmap(-1, 2 * mmap.PAGESIZE), dtype)
    gap = ctypes.c_void_p(pages.ctypes.data + mmap.PAGESIZE)
    assert ctypes.CDLL(None).mprotect(gap, ctypes.c_size_t(mmap.PAGESIZE), 0) == 0
    return pages[: len(pages) // 2]


def test_operands_may_end_where_memory_does(precision, num):
    pages = [page_before_a_gap(num.dtype) for _ in range(3)]
    for m, n, inc, trans in product(range(1, 14), range(1, 10), (1, 2, 3), "NT"):
        rows, cols = (m, n) if trans == "N" else (n, m)
        a, x, y = (p[-size:] for p, size in zip(pages, (m * n, (cols - 1) * inc + 1, rows)))
        a[:], x[:], y[:] = 1, 2, np.nan
        one, zero = np.ones(1, num.dtype), np.zeros(1, num.dtype)
        listed = (m, n, one, a, m, x, inc, zero, y, 1)
        arrays = [v if np.ndim(v) else np.full(1, v, np.int32) for v in listed]
        orthant_library()[precision + "gemv_"](trans.encode(), *(v.ctypes for v in arrays))
        assert (y == 2 * cols).all()
