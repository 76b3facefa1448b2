/* QR of a tall matrix, slab by slab (Demmel, Grigori, Hoemmen and Langou, SIAM J. Sci. Comput. 34,
 * 2012). The first slab has `height` rows. Each later one has height - cols, and is merged into R by
 * pentagon_qr(). T holds the factors of one slab after those of another. */
#pragma once

#include "lapack/qr/compact.h"

static inline Index slab_count(Index rows, Index cols, Index height)
{
    return height <= cols || height >= rows ? 1 : ceil_div(rows - cols, height - cols);
}

/* Only the triangles of T are written, and they are conjugated if A is the transpose for an LQ. */
void tall_qr(Matrix A, Index height, Matrix T, bool is_lq) TYPED(tall_qr);

/* C := Q C */
void multiply_tall_q(CompactQ Q, Index height, Matrix C) TYPED(multiply_tall_q);

/* Replaces the reflectors in A by the leading columns of their Q. */
void form_tall_q(Matrix A, Index height, Operand T) TYPED(form_tall_q);

/* Applies I - V T V^H to an upper trapezoid A on top of B, whose first columns count as 0 because
 * they hold the lower part of V. Its upper part is below A's diagonal, or else is the identity. */
void reflect_over_own_storage(bool top_is_identity, Operand T, Matrix A, Matrix B)
    TYPED(reflect_over_own_storage);

/* A - diag(signs) = L U with no pivoting. Each sign keeps its pivot away from 0. */
void sign_shifted_lu(Matrix A, Scalar *signs) TYPED(sign_shifted_lu);

/* Finds reflectors whose Q, times diag(signs), starts with the orthonormal columns of A (Ballard and
 * others, "Reconstructing Householder vectors from tall-skinny QR", 2015). */
void reconstruct_reflectors(Matrix A, Matrix T, Scalar *signs) TYPED(reconstruct_reflectors);
