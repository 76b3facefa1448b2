"""Problems and checks for the eigenvalues of general pencils."""

import numpy as np

from . import schur
from .numbers import adjoint, norm, wide

KINDS = [*schur.KINDS, "infinite", "nilpotent", "singular", "graded b", "opposite scales", "zero b"]


def hard_pencil(num, kind, n):
    a, b, rank = num.general(n, n), num.general(n, n), n - max(n // 3, 1)
    if kind in schur.KINDS:
        a = schur.hard_matrix(num, kind, n)
        b = schur.hard_matrix(num, kind, n) if kind in ("graded", "huge", "tiny") else np.eye(n)
    elif kind == "infinite":
        b = b[:, :rank] @ num.general(rank, n)
    elif kind == "nilpotent":
        a, b = np.eye(n), np.eye(n, k=1)
        a, b = (x[:, ::-1] @ np.tril(np.ones((n, n))) for x in (a, b))
    elif kind == "singular":
        common = num.general(rank, n)
        a, b = a[:, :rank] @ common, b[:, :rank] @ common
    elif kind == "graded b":
        b = b * np.geomspace(1, num.eps**1.5, n)
    elif kind == "opposite scales":
        a, b = schur.hard_matrix(num, "huge", n), schur.hard_matrix(num, "tiny", n)
    elif kind == "zero b":
        b = 0 * b
    return num.rounded(a), num.rounded(b)


def ratios_of(num, r):
    """The numerators and the denominators."""
    return wide(r.alpha) if num.is_complex else r.alphar + 1j * wide(r.alphai), wide(r.beta)


def assert_equivalent(num, originals, results, q, z):
    num.assert_orthonormal(q)
    num.assert_orthonormal(z)
    for x, y in zip(originals, results):
        num.assert_small(wide(q) @ wide(y) @ adjoint(wide(z)) - x, len(x) * norm(x))


def assert_standard_form(num, s, t, alpha, beta):
    pairs, s, t = np.flatnonzero(np.diag(s, -1)), wide(s), wide(t)
    assert not np.tril(s, -1 if num.is_complex else -2).any() and 1 not in np.diff(pairs)
    assert not np.tril(t, -1).any() and not np.diag(t, 1)[pairs].any()
    assert all((x.real >= 0).all() and not x.imag.any() for x in (beta, np.diag(t)))
    single = np.setdiff1d(np.arange(len(s)), [*pairs, *(pairs + 1)])
    num.assert_small((alpha - np.diag(s))[single], norm(s))
    num.assert_small((beta - np.diag(t))[single], norm(t))
    for k in pairs:
        assert alpha[k].imag > 0 > alpha[k + 1].imag
        x, y = s[k : k + 2, k : k + 2] / norm(s), t[k : k + 2, k : k + 2] / norm(t)
        for top, bottom in zip(alpha[k : k + 2] / norm(s), beta[k : k + 2] / norm(t)):
            least = np.linalg.svd(bottom * x - top * y, compute_uv=False)[1]
            num.assert_small(least, abs(bottom) * norm(x) + abs(top) * norm(y))


def assert_pencil_vectors(num, a, b, alpha, beta, v):
    """For left vectors, pass the adjoints and the conjugates, but v as complex_vectors gives it."""
    size_a, size_b = norm(a) or 1, norm(b) or 1
    alpha, beta = alpha / size_a, beta / size_b
    sizes = np.maximum(abs(alpha), abs(beta)).clip(1e-300)
    residual = (a / size_a) @ v * (beta / sizes) - (b / size_b) @ v * (alpha / sizes)
    is_regular = sizes > len(a) * num.eps
    num.assert_small(residual[:, is_regular], len(a) * norm(v))
    num.assert_small((abs(v.real) + abs(v.imag)).max(axis=0, initial=0) - 1, len(a))
