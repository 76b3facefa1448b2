#pragma once

#include "core/dispatch.h"
#include "core/integers.h"
#include "core/matrix.h"

/* swap_rows() on one thread: `count` exchanges, from row `first` on in steps of 1 or -1. */
void exchange_rows(const Matrix *A, Integers pivots, Index first, Index count, Index step)
    KERNEL(exchange_rows);
