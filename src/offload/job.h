/* All that passes between the library and the GPU module, which is in gpu/. */
#pragma once

#include "core/integers.h"
#include "core/matrix.h"
#include "core/threads.h"
#include "orthant.h"

typedef enum {
    GEMM_JOB,  /* c := alpha a b + beta c */
    SYRK_JOB,  /* c := alpha a a' + beta c, in the lower triangle */
    TRSM_JOB,  /* c := alpha c t^-1 */
    GETRF_JOB, /* lu(c, pivots) */
    POTRF_JOB, /* cholesky(c) */
    SYEVD_JOB, /* hermitian_divide(wants_vectors, uplo, c, w) */
    JOB_KINDS
} JobKind;

typedef struct {
    JobKind kind;
    Matrix c;
    Operand a, b;
    Triangle t;
    Scalar alpha, beta;
    Symmetry symmetry;
    Integers pivots;
    Real *w;
    char uplo;
    bool wants_vectors;
} GpuJob;

/* The job's work is of the order of this times the size of c. */
static inline Index job_depth(const GpuJob *job)
{
    if (job->kind == GEMM_JOB || job->kind == SYRK_JOB) return job->a.cols;
    return job->kind == TRSM_JOB ? job->c.cols : min(job->c.rows, job->c.cols);
}

/* What the library lends to the module. A job's result is its info. */
typedef struct {
    Index (*anywhere)(const GpuJob *job); /* which offers it to the module again if it is large */
    Index (*on_cpu)(const GpuJob *job);
    void (*copy_elements)(Part part, Operand A, Matrix B);
    Real (*largest)(Part part, Operand A);
    void (*exchange_rows)(Matrix A, Integers pivots, Index from, Index to, bool backwards);
    void (*in_parallel)(Index threads, Index pieces, Task *task, void *context);
    Index (*threads)(void);
    bool is_forced, is_shrunken, is_verbose;
} GpuHost;

/* Completes the job, wherever it can. The name keeps a module of another version out. */
typedef Index GpuEntry(const GpuHost *host, const GpuJob *job);
#define GPU_ENTRY_NAME "orthant_gpu_" PICK("s_", "d_", "c_", "z_") ORTHANT_VERSION

/* B := T^-1 B */
static inline GpuJob left_solve_job(Triangle T, Matrix B)
{
    return (GpuJob){TRSM_JOB, transposed(B), .t = triangle_op('T', T), .alpha = 1};
}
