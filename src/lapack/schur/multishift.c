/* Braman, Byers and Mathias, "The multishift QR algorithm", parts I and II, SIMAX 23, 2002: sweeps
 * of many small bulges alternate with aggressive early deflation, which also supplies the shifts. */
#include "blas/blas.h"
#include "lapack/qr/householder.h"
#include "lapack/qr/qr.h"
#include "lapack/schur/iteration.h"
#include "lapack/schur/reorder.h"

enum { EXCEPTIONAL_PERIOD = 6, MOST_IDLE_SWEEPS = 300 };

static Index largest_small_order(void) { return tuned(IS_COMPLEX ? 60 : 130, 7); }

static Index window_for(Index n)
{
    return tuned(n < 1200 ? clamp(n / 10, 12, 64) : n < 3000 ? 96 : 160, n / 3 + 1);
}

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

static void sweep_with_shifts(const Schur *s, Range active, Index count, bool is_exceptional)
{
    OPEN_SCRATCH(scratch);
    ShiftPair *shifts = take(&scratch, ShiftPair, count / 2 + 1);
    Index pairs =
        is_exceptional ? 0 : pair_shifts(row_range(s->w, active.to - count, active.to), shifts);
    if (pairs == 0)
        for (Index k = active.to - 1; k > active.from && pairs < max(count / 2, 1); k -= 2)
            shifts[pairs++] = exceptional_shifts(s->H, k);
    multishift_sweep(s, active, shifts, pairs);
}

Index pair_shifts(Spectrum w, ShiftPair *shifts)
{
    Index pairs = 0, waiting = -1;
    for (Index k = 0; k < w.rows; k++) {
        Complex shift = component(w, k);
        if (columns_for(shift) == 2)
            shifts[pairs++] = (ShiftPair){shift, complex_conjugate(shift)}, k++;
        else if (waiting < 0) waiting = k;
        else shifts[pairs++] = (ShiftPair){component(w, waiting), shift}, waiting = -1;
    }
    return pairs;
}

Index multishift_qr(const Schur *s, Range active)
{
    Index small = largest_small_order();
    if (active.to - active.from <= small) return small_qr(s, active);

    for (Index end = active.to, idle = 0; end > active.from;) {
        if (idle > MOST_IDLE_SWEEPS) return end;
        Index top = split_off_block(s->H, (Range){active.from, end}, 3 * idle), n = end - top;
        Index window = n <= small ? n : min(window_for(n) << min(idle / 4, 2), n / 2);
        Deflation found = deflate_early(s, (Range){top, end}, window);
        end -= found.deflated;
        idle = found.deflated ? 0 : idle + 1;

        /* After a good harvest, another is likely with no sweep. */
        if (found.deflated == 0 || (4 * found.deflated <= window && end - top > small))
            sweep_with_shifts(s, (Range){top, end}, found.shifts,
                              idle > 0 && idle % EXCEPTIONAL_PERIOD == 0);
    }
    return 0;
}

void unscale_schur_form(const Schur *s, Range active, Scaling scaling)
{
    if (!is_scaled(scaling)) return;
    undo_scaling(scaling, WHOLE, row_range(s->w, active.from, active.to));
    if (!s->wants_form) return;
    Matrix T = diagonal_block(s->H, active.from, active.to);
    rescale_band(scaling.to, scaling.from, T, 1, T.cols);

    /* An underflow in a 2 by 2 block makes its eigenvalues real. */
    for (Index k = active.from; !IS_COMPLEX && k < active.to - 1; k++) {
        if (!(imaginary_part(component(s->w, k)) > 0) && at(s->H, k + 1, k) == 0) continue;
        if (at(s->H, k + 1, k) != 0 && at(s->H, k, k + 1) != 0) continue;
        standardize_block(s->H, k, true, s->Z);
        read_spectrum(s->H, k, k + 2, s->w);
    }
}

Index find_schur_form(const Schur *s, Range active)
{
    Matrix H = diagonal_block(s->H, active.from, active.to);
    clear_below_subdiagonal(H, 2);
    Real norm = hessenberg_norm('M', H);
    if (!isfinite(norm) && has_non_finite(H, 1)) {
        fill(NOT_A_NUMBER, row_range(s->w, active.from, active.to));
        fill(NOT_A_NUMBER, column_range(s->Z, active.from, active.to));
        if (s->wants_form) fill_part(UPPER, NOT_A_NUMBER, H);
        return active.to;
    }

    /* Rotations do not care that the blocks beside this one keep their scale. */
    Scaling scaling = scaling_for_iteration(norm);
    if (is_scaled(scaling)) rescale_band(scaling.from, scaling.to, H, 1, H.cols);
    Index failed = multishift_qr(s, active);
    unscale_schur_form(s, active, scaling);
    return failed;
}
