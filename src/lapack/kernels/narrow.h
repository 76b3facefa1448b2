#pragma once

#include "core/dispatch.h"
#include "core/matrix.h"

/* Rounds n numbers to single precision. Returns whether all are within its range; a NaN is not. */
bool narrow_run(const Scalar *from, Index n, bool conjugate, SingleScalar *to) KERNEL(narrow_run);
