/* Products with a vector, and triangular solves. An element of y is one chain of FMAs in the order
 * of the columns, and an element of z is summed alike in any strip, so cuts change no bits. */
#include "blas/kernels/matrix_vector.h"

#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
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
        Mask mask = stored_rows(s, cut, i, c);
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

/* z += alpha times the sums of a whole strip, rounded as the loop over single columns rounds. */
ALWAYS_INLINE void add_sums(const Lanes *lanes, bool conjugate, Factor alpha, Scalar *z)
{
    UNROLLED
    for (int first = 0; first < STRIP; first += LANES) {
        Vec sums[LANES];
        UNROLLED
        for (int c = 0; c < LANES; c++)
            sums[c] =
                c < STRIP ? combine_products(lanes->z[(first + c) % STRIP], conjugate) : vzero();
        Vec sum = vsums(sums), scaled = alpha.real * sum;
        if (IS_COMPLEX) scaled += alpha.crossed * vswap_parts(sum);
        Cut cut = STRIP < LANES ? LAST_ROW : UNCUT;
        Mask mask = first_lanes(min(STRIP, LANES));
        store_cut(cut, z + first, mask, load_cut(cut, z + first, mask) + scaled);
    }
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
    if (width == STRIP && v->z_step == 1) {
        add_sums(&lanes, v->conjugate_for_z, factor_of(alpha), v->z + j);
        return;
    }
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

/* A diagonal block of M, turned by the signs of its steps into a lower triangle. */
typedef struct {
    const Scalar *corner;
    Index down, across, down_bend, across_bend, order, reach;
    Index first, step; /* where its unknowns are */
    bool conjugate, is_unit;
} Corner;

ALWAYS_INLINE void solve_corner(Corner M, Scalar *xs, Index step)
{
    Scalar x[STRIP] = {0};
    UNROLLED
    for (int i = 0; i < STRIP; i++) {
        if (i >= M.order) break;
        const Scalar *row = M.corner + i * M.down + i * (i - 1) / 2 * M.down_bend;
#define ENTRY(c) conjugate_if(M.conjugate, row[(c)*M.across + (c) * ((c)-1) / 2 * M.across_bend])
        Scalar sum = xs[i * step];
        UNROLLED
        for (int c = 0; c < i; c++) {
            if (i - c > M.reach) continue;
            sum = less_product(sum, ENTRY(c), x[c]);
        }
        if (!M.is_unit) sum = IS_COMPLEX ? over_pivot(sum, ENTRY(i)) : divide(sum, ENTRY(i));
        xs[i * step] = x[i] = sum;
#undef ENTRY
    }
}

/* The block of T that has the rows and columns [j, end). */
ALWAYS_INLINE Corner corner_of(const Shaped *T, TriangleUse use, Index j, Index end)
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
                first,
                step,
                T->matrix.conjugate,
                use.is_unit};
    if (use.transposes) M.down = across, M.across = down, M.down_bend = bend, M.across_bend = 0;
    return M;
}

/* In a narrow band each unknown is a short sum, and only its last term waits for the one before. */
ALWAYS_INLINE void solve_narrow(Corner M, bool conjugate, Scalar *x, Index step)
{
    Scalar last = 0;
    const Scalar *diagonal = M.corner;
    for (Index i = 0; i < M.order; i++, x += step, diagonal += M.down + M.across) {
        Scalar sum = *x;
        for (Index back = min(i, M.reach); back > 1; back--)
            sum = less_product(sum, conjugate_if(conjugate, diagonal[-back * M.across]),
                               x[-back * step]);
        if (i > 0 && M.reach > 0)
            sum = less_product(sum, conjugate_if(conjugate, diagonal[-M.across]), last);
        *x = last = M.is_unit ? sum : over_pivot(sum, conjugate_if(conjugate, *diagonal));
    }
}

void solve_run(const Shaped *T, TriangleUse use, Scalar *x)
{
    Index n = T->matrix.rows, strips = ceil_div(n, STRIP), reach = T->below + T->above;
    if (reach < n && reach <= (IS_COMPLEX ? 4 : 12)) {
        Corner M = corner_of(T, use, 0, n);
        if (IS_COMPLEX && M.conjugate) solve_narrow(M, true, x + M.first, M.step);
        else solve_narrow(M, false, x + M.first, M.step);
        return;
    }

    bool is_upper = T->below == 0, conjugate = T->matrix.conjugate;
    Sweep v = {
        -1,    x,         x,        use.transposes ? NULL : x, use.transposes ? x : NULL, 1, 1,
        false, conjugate, conjugate};

    bool forwards = is_upper == use.transposes, block_first = !use.transposes;
    for (Index k = 0; k < strips; k++) {
        Index j = (forwards ? k : strips - 1 - k) * STRIP, end = min(j + STRIP, n);
        Index from = is_upper ? 0 : end, to = is_upper ? j : n;
        if (!block_first && from < to) sweep_window(T, &v, j, end, from, to);
        Corner M = corner_of(T, use, j, end);
        solve_corner(M, x + M.first, M.step);
        if (block_first && from < to) sweep_window(T, &v, j, end, from, to);
    }
}
