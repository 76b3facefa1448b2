/* Work of order n^3 on a packed triangle is done on a copy in full storage. */
#pragma once

#include "core/packed.h"

/* Its lines run the same way as the packed ones, so that each is one plain copy. */
static inline Matrix unpacked(Scratch *scratch, Shaped A)
{
    Matrix full = transposed_if(A.row_bend, new_matrix(scratch, A.matrix.rows, A.matrix.cols));
    unpack_triangle(A, full);
    return full;
}
