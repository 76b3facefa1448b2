/* The packed form on which the Householder kernels work. A panel is LANES adjacent columns, stored
 * row after row, one vector each. With the columns in the lanes, a reflector's products with all of
 * them are sums of vectors: nothing is ever summed across lanes, and no row is ragged. */
#pragma once

#include "blas/kernels/tile.h"
#include "core/matrix.h"

/* Rows are moved LANES at a time. An odd length keeps the panels out of each other's cache sets. */
static inline Index panel_pitch(Index rows) { return (round_up(rows, LANES) | 1) * LANES; }

/* Packs the columns of A and then those of B, at most LANES in all, and zeros after them. */
void pack_panel(const Operand *A, const Operand *B, Scalar *panel) KERNEL(pack_panel);
void unpack_panel(const Scalar *panel, const Matrix *A, const Matrix *B) KERNEL(unpack_panel);

/* The reflectors in a panel's first `count` lanes, from the row of the first one's implied 1. Row j
 * of `links` is a vector, with v_j^H v_i in the lanes i < j, and tau_j in lane j. It takes the place
 * of T: see Joffrain et al., "Accumulating Householder transformations, revisited" (2006). */
typedef struct {
    Scalar *v, *links;
    Index rows, count;
} Reflectors;

/* Makes the reflectors, from a panel with `cols` columns, and applies them to the rest of it. */
void factor_panel(const Reflectors *H, Index cols, bool nonnegative) KERNEL(factor_panel);

/* Computes the links of given reflectors. This overwrites what lies above their ones. */
void link_reflectors(const Reflectors *H, const Operand *tau) KERNEL(link_reflectors);

/* C := Q C or Q^H C, for at most TILE_VECTORS panels that start in the same row as H. */
void reflect_panels(const Reflectors *H, bool is_adjoint, Scalar *c, Index pitch, Index panels)
    KERNEL(reflect_panels);

/* Sums of conj(x) y, for scalars x and vectors y. */
typedef struct {
    Vec by_real, by_imaginary;
} Products;

ALWAYS_INLINE Products add_product(Products sum, Vec x_real, Vec x_imaginary, Vec y)
{
    sum.by_real = vfma(x_real, y, sum.by_real);
    if (IS_COMPLEX) sum.by_imaginary = vfma(x_imaginary, y, sum.by_imaginary);
    return sum;
}

ALWAYS_INLINE Vec total_of(Products sum)
{
    return IS_COMPLEX ? sum.by_real + vtimes_minus_i(sum.by_imaginary) : sum.by_real;
}
