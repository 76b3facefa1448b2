"""Band and packed forms of a matrix, as Fortran stores them."""

import numpy as np


def banded(a, kl, ku):
    """With zeros outside the band."""
    return np.triu(np.tril(a, ku), -kl)


def widths(uplo, kd):
    return (0, kd) if uplo.upper() == "U" else (kd, 0)


def to_band(a, kl, ku):
    ab = np.zeros((kl + ku + 1, a.shape[1]), a.dtype)
    i, j = np.nonzero(banded(np.ones(a.shape, bool), kl, ku))
    ab[ku + i - j, j] = a[i, j]
    return ab


def from_band(ab, m, kl, ku):
    a = np.zeros((m, ab.shape[1]), ab.dtype)
    i, j = np.nonzero(banded(np.ones(a.shape, bool), kl, ku))
    a[i, j] = ab[ku + i - j, j]
    return a


def to_packed(uplo, a):
    return a.T[(np.tril_indices if uplo.upper() == "U" else np.triu_indices)(len(a))]
