/* One visit to each column per step (Howell, Demmel, Fulton, Hammarling and Marmol, "Cache efficient
 * bidiagonalization using BLAS 2.5 operators", 2008). The visit finishes the step before, applies
 * the left reflector to the top row, and adds the column to the product of A and that row.
 * The vectors are zero in rows that are done with, so no loop needs a mask. */
#include "lapack/kernels/small_bidiagonal.h"

#include "blas/kernels/products.h"
#include "lapack/kernels/quick_reflector.h"

enum { TOGETHER = IS_COMPLEX ? 2 : 4 };

#define FOR_COLUMNS(c)                                                                             \
    UNROLLED                                                                                       \
    for (int c = 0; c < TOGETHER; c++)

/* A still lacks the update -(v y^T + x w^T). */
typedef struct {
    Scalar *a;
    Index rows, cols, ld;
    Scalar *v, *y, *x, *w;
    Scalar *next_v, *row, *product;
} Sweep;

ALWAYS_INLINE Index first_row(Index k) { return k & -(Index)LANES; }
ALWAYS_INLINE Mask rows_from(Index k, Index i) { return lanes_between(k - i, LANES); }

ALWAYS_INLINE Reflector reflect_column(const Sweep *s, Index k)
{
    Scalar *a = s->a + k * s->ld, *v = s->next_v;
    Factor y = factor_of(s->y[k]), w = factor_of(s->w[k]);
    Vec squares = vzero();
    for (Index i = first_row(k); i < s->rows; i += LANES) {
        Vec column = vsubtract_scaled(vload(a + i), y, vload(s->v + i));
        column = vsubtract_scaled(column, w, vload(s->x + i));
        vstore(a + i, column);
        column = vselect(rows_from(k + 1, i), column, vzero());
        squares = vfma(column, column, squares);
    }
    Reflector h = reflector_for(a[k], vsum_reals(squares), a + k + 1, s->rows - k - 1);
    Factor inverse = factor_of(h.inverse);
    for (Index i = first_row(k); i < s->rows; i += LANES) {
        Vec column = vload(a + i), tail = vscale(inverse, column);
        Vec head = vselect(rows_from(k, i), vsplat_scalar(1), vzero());
        vstore(a + i, vselect(rows_from(k + 1, i), tail, column));
        vstore(v + i, vselect(rows_from(k + 1, i), tail, head));
        vstore(s->product + i, vzero());
    }
    return h;
}

ALWAYS_INLINE void visit_columns(const Sweep *s, Index k, Index j, Scalar weight)
{
    Scalar *a = s->a + j * s->ld;
    Factor y[TOGETHER], w[TOGETHER];
    Products sums[TOGETHER];
    FOR_COLUMNS(c)
    {
        y[c] = factor_of(s->y[j + c]), w[c] = factor_of(s->w[j + c]);
        sums[c] = (Products){vzero(), vzero()};
    }
    for (Index i = first_row(k); i < s->rows; i += LANES) {
        Vec v = vload(s->v + i), x = vload(s->x + i), next_v = vload(s->next_v + i);
        FOR_COLUMNS(c)
        {
            Vec column = vsubtract_scaled(vload(a + c * s->ld + i), y[c], v);
            column = vsubtract_scaled(column, w[c], x);
            vstore(a + c * s->ld + i, column);
            sums[c] = add_products(sums[c], next_v, column);
        }
    }
    FOR_COLUMNS(c)
    {
        s->y[j + c] = mul(weight, vsum(combine_products(sums[c], true)));
        s->row[j + c] = a[c * s->ld + k] - s->y[j + c];
        w[c] = factor_of(j + c > k + 1 ? conjugate(s->row[j + c]) : 0);
    }
    for (Index i = first_row(k); i < s->rows; i += LANES) {
        Vec sum = vload(s->product + i);
        FOR_COLUMNS(c) sum = vadd_scaled(sum, w[c], vload(a + c * s->ld + i));
        vstore(s->product + i, sum);
    }
}

/* For a row so small that it was scaled, and its first product may have underflowed. */
static NEVER_INLINE void multiply_again(Sweep s, Index k)
{
    for (Index i = k; i < s.rows; i++) s.product[i] = 0;
    for (Index j = k + 2; j < s.cols; j++)
        for (Index i = k; i < s.rows; i++)
            s.product[i] += mul(s.a[i + j * s.ld], conjugate(s.row[j]));
}

ALWAYS_INLINE Reflector reflect_row(const Sweep *s, Index k)
{
    Real squares = 0;
    Scalar overlap = 0, head = s->row[k + 1];
    for (Index j = k + 2; j < s->cols; j++) squares += abs_squared(s->row[j]);
    Reflector g = reflector_for(head, squares, s->row + k + 2, s->cols - k - 2);
    if (unlikely(squares < SAFE_MIN / (ULP * ULP)) && g.tau != 0) multiply_again(*s, k);

    s->w[k + 1] = 1;
    for (Index j = k + 2; j < s->cols; j++) {
        overlap += mul(s->y[j], conjugate(s->row[j]));
        s->a[k + j * s->ld] = s->w[j] = mul(g.inverse, s->row[j]);
    }
    /* x = conj(tau) (A - v y^T) conj(w) */
    Factor inverse = factor_of(conjugate(g.inverse)), weight = factor_of(conjugate(g.tau));
    Factor of_v = factor_of(s->y[k + 1] + mul(conjugate(g.inverse), overlap));
    for (Index i = first_row(k); i < s->rows; i += LANES) {
        Vec v = vselect(rows_from(k + 1, i), vload(s->next_v + i), vzero());
        Vec x = vadd_scaled(vload(s->a + (k + 1) * s->ld + i), inverse, vload(s->product + i));
        x = vscale(weight, vsubtract_scaled(x, of_v, v));
        vstore(s->x + i, vselect(rows_from(k + 1, i), x, vzero()));
        vstore(s->v + i, v);
    }
    return g;
}

void bidiagonalize_padded(const Bidiagonalization *b, Scalar *vectors)
{
    Index ld = b->A.col_stride, n = b->A.cols, width = n + SPARE_COLUMNS;
    Scalar *rows = vectors + 4 * ld;
    const Sweep s = {.a = b->A.data,
                     .rows = b->A.rows,
                     .cols = n,
                     .ld = ld,
                     .v = vectors,
                     .x = vectors + ld,
                     .next_v = vectors + 2 * ld,
                     .product = vectors + 3 * ld,
                     .y = rows,
                     .w = rows + width,
                     .row = rows + 2 * width};
    for (Index k = 0; k < n; k++) {
        Reflector h = reflect_column(&s, k);
        b->d[k] = h.beta, b->left_weights[k] = h.tau, b->right_weights[k] = 0;
        if (k == n - 1) break;
        for (Index j = k + 1; j < n; j += TOGETHER) visit_columns(&s, k, j, conjugate(h.tau));
        Reflector g = reflect_row(&s, k);
        b->e[k] = g.beta, b->right_weights[k] = g.tau;
    }
}
