#pragma once

#include "core/integers.h"
#include "core/matrix.h"

/* Overwrites LU factors with the inverse, or else returns the position of the first zero pivot. */
Index invert_from_lu(Matrix A, Integers pivots) TYPED(invert_from_lu);
