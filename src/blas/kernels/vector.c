#include "blas/kernels/vector.h"

#include "blas/kernels/products.h"

enum { UNROLL = 4 };

/* `count` is LANES, as a constant, everywhere but at the ends of a run. */
ALWAYS_INLINE Vec load_some(const Scalar *p, Index count)
{
    bool is_whole = __builtin_constant_p(count) && count == LANES;
    return is_whole ? vload(p) : vload_masked(p, first_lanes(count));
}

ALWAYS_INLINE void store_some(Scalar *p, Index count, Vec v)
{
    if (__builtin_constant_p(count) && count == LANES) vstore(p, v);
    else vstore_masked(p, first_lanes(count), v);
}

typedef enum { AXPY, AXPBY, SCALE, SCALE_BY_REAL, CLEAR, EXCHANGE, MAP, MAP_BY_REALS } Update;

typedef struct {
    Factor xx, xy, yx, yy;
} Coefficients;

ALWAYS_INLINE void update_lanes(Update update, Coefficients k, Scalar *xs, Scalar *ys, Index count)
{
    Vec x = load_some(xs, count), y = load_some(ys, count);
    switch (update) {
    case AXPY: store_some(ys, count, vadd_scaled(y, k.yx, x)); break;
    case AXPBY: store_some(ys, count, vadd_scaled(vscale(k.yy, y), k.yx, x)); break;
    case SCALE: store_some(ys, count, vscale(k.yy, y)); break;
    case SCALE_BY_REAL: store_some(ys, count, k.yy.real * y); break;
    case CLEAR: store_some(ys, count, vzero()); break;
    case EXCHANGE:
        store_some(xs, count, y);
        store_some(ys, count, x);
        break;
    case MAP:
        store_some(ys, count, vadd_scaled(k.yy.real * y, k.yx, x));
        store_some(xs, count, vadd_scaled(k.xx.real * x, k.xy, y));
        break;
    case MAP_BY_REALS:
        store_some(ys, count, vfma(k.yx.real, x, k.yy.real * y));
        store_some(xs, count, vfma(k.xy.real, y, k.xx.real * x));
    }
}

ALWAYS_INLINE void update_runs(Update update, Coefficients k, Index n, Scalar *x, Scalar *y)
{
    Index i = 0;
    if (n >= 16 * LANES) { /* aligns the stores; no element's arithmetic depends on its lane */
        i = (Index)(-(uintptr_t)y % VECTOR_BYTES / sizeof(Scalar));
        if (i) update_lanes(update, k, x, y, i);
    }
    for (; i + UNROLL * LANES <= n; i += UNROLL * LANES) {
        UNROLLED
        for (int u = 0; u < UNROLL; u++)
            update_lanes(update, k, x + i + u * LANES, y + i + u * LANES, LANES);
    }
    for (; i + LANES <= n; i += LANES) update_lanes(update, k, x + i, y + i, LANES);
    if (i < n) update_lanes(update, k, x + i, y + i, n - i);
}

void axpy_run(Index n, Scalar alpha, const Scalar *x, bool conjugate, Scalar *y)
{
    update_runs(AXPY, (Coefficients){.yx = factor_conjugating(conjugate, alpha)}, n, (Scalar *)x,
                y);
}

void axpby_run(Index n, Scalar alpha, const Scalar *x, Scalar beta, Scalar *y)
{
    Coefficients k = {.yx = factor_of(alpha), .yy = factor_of(beta)};
    update_runs(AXPBY, k, n, (Scalar *)x, y);
}

void scale_run(Index n, Scalar alpha, Scalar *x)
{
    update_runs(SCALE, (Coefficients){.yy = factor_of(alpha)}, n, x, x);
}

void scale_run_by_real(Index n, Real alpha, Scalar *x)
{
    update_runs(SCALE_BY_REAL, (Coefficients){.yy = factor_of(alpha)}, n, x, x);
}

