/* The kernels of the reduction to tridiagonal form by way of a band. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* The band's number of subdiagonals, b: a row of a panel is then a few whole vectors. */
Index band_width(void) KERNEL(band_width);

enum { WIDEST_BAND = 16, MOST_BULGES = 4, LAG = 2 };

#if defined(FOR_AVX512)
#define BAND PICK(16, 16, 16, 8)
#elif defined(KERNEL_ISA)
#define BAND PICK(16, 8, 8, 4)
#endif

/* A -= V W^H + W V^H, and then X += A U, for the Hermitian matrix in A's lower triangle. */
typedef struct {
    Matrix a;        /* its order is a multiple of b, and its row stride 1 or -1 */
    Operand update;  /* [V W], with A's row stride; with no columns if there is no update */
    const Scalar *u; /* row-major with b columns, as X is; null if there is no product */
} BandPass;

/* The share of a pass that reads columns [from, to), which are multiples of b. */
void pass_over_columns(const BandPass *pass, Index from, Index to, Scalar *x)
    KERNEL(pass_over_columns);

typedef struct {
    _Alignas(CACHE_LINE) Scalar v[WIDEST_BAND];
    Scalar tau;
} Bulge;

/* The band is held as a chain of windows, each 2b by b and column-major: a whole square on the
 * diagonal and the square below it. A sweep moves every window one place down the diagonal, and
 * the column that leaves a window becomes the last of the window before it. */

/* Starts a sweep from the column that last left the first window, which the window before holds.
 * Returns the element that is left on the subdiagonal. */
Real start_bulge(const Scalar *window_before, Bulge *bulge) KERNEL(start_bulge);

/* Bulge i applies its reflector to the window LAG * i places before the given one, and takes in
 * exchange the reflector for the next window. */
void chase_bulges(Scalar *window, Bulge *bulges, Index count) KERNEL(chase_bulges);
