/* BLAS on views, as the rest of the library calls it. Operands may be a Matrix or an Operand.
 * None of these can run out of memory, and each uses threads where they pay. */
#pragma once

#include "blas/level1/level1.h"
#include "blas/level2/level2.h"
#include "blas/level3/level3.h"
