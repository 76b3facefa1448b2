#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* One step of Bischof, "Incremental condition estimation" (SIMAX 11, 1990). If a unit vector x has
 * |x^H R| = size, and R gains the column (w, gamma), then (s x, c) is the best vector of that form. */
typedef struct {
    Real size;
    Scalar s, c;
} Extension;

/* alpha is x^H w. */
Extension extend_singular_vector(bool is_largest, Real size, Scalar alpha, Scalar gamma)
    TYPED(extend_singular_vector);

/* The contract of gelsy. B has max(rows, cols) rows. Returns the rank. */
Index solve_any_rank(Matrix A, Matrix B, Integers order, Real rcond) TYPED(solve_any_rank);
