#include "lapack/rfp/rfp.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/kernels/rfp_columns.h"
#include "lapack/triangular/inverse.h"
#include "lapack/triangular/solve.h"

/* To write to a view that is stored conjugated, conjugate the whole equation: write to
 * writable(target), and read each operand through this. */
static Operand seen_from(Operand target, Operand A) { return conjugated_if(target.conjugate, A); }

static void copy_one_block(Direction direction, Part part, Operand inside, Operand outside)
{
    if (direction == INTO_RFP) SWAP(inside, outside);
    copy_part(part, seen_from(outside, inside), writable(outside));
}

static NEVER_INLINE void copy_by_blocks(Direction direction, const Operand *R, const Shaped *other)
{
    Operand A = other->above ? adjoint(other->matrix) : other->matrix;
    Rfp L = rfp_view(other->above ? 'U' : 'L', A.rows, *R);
    Index k = L.a11.rows;
    copy_one_block(direction, LOWER, L.a11, block(A, 0, 0, k, k));
    copy_one_block(direction, WHOLE, L.a21, block(A, k, 0, A.rows - k, k));
    copy_one_block(direction, LOWER, L.a22, trailing(A, k, k));
}

void rfp_copy(Direction direction, const Operand *R, const Shaped *other)
{
    bool runs_alike = R->row_stride == 1 && other->matrix.row_stride == 1;
    if (!is_packed(other) && R->rows > tuned(runs_alike ? 128 : 48, 8))
        copy_by_blocks(direction, R, other);
    else if (direction == INTO_RFP) kernel(copy_into_rfp)(R, other);
    else kernel(copy_out_of_rfp)(R, other);
}

Index rfp_cholesky(Rfp A)
{
    Index failed = cholesky(writable(A.a11));
    if (failed) return failed;
    solve_right(upper(seen_from(A.a21, adjoint(A.a11))), writable(A.a21));
    syrk(HERMITIAN, -1, seen_from(A.a22, A.a21), 1, writable(A.a22));
    failed = cholesky(writable(A.a22));
    return failed ? A.a11.rows + failed : 0;
}

Index rfp_invert(char diag, Rfp L)
{
    bool is_unit = is(diag, 'U');
    if (!is_unit) {
        Index zero = first_zero_on_diagonal(L.a11);
        if (zero) return zero;
        zero = first_zero_on_diagonal(L.a22);
        if (zero) return L.a11.rows + zero;
    }
    invert_triangle('L', diag, writable(L.a22));
    multiply_left((Triangle){seen_from(L.a21, L.a22), false, is_unit}, writable(L.a21));
    trsm_right(-1, (Triangle){seen_from(L.a21, L.a11), false, is_unit}, writable(L.a21));
    return invert_triangle('L', diag, writable(L.a11));
}

void rfp_multiply_by_own_adjoint(Rfp L)
{
    multiply_by_own_adjoint(transposed(writable(L.a11)));
    syrk(HERMITIAN, 1, seen_from(L.a11, adjoint(L.a21)), 1, writable(L.a11));
    multiply_left(upper(seen_from(L.a21, adjoint(L.a22))), writable(L.a21));
    multiply_by_own_adjoint(transposed(writable(L.a22)));
}

void rfp_solve(bool by_adjoint, char diag, Scalar alpha, Rfp L, Matrix B)
{
    char trans = by_adjoint ? 'C' : 'N';
    scale_part(WHOLE, alpha, B);
    Triangle first = {L.a11, false, is(diag, 'U')}, second = {L.a22, false, is(diag, 'U')};
    Matrix earlier = row_range(B, 0, L.a11.rows), later = row_range(B, L.a11.rows, B.rows);
    if (by_adjoint) {
        SWAP(first, second);
        SWAP(earlier, later);
    }
    solve_left(triangle_op(trans, first), earlier);
    gemm(-1, op(trans, L.a21), earlier, 1, later);
    solve_left(triangle_op(trans, second), later);
}

void rfp_rank_update(Real alpha, Operand A, Real beta, Rfp C)
{
    Operand top = row_range(A, 0, C.a11.rows), bottom = row_range(A, C.a11.rows, A.rows);
    syrk(HERMITIAN, alpha, seen_from(C.a11, top), beta, writable(C.a11));
    gemm(alpha, seen_from(C.a21, bottom), seen_from(C.a21, adjoint(top)), beta, writable(C.a21));
    syrk(HERMITIAN, alpha, seen_from(C.a22, bottom), beta, writable(C.a22));
}

/* x := column j of the whole Hermitian matrix, or at least elements of the same moduli. */
static void gather_column(Rfp A, Index j, Matrix x)
{
    Index k = A.a11.rows, i = j < k ? j : j - k;
    Operand D = j < k ? A.a11 : A.a22;
    copy(row_range(row_vector(D, i), 0, i), row_range(x, 0, i));
    copy(row_range(column(D, i), i, D.rows), row_range(x, i, D.rows));
    copy(j < k ? column(A.a21, i) : row_vector(A.a21, i), row_range(x, D.rows, x.rows));
    element(x, i) = re(element(x, i));
}

Real rfp_norm(char norm, Rfp A)
{
    OPEN_SCRATCH(scratch);
    Index n = A.a11.rows + A.a22.rows;
    Matrix x = new_vector(&scratch, n), sizes = new_vector(&scratch, n);
    bool is_frobenius = is_one_of(norm, "FE");
    for (Index j = 0; j < n; j++) {
        gather_column(A, j, x);
        element(sizes, j) = is_frobenius
                                ? norm2(x)
                                : shaped_norm(is(norm, 'M') ? 'M' : '1', shaped_dense(WHOLE, x));
    }
    return is_frobenius ? norm2(sizes) : shaped_norm('M', shaped_dense(WHOLE, sizes));
}
