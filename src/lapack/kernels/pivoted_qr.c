/* The inner loops of QR with column pivoting. */
#include "lapack/kernels/pivoted_qr.h"

#include "blas/kernels/products.h"
#include "blas/level1/level1.h"
#include "lapack/kernels/lines.h"
#include "lapack/qr/householder.h"

enum { GROUP = 4 };

ALWAYS_INLINE Real contiguous_norm(const Scalar *x, Index n)
{
    Vec even = vload_masked(x + n / LANES * LANES, first_lanes(n % LANES)), odd = vzero();
    even *= even;
    for (Index i = 0; i + LANES <= n; i += LANES) {
        odd = vfma(vload(x + i), vload(x + i), odd);
        SWAP(even, odd);
    }
    Real squared = vsum_reals(even + odd);
    return is_safe_square(squared) ? sqrt(squared) : n ? norm2(vector(x, n)) : 0;
}

void find_column_norms(const Matrix *A, ColumnNorm *norms)
{
    for (Index j = 0; j < A->cols; j++)
        norms[j] = exact_norm(A->row_stride == 1 ? contiguous_norm(&at(*A, 0, j), A->rows)
                                                 : norm2(column(*A, j)));
}

ALWAYS_INLINE void project(const int count, const Matrix *Q, const Scalar *x, ColumnNorm *norm)
{
    const int chains = MOST_PROJECTIONS / count;
    const Index m = Q->rows, ld = Q->col_stride;
    const Scalar *q = Q->data;
    Products sums[MOST_PROJECTIONS] = {0};
    Index i = 0;
    for (; i + chains * LANES <= m; i += chains * LANES) {
        UNROLLED
        for (int s = 0; s < chains * count; s++) {
            Index row = i + s / count * LANES;
            sums[s] = add_products(sums[s], vload(q + s % count * ld + row), vload(x + row));
        }
    }
    for (; i < m; i += LANES) {
        Mask rows = first_lanes(min(m - i, LANES));
        UNROLLED
        for (int j = 0; j < count; j++)
            sums[j] = add_products(sums[j], vload_masked(q + j * ld + i, rows),
                                   vload_masked(x + i, rows));
    }
    UNROLLED
    for (int s = count; s < chains * count; s++) {
        sums[s % count].straight += sums[s].straight;
        sums[s % count].crossed += sums[s].crossed;
    }
    UNROLLED
    for (int j = 0; j < count; j++) downdate(norm, total_product(sums[j], true));
}

void downdate_along(const Matrix *Q, const Scalar *x, ColumnNorm *norm)
{
    if (Q->cols == 1) project(1, Q, x, norm);
    else if (Q->cols == 2) project(2, Q, x, norm);
    else if (Q->cols == 3) project(3, Q, x, norm);
    else project(4, Q, x, norm);
}

/* Turns x, from element k on, into a reflector, which v also receives whole, with zeros before it. */
ALWAYS_INLINE Scalar reflect_column(Scalar *x, Index k, Index m, Scalar *v)
{
    const Index first = k / LANES * LANES;
    const Index lane = (k - first) * REALS_PER_SCALAR;
    const Mask below = lanes_between(k + 1 - first, LANES),
               head_lane = reals_between(lane, lane + 1);
    Vec start = vselect(below, vload(x + first), vzero()), even = start * start, odd = vzero();
    for (Index i = first + LANES; i < m; i += LANES) {
        odd = vfma(vload(x + i), vload(x + i), odd);
        SWAP(even, odd);
    }
    Scalar head = x[k], tau, scale = 1;
    Real rest = vsum_reals(even + odd), squared = abs_squared(head) + rest;
    if (rest > 0 && is_safe_square(squared)) {
        Real beta = -copysign(sqrt(squared), re(head));
        Scalar gap = head - beta;
        scale = IS_COMPLEX ? conjugate(gap) / abs_squared(gap) : 1 / re(gap);
        tau = -gap / beta, head = beta;
    } else {
        tau = make_reflector(&head, vector(x + k + 1, m - k - 1));
        start = vselect(below, vload(x + first), vzero());
    }

    Factor f = factor_of(scale);
    start = vscale(f, start);
    vstore(x + first, vselect(below, start, vload(x + first)));
    vstore(v + first, vselect(head_lane, vsplat(1), start));
    for (Index i = first + LANES; i < m; i += LANES) {
        Vec scaled = vscale(f, vload(x + i));
        vstore(x + i, scaled), vstore(v + i, scaled);
    }
    x[k] = head;
    return tau;
}

/* C := (I - weight v v^H) C, for a few columns, on whole vectors from row `first` on. */
ALWAYS_INLINE void reflect_group(const int count, Scalar weight, const Scalar *v, Index first,
                                 Index m, Scalar *c, Index ld)
{
    Products sums[GROUP] = {0};
    for (Index i = first; i < m; i += LANES) {
        UNROLLED
        for (int j = 0; j < count; j++)
            sums[j] = add_products(sums[j], vload(v + i), vload(c + j * ld + i));
    }
    Factor f[GROUP];
    UNROLLED
    for (int j = 0; j < count; j++) f[j] = factor_of(mul(weight, total_product(sums[j], true)));
    for (Index i = first; i < m; i += LANES) {
        Vec x = vload(v + i);
        UNROLLED
        for (int j = 0; j < count; j++)
            vstore(c + j * ld + i, vsubtract_scaled(vload(c + j * ld + i), f[j], x));
    }
}

void pivoted_qr_in_cache(const PivotedQr *p, const Matrix *W)
{
    const Index m = W->rows, n = p->A.cols, width = W->cols, ld = W->col_stride;
    Scalar *const w = W->data, *const v = w + width * ld;
    ColumnNorm *const norms = p->norms;
    for (Index j = 0; m % LANES && j < width; j++) {
        Scalar *last = w + j * ld + m / LANES * LANES;
        vstore(last, vload_masked(last, first_lanes(m % LANES)));
    }

    for (Index k = 0; k < min(m, n); k++) {
        Index best = k;
        Real largest = norms[k].estimate;
        for (Index j = k + 1; j < n; j++) {
            best = norms[j].estimate > largest ? j : best;
            largest = norms[j].estimate > largest ? norms[j].estimate : largest;
        }
        for (Index i = 0; i < m; i += LANES) {
            Vec held = vload(w + best * ld + i);
            vstore(w + best * ld + i, vload(w + k * ld + i));
            vstore(w + k * ld + i, held);
        }
        swap_labels(p, k, best);
        if (p->offset && best != k)
            swap_vectors(block(p->A, 0, k, p->offset, 1), block(p->A, 0, best, p->offset, 1));

        Scalar weight = conjugate(p->tau[k] = reflect_column(w + k * ld, k, m, v));
        Index first = k / LANES * LANES, j = weight == 0 ? width : k + 1;
        for (; j + GROUP <= width; j += GROUP)
            reflect_group(GROUP, weight, v, first, m, w + j * ld, ld);
        for (; j < width; j++) reflect_group(1, weight, v, first, m, w + j * ld, ld);

        for (j = k + 1; j < n; j++) {
            downdate(&norms[j], w[j * ld + k]);
            if (unlikely(!is_reliable(&norms[j])))
                norms[j] = exact_norm(contiguous_norm(w + j * ld + k + 1, m - k - 1));
        }
    }
}
