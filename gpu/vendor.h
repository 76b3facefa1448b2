/* cuBLAS and cuSOLVER, on views of device memory. */
#pragma once

#include "transfer.h"

/* These start the work. An operand may stand for its conjugate only if it lies across C. A prime is
 * the transpose or the adjoint: for the adjoint, an A that lies across C must so stand. */
void device_gemm(Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C) TYPED(device_gemm);
void device_syrk(Symmetry symmetry, Scalar alpha, Operand A, Scalar beta, Matrix C)
    TYPED(device_syrk);
void device_trsm(Scalar alpha, Triangle T, Matrix C) TYPED(device_trsm);

/* The buffers of a factorization or an eigenproblem. The list holds pivots, of 64 bits, or
 * eigenvalues. The matrix is column-major, and if it is Hermitian, its lower triangle counts. */
enum { MATRIX_BUFFER, LIST_BUFFER, WORK_BUFFER };
Room solver_room(const GpuJob *job) TYPED(solver_room);

/* Runs cuSOLVER on those buffers, and waits for it. Whether its info is 0. */
bool device_solve(const GpuJob *job) TYPED(device_solve);

/* While it is on, each of the above runs alone and adds its time. */
typedef struct {
    bool is_on;
    double seconds;
} Stopwatch;

extern Stopwatch stopwatch TYPED(stopwatch);
double seconds_now(void) TYPED(seconds_now);
