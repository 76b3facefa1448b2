/* A wide matrix is the transpose of a tall one. A very tall one is first made triangular (Chan, "An
 * improved algorithm for computing the singular value decomposition", 1982). */
#include "lapack/svd/svd.h"

#include "blas/blas.h"
#include "lapack/auxiliary/conversion.h"
#include "lapack/auxiliary/in_place.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/qr.h"
#include "lapack/svd/bidiagonal.h"
#include "lapack/svd/divide_and_conquer.h"
#include "lapack/svd/reduction.h"
#include "lapack/svd/two_stage.h"

static bool overwrites(Matrix X, Matrix A) { return X.rows && X.cols && X.data == A.data; }

/* Puts the identity outside U's leading n by n block. */
static void extend_by_identity(Matrix U, Index n)
{
    fill(0, block(U, n, 0, U.rows - n, n));
    if (U.cols == n) return;
    fill(0, block(U, 0, n, n, U.cols - n));
    set_identity(trailing(U, n, n));
}

static void form_left(const Bidiagonalization *b, Matrix U)
{
    if (!overwrites(U, b->A)) copy_part(LOWER, b->A, column_range(U, 0, b->A.cols));
    form_q(U, vector(b->left_weights, b->A.cols));
}

static void form_right(const Bidiagonalization *b, Matrix VT)
{
    if (!overwrites(VT, b->A)) copy_part(UPPER, row_range(b->A, 0, VT.rows), VT);
    form_bordered_q(transposed(VT), vector(b->right_weights, VT.rows));
}

static Index finish_by_iteration(const Bidiagonalization *b, Matrix U, Matrix VT)
{
    Index n = b->A.cols;
    OPEN_SCRATCH(scratch);
    /* The rotations are quicker on columns that are contiguous. */
    bool is_copied = VT.rows && VT.col_stride != 1 && n <= tuned(512, 8);
    Matrix right = is_copied ? transposed(new_matrix(&scratch, n, n)) : VT;
    bool right_is_last = overwrites(right, b->A);
    if (VT.rows && !right_is_last) form_right(b, right);
    if (U.cols) form_left(b, U);
    if (right_is_last) form_right(b, right);

    SingularVectors vectors = {.left = block(U, 0, 0, U.cols ? U.rows : 0, n),
                               .right = transposed(block(right, 0, 0, n, VT.rows))};
    Index failures = bidiagonal_qr(true, n, b->d, b->e, &vectors);
    if (is_copied) copy(right, VT);
    return failures;
}

/* Room for real vectors that are to end up in the square X: X itself, if it will do. */
static RealMatrix room_for(Scratch *scratch, Matrix X)
{
    if (IS_COMPLEX || X.row_stride != 1) return new_real_matrix(scratch, X.rows, X.cols);
    return real_view((Real *)X.data, X.rows, X.cols, 1, X.col_stride);
}

static Index finish_by_division(const Bidiagonalization *b, Matrix U, Matrix VT)
{
    Index n = b->A.cols;
    OPEN_SCRATCH(scratch);
    Matrix product = overwrites(U, b->A) ? new_matrix(&scratch, U.rows, n) : U;
    Matrix top = block(product, 0, 0, n, n), V = new_matrix(&scratch, n, n);
    RealMatrix left = room_for(&scratch, top), right = room_for(&scratch, V);
    Index failures = divide_bidiagonal(b->d, b->e, left, right);
    if (left.data != (Real *)top.data) copy_from_real(left, top);
    if (right.data != (Real *)V.data) copy_from_real(right, V);

    multiply_q_left('N', right_reflectors(b->A), vector(b->right_weights, n - 1),
                    row_range(V, 1, n));
    extend_by_identity(product, n);
    multiply_q_left('N', b->A, vector(b->left_weights, n), product);
    if (product.data != U.data) copy(product, U);
    copy(transposed(V), VT);
    return failures;
}

static Index decompose_directly(const SvdProblem *p)
{
    Index n = p->A.cols;
    OPEN_SCRATCH(scratch);
    Bidiagonalization b = new_bidiagonalization(&scratch, p->A, p->s);
    bool wants_vectors = p->U.cols || p->VT.rows;
    if (!wants_vectors && suits_two_stages(p->A, 0))
        bidiagonalize_in_two_stages(&(TwoStages){b, NULL}, column_range(p->A, 0, 0));
    else bidiagonalize(&b);
    Index failures;
    if (!wants_vectors) failures = bidiagonal_values(n, b.d, b.e);
    else if (p->method == BY_DIVIDE_AND_CONQUER && n > tuned(32, 4))
        failures = finish_by_division(&b, p->U, p->VT);
    else failures = finish_by_iteration(&b, p->U, p->VT);
    for (Index i = 0; p->unconverged && i < n - 1; i++) p->unconverged[i] = b.e[i];
    return failures;
}

static Index decompose_triangle(const SvdProblem *p)
{
    Matrix A = p->A, U = p->U;
    Index n = A.cols;
    OPEN_SCRATCH(scratch);
    Matrix tau = new_vector(&scratch, n), R = new_matrix(&scratch, n, n);
    qr(A, tau);
    fill(0, R);
    copy_part(UPPER, row_range(A, 0, n), R);

    SvdProblem square = *p;
    square.A = R, square.U = column_range(R, 0, U.cols ? n : 0);
    if (overwrites(p->VT, A)) square.VT = transposed(new_matrix(&scratch, n, n));
    Index failures = decompose_directly(&square);

    if (overwrites(U, A)) {
        form_q(A, tau);
        multiply_in_place(A, R);
    } else if (U.cols) {
        copy(R, block(U, 0, 0, n, n));
        extend_by_identity(U, n);
        multiply_q_left('N', A, tau, U);
    }
    if (overwrites(p->VT, A)) copy(square.VT, p->VT);
    return failures;
}

bool flag_unless_finite(Matrix A, Real *s)
{
    if (largest_modulus(WHOLE, A) <= REAL_MAX) return false;
    for (Index i = 0; i < min(A.rows, A.cols); i++) s[i] = NAN;
    return true;
}

Index svd(SvdProblem *problem)
{
    SvdProblem p = *problem;
    if (p.A.rows < p.A.cols || (p.A.rows == p.A.cols && p.A.row_stride != 1))
        p.A = transposed(p.A), p.U = transposed(problem->VT), p.VT = transposed(problem->U);
    Index m = p.A.rows, n = p.A.cols;
    if (n == 0) return 0;

    Real largest = largest_modulus(WHOLE, p.A);
    if (!(largest <= REAL_MAX)) {
        for (Index i = 0; i < n; i++) p.s[i] = NAN;
        for (Index i = 0; p.unconverged && i < n - 1; i++) p.unconverged[i] = NAN;
        problem->found_nan = isnan(largest);
        fill(NAN, p.U);
        fill(NAN, p.VT);
        return n;
    }
    Scaling scaling = scaling_for_squaring(largest);
    apply_scaling(scaling, WHOLE, p.A);
    bool is_tall = 2 * m >= 3 * n && m * n > tuned(1024, 16);
    Index failures = is_tall ? decompose_triangle(&p) : decompose_directly(&p);
    undo_scaling_of_reals(scaling, p.s, n);
    if (p.unconverged && failures) undo_scaling_of_reals(scaling, p.unconverged, n - 1);
    return failures;
}