void clear_strided(Index n, Scalar *x, Index step)
{
    if (step == 1) update_runs(CLEAR, (Coefficients){.xx = factor_of(0)}, n, x, x);
    else
        for (Index i = 0; i < n; i++) x[i * step] = 0;
}

void swap_runs(Index n, Scalar *x, Scalar *y)
{
    update_runs(EXCHANGE, (Coefficients){.xx = factor_of(0)}, n, x, y);
}

void map_runs(Index n, Scalar *x, Scalar *y, Real xx, Scalar xy, Scalar yx, Real yy)
{
    Coefficients k = {factor_of(xx), factor_of(xy), factor_of(yx), factor_of(yy)};
    if (im(xy) == 0 && im(yx) == 0) update_runs(MAP_BY_REALS, k, n, x, y);
    else update_runs(MAP, k, n, x, y);
}

typedef enum { PRODUCTS, SQUARES, MAGNITUDES, LARGEST } Reduction;

ALWAYS_INLINE Products reduce_lanes(Reduction reduction, Products sum, const Scalar *xs,
                                    const Scalar *ys, Index count)
{
    Vec x = load_some(xs, count);
    switch (reduction) {
    case PRODUCTS: return add_products(sum, x, load_some(ys, count));
    case SQUARES: sum.straight = vfma(x, x, sum.straight); break;
    case MAGNITUDES: sum.straight += vabs(x); break;
    case LARGEST: sum.straight = vmax(vabs1(x), sum.straight);
    }
    return sum;
}

ALWAYS_INLINE Products reduce_runs(Reduction reduction, Index n, const Scalar *x, const Scalar *y)
{
    enum { CHAINS = IS_COMPLEX ? 4 : 8 };
    Products total = {vzero(), vzero()};
    Index i = 0;
    if (n >= CHAINS * LANES) {
        Products sums[CHAINS];
        UNROLLED
        for (int u = 0; u < CHAINS; u++) sums[u] = total;
        for (; i + CHAINS * LANES <= n; i += CHAINS * LANES) {
            UNROLLED
            for (int u = 0; u < CHAINS; u++)
                sums[u] =
                    reduce_lanes(reduction, sums[u], x + i + u * LANES, y + i + u * LANES, LANES);
        }
        UNROLLED
        for (int u = CHAINS - 1; u > 0; u--) {
            Products *into = &sums[(u - 1) / 2];
            into->straight = reduction == LARGEST ? vmax(into->straight, sums[u].straight)
                                                  : into->straight + sums[u].straight;
            into->crossed += sums[u].crossed;
        }
        total = sums[0];
    }
    for (; i + LANES <= n; i += LANES) total = reduce_lanes(reduction, total, x + i, y + i, LANES);
    return i < n ? reduce_lanes(reduction, total, x + i, y + i, n - i) : total;
}

Scalar dot_runs(Index n, const Scalar *x, bool conjugate, const Scalar *y)
{
    return vsum(combine_products(reduce_runs(PRODUCTS, n, x, y), conjugate));
}

Real sum_run_squares(Index n, const Scalar *x)
{
    return vsum_reals(reduce_runs(SQUARES, n, x, x).straight);
}

Real sum_run_abs1(Index n, const Scalar *x)
{
    return vsum_reals(reduce_runs(MAGNITUDES, n, x, x).straight);
}

/* Finds the block that holds the largest, then searches that block alone. */
Index largest_in_run(Index n, const Scalar *x)
{
    enum { BLOCK = 32 * LANES };
    Vec largest = vzero();
    Index at = 0;
    for (Index i = 0; i < n; i += BLOCK) {
        Vec found = reduce_runs(LARGEST, min(BLOCK, n - i), x + i, x + i).straight;
        if (mask_bits(vless(largest, found))) largest = vspread_largest(found), at = i;
    }
    for (; at < n; at += LANES) {
        Vec v = at + LANES <= n ? vload(x + at) : load_some(x + at, n - at);
        unsigned hits = mask_bits(vequal(vabs1(v), largest));
        if (hits) return at + __builtin_ctz(hits) / REALS_PER_SCALAR;
    }
    return 0;
}
