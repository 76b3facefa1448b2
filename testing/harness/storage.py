"""Lays a test's arrays out in memory as an interface wants them, and reads them back."""

import ctypes
import mmap
from collections import defaultdict

import numpy as np

from .expressions import evaluate

MARGIN = 16  # elements before and after each array, which must come back unchanged
LIBC = ctypes.CDLL(None)


def triangle_mask(uplo, m, n, diag):
    i, j = np.indices((m, n), np.int32, sparse=True)
    skipped = diag.upper() == "U"
    if uplo.upper() not in "UL":
        return np.ones((m, n), bool)
    return i + skipped <= j if uplo.upper() == "U" else i >= j + skipped


def band_mask(m, n, kl, ku, spare):
    r, j = np.indices((spare + kl + ku + 1, n), sparse=True)
    return (r >= spare) & (0 <= r - spare - ku + j) & (r - spare - ku + j < m)


def mask_of(use, values):
    """Which elements of the array, as Fortran would see it, this use touches."""
    s = {k: evaluate(text, values) for k, text in use.sizes.items() if k not in ("ld", "inc")}
    s = {k: max(v, 0) if isinstance(v, (int, np.integer)) else v for k, v in s.items()}
    n = s.get("n", 1)
    if use.shape in ("", "scalar", "vector"):
        return np.ones(n, bool)
    if use.shape in ("packed", "rfp"):
        return np.ones(n * (n + 1) // 2, bool)
    if use.shape == "general":
        return np.ones((s["m"], n), bool)
    if use.shape in ("triangle", "trapezoid"):
        return triangle_mask(s["uplo"], s.get("m", n), n, s["diag"])
    if use.shape == "hessenberg":
        return np.triu(np.ones((n, n), bool), -1)
    if use.shape == "band":
        return band_mask(s["m"], n, s["kl"], s["ku"], s["spare"])
    upper = s["uplo"].upper() == "U"
    mask = band_mask(n, n, 0 if upper else s["kd"], s["kd"] if upper else 0, 0)
    mask[-1 if upper else 0] &= s["diag"].upper() != "U"
    return mask


def row_major_order(use, values):
    """Where a row-major caller keeps each element of a packed or RFP array."""
    n, upper = evaluate(use.sizes["n"], values), evaluate(use.sizes["uplo"], values) in "Uu"
    if use.shape == "packed":
        kept = triangle_mask("U" if upper else "L", n, n, "N")
        return (np.cumsum(kept).reshape(n, n) - 1).T[kept.T]
    rectangle = (n + 1, n // 2) if n % 2 == 0 else (n, (n + 1) // 2)
    if evaluate(use.sizes["transr"], values) not in "Nn":
        rectangle = rectangle[::-1]
    return np.arange(n * (n + 1) // 2).reshape(rectangle).ravel("F")


class Layout:
    """Where each element of one argument goes, and whether it is read or written. The places are
    `strides` apart, which is quick, or else are listed in `offsets`."""

    def __init__(self, parameter, values, row_major, is_blas, padding):
        uses = [u for u in parameter.uses if not u.condition or evaluate(u.condition, values)]
        masks = [mask_of(use, values) for use in uses]
        use = (uses or parameter.uses)[0]
        self.is_scalar = use.shape in ("", "scalar")
        is_matrix, self.order = "ld" in use.sizes, "C" if row_major else "F"
        shapes = [mask.shape for mask in masks] or [(0,) * (1 + is_matrix)]
        self.shape = tuple(map(max, zip(*shapes)))
        self.read = self.union(m for m, u in zip(masks, uses) if u.direction != "out")
        self.written = self.union(m for m, u in zip(masks, uses) if u.direction != "in")
        self.is_destroyed = all("destroyed" in use.text for use in uses if use.direction != "in")
        self.ld_name, self.strides = use.sizes.get("ld"), None
        if is_matrix:
            self.place_matrix(use, values, row_major, is_blas, padding)
        elif row_major and uses and use.shape in ("packed", "rfp"):
            self.offsets = row_major_order(use, values)
        else:
            n, step = self.shape[0], evaluate(use.sizes.get("inc", "1"), values)
            self.offsets = (np.arange(n) - (n - 1) * (step < 0)) * step
        if 0 in self.shape:
            self.size = 0
        elif self.strides:
            self.size = 1 + sum((n - 1) * stride for n, stride in zip(self.shape, self.strides))
        else:
            self.size = int(self.offsets.max()) + 1
        self.stride_name = use.batch[1] if use.batch else None
        if use.batch:
            self.repeat(max(evaluate(use.batch[0], values), 0), values, padding)

    def repeat(self, count, values, padding):
        """Makes this the layout of a batch, whose members go along a new first axis."""
        whole = self.ld * self.shape[self.order == "F"] if self.ld_name else self.size
        self.stride = values.get(self.stride_name, whole + padding)
        self.shape, self.strides = (count, *self.shape), (self.stride, *(self.strides or (1,)))
        self.read, self.written = (
            np.broadcast_to(m, self.shape) for m in (self.read, self.written)
        )
        self.size = (self.size + (count - 1) * self.stride) * (count * self.size > 0)

    def union(self, masks):
        total = np.zeros(self.shape, bool, self.order)
        for mask in masks:
            total[tuple(map(slice, mask.shape))] |= mask
        return total

    def place_matrix(self, use, values, row_major, is_blas, padding):
        rows, cols = self.shape
        by_band_rows = row_major and is_blas and use.shape.endswith("band")
        least = cols if row_major and not by_band_rows else rows
        self.ld = values.get(self.ld_name, max(least, 1) + padding)
        if not by_band_rows:
            self.strides = (self.ld, 1) if row_major else (1, self.ld)
            return
        # CBLAS gives each row of the matrix one row of the array.
        if use.shape == "band":
            ku = evaluate(use.sizes["ku"], values)
        else:
            ku = (rows - 1) * (evaluate(use.sizes["uplo"], values) in "Uu")
        i, j = np.indices(self.shape)
        self.offsets = np.where(self.read | self.written, (i - ku + j) * self.ld + rows - 1 - i, -1)

    def elements(self, memory, start):
        """A view if there are strides, and otherwise a copy."""
        if not self.strides:
            return memory[self.offsets + start]
        strides = [stride * memory.itemsize for stride in self.strides]
        return np.ndarray(self.shape, memory.dtype, memory, start * memory.itemsize, strides)

    def store(self, memory, start, array, mask):
        if not self.strides:
            memory[self.offsets[mask] + start] = array[mask]
        else:
            where = True if mask.all() else mask
            np.copyto(self.elements(memory, start), array, "unsafe", where)


class Fenced:
    """Memory between two pages that may not be touched. It is reused, since mapping is slow."""

    idle = defaultdict(list)

    def __init__(self, least):
        page = mmap.PAGESIZE
        length = max(page, 1 << int(least).bit_length())
        self.home = self.idle[length]
        if not self.home:
            pages = np.frombuffer(mmap.mmap(-1, length + 2 * page, mmap.MAP_PRIVATE), np.uint8)
            for fence in (pages[:page], pages[-page:]):
                assert LIBC.mprotect(fence.ctypes, ctypes.c_size_t(page), 0) == 0
            self.home.append(pages[page:-page])
        self.bytes = self.home.pop()

    def __del__(self):
        self.home.append(self.bytes)


def fitted(given, read):
    """The given array, cut or padded to the shape of the mask."""
    given = np.asarray(given)
    given = given.reshape(given.shape + (1,) * (read.ndim - given.ndim))
    given = given[tuple(map(slice, read.shape))]
    if given.shape == read.shape:
        return given
    assert read[tuple(map(slice, given.shape))].sum() == read.sum(), "an input is too small"
    return np.pad(given, [(0, wanted - size) for wanted, size in zip(read.shape, given.shape)])


class Buffer:
    """An argument in memory. What the routine may not read is NaN, or -7777 for integers.

    At the position "first" it follows a page that may not be touched, and at "last" it precedes
    one. A number for a position shifts it by so many elements."""

    def __init__(self, name, layout, given, dtype, position):
        self.name, self.layout = name, layout
        if position in ("first", "last"):
            length = (layout.size + MARGIN) * np.dtype(dtype).itemsize
            self.pages = Fenced(length)
            part, self.start = (
                (slice(length), 0) if position == "first" else (slice(-length, None), MARGIN)
            )
            self.memory = self.pages.bytes[part].view(dtype)
        else:
            self.memory, self.start = (
                np.empty(layout.size + 2 * MARGIN + position, dtype),
                MARGIN + position,
            )
        self.memory[:] = {"i": -7777, "u": ord("?")}.get(self.memory.dtype.kind, np.nan)
        self.address = self.memory.ctypes.data + self.start * self.memory.itemsize
        if layout.read.any():
            assert given is not None, f"{name} is input, and was not given"
            layout.store(self.memory, self.start, fitted(given, layout.read), layout.read)
        self.before = self.memory.copy()

    def places(self, mask):
        """Where in `memory` these elements are."""
        return self.layout.elements(np.arange(self.memory.size), self.start)[mask]

    @property
    def inputs(self):
        return self.places(self.layout.read)

    def result(self):
        """The array after the call, with 0 outside its annotated shape."""
        layout, expected = self.layout, self.before
        array = layout.elements(self.memory, self.start)
        if layout.written.any():
            expected = expected.copy()
            layout.store(expected, self.start, array, layout.written)
        changed = LIBC.memcmp(expected.ctypes, self.memory.ctypes, ctypes.c_size_t(expected.nbytes))
        assert not changed, f"{self.name} changed outside its shape"
        used = layout.read | layout.written
        array = (
            array.copy(layout.order) if used.all() else np.where(used, array, array.dtype.type(0))
        )
        return array[0] if layout.is_scalar and array.size else array
