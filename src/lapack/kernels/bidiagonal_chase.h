/* Bulge chasing from an upper band, of band_width() = b superdiagonals, to bidiagonal form. */
#pragma once

#include "core/dispatch.h"

/* Clears the row above `corner`, a diagonal element, and chases the bulge through the `order` rows
 * from there on. Returns what is left on that row's superdiagonal. The band's columns are 3 b apart,
 * and 2 b columns of zeros follow it. Each side receives a reflector for every b rows: b elements,
 * with tau in place of the leading 1. The right ones act as in a Bidiagonalization. */
Real chase_to_bidiagonal(Scalar *corner, Index order, Scalar *left, Scalar *right)
    KERNEL(chase_to_bidiagonal);
