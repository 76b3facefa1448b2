/* Braman, Byers and Mathias, "The multishift QR algorithm, part II: aggressive early deflation",
 * SIMAX 23, 2002. The Schur form of a trailing window leaves a spike in the column before it, and an
 * eigenvalue whose part of the spike is negligible has converged. */
#include "blas/blas.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"
#include "lapack/schur/iteration.h"
#include "lapack/schur/reorder.h"

/* Moves each block of T whose part of the spike matters to the top. Returns their total order. */
static Index gather_undeflatable(Matrix T, Matrix V, Real spike, Index kept)
{
    Index end = T.rows;
    while (kept < end) {
        Index order = min(order_before(T, end), end - kept), k = end - order;
        Real size = complex_abs1(eigenvalue_at(T, k));
        Real tip = spike * larger(abs1(at(V, 0, k)), abs1(at(V, 0, end - 1)));
        if (tip <= larger(TINY, ULP * (size == 0 ? spike : size))) end = k;
        else if (move_block(T, V, &k, kept)) kept += order;
        else break;
    }
    return end;
}

/* Folds the spike, the first m elements of V's first row, into one, and restores T's form. */
static void fold_spike(Matrix T, Matrix V, Index m)
{
    OPEN_SCRATCH(scratch);
    Matrix v = new_vector(&scratch, m), weights = new_vector(&scratch, m);
    copy(conjugated(row_range(row_vector(V, 0), 0, m)), v);
    Scalar tau = annihilate(v);
    reflect_left(conjugate(tau), v, row_range(T, 0, m));
    reflect_right(tau, v, block(T, 0, 0, m, m));
    reflect_right(tau, v, column_range(V, 0, m));
    reduce_to_hessenberg(T, (Range){0, m}, weights.data);
    multiply_q_right('N', block(T, 1, 0, m - 1, m - 1), row_range(weights, 0, m - 1),
                     column_range(V, 1, m));
}

static void copy_hessenberg(Matrix A, Matrix B)
{
    copy_part(UPPER, A, B);
    for (Index k = 1; k < A.rows; k++) at(B, k, k - 1) = at(A, k, k - 1);
}

Deflation deflate_early(const Schur *s, Range active, Index window)
{
    Index end = active.to, n = min(window, end - active.from), top = end - n;
    if (n < 1) return (Deflation){0, 0};
    OPEN_SCRATCH(scratch);
    Matrix H = s->H, T = new_matrix(&scratch, n, n), V = new_matrix(&scratch, n, n);
    Scalar spike = top > active.from ? at(H, top, top - 1) : 0;
    fill(0, T);
    copy_hessenberg(diagonal_block(H, top, end), T);
    set_identity(V);

    Schur inner = {T, V, row_range(s->w, top, end), true};
    Index failed = multishift_qr(&inner, (Range){0, n});
    Index kept = gather_undeflatable(T, V, abs1(spike), failed);
    read_spectrum(T, failed, n, inner.w);
    Deflation result = {kept - failed, n - kept};
    if (kept == n && spike != 0) return result;

    if (kept > 1 && spike != 0) fold_spike(T, V, kept);
    if (top > active.from) at(H, top, top - 1) = kept ? mul(spike, conjugate(at(V, 0, 0))) : 0;
    copy_hessenberg(T, diagonal_block(H, top, end));
    multiply_in_place(block(H, active.from, top, top - active.from, n), V);
    multiply_in_place(column_range(s->Z, top, end), V);
    if (s->wants_form) {
        multiply_in_place(block(H, 0, top, active.from, n), V);
        multiply_in_place(transposed(block(H, top, end, n, H.cols - end)), conjugated(V));
    }
    return result;
}
