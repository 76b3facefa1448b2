/* Band matrices. LAPACK's band array is an ordinary view whose column stride is one short, so a Band
 * is that view, and at(A.matrix, i, j) is element (i, j) wherever it lies within the band. */
#pragma once

#include "core/arguments.h"
#include "core/shaped.h"

/* `below` and `above` count the diagonals beside the main one. -1 leaves that out too. */
typedef struct {
    Matrix matrix;
    Index below, above;
} Band;

typedef struct {
    Operand matrix;
    Index below, above;
} BandOperand;

static inline Band matrix_band(Matrix A, Index below, Index above)
{
    return (Band){A, below, above};
}
static inline BandOperand operand_band(Operand A, Index below, Index above)
{
    return (BandOperand){A, below, above};
}

/* A Band of a Matrix, or a BandOperand of an Operand. The macros after it take either. */
#define band_of(A, below, above)                                                                   \
    _Generic(A, Matrix : matrix_band, Operand : operand_band)(A, below, above)
#define band_operand(A) operand_band(operand((A).matrix), (A).below, (A).above)
#define band_as_shaped(A) shaped_band((A).matrix, (A).below, (A).above)

/* Column j has the rows from band_top() up to, and not including, band_bottom(). */
#define band_top(A, j) clamp((j) - (A).above, 0, (A).matrix.rows)
#define band_bottom(A, j) clamp((j) + (A).below + 1, band_top(A, j), (A).matrix.rows)
#define band_column(A, j) row_range(column((A).matrix, j), band_top(A, j), band_bottom(A, j))

/* In row-major order CBLAS stores the band of the transpose, and LAPACKE transposes the array. */
static inline bool stores_diagonals(const Call *call)
{
    return call->row_major && call->symbol->abi != CBLAS;
}

/* The caller's array as a band, with no check. */
#define band_in_layout(call, data, m, n, kl, ku, ld)                                               \
    band_of(!(call)->row_major       ? view((data) + (ku), m, n, 1, (ld)-1)                        \
            : stores_diagonals(call) ? view((data) + (ku) * (ld), m, n, ld, 1 - (ld))              \
                                     : view((data) + (kl), m, n, (ld)-1, 1),                       \
            kl, ku)

/* The same, blaming `ld` if it is too small. An array for LU factors has kl + ku in place of ku. */
#define band_argument(call, data, m, n, kl, ku, ld)                                                \
    (require(call, ld, (ld) >= (stores_diagonals(call) ? (n) : (kl) + (ku) + 1)),                  \
     band_in_layout(call, data, m, n, kl, ku, ld))

/* One triangle of a band, as it is stored: the upper one has below = 0. */
#define half_band_in_layout(call, uplo, data, n, kd, ld)                                           \
    band_in_layout(call, data, n, n, is(uplo, 'U') ? 0 : (kd), is(uplo, 'U') ? (kd) : 0, ld)
#define half_band_argument(call, uplo, data, n, kd, ld)                                            \
    band_argument(call, data, n, n, is(uplo, 'U') ? 0 : (kd), is(uplo, 'U') ? (kd) : 0, ld)

/* B := A within A's band. The rest of B is left alone. */
void copy_band(BandOperand A, Matrix B) TYPED(copy_band);
#define copy_band(A, B) copy_band(band_operand(A), B)

/* B := A, with zeros outside the band. */
void unpack_band(BandOperand A, Matrix B) TYPED(unpack_band);
#define unpack_band(A, B) unpack_band(band_operand(A), B)

/* Uninitialized, in LAPACK's column-major layout. */
static inline Band new_band(Scratch *scratch, Index m, Index n, Index below, Index above)
{
    Scalar *data = take(scratch, Scalar, (below + above + 1) * n);
    return (Band){matrix_view(data + above, m, n, 1, below + above), below, above};
}
