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

static inline Column column_of(const Region *R, Index j)
{
    Range rows = rows_in_column(R, j);
    Index stride = R->matrix.row_stride;
    const Scalar *start = column_start(R, j);
    Scalar apart = 0;
    if ((R->is_symmetric || R->diagonal_kind != STORED_DIAGONAL) && j < R->matrix.rows) {
        apart = R->diagonal_kind == UNIT_DIAGONAL ? 1 : start[j * stride];
        if (R->diagonal_kind == REAL_DIAGONAL) apart = re(apart);
        if (R->above == 0) rows.from++;
        else rows.to--;
    }
    Index count = max(rows.to - rows.from, 0);
    return (Column){start + rows.from * stride, rows.from, count, stride, apart};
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
    const Region *region;
    Index pieces;
    Real *largest;
} Scan;

static void scan_columns(void *context, Index piece)
{
    const Scan *scan = context;
    Range columns = share_of(scan->region->matrix.cols, 1, scan->pieces, piece);
    Real largest = 0;
    for (Index j = columns.from; j < columns.to; j++)
        largest = larger(largest, largest_in_column(column_of(scan->region, j)));
    scan->largest[piece] = largest;
}

static Real largest_element(const Region *R)
{
    enum { MOST_PIECES = 64 };
    Real largest[MOST_PIECES];
    double height = (double)min(R->matrix.rows, R->below + R->above + 1);
    Index threads = threads_for(height * (double)R->matrix.cols * sizeof(Scalar) / 64);
    Scan scan = {R, threads > 1 ? min(4 * threads, MOST_PIECES) : 1, largest};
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

static Real largest_column_sum(const Region *R)
{
    Real largest = 0;
    for (Index j = 0; j < R->matrix.cols; j++) {
        Column c = column_of(R, j);
        largest = larger(largest, add_column(c, NULL) + magnitude(c.diagonal));
    }
    return largest;
}

/* The largest sum among some rows. Row j of a symmetric matrix goes on down column j. */
static Real largest_sum_among(const Region *R, Range rows, Real *sums)
{
    memset(sums, 0, (size_t)(rows.to - rows.from) * sizeof *sums);
    Index end = min(rows.to + R->above, R->matrix.cols);
    for (Index j = max(rows.from - R->below, 0); j < end; j++) {
        Column whole = column_of(R, j), c = whole;
        Index first = max(c.first, rows.from);
        c.count = min(c.first + c.count, rows.to) - first;
        c.data += (first - c.first) * c.stride;
        Real sum = c.count > 0 ? add_column(c, sums + first - rows.from) : 0;
        if (j < rows.from || j >= rows.to) continue;
        sums[j - rows.from] += magnitude(c.diagonal);
        if (R->is_symmetric)
            sums[j - rows.from] += c.count == whole.count ? sum : add_column(whole, NULL);
    }
    return largest_magnitude(sums, rows.to - rows.from);
}

static Real largest_row_sum(const Region *R)
{
    OPEN_SCRATCH(scratch);
    Index m = R->matrix.rows, step = min(m, tuned(1 << 14, 12));
    Real *sums = take(&scratch, Real, step), largest = 0;
    for (Index i = 0; i < m; i += step)
        largest = larger(largest, largest_sum_among(R, (Range){i, min(i + step, m)}, sums));
    return largest;
}

static Real frobenius_norm(const Region *R)
{
    Squares total = {0};
    for (Index j = 0; j < R->matrix.cols; j++) {
        Column c = column_of(R, j);
        Squares squares = {0};
        if (c.count > SHORT_COLUMN)
            add_real_square(&squares, norm2(view(c.data, c.count, 1, c.stride, 0)));
        else
            for (Index i = 0; i < c.count; i++) add_square(&squares, c.data[i * c.stride]);
        if (R->is_symmetric) squares = sum_of_both(squares, squares);
        add_square(&squares, c.diagonal);
        total = sum_of_both(total, squares);
    }
    return root_of(total);
}

Real region_norm(char which, Region R)
{
    if (R.matrix.rows <= 0 || R.matrix.cols <= 0) return 0;
    bool sums_rows = is(which, 'I');
    bool is_small = R.matrix.cols <= SHORT_COLUMN && R.matrix.rows <= SHORT_COLUMN && !R.bend;
    if (is_small ? sums_rows : lies_by_rows(&R)) transpose_region(&R), sums_rows = !sums_rows;
    if (R.matrix.row_stride < 0 && R.matrix.rows == R.matrix.cols) {
        R.matrix = reversed(R.matrix);
        SWAP(R.below, R.above);
    }

    if (is(which, 'M')) return largest_element(&R);
    if (is_one_of(which, "FE")) return frobenius_norm(&R);
    return sums_rows || R.is_symmetric ? largest_row_sum(&R) : largest_column_sum(&R);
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
