"""Products with few rows and columns and a great depth have their own kernel and threading."""

import itertools

import numpy as np
import pytest
from harness.numbers import SHRUNKEN, norm, op, triangle

DEPTHS = [33, 40, 47, 101] if SHRUNKEN else [70, 161, 1500, 9001]


@pytest.mark.parametrize("transa, transb", itertools.product("NTC", "NTC"))
def test_gemm(lib, num, transa, transb):
    for k, most in itertools.product(DEPTHS, (7, 22)):
        m, n = num.integer(1, most), num.integer(1, most)
        a = num.general(*((m, k) if transa == "N" else (k, m)))
        b = num.general(*((k, n) if transb == "N" else (n, k)))
        alpha, beta, c = num.general(), num.choice([0, 1, num.general()]), num.general(m, n)
        shape = dict(transa=transa, transb=transb, m=m, n=n, k=k)
        r = lib.gemm(alpha=alpha, a=a, b=b, beta=beta, c=c if beta else c * np.nan, **shape)
        num.assert_small(r.c - alpha * op(transa, a) @ op(transb, b) - beta * c, m * k + norm(c))


@pytest.mark.parametrize("uplo", "UL")
def test_syrk(lib, num, uplo):
    for k in DEPTHS:
        n = num.integer(1, 12)
        a, c = num.general(k, n), num.general(n, n)
        r = lib.syrk(uplo=uplo, trans="T", n=n, k=k, alpha=1, a=a, beta=1, c=c)
        num.assert_small(r.c - triangle(uplo, a.T @ a + c), n * k)
