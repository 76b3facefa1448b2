/* The diagonal blocks of a generalized Schur form. A is quasi-triangular and B triangular. In the
 * standard form B's diagonal is real and not negative, and under a pair B is diagonal. */
#pragma once

#include "lapack/generalized/pencil.h"

/* Eigenvalue k is (real[k] + i imaginary) / scale[k], with the imaginary part negated for the second.
 * Neither scale A - value B nor its terms overflow. Of two real ones, the first is the nearer to the
 * last diagonal element of A B^-1. */
typedef struct {
    Real real[2], imaginary, scale[2];
} BlockEigenvalues;

/* Of a real 2 by 2 pencil whose B is triangular. A negligible diagonal element of B is enlarged. */
BlockEigenvalues block_eigenvalues(Operand A, Operand B) TYPED(block_eigenvalues);
#define block_eigenvalues(A, B) block_eigenvalues(operand(A), operand(B))

/* Brings the block of order 1 or 2 at k to standard form, which splits it if its eigenvalues are
 * real. Q and Z always follow; the rest of A and B does if `whole`. The block's bits are the same
 * either way. */
void standardize_pencil_block(const Pencil *p, Index k, Index order, bool whole)
    TYPED(standardize_pencil_block);

/* Sets elements [from, to) of w from the standard blocks there. */
void read_pencil_spectrum(Matrix A, Matrix B, Index from, Index to, PencilSpectrum w)
    TYPED(read_pencil_spectrum);

/* Makes a small real pencil of order 2 standard by rotations alone, so but for B's signs. */
void rotate_to_standard(const Pencil *block) TYPED(rotate_to_standard);

/* A vector, whose larger element is 1, that the singular scale A - value B of order 2 annihilates. */
void block_null_vector(Operand A, Operand B, Real scale, Complex value, Complex z[2])
    TYPED(block_null_vector);
