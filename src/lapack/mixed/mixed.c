/* Langou and others, "Exploiting the performance of 32 bit floating point arithmetic in obtaining
 * 64 bit accuracy" (LAPACK Working Note 175). */
#include "lapack/mixed/mixed.h"

#include "blas/blas.h"
#include "core/shaped.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/kernels/narrow.h"
#include "lapack/lu/lu.h"

#if IS_SINGLE
static Matrix matrix_of(SingleMatrix A)
{
    return view(A.data, A.rows, A.cols, A.row_stride, A.col_stride);
}

Index factor_single(SingleMatrix A, bool is_definite, Integers pivots)
{
    return is_definite ? cholesky(matrix_of(A)) : lu(matrix_of(A), pivots);
}

void solve_single(SingleMatrix A, bool is_definite, Integers pivots, SingleMatrix B)
{
    if (is_definite) cholesky_solve(matrix_of(A), matrix_of(B));
    else lu_solve('N', operand(matrix_of(A)), pivots, matrix_of(B));
}

#elif HAS_MIXED_PRECISION
enum { MOST_CORRECTIONS = 30 };

static SingleMatrix new_single_matrix(Scratch *scratch, Index rows, Index cols, bool by_columns)
{
    Index ld = padded_stride(by_columns ? rows : cols, sizeof(SingleScalar));
    SingleScalar *data = take(scratch, SingleScalar, ld * (by_columns ? cols : rows));
    return (SingleMatrix){data, rows, cols, by_columns ? 1 : ld, by_columns ? ld : 1};
}

/* S := R, both column-major. Returns whether every element is within single precision's range. */
static bool narrow_columns(Matrix R, SingleMatrix S)
{
    for (Index j = 0; j < R.cols; j++)
        if (!kernel(narrow_run)(&at(R, 0, j), R.rows, false, S.data + j * S.col_stride))
            return false;
    return true;
}

/* S := A, where A is stored; their lines are contiguous and run the same way. The same pass finds
 * A's infinity norm, which is returned, or else NaN if an element is out of range. */
static Real narrow_matrix(Shaped A, SingleMatrix S)
{
    bool down = runs_down(&A);
    if (!down) A = shaped_transposed(A);
    Index n = A.matrix.cols, ld = down ? S.col_stride : S.row_stride;
    OPEN_SCRATCH(scratch);
    Real *sums = take(&scratch, Real, n);
    for (Index i = 0; i < n; i++) sums[i] = 0;
    for (Index j = 0; j < n; j++) {
        Segment s = stored_column(&A, j, true);
        if (!kernel(narrow_run)(s.values.data, s.values.rows, s.values.conjugate,
                                S.data + s.from + j * ld))
            return NAN;
        if (is_mirrored(&A)) {
            s = stored_column(&A, j, false);
            sums[j] += modulus(shaped_value(&A, j, j));
        }
        Real *across = down || is_mirrored(&A) ? sums + s.from : NULL;
        Real along = kernel(add_moduli)(s.values.data, s.values.rows, across);
        if (!down || is_mirrored(&A)) sums[j] += along;
    }
    return largest_magnitude(sums, n);
}

/* At small orders the stopping rule is as tight as the residual's own rounding, so it is formed just
 * as a caller who checks it with level 3 would form it. */
static void subtract_from(Matrix R, Operand A, bool is_definite, Matrix X)
{
    bool by_vector = X.cols == 1 && X.rows > 100;
    if (is_definite && by_vector) symv(HERMITIAN, -1, A, X, 1, R);
    else if (is_definite) symm(HERMITIAN, -1, A, X, 1, R);
    else if (by_vector) gemv(-1, A, X, 1, R);
    else gemm(-1, A, X, 1, R);
}

static bool has_converged(Matrix R, Matrix X, Real tolerance)
{
    for (Index j = 0; j < X.cols; j++) {
        Real solution = 0, residual = 0;
        for (Index i = 0; i < X.rows; i++) {
            solution = larger(solution, abs1(at(X, i, j)));
            residual = larger(residual, abs1(at(R, i, j)));
        }
        if (!(residual <= solution * tolerance && isfinite(solution))) return false;
    }
    return true;
}

Index solve_in_mixed_precision(Operand A, bool is_definite, Integers pivots, Operand B, Matrix X)
{
    Index n = A.rows;
    if (n == 0) return 0;
    Shaped stored =
        is_definite ? with_mirror_image(HERMITIAN, shaped_half('L', A, n)) : shaped_dense(WHOLE, A);

    OPEN_SCRATCH(scratch);
    SingleMatrix factors = new_single_matrix(&scratch, n, n, runs_down(&stored));
    SingleMatrix step = new_single_matrix(&scratch, n, B.cols, true);
    Matrix R = new_matrix(&scratch, n, B.cols);
    copy(B, R);
    if (!narrow_columns(R, step)) return OUT_OF_RANGE;
    Real tolerance = narrow_matrix(stored, factors) * ROUNDOFF * sqrt((Real)n);
    if (isnan(tolerance)) return OUT_OF_RANGE;
    if (factor_single(factors, is_definite, pivots)) return NOT_FACTORED;

    fill(0, X);
    for (Index corrections = 0; corrections <= MOST_CORRECTIONS; corrections++) {
        solve_single(factors, is_definite, pivots, step);
        for (Index j = 0; j < X.cols; j++)
            for (Index i = 0; i < n; i++) at(X, i, j) += step.data[i + j * step.col_stride];
        copy(B, R);
        subtract_from(R, A, is_definite, X);
        if (has_converged(R, X, tolerance)) return corrections;
        if (!narrow_columns(R, step)) return OUT_OF_RANGE;
    }
    return NOT_CONVERGED;
}
#endif
