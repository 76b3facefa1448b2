/* Least squares through a complete orthogonal factorization: A P = Q [T 0; 0 0] Z. */
#include "lapack/least_squares/any_rank.h"

#include "blas/blas.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/auxiliary/scaling.h"
#include "lapack/qr/pivoted.h"
#include "lapack/qr/rz.h"

static Scalar phase(Scalar x, Real size) { return size == 0 ? 1 : x / size; }

/* But for their phases, (s, c) is a left singular vector of [size |alpha|; 0 |gamma|]. */
Extension extend_singular_vector(bool is_largest, Real size, Scalar alpha, Scalar gamma)
{
    Real above = modulus(alpha), corner = modulus(gamma);
    Real scale = larger(fabs(size), larger(above, corner));
    if (scale == 0) return (Extension){0, !is_largest, is_largest};

    Real e = fabs(size) / scale, a = above / scale, g = corner / scale;
    Real half_gap = (e * e + (a - g) * (a + g)) / 2, radius = hypotenuse(half_gap, a * g);
    Real largest = sqrt(half_gap + g * g + radius);
    Real p = radius == 0 ? 1 : radius + fabs(half_gap), q = a * g, length = hypotenuse(p, q);
    if (half_gap < 0) SWAP(p, q);
    return (Extension){is_largest ? largest * scale
                                  : smaller(fabs(size), corner) * (larger(e, g) / largest),
                       (is_largest ? p : -q) / length * phase(alpha, above),
                       (is_largest ? q : p) / length * phase(gamma, corner)};
}

/* The order of the largest leading triangle of R whose estimated condition is at most 1 / rcond. */
static Index effective_rank(Matrix R, Real rcond)
{
    Index n = min(R.rows, R.cols);
    OPEN_SCRATCH(scratch);
    Scalar *x = take(&scratch, Scalar, n), *y = take(&scratch, Scalar, n);
    Extension low = {modulus(at(R, 0, 0)), 1, 1}, high = low;
    if (low.size == 0) return 0;

    for (Index k = 1; k < n; k++) {
        Scalar along_x = mul(conjugate(x[k - 1] = low.c), at(R, k - 1, k));
        Scalar along_y = mul(conjugate(y[k - 1] = high.c), at(R, k - 1, k));
        for (Index i = 0; i < k - 1; i++) {
            along_x += mul(conjugate(x[i] = mul(low.s, x[i])), at(R, i, k));
            along_y += mul(conjugate(y[i] = mul(high.s, y[i])), at(R, i, k));
        }
        low = extend_singular_vector(false, low.size, along_x, at(R, k, k));
        high = extend_singular_vector(true, high.size, along_y, at(R, k, k));

        /* A NaN goes on, so that it reaches the solution. */
        if (high.size * rcond > low.size || at(R, k, k) == 0) return k;
    }
    return n;
}

static void unpermute(Integers order, Matrix X)
{
    OPEN_SCRATCH(scratch);
    Scalar *held = take(&scratch, Scalar, X.rows);
    for (Index j = 0; j < X.cols; j++) {
        for (Index i = 0; i < X.rows; i++) held[i] = at(X, i, j);
        for (Index i = 0; i < X.rows; i++) at(X, integer_at(order, i) - 1, j) = held[i];
    }
}

Index solve_any_rank(Matrix A, Matrix B, Integers order, Real rcond)
{
    Index m = A.rows, n = A.cols;
    if (n == 0 || B.cols == 0) return 0;
    Real size = m ? largest_modulus(WHOLE, A) : 0;
    if (size == 0) {
        fill(0, B);
        return 0;
    }
    Matrix given = row_range(B, 0, m), X = row_range(B, 0, n);
    Scaling of_a = scaling_for_solving(size);
    Scaling of_b = scaling_for_solving(largest_modulus(WHOLE, given));
    apply_scaling(of_a, WHOLE, A);
    apply_scaling(of_b, WHOLE, given);

    OPEN_SCRATCH(scratch);
    Matrix tau = new_vector(&scratch, min(m, n));
    pivoted_qr(A, order, tau.data, given);
    Index rank = tau.rows = effective_rank(A, rcond);

    Matrix T = block(A, 0, 0, rank, rank), rest = block(A, 0, rank, rank, n - rank);
    Matrix X1 = row_range(X, 0, rank), X2 = row_range(X, rank, n);
    if (rank < n) rz(T, rest, tau);
    if (X.cols == 1) trsv(upper(T), X1);
    else solve_left(upper(T), X1);
    if (rank < n) {
        fill(0, X2);
        multiply_z('C', operand(transposed(rest)), operand(tau), X1, X2);
    }
    unpermute(order, X);

    undo_scaling(of_a, UPPER, T);
    unscale_solution(of_a, of_b, X);
    undo_scaling(of_b, WHOLE, row_range(B, n, B.rows));
    return rank;
}
