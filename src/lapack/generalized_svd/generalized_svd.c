#include "lapack/generalized_svd/generalized_svd.h"

#include "blas/blas.h"
#include "lapack/auxiliary/in_place.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/auxiliary/sorting.h"
#include "lapack/cosine_sine/decomposition.h"
#include "lapack/qr/pivoted.h"
#include "lapack/qr/qr.h"
#include "lapack/schur/hessenberg.h"
#include "lapack/svd/svd.h"

/* U := the Q of the factored X, if it is wanted. */
static void expand_reflectors(Matrix X, Matrix tau, Matrix U)
{
    if (U.rows == 0) return;
    copy_part(LOWER, column_range(X, 0, tau.rows), column_range(U, 0, tau.rows));
    form_q(U, tau);
}

/* X := X Z = [0 R] for a wide X, and each of the others times Z. */
static void gather_to_the_right(Matrix X, const Matrix others[2])
{
    OPEN_SCRATCH(scratch);
    Matrix F = transposed(reversed(X)), tau = new_vector(&scratch, X.rows);
    qr(F, tau);
    for (int i = 0; i < 2; i++)
        if (others[i].rows) multiply_q_left('C', F, tau, rows_reversed(transposed(others[i])));
    clear_below_diagonal(F);
}

/* X := U^H X Z = [0 R; 0 0], dropping rows up to the tolerance. Multiplies `beside` by U^H and the
 * others by Z, and returns the order of R. */
static Index reveal_rank(Matrix X, Real tolerance, Matrix U, Matrix beside, const Matrix others[2])
{
    OPEN_SCRATCH(scratch);
    Index n = X.cols, rank = 0, *order = take(&scratch, Index, n);
    Matrix tau = new_vector(&scratch, min(X.rows, n));
    for (Index j = 0; j < n; j++) order[j] = 0;
    pivoted_qr(X, integers_of(order), tau.data, beside);
    for (Index j = 0; j < n; j++) order[j]--;
    for (int i = 0; i < 2; i++)
        if (others[i].rows) gather_columns(others[i], order);
    expand_reflectors(X, tau, U);

    while (rank < tau.rows && !(modulus(at(X, rank, rank)) <= tolerance)) rank++;
    clear_below_diagonal(X);
    fill(0, trailing(X, rank, rank));
    if (rank < n) gather_to_the_right(row_range(X, 0, rank), others);
    return rank;
}

/* Bai and Zha, "A new preprocessing algorithm for the computation of the generalized singular value
 * decomposition", SISC 14, 1993. */
static void reveal_ranks(MatrixPair *pair, Real tolerance_a, Real tolerance_b)
{
    Matrix A = pair->A, B = pair->B, Q = pair->Q;
    set_identity(Q);
    pair->l = reveal_rank(B, tolerance_b, pair->V, column_range(B, 0, 0), (Matrix[]){A, Q});

    Index nullity = A.cols - pair->l;
    if (nullity == 0) {
        pair->k = 0;
        set_identity(pair->U);
        return;
    }
    pair->k = reveal_rank(column_range(A, 0, nullity), tolerance_a, pair->U,
                          trailing(A, 0, nullity), (Matrix[]){column_range(Q, 0, nullity), {0}});
}

/* The corner of A is what lies below its first k rows, in its last l columns. */
static void triangularize_corner(const MatrixPair *pair)
{
    OPEN_SCRATCH(scratch);
    Matrix corner = trailing(pair->A, pair->k, pair->A.cols - pair->l), U = pair->U;
    Matrix tau = new_vector(&scratch, min(corner.rows, corner.cols));
    qr(corner, tau);
    if (pair->l == pair->A.cols) expand_reflectors(corner, tau, U);
    else if (U.rows) multiply_q_right('N', corner, tau, trailing(U, 0, pair->k));
    clear_below_diagonal(corner);
}

void triangularize_pair(MatrixPair *pair, Real tolerance_a, Real tolerance_b)
{
    bool is_sound =
        isfinite(larger(largest_modulus(WHOLE, pair->A), largest_modulus(WHOLE, pair->B)));
    reveal_ranks(pair, tolerance_a, tolerance_b);
    triangularize_corner(pair);
    /* What is not finite may have been in the parts that were cut off. */
    if (!is_sound) fill(NAN, pair->A), fill(NAN, pair->B);
}

/* Copies a part of T, divided by its norm, which is returned. */
static Real copy_normalized(Part part, Matrix T, Matrix copied)
{
    if (part != WHOLE) fill(0, copied);
    copy_part(part, T, copied);
    Real size = smaller(general_norm('F', copied), REAL_MAX / 2);
    if (size > 0) divide_by_real(size, copied);
    return size;
}

