from itertools import product

import numpy as np
import pytest
from harness.numbers import norm, op, triangle


def stored(trans, a):
    """The array whose op() is a."""
    return op(trans, a)


def scalars(num):
    return num.choice([1, -1, num.general()]), num.choice([0, 1, num.general()])


def test_gemm(lib, num):
    shapes = num.shapes(3, 200, 16) + [(530, 9, 600), (7, 700, 60), (60, 50, 1100), (300, 280, 130)]
    for m, n, k in shapes:
        transa, transb, (alpha, beta) = num.choice("NTCn"), num.choice("NTCt"), scalars(num)
        a, b, c = num.general(m, k), num.general(k, n), num.general(m, n)
        r = lib.gemm(
            transa=transa, transb=transb, m=m, n=n, k=k, alpha=alpha, beta=beta,
            a=stored(transa, a), b=stored(transb, b), c=c if beta else c * np.nan,
        )  # fmt: skip
        num.assert_small(r.c - (alpha * a @ b + beta * c), norm(a) * norm(b) + norm(c))


def test_gemm_at_every_small_shape(lib, num):
    for m, n in product(range(1, 51, 1 + 2 * num.is_complex), range(1, 10)):
        k, transa, transb = num.integer(1, 9), num.choice("NTC"), num.choice("NTC")
        a, b, c = num.general(m, k), num.general(k, n), num.general(m, n)
        arrays = dict(a=stored(transa, a), b=stored(transb, b), c=c)
        r = lib.gemm(transa=transa, transb=transb, m=m, n=n, k=k, alpha=2, beta=3, **arrays)
        num.assert_small(r.c - (2 * a @ b + 3 * c), norm(a) * norm(b) + norm(c))


def test_gemm_ignores_a_and_b_when_alpha_is_zero(lib, num):
    for n in (1, 5, 9, 33, 70):
        c, nan = num.general(n, n), np.full((n, n), np.nan)
        r = lib.gemm(transa="N", transb="T", m=n, n=n, k=n, alpha=0, a=nan, b=nan, beta=2, c=c)
        assert np.array_equal(r.c, 2 * c)


@pytest.mark.parametrize("uplo", "UL")
def test_gemmtr(lib, num, uplo):
    for n, k in num.shapes(2):
        transa, transb, (alpha, beta) = num.choice("NTC"), num.choice("NTC"), scalars(num)
        a, b, c = num.general(n, k), num.general(k, n), num.general(n, n)
        arrays = dict(a=stored(transa, a), b=stored(transb, b), c=c if beta else c * np.nan)
        r = lib.gemmtr(
            uplo=uplo, transa=transa, transb=transb, n=n, k=k, alpha=alpha, beta=beta, **arrays
        )
        num.assert_small(
            r.c - triangle(uplo, alpha * a @ b + beta * c), norm(a) * norm(b) + norm(c)
        )


@pytest.mark.parametrize("name", ["symm", "hemm"])
def test_symmetric_product(lib, num, name):
    for m, n in num.shapes(2, count=10):
        side, uplo, (alpha, beta) = num.choice("LR"), num.choice("UL"), scalars(num)
        a = (num.symmetric if name == "symm" else num.hermitian)(m if side == "L" else n)
        b, c = num.general(m, n), num.general(m, n)
        r = lib.call(name, side=side, uplo=uplo, m=m, n=n, alpha=alpha, a=a, b=b, beta=beta, c=c)
        expected = alpha * (a @ b if side == "L" else b @ a) + beta * c
        num.assert_small(r.c - expected, norm(a) * norm(b) + norm(c))


@pytest.mark.parametrize("name", ["syrk", "herk", "syr2k", "her2k"])
def test_symmetric_update(lib, num, name):
    prime, is_hermitian = ("C", True) if name.startswith("he") else ("T", False)
    for n, k in num.shapes(2, count=10):
        uplo, trans, (alpha, beta) = num.choice("UL"), num.choice("N" + prime), scalars(num)
        alpha, beta = (
            np.real(alpha) if name == "herk" else alpha,
            np.real(beta) if is_hermitian else beta,
        )
        a, b, c = (
            num.general(n, k),
            num.general(n, k),
            (num.hermitian if is_hermitian else num.symmetric)(n),
        )
        arrays, update = dict(a=stored(trans, a), c=c), alpha * a @ op(prime, a)
        if "2" in name:
            arrays["b"], half = stored(trans, b), alpha * a @ op(prime, b)
            update = half + op(prime, half)
        r = lib.call(name, uplo=uplo, trans=trans, n=n, k=k, alpha=alpha, beta=beta, **arrays)
        num.assert_small(r.c - triangle(uplo, update + beta * c), n * k + norm(c))
        assert not (is_hermitian and np.diag(r.c).imag.any())


@pytest.mark.parametrize("name, side", product(["trsm", "trmm"], "LR"))
def test_triangular(lib, num, name, side):
    for m, n in num.shapes(2, count=12):
        uplo, transa, diag = num.choice("UL"), num.choice("NTC"), num.choice("UN")
        a, b = num.well_conditioned(m if side == "L" else n), num.general(m, n)
        alpha, t = scalars(num)[0], op(transa, triangle(uplo, a, diag))
        r = lib.call(
            name, side=side, uplo=uplo, transa=transa, diag=diag, m=m, n=n, alpha=alpha, a=a, b=b
        )
        x = r.b if name == "trsm" else alpha * b
        error = (t @ x if side == "L" else x @ t) - (alpha * b if name == "trsm" else r.b)
        num.assert_small(error, norm(t) * norm(x))


def test_trsm_divides_by_a_subnormal_pivot(lib, num):
    tiny = float(num.limits.tiny) / 64
    for side, n in product("LR", (1, 2, 30)):
        a = tiny * np.eye(n)
        r = lib.trsm(side=side, uplo="L", transa="N", diag="N", m=n, n=n, alpha=1, a=a, b=3 * a)
        assert np.array_equal(r.b, 3 * np.eye(n))
