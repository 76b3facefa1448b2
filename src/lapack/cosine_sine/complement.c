#include "lapack/cosine_sine/complement.h"

#include "blas/blas.h"

/* Classical Gram-Schmidt, for which twice is enough (Parlett, "The symmetric eigenvalue problem"). */
bool project_out(const Operand Q[2], const Matrix x[2])
{
    OPEN_SCRATCH(scratch);
    Matrix along = new_vector(&scratch, Q[0].cols);
    Real length = stacked_norm(x), noise = sqrt((Real)along.rows) * ULP * length;
    for (int pass = 0; pass < 2 && !(length <= noise && isfinite(length)); pass++) {
        fill(0, along);
        for (int a = 0; a < 2; a++) gemv(1, adjoint(Q[a]), x[a], 1, along);
        for (int a = 0; a < 2; a++) gemv(-1, Q[a], along, 1, x[a]);
        Real former = length;
        length = stacked_norm(x);
        if (!(length < (Real)0.7 * former)) return true;
    }
    for (int a = 0; a < 2; a++) fill(0, x[a]);
    return false;
}

/* The unit vector that meets Q's shortest row keeps the most of its length. */
void move_into_complement(const Operand Q[2], const Matrix x[2])
{
    if (project_out(Q, x)) return;
    Scalar *place = NULL;
    Real shortest = INFINITY;
    for (int a = 0; a < 2; a++)
        for (Index i = 0; i < x[a].rows; i++) {
            Real length = norm2(row_vector(Q[a], i));
            if (!(length >= shortest)) shortest = length, place = &element(x[a], i);
        }
    if (!place) return;
    *place = 1;
    project_out(Q, x);
}
