#pragma once

#include <cuda_runtime_api.h>

typedef struct {
    float x, y;
} cuComplex;

typedef struct {
    double x, y;
} cuDoubleComplex;

typedef enum { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_EXECUTION_FAILED } cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER } cublasFillMode_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef struct cublasContext *cublasHandle_t;

const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);

#define DECLARE_UPDATE(name, T, Factor)                                                            \
    cublasStatus_t name(cublasHandle_t, cublasFillMode_t, cublasOperation_t, int, int,             \
                        const Factor *, const T *, int, const Factor *, T *, int)

#define DECLARE_LEVEL3(P, T)                                                                       \
    cublasStatus_t cublas##P##gemm_v2(cublasHandle_t, cublasOperation_t, cublasOperation_t, int,   \
                                      int, int, const T *, const T *, int, const T *, int,         \
                                      const T *, T *, int);                                        \
    cublasStatus_t cublas##P##trsm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,          \
                                      cublasOperation_t, cublasDiagType_t, int, int, const T *,    \
                                      const T *, int, T *, int);                                   \
    DECLARE_UPDATE(cublas##P##syrk_v2, T, T)

DECLARE_LEVEL3(S, float);
DECLARE_LEVEL3(D, double);
DECLARE_LEVEL3(C, cuComplex);
DECLARE_LEVEL3(Z, cuDoubleComplex);
DECLARE_UPDATE(cublasCherk_v2, cuComplex, float);
DECLARE_UPDATE(cublasZherk_v2, cuDoubleComplex, double);
