#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* Between a triangle that is packed by columns and the same one of a column-major matrix. */
void unpack_columns(bool is_upper, Index n, const Scalar *packed, Scalar *a, Index ld)
    KERNEL(unpack_columns);
void pack_columns(bool is_upper, Index n, const Scalar *a, Index ld, Scalar *packed)
    KERNEL(pack_columns);
