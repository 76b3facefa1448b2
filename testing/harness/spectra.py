"""Hard Hermitian and tridiagonal matrices, and the checks of their eigenpairs."""

import ctypes

import numpy as np

from .library import orthant_library
from .numbers import adjoint, norm, wide


def dense(d, e):
    return np.diag(wide(d)) + np.diag(wide(e), 1) + np.diag(wide(e), -1) if len(d) else np.eye(0)


def wilkinson(n, period):
    return np.abs(np.arange(n) % period - (period - 1) / 2)


def glue(n, size):
    return np.where(np.arange(1, n) % 21, 1, size)


TRIDIAGONALS = {
    "random": lambda num, n: (num.real(n), num.real(n)[1:]),
    "toeplitz": lambda num, n: (np.full(n, 2), np.full(n, -1)[1:]),
    "wilkinson": lambda num, n: (wilkinson(n, max(n, 1)), np.ones(n)[1:]),
    "glued": lambda num, n: (wilkinson(n, 21), glue(n, num.eps**0.5)),
    "barely-glued": lambda num, n: (wilkinson(n, 21), glue(n, 100 * num.eps)),
    "clustered": lambda num, n: (1 + num.eps * 8 * num.real(n), num.eps * 40 * num.real(n)[1:]),
    "graded": lambda num, n: (g := np.geomspace(1, num.eps**2, n), (g * num.real(n))[1:]),
    "split": lambda num, n: (np.round(num.real(n)), np.round(num.real(n))[1:]),
    "identity": lambda num, n: (np.ones(n), np.zeros(n)[1:]),
    "equal": lambda num, n: (np.ones(n), np.ones(n)[1:]),
    "hollow": lambda num, n: (np.zeros(n), np.ones(n)[1:]),
    "zero": lambda num, n: (np.zeros(n), np.zeros(n)[1:]),
}

SPECTRA = {
    "random": lambda num, n: num.real(n),
    "clustered": lambda num, n: 1 + np.arange(n) % 3 + num.eps * np.arange(n),
    "graded": lambda num, n: np.geomspace(1, num.eps, n) * (-1) ** np.arange(n),
    "rank-deficient": lambda num, n: num.real(n) * (np.arange(n) <= n // 8),
    "equal": lambda num, n: np.ones(n),
}


def mixed(num, a):
    """A dense matrix that is unitarily similar, in O(n^2 log n) by Hartley transforms."""
    if len(a) == 0:
        return a
    for _ in range(2):
        signs = np.sign(num.real(len(a)))
        for _ in range(2):
            transformed = np.fft.fft(a * signs, norm="ortho")
            a = (transformed.real - transformed.imag).T
    phases = np.exp(3j * num.real(len(a))) if num.is_complex else np.ones(len(a))
    a = a * np.outer(phases, phases.conj())
    return (a + adjoint(a)) / 2


def any_scale(num):
    """1, or a power of two near underflow or overflow."""
    return 2.0 ** num.choice(
        [0, 0, num.limits.minexp + num.limits.nmant + 8, num.limits.maxexp - 12]
    )


def tridiagonals(num, kind, largest=200):
    """The arguments, the scale, and the matrix without it."""
    for n in num.sizes(largest, 4):
        scale = any_scale(num)
        d, e = (num.rounded(x * scale) for x in TRIDIAGONALS[kind](num, n))
        yield dict(n=n, d=d, e=e), scale, dense(d / scale, e / scale)


def selections(num, a, scale=1):
    """Arguments, and the eigenvalues that they select."""
    n, w = len(a), np.linalg.eigvalsh(a)
    unused = dict(vl=0, vu=0, il=0, iu=0)
    yield dict(unused, range="A"), w
    if n == 0:
        return
    for count in (max(n // 7, 1), num.integer(1, n)):
        first = num.choice([0, n - count, num.integer(0, n - count)])
        yield dict(unused, range="I", il=first + 1, iu=first + count), w[first:][:count]
    clear = np.diff(w) > 100 * n * num.eps * norm(a)
    bounds = [w[0] - 1 - norm(a), *((w[1:] + w[:-1]) / 2)[clear], w[-1] + 1 + norm(a)]
    vl, vu = np.sort(num.random.choice(bounds, 2, replace=False))
    yield dict(unused, range="V", vl=vl * scale, vu=vu * scale), w[(vl < w) & (w <= vu)]


def product(a, b):
    """In double precision. A large one is Orthant's, since NumPy's takes many seconds."""
    if a.size * b.shape[1] < 1 << 24:
        return a @ b
    a, b = (np.ascontiguousarray(x, np.result_type(a, b, float)) for x in (a, b))
    (m, k), n, is_complex = a.shape, b.shape[1], np.iscomplexobj(a)
    c, row_major, plain = np.zeros((m, n), a.dtype), 101, 111
    one = np.ones(1, complex).ctypes if is_complex else ctypes.c_double(1)
    gemm = orthant_library()["cblas_zgemm" if is_complex else "cblas_dgemm"]
    gemm(row_major, plain, plain, m, n, k, one, a.ctypes, k, b.ctypes, n, one, c.ctypes, n)
    return c


def assert_eigenpairs(num, a, w, z):
    """LAPACK's ratios for the residual and for orthogonality."""
    w, z = wide(w), wide(z)
    assert np.all(w[1:] >= w[:-1])
    num.assert_small(product(a, z) - z * w, len(a) * norm(a))
    num.assert_small(product(adjoint(z), z) - np.eye(len(w)), len(a))


def assert_pairs(num, a, expected, w, z, scale=1):
    """The first values are the expected ones times the scale. z may be None."""
    w = wide(w[: len(expected)]) / scale
    assert np.all(np.diff(w) >= 0)
    num.assert_small(np.abs(w - expected).max(initial=0), len(a) ** 0.5 * norm(a))
    if z is not None:
        assert_eigenpairs(num, a, w, z[:, : len(w)])
