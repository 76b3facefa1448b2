/* Step j of a band factorization changes only the rows j to j + below. These are kept in a window of
 * whole vectors, each row in a lane of its own. The pivot row's lane is then given to the row that
 * enters the band, so nothing is ever exchanged or shifted between lanes, and each load meets
 * exactly one earlier store. */
#include "lapack/kernels/band_window.h"

#include "blas/kernels/products.h"
#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "blas/kernels/vector.h"

typedef struct {
    Vec *vectors; /* of column j + c, group g is vectors[g * stride + c] */
    Index groups, stride;
    Scalar *pivot_row;
} Window;

ALWAYS_INLINE Vec *group_of(Window w, Index g) { return w.vectors + g * w.stride; }

ALWAYS_INLINE Scalar *lane_of(Window w, size_t lane, Index c)
{
    return (Scalar *)(group_of(w, lane / LANES) + c) + lane % LANES;
}

/* With the first `rows` rows of A, whose own band has `above` diagonals above the main one. */
ALWAYS_INLINE Window open_window(Scratch *scratch, Matrix A, Index rows, Index cols, Index above)
{
    Window w = {NULL, ceil_div(rows, LANES), cols | 1, take(scratch, Scalar, cols)};
    w.vectors = take(scratch, Vec, w.groups * w.stride);
    for (Index i = 0; i < w.groups * w.stride; i++) w.vectors[i] = vzero();
    for (Index i = 0; i < rows; i++)
        for (Index c = 0; c < min(i + above + 1, cols); c++) *lane_of(w, i, c) = at(A, i, c);
    return w;
}

ALWAYS_INLINE Vec less_multiple(Vec v, Vec l, Scalar u)
{
    v = vfnma(l, vsplat(re(u)), v);
    return IS_COMPLEX ? vfnma(vtimes_i(l), vsplat(im(u)), v) : v;
}

/* Subtracts l times the pivot row from a group's columns 1 to `width`, and moves them one left. */
ALWAYS_INLINE void advance(Vec *group, Index width, Vec l, const Scalar *u)
{
#pragma GCC unroll 4
    for (Index c = 1; c <= width; c++) group[c - 1] = less_multiple(group[c], l, u[c]);
    group[width] = vzero();
}

/* The same for the pivot's group, whose lane takes row i of A from column j + 1 on. */
ALWAYS_INLINE void advance_and_enter(Window w, size_t lane, Index width, Vec l, const Scalar *u,
                                     Matrix A, Index i, Index j)
{
    static const Scalar zero = 0;
    const Scalar *entering = i < A.rows ? &at(A, i, j + 1) : &zero;
    Index step = i < A.rows ? A.col_stride : 0;
    Vec *group = group_of(w, lane / LANES);
    Mask freed =
        reals_between(lane % LANES * REALS_PER_SCALAR, (lane % LANES + 1) * REALS_PER_SCALAR);
    for (Index c = 1; c <= width; c++, entering += step)
        group[c - 1] = vselect(freed, vsplat_scalar(*entering), less_multiple(group[c], l, u[c]));
    if (j + width + 1 < A.cols) group[width] = vselect(freed, vsplat_scalar(*entering), vzero());
}

/* The first row, from 0, with the largest abs1 in the window's first column. */
ALWAYS_INLINE Index pivot_in(Window w, const int *lanes, const int *rows, Index j, Index count)
{
    Vec largest = vzero();
    for (Index g = 0; g < w.groups; g++) largest = vmax(vabs1(*group_of(w, g)), largest);
    if (!mask_bits(vless(vsplat(abs1(*lane_of(w, lanes[0], 0))), largest))) return 0;

    largest = vspread_largest(largest);
    Index first = count;
    for (Index g = 0; g < w.groups; g++)
        for (unsigned hits = mask_bits(vequal(vabs1(*group_of(w, g)), largest)); hits;
             hits &= hits - 1)
            first = min(first,
                        (int)((unsigned)rows[g * LANES + __builtin_ctz(hits) / REALS_PER_SCALAR] -
                              (unsigned)j));
    return first;
}

