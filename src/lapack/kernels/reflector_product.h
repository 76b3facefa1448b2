/* Columns of a product of reflectors, Q = H0 H1 ... H(n-2), where Hk acts on rows k + 1 onwards. */
#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* Every instruction set's batch and strip divide these. */
enum { LARGEST_BATCH = 4, STRIP_WIDTH = 3 * CACHE_LINE / sizeof(Scalar) };

typedef struct {
    /* n by n. Column k holds Hk's vector, with its leading 1 and, as far as the matrix reaches,
     * LARGEST_BATCH - 1 zeros above that. */
    Operand vectors;
    const Scalar *tau;
    Scalar *couplings; /* LARGEST_BATCH for each of n + LARGEST_BATCH reflectors */
} ReflectorProduct;

/* Computes the couplings: the inner products among the reflectors that are applied together. */
void couple_reflectors(const ReflectorProduct *Q) KERNEL(couple_reflectors);

/* Writes columns [from, to) of Q, at most STRIP_WIDTH, to a strip of n aligned rows of STRIP_WIDTH.
 * Reads only the reflectors that are kept to the left of column `to`. */
void form_strip(const ReflectorProduct *Q, Index from, Index to, Scalar *strip) KERNEL(form_strip);
