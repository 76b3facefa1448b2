/* Reduction of a pencil to Hessenberg-triangular form. */
#pragma once

#include "lapack/generalized/pencil.h"
#include "lapack/schur/hessenberg.h"

/* Makes A Hessenberg. B is triangular, with zeros below its diagonal, and stays so. Unless `whole`,
 * only the active block is kept right; its bits are the same either way. */
void reduce_general_pencil(const Pencil *p, Range active, bool whole) TYPED(reduce_general_pencil);

/* C := Q C, where Q's top right block of order n1 is lower triangular, and the bottom left block
 * that remains is upper triangular. */
void multiply_by_banded(Operand Q, Index n1, Matrix C) TYPED(multiply_by_banded);
