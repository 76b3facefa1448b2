/* Kernels that hold one member of a batch of Problems in each lane. They set the info only of the
 * members that they leave to solve_alone(). No dimension of A is 0. */
#pragma once

#include "core/dispatch.h"
#include "lapack/batch/batch.h"

void lu_across(const void *problems, Range members) KERNEL(lu_across);
void cholesky_across(const void *problems, Range members) KERNEL(cholesky_across);
void jacobi_across(const void *problems, Range members) KERNEL(jacobi_across);

/* How many members a vector holds. */
Index members_across(void) KERNEL(members_across);
