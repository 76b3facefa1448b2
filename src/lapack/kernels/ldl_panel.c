/* A panel of the diagonal pivoting method, looking left: a column is brought up to date only when it
 * is a candidate for the pivot. The rules are those of Bunch and Kaufman (Math. Comp. 31, 1977) and,
 * for rook pivoting, of Ashcraft, Grimes and Lewis (SIAM J. Matrix Anal. Appl. 20, 1998). */
#include "lapack/kernels/ldl.h"
#include "lapack/kernels/lines.h"

#define ALPHA ((Real)0.6403882032022076) /* (1 + sqrt(17)) / 8 gives the least bound on growth */

enum { STRIP = 4 }; /* vectors */

/* Everything is numbered from the panel's corner. */
typedef struct {
    Matrix A;
    Scalar *L, *W;
    Index ld;
    bool is_hermitian, prefers_last; /* among equals: that is the caller's first, if reversed */
} Panel;

typedef struct {
    Real diagonal, largest; /* sizes: of the diagonal element, and of the largest other one */
    Index row;              /* where that is */
} Candidate;

/* Each lane's largest size so far, and its row. */
typedef struct {
    Vec size, row;
} Search;

/* Updates a strip of w, from row i on, by the first k columns of the panel; r is w's own row. */
ALWAYS_INLINE void update_strip(const Panel *p, const int vectors, Index k, Index r, Index i,
                                Scalar *w, Search *search)
{
    const Scalar *l = p->L + i, *factor = p->W + r;
    const Index ld = p->ld;
    Vec even[STRIP], odd[STRIP];
    UNROLLED
    for (int v = 0; v < vectors; v++) even[v] = odd[v] = vzero();
    Index j = 0;
    for (; j + 2 <= k; j += 2, l += 2 * ld, factor += 2 * ld) {
        Factor f = factor_of(factor[0]), g = factor_of(factor[ld]);
        UNROLLED
        for (int v = 0; v < vectors; v++) {
            even[v] = vadd_scaled(even[v], f, vload(l + v * LANES));
            odd[v] = vadd_scaled(odd[v], g, vload(l + ld + v * LANES));
        }
    }
    UNROLLED
    for (int v = 0; v < vectors; v++) {
        if (j < k) even[v] = vadd_scaled(even[v], factor_of(*factor), vload(l + v * LANES));
        Vec x = vload(w + i + v * LANES) - (even[v] + odd[v]);
        Vec rows = lane_positions() + (Real)(i + v * LANES);
        if (v == 0) x = vselect(vless(rows, vsplat((Real)k)), vzero(), x);
        vstore(w + i + v * LANES, x);

        Vec size = vselect(vequal(rows, vsplat((Real)r)), vzero(), vabs1(x));
        search->row = vselect(vless(search->size, size), rows, search->row);
        if (p->prefers_last) search->row = vselect(vequal(search->size, size), rows, search->row);
        search->size = vmax(size, search->size);
    }
}

