#include "lapack/kernels/francis.h"

#include "blas/kernels/quick_scalar.h"
#include "blas/kernels/simd.h"
#include "core/threads.h"
#include "lapack/qr/householder.h"

/* The vectors in a strip of rows: three columns of it stay in registers. */
enum { STRIP = REGISTERS == 32 ? (IS_COMPLEX ? 4 : 6) : 2 };

/* The positions that a bulge passes before the distant rows and columns catch up. */
enum { WINDOW = LANES > 8 ? LANES : 8 };

ALWAYS_INLINE ShortReflector short_reflector(Scalar tau, Scalar v0, Scalar v1)
{
    return (ShortReflector){{v0, v1}, {tau, mul(tau, conjugate(v0)), mul(tau, conjugate(v1))}};
}

ALWAYS_INLINE ShortReflector conjugate_reflector_if(bool wanted, ShortReflector r)
{
    if (!IS_COMPLEX || !wanted) return r;
    return (ShortReflector){{conjugate(r.v[0]), conjugate(r.v[1])},
                            {conjugate(r.w[0]), conjugate(r.w[1]), conjugate(r.w[2])}};
}

ALWAYS_INLINE Scalar find_reflector(Scalar x0, Scalar x1, Scalar x2, ShortReflector *r)
{
    Real squared = abs_squared(x0) + (abs_squared(x1) + abs_squared(x2));
    if (unlikely(!(squared > SAFE_MIN / ULP && squared < REAL_MAX / 8) || (x1 == 0 && x2 == 0))) {
        Scalar x[3] = {x0, x1, x2}, tau = annihilate(vector(x, 3));
        *r = short_reflector(tau, x[1], x[2]);
        return x[0];
    }
    if (IS_COMPLEX) {
        Real beta = -copysign(sqrt(squared), re(x0));
        Scalar gap = x0 - beta, inverse = conjugate(gap) * (1 / abs_squared(gap));
        *r = short_reflector(-gap / beta, mul(x1, inverse), mul(x2, inverse));
        return beta;
    }
    /* Each step waits for the one before, so the sign is taken out of the way of the square root. */
    Real sign = copysign((Real)1, re(x0)), length = sqrt(squared), gap = fabs(re(x0)) + length;
    *r = short_reflector(gap / length, sign * x1 / gap, sign * x2 / gap);
    return -sign * length;
}

/* The scalar and the vector form round alike. */
ALWAYS_INLINE void reflect_scalars(int order, ShortReflector r, Scalar *x0, Scalar *x1, Scalar *x2)
{
    Scalar first = *x0, second = *x1, third = order == 3 ? *x2 : 0;
    Scalar sum = less_product(first, -r.v[0], second);
    if (order == 3) sum = less_product(sum, -r.v[1], third);
    *x0 = less_product(first, r.w[0], sum);
    *x1 = less_product(second, r.w[1], sum);
    if (order == 3) *x2 = less_product(third, r.w[2], sum);
}

ALWAYS_INLINE void reflect_vectors(int order, ShortReflector r, Vec *x0, Vec *x1, Vec *x2)
{
    Vec sum = vadd_scaled(*x0, factor_of(r.v[0]), *x1);
    if (order == 3) sum = vadd_scaled(sum, factor_of(r.v[1]), *x2);
    *x0 = vsubtract_scaled(*x0, factor_of(r.w[0]), sum);
    *x1 = vsubtract_scaled(*x1, factor_of(r.w[1]), sum);
    if (order == 3) *x2 = vsubtract_scaled(*x2, factor_of(r.w[2]), sum);
}

ALWAYS_INLINE void reflect_rows(int order, ShortReflector r, Scalar *x, Index rows, Index down,
                                Index across)
{
#pragma GCC unroll 1
    for (Index i = 0; i < rows; i++, x += down)
        reflect_scalars(order, r, x, x + across, x + (order - 1) * across);
}

ALWAYS_INLINE Vec load_rows(bool masked, const Scalar *x, Mask mask)
{
    return masked ? vload_masked(x, mask) : vload(x);
}

