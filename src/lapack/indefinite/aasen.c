/* Aasen's method in the partitioned form of Rozloznik, Shklarski and Toledo (ACM TOMS 37, 2011), and
 * the solves of both forms. */
#include "lapack/indefinite/aasen.h"

#include "blas/blas.h"
#include "core/settings.h"
#include "lapack/band/band.h"
#include "lapack/indefinite/ldl.h"
#include "lapack/lu/lu.h"
#include "lapack/tridiagonal/tridiagonal.h"

/* Columns [from, to) of L, from row i down. */
static Matrix columns_of_l(Matrix A, Index i, Index from, Index to)
{
    return block(A, i, from - 1, A.rows - i, to - from);
}

void aasen_panel(Symmetry symmetry, bool continues, Matrix A, Integers pivots, Matrix H)
{
    Index m = A.rows, first = !continues; /* the first column of L that is stored */
    bool is_hermitian = symmetry == HERMITIAN;
    for (Index j = 0; j < H.cols; j++) {
        /* A = H L' gives column j of H, and H = L T then T(j, j) and a multiple of L's next column. */
        Matrix h = block(H, j, j, m - j, 1), w = block(A, j, j, m - j, 1);
        if (is_hermitian) at(A, j, j) = re(at(A, j, j));
        copy(w, h);
        if (j > first) {
            gemv(-1, block(H, j, first, m - j, j - first),
                 conjugated_if(is_hermitian, row_vector(columns_of_l(A, j, first, j), 0)), 1, h);
            copy(h, w);
            axpy(-conjugate_if(is_hermitian, at(A, j, j - 1)), columns_of_l(A, j, j - 1, j), w);
        }
        if (is_hermitian) at(A, j, j) = re(at(A, j, j));
        if (j + 1 == m) return;
        w = row_range(w, 1, w.rows);
        if (j >= first) axpy(-at(A, j, j), columns_of_l(A, j + 1, j, j + 1), w);

        Index r = largest_abs1_at(w);
        set_integer(pivots, j + 1, j + 2 + r);
        if (r) {
            Matrix L = columns_of_l(A, j + 1, first, j + 2),
                   known = block(H, j + 1, 0, w.rows, j + 1);
            swap_vectors(row_vector(L, 0), row_vector(L, r));
            swap_vectors(row_vector(known, 0), row_vector(known, r));
            swap_symmetric(symmetry, trailing(A, j + 1, j + 1), 0, r);
        }
        Scalar pivot = element(w, 0);
        if (has_safe_reciprocal(pivot)) scale(divide(1, pivot), row_range(w, 1, w.rows));
        else
            for (Index i = 1; pivot != 0 && i < w.rows; i++)
                element(w, i) = divide(element(w, i), pivot);
    }
}

/* Leaves the rest of A equal to its own L T L', by removing the panel's columns of H L' and the part
 * of the next column that T's superdiagonal brings. H has room for that. */
static void update_rest(Symmetry symmetry, bool continues, Matrix A, Matrix H)
{
    Index k = H.cols - 1, first = !continues;
    Matrix rest = trailing(H, k, first), link = column(rest, rest.cols - 1);
    Scalar subdiagonal = at(A, k, k - 1);
    copy(columns_of_l(A, k, k - 1, k), link);
    scale(conjugate_if(symmetry == HERMITIAN, subdiagonal), link);
    at(A, k, k - 1) = 1;
    gemm_part(LOWER, -1, rest, mirrored(symmetry, columns_of_l(A, k, first, k + 1)), 1,
              trailing(A, k, k));
    at(A, k, k - 1) = subdiagonal;
}

void aasen(Symmetry symmetry, Matrix A, Integers pivots)
{
    Index n = A.rows, width = tuned(47, 3);
    if (n > 0) set_integer(pivots, 0, 1);
    for (Index j = 0; j < n; j += width) {
        OPEN_SCRATCH(scratch);
        Index steps = min(width, n - j), end = min(j + steps + 1, n);
        Matrix rest = trailing(A, j, j), H = new_matrix(&scratch, n - j, steps + 1);
        aasen_panel(symmetry, j > 0, rest, integers_from(pivots, j), column_range(H, 0, steps));
        for (Index i = j + 1; i < end; i++) set_integer(pivots, i, integer_at(pivots, i) + j);
        if (j > 1) swap_rows(column_range(A, 0, j - 1), pivots, j + 1, end, false);
        if (j + steps < n) update_rest(symmetry, j > 0, rest, H);
    }
}

/* B := L^-1 P B, or B := P^T L'^-1 B on the way back, where T has `width` subdiagonals. */
static void solve_with_l(Symmetry symmetry, Operand A, Index width, Integers pivots, bool is_back,
                         Matrix B)
{
    Index n = A.rows;
    if (n <= width) return;
    Operand L = block(A, width, 0, n - width, n - width);
    if (!is_back) swap_rows(B, pivots, width, n, false);
    solve_left(is_back ? unit_upper(mirrored(symmetry, L)) : unit_lower(L), row_range(B, width, n));
    if (is_back) swap_rows(B, pivots, width, n, true);
}

Index aasen_solve(Symmetry symmetry, Operand A, Integers pivots, Matrix B)
{
    Index n = A.rows;
    if (n == 0 || B.cols == 0) return 0;
    OPEN_SCRATCH(scratch);
    Scalar *below = take(&scratch, Scalar, 4 * n), *middle = below + n, *above = middle + n;
    for (Index i = 0; i < n; i++) middle[i] = value_at(A, i, i);
    for (Index i = 0; i + 1 < n; i++) {
        below[i] = value_at(A, i + 1, i);
        above[i] = conjugate_if(symmetry == HERMITIAN, below[i]);
    }
    Tridiagonal T = {n, below, middle, above, above + n, integers_of(take(&scratch, Index, n))};
    Index singular = tridiagonal_lu(&T);
    if (singular) return singular;

    solve_with_l(symmetry, A, 1, pivots, false, B);
    tridiagonal_lu_solve('N', &T, B);
    solve_with_l(symmetry, A, 1, pivots, true, B);
    return 0;
}

void aasen_two_stage_solve(Symmetry symmetry, Operand A, const TwoStage *F, Matrix B)
{
    solve_with_l(symmetry, A, F->T.below, F->pivots, false, B);
    band_lu_solve('N', band_operand(F->T), F->band_pivots, B);
    solve_with_l(symmetry, A, F->T.below, F->pivots, true, B);
}