static Matrix new_square(Scratch *scratch, bool is_wanted, Index n)
{
    return new_matrix(scratch, is_wanted ? n : 0, is_wanted ? n : 0);
}

/* If [A; B] = X T with orthonormal X, and X = [U C; V S] W^H, then R Q^H is the RQ factorization of
 * W^H T (Van Loan, Numer. Math. 46, 1985). A and B are first given the same norm, so that the backward
 * error of each is small beside its own norm. */
static Index decompose_corners(const MatrixPair *pair, Part part, Real *alpha, Real *beta)
{
    Index k = pair->k, l = pair->l, first = pair->A.cols - l, rows = min(l, pair->A.rows - k);
    Matrix A = block(pair->A, k, first, rows, l), B = block(pair->B, 0, first, l, l);
    OPEN_SCRATCH(scratch);
    Matrix X = new_matrix(&scratch, rows + l, l), T = new_matrix(&scratch, l, l);
    Matrix tau = new_vector(&scratch, l), halves[2] = {row_range(X, 0, rows), trailing(X, rows, 0)};
    Real size_a = copy_normalized(part, A, halves[0]), size_b = copy_normalized(part, B, halves[1]);
    qr(X, tau);
    copy_part(UPPER, row_range(X, 0, l), T);
    form_q(X, tau);

    Level *chain = new_chain(&scratch, rows);
    Matrix vectors[3] = {new_square(&scratch, pair->U.rows, rows),
                         new_square(&scratch, pair->V.rows, l), new_matrix(&scratch, l, l)};
    Index failures = decompose_left_blocks(halves, chain, vectors);
    if (vectors[TOP].rows) multiply_in_place(column_range(pair->U, k, k + rows), vectors[TOP]);
    if (vectors[BOTTOM].rows) multiply_in_place(column_range(pair->V, 0, l), vectors[BOTTOM]);
    Matrix R = transposed(vectors[LEFT]);
    multiply_right(upper(T), R);
    gather_to_the_right(R, (Matrix[]){block(pair->A, 0, first, k, l), trailing(pair->Q, 0, first)});

    for (Index i = 0; i < l; i++) {
        Level angle = i < rows ? chain[2 * i] : (Level){{0, 1}};
        Real a = angle.part[0] * size_a, b = angle.part[1] * size_b, size = hypotenuse(a, b);
        RealRotation g = make_real_rotation(a, b); /* accurate even if both are subnormal */
        alpha[i] = size == 0 ? 0 : g.c, beta[i] = size == 0 ? 1 : g.s;
        if (i > 0 && alpha[i] > alpha[i - 1]) alpha[i] = alpha[i - 1]; /* by rounding alone */
        scale_by_real(size, row_vector(trailing(R, i, i), 0));
    }
    copy(row_range(R, 0, rows), A);
    copy(R, B);
    return failures > 0;
}

static Index decompose(const MatrixPair *pair, Part part, Real *alpha, Real *beta)
{
    for (Index i = 0; i < pair->A.cols; i++) alpha[i] = i < pair->k, beta[i] = 0;
    return pair->l ? decompose_corners(pair, part, alpha + pair->k, beta + pair->k) : 0;
}

Index decompose_triangular_pair(const MatrixPair *pair, Real *alpha, Real *beta)
{
    return decompose(pair, UPPER, alpha, beta);
}

/* NaN unless A is finite. */
static Real rounding_level(Matrix A)
{
    Real norm = larger(general_norm('1', A), SAFE_MIN);
    if (!isfinite(norm)) norm = isfinite(general_norm('M', A)) ? REAL_MAX : NAN;
    return norm * ULP * (Real)max(A.rows, A.cols);
}

Index generalized_svd(MatrixPair *pair, Real *alpha, Real *beta)
{
    Real tolerance_a = rounding_level(pair->A), tolerance_b = rounding_level(pair->B);
    if (isnan(tolerance_a + tolerance_b)) {
        const Matrix results[] = {pair->A, pair->B, pair->U, pair->V, pair->Q};
        for (Index i = 0; i < COUNT_OF(results); i++) fill(NAN, results[i]);
        for (Index i = 0; i < pair->A.cols; i++) alpha[i] = beta[i] = NAN;
        pair->k = pair->l = 0;
        return 1;
    }
    reveal_ranks(pair, tolerance_a, tolerance_b);
    if (pair->A.rows > pair->k + pair->l) triangularize_corner(pair); /* else it is small enough */
    return decompose(pair, WHOLE, alpha, beta);
}
