#include "lapack/auxiliary/norms.h"

#include "blas/level1/level1.h"
#include "lapack/auxiliary/squares.h"

#include <string.h>

enum { SHORT_COLUMN = 8 }; /* not worth a call to a kernel */

/* A column's elements, less a diagonal element that is not what is stored or has no mirror image. */
typedef struct {
    const Scalar *data;
    Index first, count, stride;
    Scalar diagonal;
} Column;

static inline Column column_of(const Shaped *A, Index j)
{
    Segment s = stored_column(A, j, !A->implied);
    Scalar apart = A->implied && j < A->matrix.rows ? shaped_value(A, j, j) : 0;
    return (Column){s.values.data, s.from, s.values.rows, s.values.row_stride, apart};
}

static inline Real magnitude(Scalar x) { return IS_COMPLEX && is_nan(x) ? NAN : modulus(x); }

static Real largest_in_column(Column c)
{
    Real largest = c.stride == 1 ? kernel(largest_in_part)(WHOLE, c.data, c.count, 1, 0) : -1;
    if (largest < 0)
        for (Index i = 0; i < c.count; i++)
            largest = larger(largest, magnitude(c.data[i * c.stride]));
    return larger(largest, magnitude(c.diagonal));
}

typedef struct {
    const Shaped *A;
    Index pieces;
    Real *largest;
} Scan;

static void scan_columns(void *context, Index piece)
{
    const Scan *scan = context;
    Range columns = share_of(scan->A->matrix.cols, 1, scan->pieces, piece);
    Real largest = 0;
    for (Index j = columns.from; j < columns.to; j++)
        largest = larger(largest, largest_in_column(column_of(scan->A, j)));
    scan->largest[piece] = largest;
}

static Real largest_element(const Shaped *A)
{
    enum { MOST_PIECES = 64 };
    Real largest[MOST_PIECES];
    double height = (double)min(A->matrix.rows, A->below + A->above + 1);
    Index threads = threads_for(height * (double)A->matrix.cols * sizeof(Scalar) / 64);
    Scan scan = {A, threads > 1 ? min(4 * threads, MOST_PIECES) : 1, largest};
    if (threads > 1) parallel_for(threads, scan.pieces, scan_columns, &scan);
    else scan_columns(&scan, 0);
    return largest_magnitude(largest, scan.pieces);
}

/* The column's sum. Unless `row_sums` is NULL, each element is also added to its row's. */
static inline Real add_column(Column c, Real *row_sums)
{
    if (c.stride == 1 && c.count > SHORT_COLUMN)
        return kernel(add_moduli)(c.data, c.count, row_sums);
    Real sum = 0;
    for (Index i = 0; i < c.count; i++) {
        Real term = magnitude(c.data[i * c.stride]);
        sum += term;
        if (row_sums) row_sums[i] += term;
    }
    return sum;
}

static Real largest_column_sum(const Shaped *A)
{
    Real largest = 0;
    for (Index j = 0; j < A->matrix.cols; j++) {
        Column c = column_of(A, j);
        largest = larger(largest, add_column(c, NULL) + magnitude(c.diagonal));
    }
    return largest;
}

/* The largest sum among some rows. Row j of a symmetric matrix goes on down column j. */
static Real largest_sum_among(const Shaped *A, Range rows, Real *sums)
{
    memset(sums, 0, (size_t)(rows.to - rows.from) * sizeof *sums);
    Index end = min(rows.to + A->above, A->matrix.cols);
    for (Index j = max(rows.from - A->below, 0); j < end; j++) {
        Column whole = column_of(A, j), c = whole;
        Index first = max(c.first, rows.from);
        c.count = min(c.first + c.count, rows.to) - first;
        c.data += (first - c.first) * c.stride;
        Real sum = c.count > 0 ? add_column(c, sums + first - rows.from) : 0;
        if (j < rows.from || j >= rows.to) continue;
        sums[j - rows.from] += magnitude(c.diagonal);
        if (is_mirrored(A))
            sums[j - rows.from] += c.count == whole.count ? sum : add_column(whole, NULL);
    }
    return largest_magnitude(sums, rows.to - rows.from);
}

