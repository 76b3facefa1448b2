#include "lapack/kernels/francis.h"

#include "blas/kernels/simd.h"
#include "lapack/qr/householder.h"

/* The vectors in a strip of rows: three columns of it stay in registers. */
enum { STRIP = REGISTERS == 32 ? (IS_COMPLEX ? 4 : 6) : 2 };

ALWAYS_INLINE Real fused(Real a, Real b, Real c)
{
#if defined(FOR_AVX512) || defined(FOR_AVX2) || defined(FOR_NEON)
    return fma(a, b, c);
#else
    return a * b + c;
#endif
}

/* c + a b */
ALWAYS_INLINE Scalar add_product(Scalar c, Scalar a, Scalar b)
{
    if (!IS_COMPLEX) return fused(re(a), re(b), re(c));
    return make_scalar(fused(-im(a), im(b), fused(re(a), re(b), re(c))),
                       fused(im(a), re(b), fused(re(a), im(b), im(c))));
}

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
    Real beta = -copysign(sqrt(squared), re(x0));
    Scalar gap = x0 - beta, tau = make_scalar(-re(gap) / beta, -im(gap) / beta);
    Scalar inverse = IS_COMPLEX ? conjugate(gap) * (1 / abs_squared(gap)) : 1 / re(gap);
    *r = short_reflector(tau, mul(x1, inverse), mul(x2, inverse));
    return beta;
}

Scalar make_short_reflector(const Scalar x[3], ShortReflector *r)
{
    return find_reflector(x[0], x[1], x[2], r);
}

ALWAYS_INLINE void reflect_scalars(int order, ShortReflector r, Scalar *x, Index rows, Index down,
                                   Index across)
{
    for (Index i = 0; i < rows; i++, x += down) {
        Scalar x0 = x[0], x1 = x[across], x2 = order == 3 ? x[2 * across] : 0;
        Scalar sum = add_product(x0, r.v[0], x1);
        if (order == 3) sum = add_product(sum, r.v[1], x2);
        x[0] = add_product(x0, -r.w[0], sum);
        x[across] = add_product(x1, -r.w[1], sum);
        if (order == 3) x[2 * across] = add_product(x2, -r.w[2], sum);
    }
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
        Factor v0 = factor_of(r.v[0]), v1 = factor_of(r.v[1]);
        Factor w0 = factor_of(r.w[0]), w1 = factor_of(r.w[1]), w2 = factor_of(r.w[2]);
        UNROLLED
        for (int i = 0; i < vectors; i++) {
            Vec next = load_rows(masked, x + (order - 1) * across + i * LANES, masks[i]);
            Vec second = order == 3 ? x1[i] : next, sum = vadd_scaled(x0[i], v0, second);
            if (order == 3) sum = vadd_scaled(sum, v1, next);
            store_rows(masked, x + i * LANES, vsubtract_scaled(x0[i], w0, sum), masks[i]);
            x0[i] = vsubtract_scaled(second, w1, sum);
            if (order == 3) x1[i] = vsubtract_scaled(next, w2, sum);
        }
    }
    UNROLLED
    for (int i = 0; i < vectors; i++) {
        store_rows(masked, x + i * LANES, x0[i], masks[i]);
        if (order == 3) store_rows(masked, x + across + i * LANES, x1[i], masks[i]);
    }
}

ALWAYS_INLINE void reflect_rows(int order, ShortReflector r, Scalar *x, Index rows, Index down,
                                Index across)
{
    if (down != 1) {
        reflect_scalars(order, r, x, rows, down, across);
        return;
    }
    for (; rows >= LANES; rows -= LANES, x += LANES)
        reflect_strip(order, 1, false, &r, 1, false, x, LANES, across);
    if (rows > 0) reflect_strip(order, 1, true, &r, 1, false, x, rows, across);
}

void reflect_short(const ShortReflector *r, bool conjugates, const Matrix *X)
{
    ShortReflector used = conjugate_reflector_if(conjugates, *r);
    if (X->cols == 3) reflect_rows(3, used, X->data, X->rows, X->row_stride, X->col_stride);
    else reflect_rows(2, used, X->data, X->rows, X->row_stride, X->col_stride);
}

ALWAYS_INLINE void step(int order, Matrix H, Index k, Index end, const Scalar *start,
                        Index first_row, Index last_column, ShortReflector *record)
{
    Index down = H.row_stride, across = H.col_stride;
    Scalar *corner = &at(H, k, k);
    ShortReflector r;
    if (start) {
        find_reflector(start[0], start[1], order == 3 ? start[2] : 0, &r);
    } else {
        Scalar *x = corner - across;
        x[0] = find_reflector(x[0], x[down], order == 3 ? x[2 * down] : 0, &r);
        x[down] = x[(order - 1) * down] = 0;
    }
    *record = r;

    /* The next reflector waits only for the elements by the diagonal, so they come first. */
    ShortReflector left = conjugate_reflector_if(true, r);
    reflect_scalars(order, left, corner, order, across, down);
    reflect_scalars(order, r, corner, min(order + 1, end - k), down, across);
    reflect_rows(order, left, corner + order * across, last_column - k - order, across, down);
    reflect_rows(order, r, &at(H, first_row, k), k - first_row, down, across);
}

void chase_francis_bulge(const Matrix *H, const Chase *chase, const Scalar *start, Index first_row,
                         Index last_column)
{
    Matrix A = *H;
    Index k = chase->from, end = chase->end;
    ShortReflector *record = chase->reflectors;
    for (; chase->order == 3 && k < min(chase->to, end - 2); k++, start = NULL)
        step(3, A, k, end, start, first_row, last_column, record++);
    for (; k < chase->to; k++, start = NULL)
        step(2, A, k, end, start, first_row, last_column, record++);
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
        else replay_on_strip(STRIP / 2, true, chases, count, conjugates, strip, first);
    }
}
