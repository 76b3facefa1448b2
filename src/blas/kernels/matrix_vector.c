/* Products with a vector, and triangular solves. An element of y is one chain of FMAs in the order
 * of the columns, and an element of z is summed alike in any strip, so cuts change no bits. */
#include "blas/kernels/matrix_vector.h"

#include "blas/kernels/strip.h"

typedef enum { FOR_Y = 1, FOR_Z = 2 } Outputs;

typedef struct {
    Factor x[STRIP];
    Products z[STRIP];
} Lanes;

ALWAYS_INLINE void sweep_rows(Cut cut, Index i, Outputs outputs, int width, const Strip *s,
                              Lanes *lanes, const Scalar *ws, Scalar *ys)
{
    Mask rows = rows_in_strip(s, i);
    Vec y = outputs & FOR_Y ? load_cut(cut, ys + i, rows) : vzero();
    Vec w = outputs & FOR_Z ? load_cut(cut, ws + i, rows) : vzero();
    UNROLLED
    for (int c = 0; c < width; c++) {
        /* Outside the band there is no product, not even 0 times an infinity. */
        Mask mask = rows_in_column(s, cut, i, c);
        Vec a = load_cut(cut, s->column[c] + i, mask);
        if (outputs & FOR_Y) {
            Vec sum = vadd_scaled(y, lanes->x[c], a);
            y = cut == EDGES ? vselect(mask, sum, y) : sum;
        }
        if (outputs & FOR_Z)
            lanes->z[c] =
                add_products(lanes->z[c], a, cut == EDGES ? vselect(mask, w, vzero()) : w);
    }
    if (outputs & FOR_Y) store_cut(cut, ys + i, rows, y);
}

ALWAYS_INLINE Scalar multiplier(const Sweep *v, Index j)
{
    return mul(v->alpha, conjugate_if(v->conjugate_x, v->x[j * v->x_step]));
}

ALWAYS_INLINE void sweep_strip(Outputs outputs, int width, const Shaped *A, const Sweep *v, Index j,
                               Index from, Index to)
{
    Strip s = strip_of(A, j, width, from, to);
    Lanes lanes;
    UNROLLED
    for (int c = 0; c < width; c++) {
        lanes.x[c] =
            factor_conjugating(v->conjugate_for_y, outputs & FOR_Y ? multiplier(v, j + c) : 0);
        lanes.z[c] = (Products){vzero(), vzero()};
    }
    const Scalar *w = v->w;
    Scalar *y = v->y;
    WALK_STRIP(s, width, sweep_rows, outputs, width, &s, &lanes, w, y);
    if (!(outputs & FOR_Z)) return;
    Scalar alpha = v->alpha;
    UNROLLED
    for (int c = 0; c < width; c++)
        v->z[(j + c) * v->z_step] +=
            mul(alpha, vsum(combine_products(lanes.z[c], v->conjugate_for_z)));
}

/* The columns [j, end) and the rows [from, to). */
typedef struct {
    Index j, end, from, to;
} Window;

ALWAYS_INLINE void sweep_strips(Outputs outputs, const Shaped *A, const Sweep *v, Window w)
{
    Index j = w.j;
    for (; j + STRIP <= w.end; j += STRIP) sweep_strip(outputs, STRIP, A, v, j, w.from, w.to);
    for (; STRIP > 2 && j + 3 <= w.end; j += 3)
        sweep_strip(outputs, min(3, STRIP), A, v, j, w.from, w.to);
    for (; j < w.end; j++) sweep_strip(outputs, 1, A, v, j, w.from, w.to);
}

NEVER_INLINE static void sweep_scattered(const Shaped *A, const Sweep *v, Window w)
{
    for (Index j = w.j; j < w.end; j++) {
        Strip s = strip_of(A, j, 1, w.from, w.to);
        Scalar x = v->y ? multiplier(v, j) : 0, sum = 0;
        for (Index i = s.from; i < s.to; i++) {
            Scalar a = s.column[0][i * A->matrix.row_stride];
            if (v->y) v->y[i] += mul(conjugate_if(v->conjugate_for_y, a), x);
            if (v->z) sum += mul(conjugate_if(v->conjugate_for_z, a), v->w[i]);
        }
        if (v->z) v->z[j * v->z_step] += mul(v->alpha, sum);
    }
}

