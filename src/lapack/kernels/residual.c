#include "lapack/kernels/residual.h"

#include "blas/kernels/products.h"
#include "blas/kernels/simd.h"

/* How many of the line's elements go in vectors; the others go one by one. */
static inline Index vector_count(const Operand *a)
{
    return a->row_stride == 1 && a->rows > 3 ? a->rows : 0;
}

void subtract_column(const Operand *line, Scalar x, Scalar *r, Scalar *sizes)
{
    Operand a = *line;
    Factor factor = factor_of(x);
    Vec size = vsplat(abs1(x));
    Index n = vector_count(&a), i = 0;
    for (; i + LANES <= n; i += LANES) {
        Vec v = vconj_if(a.conjugate, vload(a.data + i));
        vstore(r + i, vsubtract_scaled(vload(r + i), factor, v));
        vstore(sizes + i, vfma(vabs(v), size, vload(sizes + i)));
    }
    if (i < n) {
        Mask tail = first_lanes(n - i);
        Vec v = vconj_if(a.conjugate, vload_masked(a.data + i, tail));
        vstore_masked(r + i, tail, vsubtract_scaled(vload_masked(r + i, tail), factor, v));
        vstore_masked(sizes + i, tail, vfma(vabs(v), size, vload_masked(sizes + i, tail)));
    }
    for (i = n; i < a.rows; i++) {
        r[i] -= mul(value_at(a, i, 0), x);
        sizes[i] += abs1(element(a, i)) * abs1(x);
    }
}

typedef struct {
    Products products;
    Vec size;
} RowSums;

ALWAYS_INLINE void add_to_row(RowSums *sums, Vec a, Vec x)
{
    sums->products = add_products(sums->products, a, x);
    sums->size = vfma(vabs(a), vabs1(x), sums->size);
}

void subtract_row(const Operand *line, const Scalar *x, Scalar *r, Scalar *size)
{
    Operand a = *line;
    Index n = vector_count(&a), i = 0;
    if (n) {
        RowSums sums = {{vzero(), vzero()}, vzero()};
        for (; i + LANES <= n; i += LANES)
            add_to_row(&sums, vconj_if(a.conjugate, vload(a.data + i)), vload(x + i));
        Mask tail = first_lanes(n - i);
        add_to_row(&sums, vconj_if(a.conjugate, vload_masked(a.data + i, tail)),
                   vload_masked(x + i, tail));
        *r -= total_product(sums.products, false);
        *size += vsum_reals(sums.size);
    }
    for (i = n; i < a.rows; i++) {
        *r -= mul(value_at(a, i, 0), x[i]);
        *size += abs1(element(a, i)) * abs1(x[i]);
    }
}
