/* The CS decomposition X = diag(U1, U2) [C -S; S C] diag(V1, V2)^H.
 *
 * `vectors` are U1, U2, and the transposes of V1^H and V2^H; those that are not wanted have no rows.
 * The angles are left in the chain's even levels, in ascending order. The result is 0, or else how
 * many of phi did not reach zero. Input that is not finite gives NaN throughout, and at least 1. */
#pragma once

#include "lapack/cosine_sine/reduction.h"

/* Of a bidiagonal-block form. It multiplies the first n columns of the vectors. */
Index diagonalize_chain(Index n, Level *chain, const Matrix vectors[4]) TYPED(diagonalize_chain);

/* With the identity blocks where orcsd has them. Both destroy X. The second takes only the left
 * blocks, and three sets of vectors. */
Index decompose_blocks(Partition blocks, Level *chain, const Matrix vectors[4])
    TYPED(decompose_blocks);
Index decompose_left_blocks(const Matrix X[2], Level *chain, const Matrix vectors[3])
    TYPED(decompose_left_blocks);
