/* A panel of the diagonal pivoting method, looking left: a column is brought up to date only when it
 * is a candidate for the pivot. */
#include "lapack/kernels/column_sums.h"
#include "lapack/kernels/ldl_pivoting.h"
#include "lapack/kernels/lines.h"

/* Everything is numbered from the panel's corner. */
typedef struct {
    Matrix A;
    Scalar *L, *W;
    Index ld;
    bool is_hermitian, prefers_last; /* among equals: that is the caller's first, if reversed */
} Panel;

/* Each lane's largest size so far, and its row. */
typedef struct {
    Vec size, row;
} Search;

/* Updates a strip of w, from row i on, by the first k columns of the panel; r is w's own row. */
ALWAYS_INLINE void update_strip(const Panel *p, const int vectors, Index k, Index r, Index i,
                                Scalar *w, Search *search)
{
    Vec sums[STRIP];
    sum_columns(vectors, k, p->L + i, p->ld, p->W + r, p->ld, sums);
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        Vec x = vload(w + i + v * LANES) - sums[v];
        Vec rows = lane_positions() + (Real)(i + v * LANES);
        if (v == 0) x = vselect(vless(rows, vsplat((Real)k)), vzero(), x);
        vstore(w + i + v * LANES, x);

        Vec size = vselect(vequal(rows, vsplat((Real)r)), vzero(), vabs1(x));
        search->row = vselect(vless(search->size, size), rows, search->row);
        if (p->prefers_last) search->row = vselect(vequal(search->size, size), rows, search->row);
        search->size = vmax(size, search->size);
    }
}

/* Leaves the column in W, padded with zeros to whole vectors: in column k if r = k, else in the next. */
static Candidate examine(const void *panel, Index k, Index r)
{
    const Panel *p = panel;
    Scalar *w = p->W + (k + (r != k)) * p->ld;
    Index m = p->A.rows, i = k / LANES * LANES, end = round_up(m, LANES);
    vstore(w + i, vzero());
    vstore(w + end - LANES, vzero());
    for (Index j = k; j < r; j++) w[j] = conjugate_if(p->is_hermitian, at(p->A, r, j));
    copy_line(m - r, &at(p->A, r, r), p->A.row_stride, w + r, 1);

    Search search = {vzero(), vsplat((Real)k)};
    for (; i + STRIP * LANES <= end; i += STRIP * LANES)
        update_strip(p, STRIP, k, r, i, w, &search);
    if (end - i == 3 * LANES) update_strip(p, 3, k, r, i, w, &search);
    else if (end - i == 2 * LANES) update_strip(p, 2, k, r, i, w, &search);
    else if (end - i == LANES) update_strip(p, 1, k, r, i, w, &search);
    if (IS_COMPLEX && p->is_hermitian) w[r] = re(w[r]);

    Vec largest = vspread_largest(search.size);
    Real sign = p->prefers_last ? 1 : -1;
    Vec rows = vselect(vequal(search.size, largest), search.row * sign, vsplat(-REAL_MAX));
    return (Candidate){abs1(w[r]), largest[0], (Index)(vspread_largest(rows)[0] * sign)};
}

static void promote(const void *panel, Index k)
{
    const Panel *p = panel;
    Scalar *w = p->W + k * p->ld;
    for (Index i = k / LANES * LANES; i < p->A.rows; i += LANES)
        vstore(w + i, vload(w + p->ld + i));
}

/* Interchanges rows and columns i < r for the step at k. Row i is finished with, so outside the
 * pivot's own columns it need only move. */
static void interchange(const Panel *p, Index k, Index order, Index i, Index r)
{
    Matrix A = p->A;
    at(A, r, r) = at(A, i, i);
    for (Index j = i + 1; j < r; j++) at(A, r, j) = conjugate_if(p->is_hermitian, at(A, j, i));
    copy_line(A.rows - r - 1, &at(A, r + 1, i), A.row_stride, &at(A, r + 1, r), A.row_stride);

    Scalar *l = p->L, *w = p->W;
    const Index ld = p->ld;
    for (Index j = 0; j < k; j++, l += ld, w += ld) l[r] = l[i], w[r] = w[i];
    for (Index j = 0; j < order; j++, w += ld) SWAP(w[i], w[r]);
}

ALWAYS_INLINE void eliminate_single(const Panel *p, Index k)
{
    Scalar *w = p->W + k * p->ld, *l = p->L + k * p->ld, d = w[k];
    Divisor divisor = column_divisor(p->is_hermitian ? HERMITIAN : SYMMETRIC, d);
    for (Index i = k / LANES * LANES; i < p->A.rows; i += LANES) {
        Vec x = vload(w + i);
        vstore(l + i, vover(x, divisor));
        if (IS_COMPLEX && p->is_hermitian) vstore(w + i, vconj(x));
    }
    at(p->A, k, k) = d;
    copy_line(p->A.rows - k - 1, l + k + 1, 1, &at(p->A, k + 1, k), p->A.row_stride);
}

ALWAYS_INLINE void eliminate_pair(const Panel *p, Index k)
{
    const Index m = p->A.rows, ld = p->ld;
    Scalar *w = p->W + k * ld, *l = p->L + k * ld;
    Scalar a = w[k], b = w[k + 1], c = w[ld + k + 1];

    /* Rows are solved for, so it is D's transpose that is wanted. */
    Pair D =
        pair_of(p->is_hermitian ? HERMITIAN : SYMMETRIC, a, conjugate_if(p->is_hermitian, b), c);
    for (Index i = k / LANES * LANES; i < m; i += LANES) {
        Vec x = vload(w + i), y = vload(w + ld + i);
        if (IS_COMPLEX && p->is_hermitian) vstore(w + i, vconj(x)), vstore(w + ld + i, vconj(y));
        vsolve_pair(&D, &x, &y);
        vstore(l + i, x), vstore(l + ld + i, y);
    }
    at(p->A, k, k) = a, at(p->A, k + 1, k) = b, at(p->A, k + 1, k + 1) = c;
    for (Index j = 0; j < 2; j++)
        copy_line(m - k - 2, l + j * ld + k + 2, 1, &at(p->A, k + 2, k + j), p->A.row_stride);
}

void factor_ldl_panel(const Ldl *F, LdlPanel *panel)
{
    const Index first = panel->first;
    const Panel p = {
        trailing(F->A, first, first),           panel->L.data, panel->W.data, panel->L.col_stride,
        IS_COMPLEX && F->symmetry == HERMITIAN, F->is_reversed};
    Index k = 0;
    while (k < panel->least) {
        Step step = choose_pivot(&p, examine, promote, F->scheme != BUNCH_KAUFMAN, k);
        record_step(F, first, k, step);
        for (Index j = 0; j < step.order; j++)
            if (step.partner[j] != k + j) interchange(&p, k, step.order, k + j, step.partner[j]);
        if (step.order == 2) eliminate_pair(&p, k);
        else {
            eliminate_single(&p, k);
            if (is_breakdown(F, at(p.A, k, k)) && !panel->info)
                panel->info = callers_row(F, first + k) + 1;
        }
        k += step.order;
    }
    panel->done = k;
}
