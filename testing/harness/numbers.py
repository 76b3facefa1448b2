"""Random problems in one precision, and the error bounds that their answers must meet."""

import os

import numpy as np

from .calls import DTYPES

THRESHOLD = 30  # LAPACK's own bound on a scaled residual
SHRUNKEN = os.environ.get("ORTHANT_TEST_SHRINK") == "1"


def wide(a):
    """In double precision, so that a check adds little error of its own."""
    a = np.asarray(a)
    return a.astype(np.complex128 if a.dtype.kind == "c" else np.float64)


def adjoint(a):
    return a.conj().T


def op(trans, a):
    return {"N": a, "T": a.T, "C": adjoint(a)}[trans.upper()]


def norm(a):
    """The 1-norm."""
    return float(np.abs(wide(a)).sum(axis=0).max(initial=0)) if np.ndim(a) else abs(a)


def triangle(uplo, a, diag="N"):
    kept = np.triu(a) if uplo.upper() == "U" else np.tril(a)
    if diag.upper() == "U":
        np.fill_diagonal(kept, 1)
    return kept


class Numbers:
    def __init__(self, precision, random):
        self.precision, self.random, self.dtype = precision, random, DTYPES[precision]
        self.is_complex = precision in "cz"
        self.limits = np.finfo(self.dtype)
        self.eps = float(self.limits.eps) / 2

    def sizes(self, largest=300, count=6):
        """0 to 3, some small orders, and some up to `largest`: that is 70 at most when the
        library's thresholds are shrunken."""
        largest = min(largest, 70) if SHRUNKEN else largest
        small = self.random.integers(4, min(largest, 34) + 1, count)
        spread = np.geomspace(min(largest, 34), largest, count // 2 + 1)
        large = [self.random.uniform(low, high) for low, high in zip(spread, spread[1:])]
        return [0, 1, 2, 3, *map(int, small), *map(int, large), largest - self.integer(0, 3)]

    def shapes(self, dimensions, largest=300, count=6):
        """Tuples of unrelated sizes, and one in which all are large."""
        columns = [self.random.permutation(self.sizes(largest, count)) for _ in range(dimensions)]
        large = tuple(self.sizes(largest)[-1] for _ in range(dimensions))
        return [tuple(map(int, shape)) for shape in zip(*columns)] + [large]

    def integer(self, low, high):
        """From low to high, both included."""
        return int(self.random.integers(low, high + 1))

    def choice(self, options):
        return options[self.integer(0, len(options) - 1)]

    def rounded(self, a):
        """Exactly representable in this precision, but held in double."""
        a = np.asarray(a)
        return wide(a.astype(self.dtype if a.dtype.kind == "c" else self.limits.dtype))

    def real(self, *shape):
        return self.rounded(self.random.uniform(-1, 1, shape))[()]

    def general(self, *shape):
        return self.real(*shape) + 1j * self.real(*shape) if self.is_complex else self.real(*shape)

    def symmetric(self, n):
        a = self.general(n, n)
        return self.rounded((a + a.T) / 2)

    def hermitian(self, n):
        a = self.general(n, n)
        return self.rounded((a + adjoint(a)) / 2)

    def definite(self, n):
        return self.rounded(self.hermitian(n) + (1 + 1.5 * n**0.5) * np.eye(n))

    def well_conditioned(self, n):
        """And so is each of its triangles, with or without a unit diagonal."""
        return self.rounded(self.general(n, n) / max(n, 1) ** 0.75 + 2 * np.eye(n))

    def unitary(self, n):
        return np.linalg.qr(self.general(n, n))[0] if n else np.zeros((0, 0))

    def assert_small(self, error, scale):
        """The norm of `error` is within a modest multiple of eps * scale."""
        size = norm(error)
        assert size <= THRESHOLD * self.eps * scale, f"ratio {size / (self.eps * scale or 1):.3g}"

    def assert_solves(self, a, x, b):
        self.assert_small(a @ wide(x) - b, max(a.shape) * norm(a) * norm(x))

    def assert_orthonormal(self, q):
        """Its columns are."""
        self.assert_small(adjoint(wide(q)) @ wide(q) - np.eye(q.shape[1]), q.shape[0])
