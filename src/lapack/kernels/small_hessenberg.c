#include "lapack/kernels/small_hessenberg.h"

#include "blas/kernels/simd.h"
#include "lapack/kernels/quick_reflector.h"
#include "lapack/qr/householder.h"

/* Annihilates the column a below its element k. v gets the reflector, from the start of the vector
 * that holds that element. Returns tau. */
ALWAYS_INLINE Scalar take_reflector(Scalar *a, Index k, Index end, Scalar *v)
{
    Index top = k & -(Index)LANES;
    Vec squares = vzero();
    for (Index i = top; i < end; i += LANES) {
        Vec x = vselect(lanes_between(k + 1 - i, LANES), vload(a + i), vzero());
        squares = vfma(x, x, squares);
    }
    Real tail = vsum_reals(squares);
    Reflector h;
    if (is_safe_square(tail) && is_safe_square(tail + abs_squared(a[k]))) {
        h = reflector_in_range(a[k], tail);
    } else {
        h.tau = annihilate(vector(a + k, end - k));
        h.beta = re(a[k]), h.inverse = 1;
    }
    for (Index i = top; i < end; i += LANES) {
        Mask below = lanes_between(k + 1 - i, LANES), head = lanes_between(k - i, k + 1 - i);
        Vec x = vload(a + i), scaled = vscale(factor_of(h.inverse), x);
        vstore(a + i, vselect(below, scaled, vselect(head, vsplat_scalar(h.beta), x)));
        vstore(v + i, vselect(below, scaled, vselect(head, vsplat_scalar(1), vzero())));
    }
    return h.tau;
}

/* X := X H on so many vectors of rows, in the columns [k, end). */
ALWAYS_INLINE void reflect_strip(int vectors, Scalar *x, Index ld, Index k, Index end, Scalar tau,
                                 const Scalar *v)
{
    Vec y[4];
    UNROLLED
    for (int i = 0; i < vectors; i++) y[i] = vload(x + k * ld + i * LANES);
    for (Index j = k + 1; j < end; j++) {
        UNROLLED
        for (int i = 0; i < vectors; i++)
            y[i] = vadd_scaled(y[i], factor_of(v[j]), vload(x + j * ld + i * LANES));
    }
    UNROLLED
    for (int i = 0; i < vectors; i++) y[i] = vscale(factor_of(tau), y[i]);
    for (Scalar *c = x + k * ld; k < end; k++, c += ld) {
        Factor f = factor_of(conjugate(v[k]));
        UNROLLED
        for (int i = 0; i < vectors; i++)
            vstore(c + i * LANES, vsubtract_scaled(vload(c + i * LANES), f, y[i]));
    }
}

static void reflect_from_right(const Matrix *X, Index k, Index end, Scalar tau, const Scalar *v)
{
    Index i = 0, ld = X->col_stride, rows = X->rows;
    for (; rows - i > 3 * LANES; i += 4 * LANES) reflect_strip(4, X->data + i, ld, k, end, tau, v);
    if (rows - i > LANES) reflect_strip(2, X->data + i, ld, k, end, tau, v), i += 2 * LANES;
    if (rows > i) reflect_strip(1, X->data + i, ld, k, end, tau, v);
}

/* A := H^H A, in the columns from k. */
ALWAYS_INLINE void reflect_from_left(Matrix A, Index k, Scalar tau, const Scalar *v)
{
    Index top = k & -(Index)LANES;
    for (Scalar *a = &at(A, 0, k); k < A.cols; k++, a += A.col_stride) {
        Vec straight = vzero(), crossed = vzero();
        for (Index i = top; i < A.rows; i += LANES) {
            straight = vfma(vload(v + i), vload(a + i), straight);
            if (IS_COMPLEX) crossed = vfma(vtimes_i(vload(v + i)), vload(a + i), crossed);
        }
        Factor f =
            factor_of(mul(conjugate(tau), make_scalar(vsum_reals(straight), vsum_reals(crossed))));
        for (Index i = top; i < A.rows; i += LANES)
            vstore(a + i, vsubtract_scaled(vload(a + i), f, vload(v + i)));
    }
}

void reduce_padded_to_hessenberg(const Matrix *A, Index from, Scalar *tau, const Matrix *Q,
                                 Scalar *v)
{
    for (Index j = from, end = A->rows; j < end - 1; j++) {
        if (!IS_COMPLEX && j == end - 2) tau[j] = 0;
        else tau[j] = take_reflector(&at(*A, 0, j), j + 1, end, v);
        if (tau[j] == 0) continue;
        reflect_from_right(A, j + 1, end, tau[j], v);
        reflect_from_left(*A, j + 1, tau[j], v);
        if (Q->rows) reflect_from_right(Q, j + 1, end, tau[j], v);
    }
}
