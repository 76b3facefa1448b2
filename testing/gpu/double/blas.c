/* The double's cuBLAS. */
#include "double.h"

#include <stdlib.h>

struct cublasContext {
    cudaStream_t stream;
};

const char *cublasGetStatusString(cublasStatus_t status) { return status ? "injected" : "success"; }

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle)
{
    if (fails()) return CUBLAS_STATUS_EXECUTION_FAILED;
    *handle = new_object(sizeof **handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle)
{
    delete_object(handle);
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream)
{
    if (fails()) return CUBLAS_STATUS_EXECUTION_FAILED;
    handle->stream = stream;
    return CUBLAS_STATUS_SUCCESS;
}

/* op(A), whose own shape is the one that A gives. */
static Wide *load_operand(cublasOperation_t op, Stored A, Region region)
{
    if (op == CUBLAS_OP_N) return load(A, region);
    Wide *stored = load((Stored){A.data, A.cols, A.rows, A.ld, A.type}, region);
    Wide *values = malloc(A.rows * A.cols * sizeof *values);
    for (long j = 0; j < A.cols; j++)
        for (long i = 0; i < A.rows; i++) {
            Wide x = stored[j + i * A.cols];
            values[i + j * A.rows] = op == CUBLAS_OP_C ? conj(x) : x;
        }
    free(stored);
    return values;
}

/* Frees a and b. */
static void multiply(Wide alpha, Wide *a, Wide *b, long depth, Wide beta, Stored C, Region region)
{
    Wide *c = beta == 0 ? calloc(C.rows * C.cols, sizeof *c) : load(C, region);
    for (long j = 0; j < C.cols; j++) {
        Wide *column = c + j * C.rows;
        for (long i = 0; i < C.rows; i++) column[i] *= beta;
        for (long p = 0; p < depth; p++) {
            Wide factor = alpha * b[p + j * depth];
            for (long i = 0; i < C.rows; i++) column[i] += a[i + p * C.rows] * factor;
        }
    }
    store(c, C, region);
    free(a);
    free(b);
}

static cublasStatus_t gemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                           Wide alpha, Stored A, Stored B, Wide beta, Stored C)
{
    if (fails()) return CUBLAS_STATUS_EXECUTION_FAILED;
    launch(handle->stream, (double)(C.rows * C.cols * A.cols));
    multiply(alpha, load_operand(op_a, A, ALL), load_operand(op_b, B, ALL), A.cols, beta, C, ALL);
    return CUBLAS_STATUS_SUCCESS;
}

/* `prime` is T for syrk and C for herk. */
static cublasStatus_t update(cublasHandle_t handle, cublasOperation_t prime, cublasFillMode_t uplo,
                             cublasOperation_t op, Wide alpha, Stored A, Wide beta, Stored C)
{
    if (fails()) return CUBLAS_STATUS_EXECUTION_FAILED;
    insist(op == CUBLAS_OP_N || op == prime);
    launch(handle->stream, (double)(C.rows * C.cols * A.cols) / 2);
    Stored mirror = {A.data, A.cols, A.rows, A.ld, A.type};
    multiply(alpha, load_operand(op, A, ALL),
             load_operand(op == CUBLAS_OP_N ? prime : CUBLAS_OP_N, mirror, ALL), A.cols, beta, C,
             uplo == CUBLAS_FILL_MODE_LOWER ? ON_AND_BELOW : ON_AND_ABOVE);
    return CUBLAS_STATUS_SUCCESS;
}

/* Reciprocals, in the matrix's own precision, since nothing says that cuBLAS divides. */
static Wide reciprocal(Wide x, cudaDataType type)
{
    return type == CUDA_R_32F || type == CUDA_C_32F ? (float complex)(1 / x) : 1 / x;
}