ALWAYS_INLINE void store_rows(bool masked, Scalar *x, Vec v, Mask mask)
{
    if (masked) vstore_masked(x, mask, v);
    else vstore(x, v);
}

/* Consecutive reflectors on a strip of rows: each loads one column and stores one. */
ALWAYS_INLINE void reflect_strip(int order, int vectors, bool masked, const ShortReflector *list,
                                 Index count, bool conjugates, Scalar *x, Index rows, Index across)
{
    Mask masks[STRIP];
    Vec x0[STRIP], x1[STRIP];
    UNROLLED
    for (int i = 0; i < vectors; i++) {
        masks[i] = lanes_between(0, rows - i * LANES);
        x0[i] = load_rows(masked, x + i * LANES, masks[i]);
        x1[i] = order == 3 ? load_rows(masked, x + across + i * LANES, masks[i]) : vzero();
    }
    for (Index k = 0; k < count; k++, x += across) {
        ShortReflector r = conjugate_reflector_if(conjugates, list[k]);
        UNROLLED
        for (int i = 0; i < vectors; i++) {
            Vec next = load_rows(masked, x + (order - 1) * across + i * LANES, masks[i]);
            reflect_vectors(order, r, &x0[i], order == 3 ? &x1[i] : &next, &next);
            store_rows(masked, x + i * LANES, x0[i], masks[i]);
            x0[i] = order == 3 ? x1[i] : next, x1[i] = next;
        }
    }
    UNROLLED
    for (int i = 0; i < vectors; i++) {
        store_rows(masked, x + i * LANES, x0[i], masks[i]);
        if (order == 3) store_rows(masked, x + across + i * LANES, x1[i], masks[i]);
    }
}

ALWAYS_INLINE void replay_on_strip(int vectors, bool masked, const Chase *chases, Index count,
                                   bool conjugates, Matrix X, Index first)
{
    for (const Chase *c = chases; c < chases + count; c++) {
        Index steps = c->to - c->from, across = X.col_stride;
        Index triples = c->order == 3 ? min(steps, c->end - 2 - c->from) : 0;
        Scalar *x = &at(X, 0, c->from - first);
        if (triples > 0)
            reflect_strip(3, vectors, masked, c->reflectors, triples, conjugates, x, X.rows,
                          across);
        if (steps > triples)
            reflect_strip(2, vectors, masked, c->reflectors + triples, steps - triples, conjugates,
                          x + triples * across, X.rows, across);
    }
}

void replay_chases(const Chase *chases, Index count, bool conjugates, const Matrix *X, Index first)
{
    for (Index i = 0; i < X->rows; i += STRIP * LANES) {
        Matrix strip = row_range(*X, i, min(i + STRIP * LANES, X->rows));
        if (strip.rows == STRIP * LANES)
            replay_on_strip(STRIP, false, chases, count, conjugates, strip, first);
        else if (strip.rows > STRIP / 2 * LANES)
            replay_on_strip(STRIP, true, chases, count, conjugates, strip, first);
        else if (STRIP > 2 && strip.rows > LANES)
            replay_on_strip(STRIP / 2, true, chases, count, conjugates, strip, first);
        else replay_on_strip(1, true, chases, count, conjugates, strip, first);
    }
}

/* One window's reflectors on contiguous rows, LANES of them at a time, transposed in registers. A
 * reflector of order 2 at the end of the matrix meets a lane of zeros. */
