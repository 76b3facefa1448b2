/* Kagstrom and Kressner, "Multishift variants of the QZ algorithm with aggressive early deflation",
 * SIMAX 29, 2006. */
#include "blas/blas.h"
#include "lapack/generalized/blocks.h"
#include "lapack/generalized/iteration.h"
#include "lapack/generalized/reduction.h"
#include "lapack/generalized/reorder.h"

/* Converged blocks crowd the bottom, and in a small window it does not pay to dig for more. */
static bool is_worth_reordering(Index window) { return window >= tuned(48, 5); }

static bool is_deflatable(const Pencil *p, Real spike, Index k, Index end)
{
    Real size = abs1(at(p->A, end - 1, end - 1));
    if (end - k == 2) size += sqrt(abs1(at(p->A, k, k + 1))) * sqrt(abs1(at(p->A, k + 1, k)));
    Real tip = spike * larger(abs1(at(p->Q, 0, k)), abs1(at(p->Q, 0, end - 1)));
    return tip <= larger(TINY, ULP * (size == 0 ? spike : size));
}

/* Moves blocks whose part of the spike matters towards the top. Returns where the others start. */
static Index gather_undeflatable(const Pencil *p, Real spike, Index failed)
{
    Index end = p->A.rows, kept = failed;
    while (kept < end) {
        Index order = min(order_before(p->A, end), end - kept), k = end - order;
        if (is_deflatable(p, spike, k, end)) end = k;
        else if (is_worth_reordering(p->A.rows) && move_pencil_block(p, &k, kept)) kept += order;
        else break;
    }
    return end;
}

static void update_outside(const Qz *qz, Range active, Index top, const Pencil *window)
{
    Index end = active.to, n = end - top;
    for (Index which = 0; which < 2; which++) {
        Matrix X = which ? qz->p.B : qz->p.A;
        copy(which ? window->B : window->A, diagonal_block(X, top, end));
        multiply_in_place(block(X, active.from, top, top - active.from, n), window->Z);
        if (!qz->wants_form) continue;
        multiply_in_place(block(X, 0, top, active.from, n), window->Z);
        multiply_in_place(transposed(block(X, top, end, n, X.cols - end)), conjugated(window->Q));
    }
    multiply_in_place(column_range(qz->p.Q, top, end), window->Q);
    multiply_in_place(column_range(qz->p.Z, top, end), window->Z);
}

Deflation deflate_pencil_early(const Qz *qz, Range active, Index window)
{
    Index end = active.to, n = min(window, end - active.from), top = end - n;
    if (n < 1) return (Deflation){0, 0};

    /* With a border for the spike, the ordinary reduction can restore the window's form. */
    OPEN_SCRATCH(scratch);
    Pencil bordered = {new_matrix(&scratch, n + 1, n + 1), new_matrix(&scratch, n + 1, n + 1),
                       new_matrix(&scratch, n, n + 1), new_matrix(&scratch, n, n + 1)};
    Qz inner = {{trailing(bordered.A, 1, 1), trailing(bordered.B, 1, 1), trailing(bordered.Q, 0, 1),
                 trailing(bordered.Z, 0, 1)},
                spectrum_range(qz->w, top, end),
                true};
    const Pencil *p = &inner.p;
    fill(0, bordered.A), fill(0, bordered.B);
    copy(diagonal_block(qz->p.A, top, end), p->A);
    copy_part(UPPER, diagonal_block(qz->p.B, top, end), p->B);
    set_identity(p->Q), set_identity(p->Z);

    Scalar spike = top > active.from ? at(qz->p.A, top, top - 1) : 0;
    Index failed = find_pencil_schur_form(&inner, (Range){0, n});
    Index kept = gather_undeflatable(p, abs1(spike), failed);
    for (Index k = failed; k < n; k += order_at(p->A, k))
        if (order_at(p->A, k) == 1) standardize_pencil_block(p, k, 1, true);
    read_pencil_spectrum(p->A, p->B, failed, n, inner.w);
    Deflation result = {kept - failed, n - kept};
    if (kept == n && spike != 0) return result;

    for (Index k = 0; k < kept; k++)
        at(bordered.A, k + 1, 0) = mul(spike, conjugate(at(p->Q, 0, k)));
    reduce_general_pencil(&bordered, (Range){0, kept + 1}, true);
    if (top > active.from) at(qz->p.A, top, top - 1) = at(bordered.A, 1, 0);
    update_outside(qz, active, top, p);
    return result;
}
