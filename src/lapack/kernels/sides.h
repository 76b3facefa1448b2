/* A few right-hand sides, one in each lane. Substitution then costs what it does for one in scalars,
 * whatever the storage of the matrix, which is read where it lies. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* For routines that must not run out of memory: the vectors then fit the reserve. */
enum { MOST_ROWS_IN_LANES = 1 << 15 };

#if defined(KERNEL_ISA)
#include "blas/kernels/simd.h"

/* Between B, which has at most LANES columns, and a vector for each of its rows. There must
 * be room for a multiple of LANES. */
void gather_sides(const Matrix *B, Vec *rows) KERNEL(gather_sides);
void scatter_sides(const Vec *rows, const Matrix *B) KERNEL(scatter_sides);

/* Calls solve(problem, rows) for each group of B's columns. */
ALWAYS_INLINE void solve_in_lanes(void solve(const void *, Vec *), const void *problem, Matrix B)
{
    OPEN_SCRATCH(scratch);
    Vec few[64];
    Vec *rows = B.rows <= COUNT_OF(few) ? few : take(&scratch, Vec, round_up(B.rows, LANES));
    for (Index j = 0; j < B.cols; j += LANES) {
        Matrix group = column_range(B, j, min(j + LANES, B.cols));
        gather_sides(&group, rows);
        solve(problem, rows);
        scatter_sides(rows, &group);
    }
}

/* rows[i * step] -= l[i] x */
ALWAYS_INLINE void subtract_multiples(Operand l, Vec x, Vec *rows, Index step)
{
    Vec turned = l.conjugate ? vtimes_minus_i(x) : vtimes_i(x);
    for (Index i = 0; i < l.rows; i++) {
        Vec y = vfnma(vsplat(re(element(l, i))), x, rows[i * step]);
        rows[i * step] = IS_COMPLEX ? vfnma(vsplat(im(element(l, i))), turned, y) : y;
    }
}

/* x less the sum of l[i] rows[i * step]. The first row is the latest to be known, so it comes last. */
ALWAYS_INLINE Vec less_combination(Vec x, Operand l, const Vec *rows, Index step)
{
    Vec real[2] = {x, vzero()}, imaginary[2] = {vzero(), vzero()};
    for (Index i = l.rows; i > 0;) {
        UNROLLED
        for (int turn = 0; turn < 2; turn++) {
            if (i-- == 0) break;
            real[turn] = vfnma(vsplat(re(element(l, i))), rows[i * step], real[turn]);
            imaginary[turn] = vfnma(vsplat(im(element(l, i))), rows[i * step], imaginary[turn]);
        }
    }
    Vec sum = real[0] + real[1], turned = vtimes_i(imaginary[0] + imaginary[1]);
    return !IS_COMPLEX ? sum : l.conjugate ? sum - turned : sum + turned;
}
#endif