static Real largest_row_sum(const Shaped *A)
{
    OPEN_SCRATCH(scratch);
    Index m = A->matrix.rows, step = min(m, tuned(1 << 14, 12));
    Real *sums = take(&scratch, Real, step), largest = 0;
    for (Index i = 0; i < m; i += step)
        largest = larger(largest, largest_sum_among(A, (Range){i, min(i + step, m)}, sums));
    return largest;
}

static Real frobenius_norm(const Shaped *A)
{
    Squares total = {0};
    for (Index j = 0; j < A->matrix.cols; j++) {
        Column c = column_of(A, j);
        Squares squares = {0};
        if (c.count > SHORT_COLUMN)
            add_real_square(&squares, norm2(view(c.data, c.count, 1, c.stride, 0)));
        else
            for (Index i = 0; i < c.count; i++) add_square(&squares, c.data[i * c.stride]);
        if (is_mirrored(A)) squares = sum_of_both(squares, squares);
        add_square(&squares, c.diagonal);
        total = sum_of_both(total, squares);
    }
    return root_of(total);
}

Real shaped_norm(char which, Shaped A)
{
    if (A.matrix.rows <= 0 || A.matrix.cols <= 0) return 0;
    bool sums_rows = is(which, 'I');
    bool is_small = A.matrix.cols <= SHORT_COLUMN && A.matrix.rows <= SHORT_COLUMN;
    bool flips = is_packed(&A) ? A.row_bend : is_small ? sums_rows : lies_by_rows(A.matrix);
    if (flips) A = shaped_transposed(A), sums_rows = !sums_rows;
    if (A.matrix.row_stride < 0 && A.matrix.rows == A.matrix.cols) {
        A.matrix = reversed(A.matrix);
        SWAP(A.below, A.above);
    }

    if (is(which, 'M')) return largest_element(&A);
    if (is_one_of(which, "FE")) return frobenius_norm(&A);
    return sums_rows || is_mirrored(&A) ? largest_row_sum(&A) : largest_column_sum(&A);
}

/* A norm that is gathered from columns of three magnitudes. */
typedef struct {
    char which;
    Real largest;
    Squares squares;
} Tally;

static inline void tally_column(Tally *tally, Real above, Real diagonal, Real below)
{
    if (is_one_of(tally->which, "FE")) {
        add_real_square(&tally->squares, above);
        add_real_square(&tally->squares, diagonal);
        add_real_square(&tally->squares, below);
        return;
    }
    Real size =
        is(tally->which, 'M') ? larger(above, larger(diagonal, below)) : diagonal + below + above;
    tally->largest = larger(tally->largest, size);
}

static inline Real norm_from(const Tally *tally)
{
    return is_one_of(tally->which, "FE") ? root_of(tally->squares) : tally->largest;
}

Real general_tridiagonal_norm(char which, Index n, const Scalar *below, const Scalar *d,
                              const Scalar *above)
{
    if (is(which, 'I')) SWAP(below, above);
    Tally tally = {.which = which};
    for (Index j = 0; j < n; j++)
        tally_column(&tally, j > 0 ? magnitude(above[j - 1]) : 0, magnitude(d[j]),
                     j + 1 < n ? magnitude(below[j]) : 0);
    return norm_from(&tally);
}

Real hermitian_tridiagonal_norm(char which, Index n, const Real *d, const Scalar *e)
{
    Tally tally = {.which = which};
    for (Index j = 0; j < n; j++)
        tally_column(&tally, j > 0 ? magnitude(e[j - 1]) : 0, fabs(d[j]),
                     j + 1 < n ? magnitude(e[j]) : 0);
    return norm_from(&tally);
}
