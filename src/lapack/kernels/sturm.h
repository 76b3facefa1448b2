/* Sturm counts, one shift to a lane. */
#pragma once

#include "core/dispatch.h"

/* A symmetric tridiagonal matrix, by its elements or by its factors L D L^T. */
typedef struct {
    Index n;
    const Real *d;
    const Real *squares; /* of the n - 1 off-diagonal elements; or of L's, each times its d */
    Real least_pivot;    /* no square of an element overflows when divided by it */
    bool is_factored;
    Index twist; /* the row, from 0, at which the factors' two recurrences meet */
} Sturm;

/* Up to so many shifts cost little more than one. */
enum { STURM_GRAIN = 256 / sizeof(Real) };

/* How many eigenvalues lie below each x. One that equals x counts too, unless T is factored. */
void count_eigenvalues(const Sturm *T, Index count, const Real *x, Index *counts)
    REAL_KERNEL(count_eigenvalues);
