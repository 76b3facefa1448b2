/* Householder's reduction with one pass over the matrix per step: the pass makes the last step's
 * update and multiplies by the next column. That column is taken as it stands, since
 * A v = A e1 + A x / (alpha - beta), so the pass need not wait for the square root and division.
 *
 * The padding is above and to the left, where finished rows and columns accumulate too. The vectors
 * are zero there, so no loop needs a mask. The squares on the diagonal are held in full. */
#include "lapack/kernels/small_reduction.h"

#include "blas/kernels/copy.h"
#include "lapack/kernels/column_group.h"
#include "lapack/kernels/quick_reflector.h"

/* The padded matrix, from the start of its first vector. */
typedef struct {
    Scalar *data;
    Index first, order, ld;
} Padded;

ALWAYS_INLINE Index vector_start(Index i) { return i & -(Index)LANES; }
ALWAYS_INLINE Scalar *column_of(Padded A, Index j) { return A.data + j * A.ld; }

ALWAYS_INLINE Padded with_padding(const Matrix *A)
{
    Index first = -A->rows & (LANES - 1);
    return (Padded){A->data - first * (A->col_stride + 1), first, first + A->rows, A->col_stride};
}

Real load_padded(const Operand *source, const Matrix *padded)
{
    Padded A = with_padding(padded);
    Vec largest = vzero(), poison = vzero();
    for (Index j = 0; j < A.first; j++)
        for (Index i = 0; i < A.order; i += LANES) vstore(column_of(A, j) + i, vzero());
    for (Index j = A.first; j < LANES; j++) vstore(column_of(A, j), vzero());

    for (Index end = LANES; end <= A.order; end += LANES) {
        Index start = max(end - LANES, A.first), from = start - A.first, to = end - A.first;
        Operand S = block(*source, from, from, source->rows - from, to - from);
        Matrix D = block(*padded, from, from, S.rows, S.cols);
        for (Index j = 0; j < S.cols; j++) {
            D.data[j + j * A.ld] = re(at(S, j, j));
            for (Index i = j + 1; i < S.cols; i++) {
                Scalar value = value_at(S, i, j);
                D.data[i + j * A.ld] = value, D.data[j + i * A.ld] = conjugate(value);
            }
        }
        if (end < A.order) {
            S = row_range(S, S.cols, S.rows), D = row_range(D, D.cols, D.rows);
            copy_block(&S, &D);
        }
        for (Index j = start; j < end; j++) {
            Vec top = vzero(), sum = vzero();
            for (Index i = end - LANES; i < A.order; i += LANES) {
                Vec a = vload(column_of(A, j) + i);
                top = vmax(top, vabs(a)), sum += a - a;
            }
            largest = vmax(largest, top), poison += sum;
        }
    }
    return vspread_largest(largest)[0] + vsum_reals(poison);
}

void scale_padded(Real factor, const Matrix *padded)
{
    Padded A = with_padding(padded);
    for (Index j = A.first; j < A.order; j++)
        for (Index i = vector_start(j); i < A.order; i += LANES)
            vstore(column_of(A, j) + i, vload(column_of(A, j) + i) * factor);
}

typedef struct {
    Scalar *v, *w; /* the update that is still to be made */
    Scalar *x, *z; /* the next column, below its subdiagonal element, and A x */
} Vectors;

ALWAYS_INLINE Vec visit_rows(ColumnGroup *group, Scalar *columns, Index ld, Vectors u, Index i,
                             bool is_mirrored)
{
    RowFactors rows = {vload(u.v + i), vload(u.w + i), vload(u.x + i)};
    Vec a[GROUP];
    FOR_GROUP(j) a[j] = updated_column(group, j, rows, vload(columns + j * ld + i));
    FOR_GROUP(j) vstore(columns + j * ld + i, a[j]);
    if (is_mirrored) add_column_products(group, a, rows.x);
    return add_row_products(group, a, vzero()) + vload(u.z + i);
}

ALWAYS_INLINE void visit_group(Padded A, Index j, Vectors u)
{
    ColumnGroup group;
    open_group(&group, u.v + j, u.w + j, u.x + j);
    Index top = vector_start(j);
    Vec z = visit_rows(&group, column_of(A, j), A.ld, u, top, false);
    if (top + LANES < A.order) {
        for (Index i = top + LANES; i < A.order; i += LANES)
            vstore(u.z + i, visit_rows(&group, column_of(A, j), A.ld, u, i, true));
        Mask own =
            reals_between((j - top) * REALS_PER_SCALAR, (j - top) * REALS_PER_SCALAR + PARTS);
        z = vselect(own, z + column_products(&group), z);
    }
    vstore(u.z + top, z);
}

