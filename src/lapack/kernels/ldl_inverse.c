/* The inverse grows by a step at a time, from the last. With X that of the step's Schur complement,
 * it gains the columns -X L21 and the corner D^-1 + L21' X L21. X is held whole, with its rows in the
 * order in which they came, so that an interchange only changes which row is which. */
#include "blas/kernels/products.h"
#include "lapack/kernels/column_sums.h"
#include "lapack/kernels/ldl_blocks.h"

/* Up to this order X goes by scalars: a vector load would wait for the scalar stores before it. */
enum { FEW = IS_COMPLEX ? 3 : 5 };

ALWAYS_INLINE void multiply_strip(const int vectors, Matrix X, Index i, const Scalar *l, Scalar *y)
{
    Vec sums[STRIP];
    sum_columns(vectors, X.cols, X.data + i, X.col_stride, l, 1, sums);
    UNROLLED
    for (int v = 0; v < vectors; v++) vstore(y + i + v * LANES, -sums[v]);
}

/* The lanes past the end of a column hold zeros. */
static NEVER_INLINE void multiply_by_vectors(const Matrix *inverse, const Scalar *l, Scalar *y)
{
    const Matrix X = *inverse;
    Index i = 0, end = round_up(X.rows, LANES);
    for (; i + STRIP * LANES <= end; i += STRIP * LANES) multiply_strip(STRIP, X, i, l, y);
    if (end - i == 3 * LANES) multiply_strip(3, X, i, l, y);
    else if (end - i == 2 * LANES) multiply_strip(2, X, i, l, y);
    else if (end - i == LANES) multiply_strip(1, X, i, l, y);
}

/* y := -X l */
ALWAYS_INLINE void multiply(Matrix X, const Scalar *l, Scalar *y)
{
    if (X.rows > FEW) {
        multiply_by_vectors(&X, l, y);
        return;
    }
    for (Index i = 0; i < X.rows; i++) {
        Scalar sum = 0;
        for (Index j = 0; j < X.cols; j++) sum = less_product(sum, at(X, i, j), l[j]);
        y[i] = sum;
    }
}

/* c - l' y */
ALWAYS_INLINE Scalar less_inner_product(Scalar c, Index n, bool flips, const Scalar *l,
                                        const Scalar *y)
{
    Index i = 0;
    if (n >= max(LANES, FEW + 1)) {
        Products sums = {vzero(), vzero()};
        for (; i + LANES <= n; i += LANES) sums = add_products(sums, vload(l + i), vload(y + i));
        c -= total_product(sums, flips);
    }
    for (; i < n; i++) c = less_product(c, conjugate_if(flips, l[i]), y[i]);
    return c;
}

/* Adds to X the rows and columns of the step at k.  */
ALWAYS_INLINE void border(const Ldl *F, Index k, const int order, const Index *place, Matrix X,
                          Matrix L)
{
    const bool flips = F->symmetry == HERMITIAN;
    const Index m = X.rows;
    Scalar inverse[3]; /* the lower triangle of the block's */
    if (order == 1) inverse[0] = over(1, single_of(F->symmetry, ldl_at(F, k, k)));
    else {
        Pair D = pair_at(F, k);
        inverse[0] = over(D.first, D.above), inverse[1] = -over(D.cross, D.above),
        inverse[2] = over(D.second, D.below);
    }
    for (Index j = 0; m > 0 && j < order; j++) {
        Matrix multipliers = ldl_column(F, k + j);
        Scalar *y = &at(X, 0, m + j);
        for (Index i = 0; i < m; i++) at(L, place[i], j) = element(multipliers, F->A.rows - 1 - i);
        multiply(X, &at(L, 0, j), y);
        for (Index i = 0; i < m; i++) at(X, m + j, i) = conjugate_if(flips, y[i]);
    }
    UNROLLED
    for (int j = 0; j < order; j++) {
        UNROLLED_FROM (i, j, order) {
            Scalar x = less_inner_product(inverse[i + j], m, flips, &at(L, 0, i), &at(X, 0, m + j));
            at(X, m + j, m + i) = conjugate_if(flips, x);
            at(X, m + i, m + j) = flips && i == j ? re(x) : x;
        }
    }
}

void invert_small_ldl(const Ldl *factors, Index first)
{
    const Ldl F = held_by_columns(factors);
    const Index n = F.A.rows, ld = round_up(n - first, LANES), size = (n - first + 2) * ld;
    OPEN_SCRATCH(scratch);
    _Alignas(CACHE_LINE) Scalar few[512];
    Scalar *room = size <= COUNT_OF(few) ? few : take(&scratch, Scalar, size);
    Matrix L = column_major(room, ld, 2, ld), X = column_major(room + 2 * ld, 0, 0, ld);
    if (n - first > FEW) memset(X.data, 0, (size_t)((n - first) * ld) * sizeof(Scalar));

    Index place[SMALL_LDL_INVERSE]; /* in X, of A's rows from the last */
    for (Index end = n, k; end > first; end = k) {
        k = step_before(&F, end);
        Step step = step_at(&F, k);
        if (end - k == 1) border(&F, k, 1, place, X, L);
        else border(&F, k, 2, place, X, L);
        place[n - end] = n - 1 - k, place[n - 1 - k] = X.rows;
        if (F.scheme != ROOK_SEPARATE) {
            if (end - k == 2) SWAP(place[n - end], place[n - 1 - step.partner[1]]);
            SWAP(place[n - 1 - k], place[n - 1 - step.partner[0]]);
        }
        X.rows = X.cols = n - k;
    }
    for (Index j = first; j < n; j++) {
        Matrix target = ldl_column(&F, j), x = column(X, place[n - 1 - j]);
        for (Index i = j; i < n; i++) element(target, i) = element(x, place[n - 1 - i]);
    }
}
