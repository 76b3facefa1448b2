#include "vendor.h"

#include <stdlib.h>
#include <time.h>

typedef PICK(float, double, cuComplex, cuDoubleComplex) Number;

#define NUMBER_TYPE PICK(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F)
#define REAL_TYPE PICK(CUDA_R_32F, CUDA_R_64F, CUDA_R_32F, CUDA_R_64F)
#define CUBLAS(name)                                                                               \
    PICK(cublasS##name##_v2, cublasD##name##_v2, cublasC##name##_v2, cublasZ##name##_v2)

/* A scalar argument, aligned as CUDA's complex types must be. */
#if IS_COMPLEX
#define by_address(x) (&(Number){re(x), im(x)})
#else
#define by_address(x) (&(x))
#endif

#define with_stride(A) (Number *)(A).data, (int)max((A).row_stride, (A).col_stride)

Stopwatch stopwatch;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double read_stopwatch(void)
{
    if (!stopwatch.is_on) return 0;
    RUNTIME(cudaStreamSynchronize, device.work);
    return seconds_now();
}

static cublasOperation_t operation_of(Operand A)
{
    return !lies_by_rows(A) ? CUBLAS_OP_N : A.conjugate ? CUBLAS_OP_C : CUBLAS_OP_T;
}

static cublasFillMode_t fill_mode(bool is_upper)
{
    return is_upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
}

void device_gemm(Scalar alpha, Operand A, Operand B, Scalar beta, Matrix C)
{
    if (lies_by_rows(C)) {
        SWAP(A, B);
        A = transposed(A), B = transposed(B), C = transposed(C);
    }
    double start = read_stopwatch();
    BLAS(CUBLAS(gemm), device.blas, operation_of(A), operation_of(B), (int)C.rows, (int)C.cols,
         (int)A.cols, by_address(alpha), with_stride(A), with_stride(B), by_address(beta),
         with_stride(C));
    stopwatch.seconds += read_stopwatch() - start;
}

void device_syrk(Symmetry symmetry, Scalar alpha, Operand A, Scalar beta, Matrix C)
{
    /* The lower triangle of C is the upper one of C^T, and (A A^H)^T = conj(A) conj(A)^H. */
    bool turns = lies_by_rows(C);
    cublasOperation_t operation = operation_of(conjugated_if(turns && symmetry == HERMITIAN, A));
    double start = read_stopwatch();
    if (!IS_COMPLEX || symmetry == SYMMETRIC)
        BLAS(CUBLAS(syrk), device.blas, fill_mode(turns), operation, (int)A.rows, (int)A.cols,
             by_address(alpha), with_stride(A), by_address(beta), with_stride(C));
#if IS_COMPLEX
    else
        BLAS(CUBLAS(herk), device.blas, fill_mode(turns), operation, (int)A.rows, (int)A.cols,
             &(Real){re(alpha)}, with_stride(A), &(Real){re(beta)}, with_stride(C));
#endif
    stopwatch.seconds += read_stopwatch() - start;
}

void device_trsm(Scalar alpha, Triangle T, Matrix C)
{
    bool turns = lies_by_rows(C);
    if (turns) T = triangle_op('T', T), C = transposed(C);
    double start = read_stopwatch();
    BLAS(CUBLAS(trsm), device.blas, turns ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT,
         fill_mode(T.is_upper != lies_by_rows(T.matrix)), operation_of(T.matrix),
         T.is_unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, (int)C.rows, (int)C.cols,
         by_address(alpha), with_stride(T.matrix), with_stride(C));
    stopwatch.seconds += read_stopwatch() - start;
}

typedef struct {
    size_t on_device, on_host;
} Workspace;

static cusolverEigMode_t eigen_mode(const GpuJob *job)
{
    return job->wants_vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

static Workspace workspace_for(const GpuJob *job)
{
    Index m = job->c.rows, n = job->c.cols, ld = padded_stride(m, sizeof(Scalar));
    Workspace bytes = {0, 0};
    if (job->kind == GETRF_JOB)
        SOLVER(cusolverDnXgetrf_bufferSize, device.solver, device.solver_options, m, n, NUMBER_TYPE,
               NULL, ld, NUMBER_TYPE, &bytes.on_device, &bytes.on_host);
    else if (job->kind == POTRF_JOB)
        SOLVER(cusolverDnXpotrf_bufferSize, device.solver, device.solver_options, fill_mode(false),
               n, NUMBER_TYPE, NULL, ld, NUMBER_TYPE, &bytes.on_device, &bytes.on_host);
    else if (!device.failed) {
        cusolverStatus_t status = cusolverDnXsyevd_bufferSize(
            device.solver, device.solver_options, eigen_mode(job), fill_mode(false), n, NUMBER_TYPE,
            NULL, ld, REAL_TYPE, NULL, NUMBER_TYPE, &bytes.on_device, &bytes.on_host);
        /* An order beyond what cuSOLVER takes is no fault of the device. */
        if (status == CUSOLVER_STATUS_INVALID_VALUE) bytes.on_device = TOO_MANY_BYTES;
        else solver_succeeded("cusolverDnXsyevd_bufferSize", status);
    }
    return bytes;
}

Room solver_room(const GpuJob *job)
{
    Room room = {{[MATRIX_BUFFER] = device_bytes(job->c.rows, job->c.cols, false)}};
    if (room.bytes[MATRIX_BUFFER] == TOO_MANY_BYTES) return room;
    room.bytes[LIST_BUFFER] = job_depth(job) * (Index)sizeof(int64_t) + (Index)sizeof(int);
    room.bytes[WORK_BUFFER] = max((Index)workspace_for(job).on_device, 1);
    return room;
}

bool device_solve(const GpuJob *job)
{
    Matrix A = device_matrix(MATRIX_BUFFER, job->c.rows, job->c.cols, false);
    int64_t *list = device.buffers[LIST_BUFFER];
    int *info = (int *)(list + job_depth(job));
    Workspace bytes = workspace_for(job);
    void *work = device.buffers[WORK_BUFFER], *host_work = malloc(bytes.on_host + 1);
    if (!host_work) fail_device("malloc", "out of memory");

    double start = read_stopwatch();
    if (job->kind == GETRF_JOB)
        SOLVER(cusolverDnXgetrf, device.solver, device.solver_options, A.rows, A.cols, NUMBER_TYPE,
               A.data, A.col_stride, list, NUMBER_TYPE, work, bytes.on_device, host_work,
               bytes.on_host, info);
    else if (job->kind == POTRF_JOB)
        SOLVER(cusolverDnXpotrf, device.solver, device.solver_options, fill_mode(false), A.rows,
               NUMBER_TYPE, A.data, A.col_stride, NUMBER_TYPE, work, bytes.on_device, host_work,
               bytes.on_host, info);
    else
        SOLVER(cusolverDnXsyevd, device.solver, device.solver_options, eigen_mode(job),
               fill_mode(false), A.rows, NUMBER_TYPE, A.data, A.col_stride, REAL_TYPE, list,
               NUMBER_TYPE, work, bytes.on_device, host_work, bytes.on_host, info);
    stopwatch.seconds += read_stopwatch() - start;

    const int *result = peek(info, 1, sizeof *info, sizeof *info);
    if (!result) cudaStreamSynchronize(device.work); /* the host's workspace may still be in use */
    free(host_work);
    return result && *result == 0;
}
