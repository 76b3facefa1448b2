"""orthant_sparse.h, which is not generated from entries and is therefore called by hand."""

import ctypes
import itertools

import numpy as np
import pytest
from harness.library import orthant_library
from harness.sparse import Csr, Handle, grid_matrix, scattered_matrix
from harness.storage import Fenced


def against_a_fence(pages, vector, dtype, at_the_end):
    """A copy that touches the page before it, or the one after."""
    whole = pages.bytes.view(dtype)
    copy = whole[len(whole) - len(vector) :] if at_the_end else whole[: len(vector)]
    copy[:] = vector
    return copy


def product(csr, x):
    rows = np.repeat(np.arange(csr.rows), np.diff(csr.starts))
    terms, sums, sizes = (
        csr.values * x[csr.columns],
        np.zeros(csr.rows, x.dtype),
        np.zeros(csr.rows),
    )
    np.add.at(sums, rows, terms)
    np.add.at(sizes, rows, abs(terms))
    return sums, sizes


def check(num, precision, csr):
    """Gives the bytes for each entry."""
    library = orthant_library()
    base, index = num.integer(0, 1), num.choice([np.int32, np.int64])
    x, y = num.general(csr.cols), num.general(csr.rows)
    sums, sizes = product(csr, x)
    x_pages, y_pages = Fenced(x.nbytes), Fenced(y.nbytes)
    with Handle(library, precision, csr, base, index) as handle:
        for alpha, beta in (1, 0), (num.general(), num.general()):
            results = []
            for threads in 1, 3:
                library.orthant_set_num_threads(threads)
                given = against_a_fence(x_pages, x, num.dtype, threads > 1)
                result = against_a_fence(y_pages, y if beta else y * np.nan, num.dtype, threads > 1)
                handle.multiply(alpha, given, beta, result)
                results.append(result.copy())
            assert np.array_equal(*results)
            bound = (np.diff(csr.starts) + 6) * 2 * num.eps * (abs(alpha) * sizes + abs(beta * y))
            assert (abs(results[0] - (alpha * sums + beta * y)) <= bound).all()
        return handle.bytes / max(len(csr.values), 1)


def test_grids_are_compressed(num, precision):
    csr = grid_matrix((32, 17, 40))
    assert check(num, precision, csr) < 0.2 * num.dtype().itemsize
    check(num, precision, grid_matrix((5, 7, 11)))
    csr.values = num.general(len(csr.values))
    assert check(num, precision, csr) < 1.2 * num.dtype().itemsize


@pytest.mark.parametrize("distinct", [3, 255, 256])
def test_few_values_on_a_grid(num, precision, distinct):
    size = num.dtype().itemsize
    csr = grid_matrix((32, 32, 360 // size))
    csr.values = num.random.choice(num.general(distinct), len(csr.values))
    is_coded = check(num, precision, csr) < 1.5
    assert is_coded == (distinct < 256), "the zero that fills the gaps takes one code"


def test_scattered_entries_take_no_more_than_csr(num, precision):
    for rows, cols, longest in (3000, 2500, 40), (1024, 9000, 3), (1025, 70, 12):
        csr = scattered_matrix(num.random, num.random.integers(0, longest + 1, rows), cols)
        csr.values = num.general(len(csr.values))
        as_csr = num.dtype().itemsize + 4 + 4 * rows / len(csr.values)
        assert check(num, precision, csr) <= as_csr * 1.05


def test_small_empty_unsorted_and_repeated(num, precision):
    for rows, cols in itertools.product([0, 1, 2, 7, 33], [0, 1, 5, 40]):
        csr = scattered_matrix(num.random, num.random.integers(0, 9, rows) * (cols > 0), cols)
        csr.columns, csr.values = num.random.permutation(csr.columns), num.general(len(csr.values))
        check(num, precision, csr)
    twice_backwards = (np.arange(500)[:, None] + [2, 1, 1, 0]).ravel()
    csr = Csr(502, np.arange(501) * 4, twice_backwards, np.tile(num.general(4), 500))
    assert check(num, precision, csr) < 2


def test_one_dense_row(num, precision):
    lengths = np.where(np.arange(2000) == 777, 5003, 2)
    csr = scattered_matrix(num.random, lengths, 6000)
    csr.values = num.general(len(csr.values))
    assert check(num, precision, csr) < num.dtype().itemsize + 6


def test_nan_reaches_just_the_rows_that_name_it(num, precision):
    for csr in grid_matrix((9, 10, 11)), scattered_matrix(num.random, np.full(990, 5), 990):
        csr.values[::3] = 0
        x, y = np.ones(990, num.dtype), np.ones(990, num.dtype)
        x[[0, 98, 500, 989]] = np.nan
        with Handle(orthant_library(), precision, csr) as handle:
            handle.multiply(0, x, 2, y)
            assert (y == 2).all()
            handle.multiply(1, x, 0, y)
            assert np.array_equal(np.isnan(y), np.isnan(product(csr, x)[0]))
            handle.multiply(0, x, 0, y)
            assert (y == 0).all()


@pytest.mark.parametrize(
    "cols, starts, columns, base, row, message",
    [
        (4, [0, 1, 3], [0, 1, 4], 0, 1, "row 1 has column 4, outside 0 to 3"),
        (4, [0, 1, 3], [-1, 1, 2], 1, 1, "row 1 has column 0, outside 1 to 4"),
        (4, [0, 10**9, 3], [0, 1, 2], 0, 1, "row 1 starts at 1000000000 and ends at 3"),
        (4, [1, 2, 3], [0, 1, 2], 0, 0, "row 0 starts at 1, not at the base"),
        (4, [0, 1, 3], [0, 1, 2], 2, -1, "the base of its indices is 2, not 0 or 1"),
        (-1, [0, 0], [], 0, -1, "its size, 1 by -1, is not within 0 to 2147483647"),
    ],
)
def test_bad_input_names_the_row(precision, cols, starts, columns, base, row, message):
    csr = Csr(cols, np.array(starts), np.array(columns), np.ones(len(columns)))
    for index in np.int32, np.int64:
        with pytest.raises(ValueError) as raised:
            Handle(orthant_library(), precision, csr, base, index)
        assert raised.value.args == (row, message)


def test_an_unclaimed_error_goes_to_stderr(precision, capfd):
    make = orthant_library()[f"orthant_{precision}sparse_from_csr"]
    make.restype = ctypes.c_void_p
    assert make(2, 2, None, None, None, 0, None) is None
    assert capfd.readouterr().err == "orthant: sparse matrix: the starts of its rows are NULL\n"
