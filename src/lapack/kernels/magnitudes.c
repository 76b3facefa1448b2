#include "lapack/kernels/magnitudes.h"

#include "blas/kernels/simd.h"

enum { CHAINS = 4, PREFETCH_BYTES = 2048 };

/* Grows with the modulus. Both parts of a complex lane get the same value. */
ALWAYS_INLINE Vec size_of(Vec v) { return IS_COMPLEX ? v * v + vswap_parts(v * v) : vabs(v); }

Real largest_in_part(Part part, const Scalar *a, Index rows, Index cols, Index ld)
{
    if (part == WHOLE && ld == rows) rows *= cols, cols = 1;
    Vec top = vzero();
    Mask ordered = first_lanes(LANES);
    for (Index j = 0; j < cols; j++, a += ld) {
        Index i = part == LOWER ? j : 0, end = part == UPPER ? min(j + 1, rows) : rows;
        for (; i + CHAINS * LANES <= end; i += CHAINS * LANES) {
            Vec size[CHAINS];
            UNROLLED
            for (int c = 0; c < CHAINS; c++) {
                __builtin_prefetch((const char *)(a + i + c * LANES) + PREFETCH_BYTES);
                size[c] = size_of(vload(a + i + c * LANES));
                ordered &= vequal(size[c], size[c]);
            }
            top = vmax(vmax(vmax(size[0], size[1]), vmax(size[2], size[3])), top);
        }
        for (; i < end; i += LANES) {
            Vec size = size_of(vload_masked(a + i, first_lanes(min(end - i, LANES))));
            ordered &= vequal(size, size);
            top = vmax(size, top);
        }
    }
    if (mask_bits(ordered) != mask_bits(first_lanes(LANES))) return NAN;
    Real largest = vspread_largest(top)[0];
    if (!IS_COMPLEX) return largest;
    return largest > SAFE_MIN / ULP && largest < REAL_MAX ? sqrt(largest) : -1;
}

/* The moduli of up to REAL_LANES scalars, followed by zeros. */
ALWAYS_INLINE Vec moduli(const Scalar *x, Index count)
{
    Vec first = vload_masked(x, first_lanes(min(count, LANES)));
    if (!IS_COMPLEX) return vabs(first);

    Vec second = vload_masked(x + LANES, lanes_between(0, count - LANES));
    Vec real = vshuffle2(first, second, 2 * lane_numbers());
    Vec imaginary = vshuffle2(first, second, 2 * lane_numbers() + 1);
    Vec squares = real * real + imaginary * imaginary, result = vsqrt(squares);
    unsigned exact = mask_bits(vless(vsplat(SAFE_MIN / ULP), squares)) &
                     mask_bits(vless(squares, vsplat(REAL_MAX)));
    exact |= mask_bits(vequal(vabs(real) + vabs(imaginary), vzero()));
    if (unlikely(exact != mask_bits(first_lanes(LANES))))
        for (Index i = 0; i < count; i++) result[i] = is_nan(x[i]) ? NAN : modulus(x[i]);
    return result;
}

Real add_moduli(const Scalar *x, Index n, Real *sums)
{
    Vec total = vzero();
    Index i = 0;
    for (; i + REAL_LANES <= n; i += REAL_LANES) {
        Vec v = moduli(x + i, REAL_LANES);
        total += v;
        if (sums) vstore(sums + i, vload(sums + i) + v);
    }
    Vec v = moduli(x + i, n - i);
    Mask tail = reals_between(0, n - i);
    if (sums) vstore_masked(sums + i, tail, vload_masked(sums + i, tail) + v);
    return vsum_reals(total + v);
}