NEVER_INLINE static void sweep_window(const Shaped *A, const Sweep *v, Index j, Index end,
                                      Index from, Index to)
{
    Window w = {j, end, from, to};
    if (A->matrix.row_stride != 1) sweep_scattered(A, v, w);
    else if (!v->z) sweep_strips(FOR_Y, A, v, w);
    else if (!v->y) sweep_strips(FOR_Z, A, v, w);
    else sweep_strips(FOR_Y | FOR_Z, A, v, w);
}

void sweep_shaped(const Shaped *A, const Sweep *sweep)
{
    sweep_window(A, sweep, first_column(A), end_column(A), 0, A->matrix.rows);
}

ALWAYS_INLINE Scalar quotient(Scalar x, Scalar pivot)
{
    Real size = abs_squared(pivot);
    if (!IS_COMPLEX || !(size > SAFE_MIN / ULP && size < SAFE_MAX)) return divide(x, pivot);
    return mul(x, conjugate(pivot) * (1 / size));
}

/* A diagonal block of M, turned by the signs of its steps into a lower triangle. */
typedef struct {
    const Scalar *corner;
    Index down, across, down_bend, across_bend, order, reach;
    bool conjugate, is_unit;
} Corner;

ALWAYS_INLINE void apply_corner(bool solves, Corner M, Scalar *xs, Index step)
{
    Scalar x[STRIP] = {0};
    UNROLLED
    for (int i = 0; i < STRIP; i++) {
        if (i >= M.order) break;
        const Scalar *row = M.corner + i * M.down + i * (i - 1) / 2 * M.down_bend;
#define ENTRY(c) conjugate_if(M.conjugate, row[(c)*M.across + (c) * ((c)-1) / 2 * M.across_bend])
        Scalar sum = x[i] = xs[i * step];
        if (!solves && !M.is_unit) sum = mul(ENTRY(i), sum);
        UNROLLED
        for (int c = 0; c < i; c++) {
            if (i - c > M.reach) continue;
            sum = solves ? sum - mul(ENTRY(c), x[c]) : sum + mul(ENTRY(c), x[c]);
        }
        if (solves) x[i] = sum = M.is_unit ? sum : quotient(sum, ENTRY(i));
        xs[i * step] = sum;
#undef ENTRY
    }
}

/* The block of T that has the rows and columns [j, end). */
ALWAYS_INLINE void apply_diagonal_block(const Shaped *T, TriangleUse use, Index j, Index end,
                                        Scalar *x)
{
    bool is_lower = (T->below == 0) == use.transposes;
    Index first = is_lower ? j : end - 1, step = is_lower ? 1 : -1, bend = T->col_bend;
    Index down = step * T->matrix.row_stride;
    Index across = step * (T->matrix.col_stride + (first - !is_lower) * bend);
    Corner M = {shaped_address(T, first, first),
                down,
                across,
                0,
                bend,
                end - j,
                T->below + T->above,
                T->matrix.conjugate,
                use.is_unit};
    if (use.transposes) M.down = across, M.across = down, M.down_bend = bend, M.across_bend = 0;
    if (use.solves) apply_corner(true, M, x + first, step);
    else apply_corner(false, M, x + first, step);
}

void apply_triangle_to_run(const Shaped *T, TriangleUse use, Scalar *x)
{
    Index n = T->matrix.rows, strips = ceil_div(n, STRIP);
    bool is_upper = T->below == 0, conjugate = T->matrix.conjugate;
    Sweep v = {use.solves ? -1 : 1,
               x,
               x,
               use.transposes ? NULL : x,
               use.transposes ? x : NULL,
               1,
               1,
               false,
               conjugate,
               conjugate};

    /* A solve needs each element after it has changed, and a product before. */
    bool forwards = (is_upper == use.transposes) == use.solves;
    bool block_first = use.solves != use.transposes;
    for (Index k = 0; k < strips; k++) {
        Index j = (forwards ? k : strips - 1 - k) * STRIP, end = min(j + STRIP, n);
        Index from = is_upper ? 0 : end, to = is_upper ? j : n;
        if (!block_first && from < to) sweep_window(T, &v, j, end, from, to);
        apply_diagonal_block(T, use, j, end, x);
        if (block_first && from < to) sweep_window(T, &v, j, end, from, to);
    }
}
