/* Solving and inverting with the factors. Large problems take them a panel at a time, copied into one form
 * whatever their storage: a plain unit trapezoid, to which the panel's interchanges come first. */
#include "blas/blas.h"
#include "lapack/kernels/ldl.h"

typedef struct {
    Index from, to;
    Matrix L; /* from row `from` down, with D's diagonal on its own */
} Panel;

static Index panel_width(void) { return tuned(48, 3); }

static Index panel_end(const Ldl *F, Index from)
{
    Index to = from;
    while (to < min(from + panel_width(), F->A.rows)) to += step_at(F, to).order;
    return to;
}

static Index panel_start(const Ldl *F, Index to)
{
    Index from = to;
    while (from > max(to - panel_width(), 0)) from = step_before(F, from);
    return from;
}

static Panel load_panel(Scratch *scratch, const Ldl *F, Index from, Index to)
{
    Panel p = {from, to, new_matrix(scratch, F->A.rows - from, to - from)};
    fetch_factors(F, from, p.L);
    if (F->scheme == ROOK_SEPARATE) return p;
    Step step;
    for (Index k = 0; k < to - from; k += step.order) {
        step = step_at(F, from + k);
        for (Index i = 0; i < step.order; i++)
            for (Index j = 0; step.partner[i] != from + k + i && j < k; j++)
                SWAP(at(p.L, k + i, j), at(p.L, step.partner[i] - from, j));
        if (step.order == 2) at(p.L, k + 1, k) = 0;
    }
    return p;
}

typedef void Swap(const Ldl *F, Matrix B, Index i, Index j);

static void swap_two_rows(const Ldl *F, Matrix B, Index i, Index j)
{
    (void)F;
    for (Index c = 0; i != j && c < B.cols; c++) SWAP(at(B, i, c), at(B, j, c));
}

/* B is the end of the matrix, from some row and column on. */
static void swap_both_ways(const Ldl *F, Matrix B, Index i, Index j)
{
    Index first = F->A.rows - B.rows;
    swap_symmetric(F->symmetry, B, i - first, j - first);
}

static void interchange(const Ldl *F, Index from, Index to, Matrix B)
{
    for (Step step; from < to; from += step.order) {
        step = step_at(F, from);
        for (Index i = 0; i < step.order; i++) swap_two_rows(F, B, from + i, step.partner[i]);
    }
}

static void undo_interchanges(const Ldl *F, Index from, Index to, Swap *swap, Matrix B)
{
    while (to > from) {
        to = step_before(F, to);
        Step step = step_at(F, to);
        for (Index i = step.order; i--;) swap(F, B, to + i, step.partner[i]);
    }
}

static void solve_by_panels(const Ldl *F, Matrix B)
{
    Index n = B.rows;
    bool is_separate = F->scheme == ROOK_SEPARATE;
    if (is_separate) interchange(F, 0, n, B);
    for (Index from = 0, to; from < n; from = to) {
        OPEN_SCRATCH(scratch);
        Panel p = load_panel(&scratch, F, from, to = panel_end(F, from));
        Quadrants L = split(p.L, to - from);
        Matrix B1 = row_range(B, from, to);
        if (!is_separate) interchange(F, from, to, B);
        solve_left(unit_lower(L.a11), B1);
        gemm(-1, L.a21, B1, 1, row_range(B, to, n));
        kernel(solve_ldl_diagonal)(F, from, &B1);
    }
    for (Index to = n, from; to > 0; to = from) {
        OPEN_SCRATCH(scratch);
        Panel p = load_panel(&scratch, F, from = panel_start(F, to), to);
        Quadrants L = split(p.L, to - from);
        Matrix B1 = row_range(B, from, to);
        gemm(-1, mirrored(F->symmetry, L.a21), row_range(B, to, n), 1, B1);
        solve_left(unit_upper(mirrored(F->symmetry, L.a11)), B1);
        if (!is_separate) undo_interchanges(F, from, to, swap_two_rows, B);
    }
    if (is_separate) undo_interchanges(F, 0, n, swap_two_rows, B);
}

