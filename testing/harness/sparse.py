"""Sparse matrices, and Orthant's handle for one."""

import ctypes
import itertools
from dataclasses import dataclass

import numpy as np

from .calls import DTYPES, ctype_of


@dataclass
class Csr:
    cols: int
    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @property
    def rows(self):
        return len(self.starts) - 1


def grid_matrix(shape):
    """HPCG's: 26 on the diagonal, and -1 for each of a point's 26 neighbours. x varies fastest."""
    count, steps = np.prod(shape), list(itertools.product(range(3), repeat=3))
    nx, ny, nz = shape
    points = np.pad(np.arange(count, dtype=np.int32).reshape(nz, ny, nx), 1, constant_values=-1)
    near = np.stack([points[k:, j:, i:][:nz, :ny, :nx].ravel() for k, j, i in steps]).T
    exists, weights = near >= 0, np.where(np.arange(27) == 13, 26.0, -1)
    starts = np.append(0, exists.sum(axis=1).cumsum())
    return Csr(count, starts, near[exists], np.broadcast_to(weights, near.shape)[exists])


def scattered_matrix(random, lengths, cols, reach=None):
    """Random values, in random columns that lie within `reach` of the diagonal if it is given."""
    rows = np.repeat(np.arange(len(lengths)), lengths)
    spread = random.integers(-(reach or cols), (reach or cols) + 1, len(rows))
    columns = np.sort(rows * cols + (rows + spread) % max(cols, 1)) - rows * cols
    return Csr(cols, np.append(0, np.cumsum(lengths)), columns, random.uniform(-1, 1, len(rows)))


def address(array):
    return ctypes.c_void_p(array.ctypes.data)


class Error(ctypes.Structure):
    _fields_ = [("row", ctypes.c_int64), ("message", ctypes.c_char * 160)]


class Handle:
    def __init__(self, library, precision, csr, base=0, index=np.int32):
        self.library, self.prefix = library, f"orthant_{precision}sparse_"
        self.dtype, error = DTYPES[precision], Error()
        arrays = [(a + base).astype(index) for a in (csr.starts, csr.columns)]
        arrays.append(csr.values.astype(self.dtype))
        make = self.function("from_csr" + "_64" * (index is np.int64), ctypes.c_void_p)
        sizes = map(ctype_of(index), (csr.rows, csr.cols))
        self.pointer = ctypes.c_void_p(
            make(*sizes, *map(address, arrays), base, ctypes.byref(error))
        )
        if not self.pointer:
            raise ValueError(error.row, error.message.decode())
        self.bytes = self.function("bytes", ctypes.c_size_t)(self.pointer)
        self.mv = self.function("mv")

    def function(self, name, result=None):
        function = self.library[self.prefix + name]
        function.restype = result
        return function

    def number(self, value):
        if self.dtype().dtype.kind == "c":
            return ctypes.byref(ctype_of(self.dtype)(value.real, value.imag))
        return ctype_of(self.dtype)(value)

    def multiply(self, alpha, x, beta, y):
        self.mv(self.number(alpha), self.pointer, address(x), self.number(beta), address(y))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.function("free")(self.pointer)
