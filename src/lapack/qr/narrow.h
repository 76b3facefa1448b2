#pragma once

#include "lapack/kernels/qr_columns.h"
#include "lapack/qr/qr.h"

enum { NARROW_COLUMNS = SWEEP_COLUMNS - 1 };

/* factor_qr() for a tall A of at most NARROW_COLUMNS columns, and a B of at most one. */
void factor_narrow(const QrProblem *problem) TYPED(factor_narrow);