static inline void solve_in_view(const Ldl *F, Matrix B)
{
    Index n = B.rows;
    bool runs_down = has_unbroken_columns(F);
    bool is_at_hand = !F->row_bend && (runs_down || n <= tuned(200, 6));
    bool is_short = n <= tuned(64, 6), runs_alike = runs_down && F->A.row_stride == B.row_stride;
    if (is_at_hand && B.cols == 1 && (is_short || runs_alike))
        kernel(solve_ldl_vector)(F, B.data, B.row_stride);
    else if (is_at_hand && B.cols * (Index)sizeof(Scalar) <= tuned(n <= 12                  ? 512
                                                                   : n <= 100 || IS_COMPLEX ? 128
                                                                                            : 64,
                                                                   32))
        kernel(solve_ldl_in_lanes)(F, &B);
    else solve_by_panels(F, B);
}

void ldl_solve(const Ldl *F, Matrix B)
{
    if (B.rows == 0 || B.cols == 0) return;
    OPEN_SCRATCH(scratch);
    Ldl held;
    if (F->row_bend) held = with_unbroken_columns(&scratch, F), F = &held;
    solve_in_view(F, F->is_reversed ? rows_reversed(B) : B);
}

Index ldl_singular_row(const Ldl *F)
{
    for (Index k = 0; k < F->A.rows; k++)
        if (ldl_at(F, k, k) == 0 && integer_at(F->pivots, callers_row(F, k)) >= 0)
            return callers_row(F, k) + 1;
    return 0;
}

/* From the panel before `end` to the first. With X22 the inverse of the panel's Schur complement and
 * M = L21 L11^-1, the inverse has X21 = -X22 M and X11 = (L11 D L11')^-1 - M' X21. */
static void invert_panels(const Ldl *F, Index end)
{
    for (Index to = end, from; to > 0; to = from) {
        OPEN_SCRATCH(scratch);
        Panel p = load_panel(&scratch, F, from = panel_start(F, to), to);
        Index width = to - from;
        Matrix rest = trailing(F->A, from, from), X11 = new_matrix(&scratch, width, width);
        Quadrants L = split(p.L, width), X = split(rest, width);

        fill(0, X11);
        fill(1, diagonal(X11));
        solve_left(unit_lower(L.a11), X11);
        kernel(solve_ldl_diagonal)(F, from, &X11);
        solve_left(unit_upper(mirrored(F->symmetry, L.a11)), X11);

        solve_right(unit_lower(L.a11), L.a21);
        symm(F->symmetry, -1, X.a22, L.a21, 0, X.a21);
        gemm(-1, mirrored(F->symmetry, L.a21), X.a21, 1, X11);

        /* The two triangles' errors cancel in the residual only if both are kept. */
        for (Index j = 0; j < width; j++)
            for (Index i = j; i < width; i++)
                at(X.a11, i, j) = at(X11, i, j) / (Real)2 +
                                  conjugate_if(F->symmetry == HERMITIAN, at(X11, j, i)) / (Real)2;
        if (F->scheme != ROOK_SEPARATE) undo_interchanges(F, from, to, swap_both_ways, rest);
    }
}

Index ldl_invert(const Ldl *F)
{
    Index n = F->A.rows, first = 0, singular = ldl_singular_row(F);
    if (singular) return singular;
    while (n - first > tuned(SMALL_LDL_INVERSE, 9)) first += step_at(F, first).order;
    if (F->row_bend || (F->col_bend && first > 0)) return on_unpacked(ldl_invert, F);

    kernel(invert_small_ldl)(F, first);
    if (first > 0) invert_panels(F, first);
    if (F->scheme == ROOK_SEPARATE) undo_interchanges(F, 0, n, swap_both_ways, F->A);
    return 0;
}