static cublasStatus_t trsm(cublasHandle_t handle, bool is_left, cublasFillMode_t uplo,
                           cublasOperation_t op, bool is_unit, Wide alpha, const void *a, long lda,
                           Stored B)
{
    if (fails()) return CUBLAS_STATUS_EXECUTION_FAILED;
    long n = is_left ? B.rows : B.cols, count = is_left ? B.cols : B.rows;
    launch(handle->stream, (double)(n * n * count) / 2);
    bool is_lower = uplo == CUBLAS_FILL_MODE_LOWER;
    Region region = is_unit ? (is_lower ? BELOW : ABOVE) : is_lower ? ON_AND_BELOW : ON_AND_ABOVE;
    Wide *t = load_operand(op, (Stored){a, n, n, lda, B.type}, region), *b = load(B, ALL);

    /* On the right, each row of B is solved with the transpose. */
    bool forwards = (is_lower == (op == CUBLAS_OP_N)) == is_left;
    long step = is_left ? 1 : B.rows;
    for (long v = 0; v < count; v++) {
        Wide *x = b + v * (is_left ? B.rows : 1);
        for (long done = 0; done < n; done++) {
            long i = forwards ? done : n - 1 - done;
            Wide sum = alpha * x[i * step];
            for (long p = forwards ? 0 : i + 1; p < (forwards ? i : n); p++)
                sum -= t[is_left ? i + p * n : p + i * n] * x[p * step];
            x[i * step] = is_unit ? sum : sum * reciprocal(t[i + i * n], B.type);
        }
    }
    store(b, B, ALL);
    free(t);
    return CUBLAS_STATUS_SUCCESS;
}

#define DEFINE_UPDATE(name, prime, T, type, Factor, factor_type)                                   \
    cublasStatus_t name(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t op, int n, \
                        int k, const Factor *alpha, const T *a, int lda, const Factor *beta, T *c, \
                        int ldc)                                                                   \
    {                                                                                              \
        return update(handle, prime, uplo, op, widened(alpha, factor_type),                        \
                      (Stored){a, n, k, lda, type}, widened(beta, factor_type),                    \
                      (Stored){c, n, n, ldc, type});                                               \
    }

#define DEFINE_LEVEL3(P, T, type)                                                                  \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t handle, cublasOperation_t op_a,               \
                                      cublasOperation_t op_b, int m, int n, int k, const T *alpha, \
                                      const T *a, int lda, const T *b, int ldb, const T *beta,     \
                                      T *c, int ldc)                                               \
    {                                                                                              \
        return gemm(handle, op_a, op_b, widened(alpha, type), (Stored){a, m, k, lda, type},        \
                    (Stored){b, k, n, ldb, type}, widened(beta, type),                             \
                    (Stored){c, m, n, ldc, type});                                                 \
    }                                                                                              \
    cublasStatus_t cublas##P##trsm_v2(                                                             \
        cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op, \
        cublasDiagType_t diag, int m, int n, const T *alpha, const T *a, int lda, T *b, int ldb)   \
    {                                                                                              \
        return trsm(handle, side == CUBLAS_SIDE_LEFT, uplo, op, diag == CUBLAS_DIAG_UNIT,          \
                    widened(alpha, type), a, lda, (Stored){b, m, n, ldb, type});                   \
    }                                                                                              \
    DEFINE_UPDATE(cublas##P##syrk_v2, CUBLAS_OP_T, T, type, T, type)

DEFINE_LEVEL3(S, float, CUDA_R_32F)
DEFINE_LEVEL3(D, double, CUDA_R_64F)
DEFINE_LEVEL3(C, cuComplex, CUDA_C_32F)
DEFINE_LEVEL3(Z, cuDoubleComplex, CUDA_C_64F)
DEFINE_UPDATE(cublasCherk_v2, CUBLAS_OP_C, cuComplex, CUDA_C_32F, float, CUDA_R_32F)
DEFINE_UPDATE(cublasZherk_v2, CUBLAS_OP_C, cuDoubleComplex, CUDA_C_64F, double, CUDA_R_64F)
