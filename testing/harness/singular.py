"""Hard matrices for the singular value decomposition, and the checks of an answer."""

import numpy as np

from .numbers import adjoint, norm, wide

KINDS = [
    "random",
    "clustered",
    "graded",
    "deficient",
    "equal",
    "wilkinson",
    "glued",
    "ones",
    "zero",
]


def wilkinson(num, n, glued):
    """The diagonals of Wilkinson's matrix, or of copies of order 21 that are barely joined."""
    steps = np.arange(n)
    if not glued:
        return np.abs(steps - n // 2), np.ones(n)
    return np.abs(steps % 21 - 10), np.where(steps % 21 == 20, num.eps**0.5, 1)


def mixed(num, a):
    """A random unitary matrix times a, by Fourier or Hartley transforms, which are quick."""
    for _ in range(2):
        a = np.fft.fft(a * num.random.choice([-1, 1], (len(a), 1)), axis=0, norm="ortho")
        a = a if num.is_complex else a.real - a.imag
    return a


def hard_matrix(num, kind, m, n):
    k = min(m, n)
    if kind == "random" or k == 0:
        return num.general(m, n)
    if kind in ("ones", "zero"):
        return np.full((m, n), float(kind == "ones"))
    if kind in ("wilkinson", "glued"):
        d, e = wilkinson(num, k, kind == "glued")
        a = np.pad(np.diag(d) + np.diag(e[:-1], 1) + np.diag(e[:-1], -1), [(0, m - k), (0, n - k)])
        return num.rounded(a)
    values = {
        "clustered": 1 + np.arange(k) % 3 + 10 * num.eps * num.real(k),
        "graded": np.geomspace(1, num.eps**1.5, k),
        "deficient": np.arange(k) < (k + 1) // 2,
        "equal": np.ones(k),
    }[kind]
    a = np.pad(np.diag(values * 1.0), [(0, m - k), (0, n - k)])
    return num.rounded(mixed(num, mixed(num, a.T).T))


def extreme_scales(num):
    return [2.0 ** (num.limits.minexp + 30), 2.0 ** (num.limits.maxexp - 14)]


def hard_bidiagonals(num, n):
    ones, steps = np.ones(n), np.arange(n)
    grades = np.geomspace(1, num.eps**2, n) if n else ones
    pairs = [
        (num.real(n), num.real(n)),
        (ones, ones),
        (ones, ones * num.eps**0.7),
        (grades, grades),
        (grades[::-1], grades[::-1] * num.real(n)),
        (np.abs(steps - n // 2) + 1.0, ones),
        (np.abs(steps % 11 - 5) + 1.0, np.where(steps % 11 == 10, num.eps**0.5, 1)),
        (num.real(n) * (steps % 4 != 1), num.real(n) * (steps % 7 != 3)),
        (num.eps ** num.real(n), num.eps ** num.real(n)),
    ]
    return [(num.rounded(d), num.rounded(e[: max(n - 1, 0)])) for d, e in pairs]


def bidiagonal(uplo, d, e, extra=0):
    b = np.zeros((len(d), len(d) + extra))
    b[range(len(d)), range(len(d))] = d
    b[range(len(e)), range(1, len(e) + 1)] = e
    return b if uplo == "U" else b.T


def assert_decomposes(num, a, u, s, vt):
    k = len(s)
    assert np.all(s[:-1] >= s[1:]) and np.all(s >= 0)
    num.assert_orthonormal(u)
    num.assert_orthonormal(adjoint(vt))
    num.assert_small(wide(u)[:, :k] * wide(s) @ wide(vt)[:k] - a, max(a.shape) * norm(a))
