/* The two forms of a sparse matrix. Both cut it into slices of consecutive or like rows, which are
 * multiplied one row to a vector lane, and both keep every entry, zeros and repeats included. */
#pragma once

#include "core/integers.h"
#include "core/scalar.h"

enum {
    SLICE = 128 / sizeof(Scalar), /* rows */
    WINDOW = 1024,                /* rows: a thread's unit of work, and the reach of sorting */
    MOST_CODES = 256
};

/* The caller's arrays. */
typedef struct {
    Index rows, cols, base;
    Integers starts, columns;
    const Scalar *values;
} Csr;

/* Where row i begins. Rows past the last are empty. */
static inline Index row_start(const Csr *A, Index i)
{
    return integer_at(A->starts, min(i, A->rows)) - A->base;
}

static inline Index column_at(const Csr *A, Index k) { return integer_at(A->columns, k) - A->base; }

/* The tabled form. A slice is a few diagonals and their values, and slices that are alike in either
 * share one place in its table. x is then read in whole vectors. */
typedef struct {
    int32_t offset; /* column - row */
    uint32_t rows;  /* a bit for each row of the slice that has an entry there */
} Diagonal;

typedef struct {
    uint32_t width, diagonals, values; /* `values` counts in groups of SLICE */
} TabledSlice;

typedef struct {
    TabledSlice *slices;
    Diagonal *diagonals;
    Scalar *values;
    uint8_t *codes; /* unless NULL, it takes the place of `values`, and indexes them */
} Tabled;

/* The plain form: sliced ELL without padding, after Kreutzer et al. (SIAM J. Sci. Comput. 36, 2014).
 * A window's rows are sorted by falling length. For each slice, `indices` holds the length that its
 * rows have in common and the number that are longer; the columns of the common part, by lanes; and
 * for each longer row, the count and the columns of the rest. `values` follows the columns. */
typedef struct {
    Index indices, values;
} PlainWindow;

typedef struct {
    PlainWindow *windows;
    uint16_t *order; /* each sorted row's place in its window */
    uint32_t *indices;
    Scalar *values;
} Plain;

enum { TOO_LARGE = -1 };

/* Each gives the bytes that the form takes, 0 if the heap refuses, or TOO_LARGE if they would pass
 * the limit. The arrays are the caller's to free in any case. */
Index build_tabled(const Csr *A, Index limit, Tabled *tabled) TYPED(build_tabled);
Index build_plain(const Csr *A, Plain *plain) TYPED(build_plain);