ALWAYS_INLINE void replay_on_tiles(int order, const Chase *c, bool conjugates, Matrix X)
{
    Index count = c->to - c->from;
    for (Scalar *x = X.data; X.rows > 0; X.rows -= LANES, x += LANES * X.row_stride) {
        Vec tile[WINDOW];
        UNROLLED
        for (int k = 0; k < WINDOW; k++) {
            int i = k % LANES, j = k - i;
            tile[k] =
                load_rows(X.cols < WINDOW, x + i * X.row_stride + j, lanes_between(0, X.cols - j));
            if (i == LANES - 1) vtranspose(tile + j);
        }
        UNROLLED
        for (int k = 0; k <= WINDOW - order; k++)
            if (k < count)
                reflect_vectors(order, conjugate_reflector_if(conjugates, c->reflectors[k]),
                                &tile[k], &tile[k + 1], &tile[k + order - 1]);
        UNROLLED
        for (int k = 0; k < WINDOW; k++) {
            int i = k % LANES, j = k - i;
            if (i == 0) vtranspose(tile + j);
            store_rows(X.cols < WINDOW, x + i * X.row_stride + j, tile[k],
                       lanes_between(0, X.cols - j));
        }
    }
}

static NEVER_INLINE void catch_up(const Chase *c, bool conjugates, const Matrix *X)
{
    if (X->row_stride == 1) replay_chases(c, 1, conjugates, X, c->from);
    else if (IS_COMPLEX && c->order == 2) replay_on_tiles(2, c, conjugates, *X);
    else replay_on_tiles(3, c, conjugates, *X);
}

/* Reflects x, the bulge's column, to its first element, and leaves the next such column in it. */
ALWAYS_INLINE ShortReflector step(int order, Matrix H, Index k, bool enters, Index end, Range near,
                                  Scalar x[3])
{
    Index down = H.row_stride, across = H.col_stride;
    Scalar *corner = &at(H, k, k), b[3][3];
    ShortReflector r;
    Scalar beta = find_reflector(x[0], x[1], order == 3 ? x[2] : 0, &r);
    if (!enters)
        corner[-across] = beta, corner[down - across] = corner[(order - 1) * down - across] = 0;

    /* The next reflector waits only for the elements by the diagonal, so they come first. */
    ShortReflector left = conjugate_reflector_if(true, r);
    UNROLLED
    for (int j = 0; j < order; j++) {
        UNROLLED
        for (int i = 0; i < order; i++) b[i][j] = corner[i * down + j * across];
        reflect_scalars(order, left, &b[0][j], &b[1][j], &b[2][j]);
    }
    UNROLLED
    for (int i = order - 1; i >= 0; i--) {
        reflect_scalars(order, r, &b[i][0], &b[i][1], &b[i][2]);
        UNROLLED
        for (int j = 0; j < order; j++) corner[i * down + j * across] = b[i][j];
        if (i > 0) x[i - 1] = b[i][0];
    }
    if (k + order < end) {
        reflect_rows(order, r, corner + order * down, 1, down, across);
        x[order - 1] = corner[order * down];
    }
    reflect_rows(order, left, corner + order * across, near.to - k - order, across, down);
    reflect_rows(order, r, &at(H, near.from, k), k - near.from, down, across);
    return r;
}

void chase_francis_bulge(const Matrix *H, const Chase *chase, const Scalar *start, Index first_row,
                         Index last_column)
{
    Matrix A = *H;
    Index k = chase->from, end = chase->end, order = IS_COMPLEX ? chase->order : 3;
    Scalar x[3] = {0};
    for (Index i = 0; i < min(order, end - k); i++) x[i] = start ? start[i] : at(A, k + i, k - 1);

    for (ShortReflector *record = chase->reflectors; k < chase->to;) {
        Chase part = {record, k, min(k + WINDOW + 1 - order, chase->to), end, order};
        Index edge = min(part.to + order - 1, end), width = edge - k;

        /* What does not fill a vector is done at once, in the shadow of the divisions. */
        Range near = {k - (k - first_row) % LANES, edge + (last_column - edge) % LANES};
        for (; order == 3 && k < min(part.to, end - 2); k++, start = NULL)
            *record++ = step(3, A, k, start, end, near, x);
        for (; k < part.to; k++, start = NULL) *record++ = step(2, A, k, start, end, near, x);

        Matrix right = transposed(block(A, part.from, near.to, width, last_column - near.to));
        Matrix above = block(A, first_row, part.from, near.from - first_row, width);
        if (right.rows > 0) catch_up(&part, true, &right);
        if (above.rows > 0) catch_up(&part, false, &above);
    }
}
