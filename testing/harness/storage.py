"""Lays a test's arrays out in memory as an interface wants them, and reads them back."""

import numpy as np

from .expressions import evaluate

MARGIN = 16  # elements before and after each array, which must come back unchanged


def triangle_mask(uplo, m, n, diag):
    i, j = np.indices((m, n))
    skipped = diag.upper() == "U"
    return {"U": i + skipped <= j, "L": i >= j + skipped}.get(uplo.upper(), np.ones((m, n), bool))


def band_mask(m, n, kl, ku, spare):
    r, j = np.indices((spare + kl + ku + 1, n))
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


def union(masks, shape):
    total = np.zeros(shape, bool)
    for mask in masks:
        total[tuple(slice(size) for size in mask.shape)] |= mask
    return total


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
    """Where each element of one argument goes, and whether it is read or written."""

    def __init__(self, parameter, values, row_major, is_blas, padding):
        uses = [u for u in parameter.uses if not u.condition or evaluate(u.condition, values)]
        masks = [mask_of(use, values) for use in uses]
        use = (uses or parameter.uses)[0]
        self.is_scalar = use.shape in ("", "scalar")
        is_matrix = "ld" in use.sizes
        shape = tuple(np.max([mask.shape for mask in masks], 0)) if uses else (0,) * (1 + is_matrix)
        self.read = union([m for m, u in zip(masks, uses) if u.direction != "out"], shape)
        self.written = union([m for m, u in zip(masks, uses) if u.direction != "in"], shape)
        self.ld_name = use.sizes.get("ld")
        if is_matrix:
            self.place_matrix(use, values, shape, row_major, is_blas, padding)
        elif row_major and uses and use.shape in ("packed", "rfp"):
            self.offsets = row_major_order(use, values)
        else:
            step = evaluate(use.sizes.get("inc", "1"), values)
            self.offsets = (np.arange(shape[0]) - (shape[0] - 1) * (step < 0)) * step
        self.size = int(self.offsets.max()) + 1 if self.offsets.size else 0

    def place_matrix(self, use, values, shape, row_major, is_blas, padding):
        i, j = np.indices(shape)
        by_band_rows = row_major and is_blas and use.shape.endswith("band")
        least = shape[1] if row_major and not by_band_rows else shape[0]
        self.ld = values.get(self.ld_name, max(least, 1) + padding)
        self.offsets = i * self.ld + j if row_major else i + j * self.ld
        if by_band_rows:  # CBLAS gives each row of the matrix one row of the array
            if use.shape == "band":
                ku = evaluate(use.sizes["ku"], values)
            else:
                ku = (shape[0] - 1) * (evaluate(use.sizes["uplo"], values) in "Uu")
            used = self.read | self.written
            self.offsets = np.where(used, (i - ku + j) * self.ld + shape[0] - 1 - i, -1)


class Buffer:
    """An argument in memory. What the routine may not read is NaN, or -7777 for integers."""

    def __init__(self, name, layout, given, dtype, shift):
        self.name, self.layout = name, layout
        poison = -7777 if np.issubdtype(dtype, np.integer) else np.nan
        self.memory = np.full(layout.size + 2 * MARGIN + shift, poison, dtype)
        self.at = layout.offsets + MARGIN + shift
        self.address = self.memory.ctypes.data + (MARGIN + shift) * self.memory.itemsize
        if layout.read.any():
            assert given is not None, f"{name} is input, and was not given"
            given = np.asarray(given)
            given = given.reshape(given.shape + (1,) * (layout.read.ndim - given.ndim))
            self.memory[self.at[layout.read]] = given[np.nonzero(layout.read)]
        self.before = self.memory.copy()

    def result(self):
        """The array after the call, with 0 outside its annotated shape."""
        layout, expected = self.layout, self.before.copy()
        expected[self.at[layout.written]] = self.memory[self.at[layout.written]]
        assert expected.tobytes() == self.memory.tobytes(), f"{self.name} changed outside its shape"
        array = np.where(layout.read | layout.written, self.memory[self.at], 0)
        array = array.astype(self.memory.dtype)
        return array[0] if layout.is_scalar and array.size else array
