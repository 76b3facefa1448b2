/* After Lucas, "LAPACK-style codes for level 2 and 3 pivoted Cholesky factorizations" (LAPACK
 * Working Note 161): within a panel only the diagonal is kept up to date, which pivoting needs. */
#include "lapack/cholesky/pivoted.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/indefinite/ldl.h"
#include "lapack/lu/lu.h"

/* The first largest from `from` on, or a NaN. */
static Index pivot_position(const Real *pivots, Index from, Index n)
{
    Index best = from;
    for (Index i = from + 1; i < n; i++)
        if (pivots[i] > pivots[best] || isnan(pivots[i])) best = i;
    return best;
}

/* Finds up to `width` columns of L from `first` on. Returns the column that it stopped at. */
static Index factor_panel(Matrix A, Index first, Index width, Real *pivots, Index *exchanges,
                          Real tolerance)
{
    Index n = A.rows, end = min(first + width, n);
    for (Index i = first; i < n; i++) pivots[i] = re(at(A, i, i));
    for (Index j = first; j < end; j++) {
        Index p = pivot_position(pivots, j, n);
        if (!(pivots[p] > (j == 0 ? 0 : tolerance))) {
            if (j > 0) at(A, j, j) = pivots[p];
            return j;
        }
        exchanges[j] = p + 1;
        swap_symmetric(HERMITIAN, trailing(A, first, first), j - first, p - first);
        SWAP(pivots[j], pivots[p]);

        Real root = sqrt(pivots[j]), reciprocal = 1 / root;
        Matrix below = block(A, j + 1, j, n - j - 1, 1);
        at(A, j, j) = root;
        if (j > first && j + 1 < n)
            gemv(-1, block(A, j + 1, first, below.rows, j - first),
                 adjoint(block(A, j, first, 1, j - first)), 1, below);
        for (Index i = j + 1; i < n; i++) {
            at(A, i, j) *= reciprocal;
            pivots[i] -= abs_squared(at(A, i, j));
        }
    }
    return end;
}

Index pivoted_cholesky(Matrix A, Integers order, Real tolerance)
{
    Index n = A.rows, width = tuned(48, 5), rank = 0;
    if (n == 0) return 0;
    OPEN_SCRATCH(scratch);
    Real *pivots = take(&scratch, Real, n);
    Index *exchanges = take(&scratch, Index, n);

    for (Index i = 0; i < n; i++) pivots[i] = re(at(A, i, i));
    if (tolerance < 0) tolerance = (Real)n * ROUNDOFF * pivots[pivot_position(pivots, 0, n)];

    for (Index first = 0; rank == first && first < n; first += width) {
        rank = factor_panel(A, first, width, pivots, exchanges, tolerance);
        if (rank == first + width)
            syrk(HERMITIAN, -1, block(A, rank, first, n - rank, width), 1, trailing(A, rank, rank));
    }

    /* Each panel has yet to see the later panels' exchanges. */
    for (Index end = width; end < rank; end += width)
        swap_rows(column_range(A, end - width, end), integers_of(exchanges), end, rank, false);
    for (Index i = 0; i < n; i++) set_integer(order, i, i + 1);
    for (Index j = 0; j < rank; j++) {
        Index held = integer_at(order, j);
        set_integer(order, j, integer_at(order, exchanges[j] - 1));
        set_integer(order, exchanges[j] - 1, held);
    }
    return rank;
}
