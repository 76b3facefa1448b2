"""Problems and checks for nonsymmetric eigenvalues."""

import numpy as np

from .numbers import adjoint, norm, wide


def hard_matrix(num, kind, n):
    a, shift = num.general(n, n), np.eye(n, k=-1)
    if kind == "defective":
        q = num.unitary(n)
        a = q @ (np.eye(n) + shift) @ adjoint(q)
    elif kind == "companion":
        a = shift + np.eye(n, 1) * a[:1]
    elif kind == "graded":
        grades = np.geomspace(1, num.eps, n)
        a = a * grades[:, None] * grades
    elif kind == "skew":
        a = a - adjoint(a)
    elif kind == "skew tridiagonal":
        a = shift * a - adjoint(shift * a)
    elif kind == "cyclic":
        a = np.roll(np.eye(n), 1, axis=0)
    elif kind == "lower Jordan":
        a = 2 * np.eye(n) + shift
    elif kind == "Grcar":
        a = np.triu(np.tril(np.ones((n, n)), 3)) - shift
    elif kind == "rank one":
        a = np.ones((n, n))
    elif kind == "coupled swaps":  # stalls Francis's shifts and the usual exceptional ones
        swaps = shift * (np.arange(n) % 2 == 0)
        a = swaps + swaps.T + 1e-5 * (np.roll(np.eye(n), 1, axis=0) - swaps)
    elif kind in ("huge", "tiny"):
        a = a * (float(num.limits.max) / 64 / n**2 if kind == "huge" else 1e9 * num.limits.tiny)
    return num.rounded(a)


KINDS = ["defective", "companion", "graded", "skew", "skew tridiagonal", "cyclic", "huge", "tiny"]


def schur_form(num, n, shift=0):
    """With eigenvalues that are well apart; a real one has some 2 by 2 blocks."""
    t = np.triu(num.general(n, n), 1) / max(n, 1)
    t += np.diag(shift + num.random.permutation(n) / max(n, 1))
    for k in range(num.integer(0, 1), 0 if num.is_complex else n - 1, 3):
        t[k + 1, k + 1], t[k, k + 1], t[k + 1, k] = t[k, k], num.choice([0.3, 0.8]), -0.5
    return num.rounded(t)


def values_of(num, r):
    return wide(r.w) if num.is_complex else r.wr + 1j * wide(r.wi)


def diagonal_values(t):
    t = wide(t)
    roots = np.sqrt(abs(np.diag(t, 1))) * np.sqrt(abs(np.diag(t, -1)))
    return np.diag(t) + 1j * (np.append(roots, 0) - np.append(0, roots))[: len(t)]


def assert_schur(num, a, t, z):
    n, pairs = len(a), np.flatnonzero(np.diag(t, -1))
    assert not np.tril(t, -1 if num.is_complex else -2).any() and 1 not in np.diff(pairs)
    assert all(t[k, k] == t[k + 1, k + 1] for k in pairs)
    assert all(np.sign(t[k, k + 1]) == -np.sign(t[k + 1, k]) for k in pairs)
    num.assert_orthonormal(z)
    num.assert_small(wide(z) @ wide(t) @ adjoint(wide(z)) - a, n * norm(a))


def complex_vectors(num, w, v):
    v = wide(v).astype(complex)
    for k in [] if num.is_complex else np.flatnonzero(w.imag > 0):
        v[:, k] += 1j * v[:, k + 1]
        v[:, k + 1] = v[:, k].conj()
    return v


def assert_eigenvectors(num, a, w, vl, vr):
    for matrix, values, v in (a, w, vr), (adjoint(a), w.conj(), vl):
        v = complex_vectors(num, w, v)
        assert v.size == 0 or abs(v).max(axis=0).min() > 0.5 / len(a) ** 0.5
        num.assert_small(matrix @ v - v * values, len(a) * norm(a) * norm(v))


def selection(num, t):
    """Some flags, and the rows that they select."""
    select = num.random.integers(0, 2, len(t))
    rows = select.astype(bool)
    for k in np.flatnonzero(np.diag(t, -1)):
        rows[k : k + 2] = rows[k : k + 2].any()
    return select, rows


def pencil_form(num, n, shift=0):
    """Standard, with eigenvalues that are well apart."""
    a = schur_form(num, n, shift)
    b = np.triu(num.general(n, n), 1) / max(n, 1) + np.eye(n)
    for k in np.flatnonzero(np.diag(a, -1)):
        b[k, k + 1] = 0
    weights = 1.5 + num.real(n) / 2
    return num.rounded(a * weights), num.rounded(b * weights)