/* w := column r of the Schur complement of the first k columns, padded with zeros to whole vectors. */
static Candidate examine(const Panel *p, Index k, Index r, Scalar *w)
{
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

static void copy_column(const Panel *p, Index k, const Scalar *from, Scalar *to)
{
    for (Index i = k / LANES * LANES; i < p->A.rows; i += LANES) vstore(to + i, vload(from + i));
}

/* Leaves the pivot's columns in W. An element that two columns share is computed twice, and may
 * round differently, so each search is made to respect what the one before it found. */
ALWAYS_INLINE Step choose_pivot(const Panel *p, bool is_rook, Index k)
{
    Scalar *w = p->W + k * p->ld, *next = w + p->ld;
    Candidate held = examine(p, k, k, w);
    if (!(held.diagonal < ALPHA * held.largest)) return (Step){1, {k, 0}};

    for (Index held_row = k;;) { /* held.largest grows each time round */
        Index r = held.row;
        Candidate other = examine(p, k, r, next);
        Real largest = larger(other.largest, held.largest);
        if (!is_rook && held.diagonal > 0 &&
            held.diagonal >= ALPHA * held.largest * (held.largest / largest))
            return (Step){1, {k, 0}};
        if (!(other.diagonal < ALPHA * largest)) {
            copy_column(p, k, next, w);
            return (Step){1, {r, 0}};
        }
        if (!is_rook || other.row == held_row || other.row == k || largest == held.largest)
            return (Step){2, {held_row, r}};
        copy_column(p, k, next, w);
        held = other, held_row = r;
    }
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

/* A zero pivot has a zero column, which stays as it is. */
ALWAYS_INLINE void eliminate_single(const Panel *p, Index k)
{
    Scalar *w = p->W + k * p->ld, *l = p->L + k * p->ld, d = w[k];
    Symmetry symmetry = p->is_hermitian ? HERMITIAN : SYMMETRIC;
    bool is_safe = has_safe_reciprocal(d);
    Factor reciprocal = factor_of(is_safe ? solve_single(symmetry, d, 1) : 1);
    for (Index i = k / LANES * LANES; i < p->A.rows; i += LANES) {
        Vec x = vload(w + i);
        vstore(l + i, vscale(reciprocal, x));
        if (IS_COMPLEX && p->is_hermitian) vstore(w + i, vconj(x));
    }
    if (unlikely(!is_safe && d != 0))
        for (Index i = k + 1; i < p->A.rows; i++) l[i] = solve_single(symmetry, d, l[i]);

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
    bool is_safe = has_safe_reciprocal(b);
    Scalar reciprocal = is_safe ? divide(1, b) : 1;
    Factor by_above = factor_of(reciprocal);
    Factor by_below = factor_of(conjugate_if(p->is_hermitian, reciprocal));
    Factor first = factor_of(D.first), cross = factor_of(D.cross), second = factor_of(D.second);
    for (Index i = k / LANES * LANES; i < m; i += LANES) {
        Vec x = vload(w + i), y = vload(w + ld + i);
        Vec u = vscale(by_above, x), v = vscale(by_below, y);
        vstore(l + i, is_safe ? vsubtract_scaled(vscale(first, u), cross, v) : x);
        vstore(l + ld + i, is_safe ? vsubtract_scaled(vscale(second, v), cross, u) : y);
        if (IS_COMPLEX && p->is_hermitian) vstore(w + i, vconj(x)), vstore(w + ld + i, vconj(y));
    }
    if (unlikely(!is_safe))
        for (Index i = k + 2; i < m; i++) solve_pair(&D, l + i, l + ld + i);

    at(p->A, k, k) = a, at(p->A, k + 1, k) = b, at(p->A, k + 1, k + 1) = c;
    for (Index j = 0; j < 2; j++)
        copy_line(m - k - 2, l + j * ld + k + 2, 1, &at(p->A, k + 2, k + j), p->A.row_stride);
}

void factor_ldl_panel(const Ldl *F, LdlPanel *panel)
{
    const Index first = panel->first;
    const bool is_rook = F->scheme != BUNCH_KAUFMAN;
    const Panel p = {
        trailing(F->A, first, first),           panel->L.data, panel->W.data, panel->L.col_stride,
        IS_COMPLEX && F->symmetry == HERMITIAN, F->is_reversed};
    Index k = 0;
    while (k < panel->least) {
        Step step = choose_pivot(&p, is_rook, k);
        for (Index j = 0; j < step.order; j++) {
            if (step.partner[j] != k + j) interchange(&p, k, step.order, k + j, step.partner[j]);
            set_pivot(F, first + k + j, first + step.partner[is_rook ? j : step.order - 1],
                      step.order == 2);
        }
        if (step.order == 2) eliminate_pair(&p, k);
        else {
            eliminate_single(&p, k);
            Scalar d = at(p.A, k, k);
            if (unlikely(d == 0 || (is_nan(d) && !is_rook)) && !panel->info)
                panel->info = callers_row(F, first + k) + 1;
        }
        k += step.order;
    }
    panel->done = k;
}