Index window_lu(const Band *band, Integers pivots)
{
    OPEN_SCRATCH(scratch);
    Matrix A = band->matrix;
    Index below = min(band->below, A.rows - 1), above = band->above, first_zero = 0;
    Window w = open_window(&scratch, A, below + 1, min(above + 1, A.cols), above - band->below);

    /* Row j + t is in lane lanes[t], and rows[] is the inverse. */
    int *lanes = take(&scratch, int, 2 * (below + 1)), *rows = lanes + below + 1;
    for (int t = 0; t <= below; t++) lanes[t] = rows[t] = t;

    for (Index j = 0; j < min(A.rows, A.cols); j++) {
        Index count = min(below, A.rows - 1 - j), width = min(above, A.cols - 1 - j);
        Index chosen = pivot_in(w, lanes, rows, j, count);
        size_t lane = (size_t)lanes[chosen];
        rows[lanes[chosen] = lanes[0]] = (int)(j + chosen);
        set_integer(pivots, j, j + chosen + 1);

        Scalar pivot = *lane_of(w, lane, 0), reciprocal = 1;
        for (Index c = 0; c <= width; c++) at(A, j, j + c) = w.pivot_row[c] = *lane_of(w, lane, c);
        if (has_safe_reciprocal(pivot)) reciprocal = quick_reciprocal(pivot);
        else if (pivot != 0)
            for (Index t = 1; t <= count; t++)
                *lane_of(w, lanes[t], 0) = divide(*lane_of(w, lanes[t], 0), pivot);
        else if (!first_zero) first_zero = j + 1;

        for (Index t = 1; t <= count; t++) {
            at(A, j + t, j) = mul(*lane_of(w, lanes[t], 0), reciprocal);
            lanes[t - 1] = lanes[t];
        }
        rows[lanes[below] = (int)lane] = (int)(j + below + 1);

        Factor scale = factor_of(reciprocal);
        for (size_t g = 0; g < (size_t)w.groups; g++) {
            Vec l = vscale(scale, *group_of(w, g));
            if (g != lane / LANES) advance(group_of(w, g), width, l, w.pivot_row);
            else advance_and_enter(w, lane, width, l, w.pivot_row, A, j + below + 1, j);
        }
    }
    return first_zero;
}

/* Eliminates as L D L^H does, which keeps the square root out of the chain from step to step. */
Index window_cholesky(const Band *band)
{
    OPEN_SCRATCH(scratch);
    Matrix A = band->matrix;
    Index below = min(band->below, A.rows - 1), lanes = below + 1;
    Window w = open_window(&scratch, A, lanes, lanes, 0);

    for (Index j = 0, lane = 0; j < A.rows; j++, lane = lane == below ? 0 : lane + 1) {
        Real pivot = re(*lane_of(w, lane, 0));
        if (!(pivot > 0)) {
            at(A, j, j) = pivot;
            return j + 1;
        }
        Real root = sqrt(pivot), shrink = 1 / root, of_row = 1, of_column = 1 / pivot;
        if (unlikely(!has_safe_reciprocal(pivot))) of_row = of_column = shrink;

        Index width = min(below, A.rows - 1 - j);
        at(A, j, j) = root;
        for (Index t = 1, from = lane; t <= width; t++) {
            from = from == below ? 0 : from + 1;
            Scalar value = *lane_of(w, from, 0);
            w.pivot_row[t] = of_row * conjugate(value);
            at(A, j + t, j) = shrink * value;
        }
        for (Index g = 0; g < w.groups; g++) {
            /* A group's last row has nothing to the right of its diagonal element. */
            Index last = min((g + 1) * LANES, lanes) - 1 - lane;
            Vec l = of_column * *group_of(w, g);
            if (g == lane / LANES)
                advance_and_enter(w, lane, width, l, w.pivot_row, A, j + lanes, j);
            else
                advance(group_of(w, g), min(width, last < 0 ? last + lanes : last), l, w.pivot_row);
        }
    }
    return 0;
}

void undo_eliminations(const BandOperand *LU, Integers pivots, bool transposes, Scalar *x,
                       Index step)
{
    Operand L = LU->matrix;
    Index n = L.rows, below = LU->below;
    bool by_vectors = below > 12 && L.row_stride == 1 && step == 1;
    for (Index j = 0; !transposes && j < n - 1; j++) {
        Index count = min(below, n - 1 - j);
        Scalar *exchanged = x + (integer_at(pivots, j) - 1) * step, known = *exchanged;
        *exchanged = x[j * step], x[j * step] = known;
        if (by_vectors) axpy_run(count, -known, &at(L, j + 1, j), L.conjugate, x + j + 1);
        else
            for (Index i = j + 1; i <= j + count; i++)
                x[i * step] = less_product(x[i * step], value_at(L, i, j), known);
    }
    for (Index j = n - 2; transposes && j >= 0; j--) {
        Index count = min(below, n - 1 - j);
        Scalar *exchanged = x + (integer_at(pivots, j) - 1) * step, sum = x[j * step];
        if (by_vectors) sum -= dot_runs(count, &at(L, j + 1, j), L.conjugate, x + j + 1);
        else
            for (Index i = j + count; i > j; i--)
                sum = less_product(sum, value_at(L, i, j), x[i * step]);
        x[j * step] = *exchanged, *exchanged = sum;
    }
}
