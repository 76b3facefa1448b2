#include "offload/offload.h"

#include "blas/level3/level3.h"
#include "core/verbose.h"
#include "lapack/auxiliary/norms.h"
#include "lapack/cholesky/cholesky.h"
#include "lapack/lu/lu.h"
#include "lapack/symmetric_eigen/eigen.h"

#include <pthread.h>

static GpuHost host;
static GpuEntry *module_entry;

static Index on_cpu(const GpuJob *job)
{
    switch (job->kind) {
    case GEMM_JOB: gemm(job->alpha, job->a, job->b, job->beta, job->c); return 0;
    case SYRK_JOB: syrk(job->symmetry, job->alpha, job->a, job->beta, job->c); return 0;
    case TRSM_JOB: trsm_right(job->alpha, job->t, job->c); return 0;
    case GETRF_JOB: return lu(job->c, job->pivots);
    case POTRF_JOB: return cholesky(job->c);
    default: return hermitian_divide(job->wants_vectors, job->uplo, job->c, job->w);
    }
}

static Real largest_in(Part part, Operand A) { return largest_modulus(part, A); }

static void meet_module(void)
{
    host = (GpuHost){
        .anywhere = offload_job,
        .on_cpu = on_cpu,
        .copy_elements = copy_part,
        .largest = largest_in,
        .exchange_rows = swap_rows,
        .in_parallel = parallel_for,
        .threads = available_threads,
        .is_forced = gpu_is_forced(),
        .is_shrunken = settings()->shrunken,
        .is_verbose = verbosity == EACH_CALL,
    };
    module_entry = gpu_function(GPU_ENTRY_NAME);
}

Index offload_job(const GpuJob *job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!is_for_gpu(job->c.rows, job->c.cols, job_depth(job))) return on_cpu(job);
    pthread_once(&once, meet_module);
    return module_entry ? module_entry(&host, job) : on_cpu(job);
}

static void offload_solves(Triangle L, Triangle U, Matrix B)
{
    GpuJob forward = left_solve_job(L, B), backward = left_solve_job(U, B);
    offload_job(&forward);
    offload_job(&backward);
}

Index offload_gesv(Matrix A, Integers pivots, Matrix B)
{
    Index first_zero = offload(GETRF_JOB, A, .pivots = pivots);
    if (first_zero) return first_zero;
    swap_rows(B, pivots, 0, B.rows, false);
    offload_solves(unit_lower(A), upper(A), B);
    return 0;
}

Index offload_posv(char uplo, Matrix A, Matrix B)
{
    Index failed = offload(POTRF_JOB, transposed_if(is(uplo, 'U'), A));
    Operand L = is(uplo, 'U') ? adjoint(A) : operand(A);
    if (!failed) offload_solves(lower(L), upper(adjoint(L)), B);
    return failed;
}