/* Successive passes run in opposite directions, so that each starts with what the cache has kept. */
ALWAYS_INLINE void update_and_multiply(Padded A, Index from, Vectors u)
{
    Index left = from & -(Index)GROUP, step = from % 2 ? -GROUP : GROUP;
    Index j = step > 0 ? left : A.order - GROUP;
    for (Index count = A.order - left; count > 0; count -= GROUP, j += step) visit_group(A, j, u);
}

ALWAYS_INLINE Mask lanes_from(Index lane) { return lanes_between(lane, LANES); }

/* Column k with the pending update: gives its first two elements, moves the rest to x, clears z
 * and returns the square of x's norm. */
ALWAYS_INLINE Real take_column(Padded A, Index k, Vectors u, Real *diagonal, Scalar *alpha)
{
    const Scalar *a = column_of(A, k);
    Scalar v_k = conjugate(u.v[k]), w_k = conjugate(u.w[k]);
    *diagonal = re(a[k]) - 2 * re(mul(u.v[k], w_k));
    *alpha = a[k + 1] - mul(u.v[k + 1], w_k) - mul(u.w[k + 1], v_k);
    Factor by_v = factor_of(v_k), by_w = factor_of(w_k);
    Vec squares = vzero();
    Index top = vector_start(k + 1);
    for (Index i = top; i < A.order; i += LANES) {
        Vec x = vsubtract_scaled(vload(a + i), by_v, vload(u.w + i));
        x = vsubtract_scaled(x, by_w, vload(u.v + i));
        if (i == top) x = vselect(lanes_from(k + 2 - top), x, vzero());
        vstore(u.x + i, x);
        vstore(u.z + i, vzero());
        squares = vfma(x, x, squares);
    }
    return vsum_reals(squares);
}

/* Turns x and z into the next update: v, which goes to column k, and w. */
ALWAYS_INLINE void form_update(Padded A, Index k, Reflector h, Vectors u)
{
    Index top = vector_start(k + 1), head = k + 1 - top;
    const Scalar *next = column_of(A, k + 1);
    Factor inverse = factor_of(h.inverse), tau = factor_of(h.tau);
    Vec dot = vzero();
    for (Index i = top; i < A.order; i += LANES) {
        Vec v = vscale(inverse, vload(u.x + i));
        Vec product = vadd_scaled(vload(next + i), inverse, vload(u.z + i));
        if (i == top) {
            Index lane = head * REALS_PER_SCALAR;
            v = vselect(reals_between(lane, lane + 1), vsplat(1), v);
            product = vselect(lanes_from(head), product, vzero());
        }
        dot = vfma(v, product, dot);
        vstore(u.v + i, v);
        vstore(u.w + i, vscale(tau, product));
    }
    Vec correction = vsplat(abs_squared(h.tau) / 2 * vsum_reals(dot));
    for (Index i = top; i < A.order; i += LANES)
        vstore(u.w + i, vfnma(correction, vload(u.v + i), vload(u.w + i)));
}

static inline bool is_zero(const Scalar *x, Index n)
{
    while (n > 0 && x[n - 1] == 0) n--;
    return n == 0;
}

void reduce_padded(const Matrix *padded, Real *d, Real *e, Scalar *tau)
{
    Padded A = with_padding(padded);
    Index last = A.order - 1;
    Vectors u = {column_of(A, last + 1), column_of(A, last + 2), column_of(A, last + 3),
                 column_of(A, last + 4)};
    for (Index i = 0; i < A.order; i += LANES) vstore(u.v + i, vzero()), vstore(u.w + i, vzero());

    for (Index k = A.first; k < last; k++) {
        Scalar alpha;
        Real tail_squared = take_column(A, k, u, d++, &alpha);
        Reflector h = !IS_COMPLEX && k + 1 == last
                          ? (Reflector){re(alpha), 0, 0}
                          : reflector_for(alpha, tail_squared, u.x + k + 2, last - k - 1);
        *e++ = h.beta, *tau++ = h.tau;
        if (k + 1 == last) break;
        update_and_multiply(A, k + 1, u);
        u.v = column_of(A, k);
        form_update(A, k, h, u);
        /* A reflector that only turns a phase must leave the diagonal exactly as it is. */
        if (IS_COMPLEX && unlikely(tail_squared == 0) && is_zero(u.x + k + 2, last - k - 1))
            u.w[k + 1] = 0;
    }
    *d = re(column_of(A, last)[last]) - 2 * re(mul(u.v[last], conjugate(u.w[last])));
    if (A.first < last) column_of(A, last - 1)[last] = 1;
}
