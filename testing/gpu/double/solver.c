/* The double's cuSOLVER. It refuses input on which the real one promises nothing, and spoils all that
 * the real one may. */
#include "double.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HOST_WORK = 100, WORK_PER_COLUMN = 16, MOST_SWEEPS = 40 };

struct cusolverDnContext {
    cudaStream_t stream;
};

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    *handle = new_object(sizeof **handle);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t *options)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    *options = new_object(1);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle)
{
    delete_object(handle);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t options)
{
    delete_object(options);
    return CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    handle->stream = stream;
    return CUSOLVER_STATUS_SUCCESS;
}

/* What the three routines and their queries have in common. */
typedef struct {
    cusolverDnHandle_t handle;
    cusolverDnParams_t options;
    Stored a;
    cudaDataType compute_type;
} Problem;

static void check(Problem p)
{
    insist(p.handle && p.options && p.compute_type == p.a.type && p.a.ld >= p.a.rows);
}

static cusolverStatus_t query(Problem p, size_t *on_device, size_t *on_host)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    check(p);
    *on_device = WORK_PER_COLUMN * p.a.cols;
    *on_host = HOST_WORK;
    return CUSOLVER_STATUS_SUCCESS;
}

static Wide *begin(Problem p, Region region, void *work, size_t on_device, void *host_work,
                   size_t on_host)
{
    check(p);
    insist(on_device >= (size_t)(WORK_PER_COLUMN * p.a.cols) && on_host >= HOST_WORK);
    launch(p.handle->stream, (double)(p.a.rows * p.a.cols * p.a.cols) / 3);
    write_device(work, on_device);
    memset(work, 0xff, on_device);
    memset(host_work, 0xff, on_host);

    Wide *a = load(p.a, region);
    for (long i = 0; i < p.a.rows * p.a.cols; i++) insist(isfinite(cabs(a[i])));
    for (long i = 0; region != ALL && i < p.a.rows; i++) insist(cimag(a[i + i * p.a.rows]) == 0);
    return a;
}

static cusolverStatus_t end(Wide *a, Problem p, int *info, long value)
{
    store(a, p.a, ALL);
    write_device(info, sizeof *info);
    *info = (int)value;
    return CUSOLVER_STATUS_SUCCESS;
}

static void exchange(Wide *x, Wide *y)
{
    Wide held = *x;
    *x = *y;
    *y = held;
}

static double abs1(Wide x) { return fabs(creal(x)) + fabs(cimag(x)); }

cusolverStatus_t cusolverDnXgetrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             int64_t m, int64_t n, cudaDataType type,
                                             const void *data, int64_t ld,
                                             cudaDataType compute_type, size_t *on_device,
                                             size_t *on_host)
{
    return query((Problem){handle, options, {data, m, n, ld, type}, compute_type}, on_device,
                 on_host);
}

cusolverStatus_t cusolverDnXgetrf(cusolverDnHandle_t handle, cusolverDnParams_t options, int64_t m,
                                  int64_t n, cudaDataType type, void *data, int64_t ld,
                                  int64_t *pivots, cudaDataType compute_type, void *work,
                                  size_t on_device, void *host_work, size_t on_host, int *info)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    Problem p = {handle, options, {data, m, n, ld, type}, compute_type};
    Wide *a = begin(p, ALL, work, on_device, host_work, on_host);
    for (long k = 0; k < m && k < n; k++) {
        long row = k;
        for (long i = k; i < m; i++)
            if (abs1(a[i + k * m]) > abs1(a[row + k * m])) row = i;
        if (a[row + k * m] == 0) return end(a, p, info, k + 1);
        write_device(pivots + k, sizeof *pivots);
        pivots[k] = cuda_double.spoils_pivots ? m + 1 : row + 1;
        for (long j = 0; j < n; j++) exchange(&a[k + j * m], &a[row + j * m]);
        for (long i = k + 1; i < m; i++) a[i + k * m] /= a[k + k * m];
        for (long j = k + 1; j < n; j++)
            for (long i = k + 1; i < m; i++) a[i + j * m] -= a[i + k * m] * a[k + j * m];
    }
    return end(a, p, info, 0);
}

cusolverStatus_t cusolverDnXpotrf_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             cublasFillMode_t uplo, int64_t n, cudaDataType type,
                                             const void *data, int64_t ld,
                                             cudaDataType compute_type, size_t *on_device,
                                             size_t *on_host)
{
    insist(uplo == CUBLAS_FILL_MODE_LOWER);
    return query((Problem){handle, options, {data, n, n, ld, type}, compute_type}, on_device,
                 on_host);
}

cusolverStatus_t cusolverDnXpotrf(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cublasFillMode_t uplo, int64_t n, cudaDataType type, void *data,
                                  int64_t ld, cudaDataType compute_type, void *work,
                                  size_t on_device, void *host_work, size_t on_host, int *info)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    insist(uplo == CUBLAS_FILL_MODE_LOWER);
    Problem p = {handle, options, {data, n, n, ld, type}, compute_type};
    Wide *a = begin(p, ON_AND_BELOW, work, on_device, host_work, on_host);
    for (long k = 0; k < n; k++) {
        double pivot = creal(a[k + k * n]);
        if (pivot <= 0) return end(a, p, info, k + 1);
        for (long i = 0; i < n; i++) a[i + k * n] = i < k ? NAN : a[i + k * n] / sqrt(pivot);
        for (long j = k + 1; j < n; j++)
            for (long i = j; i < n; i++) a[i + j * n] -= a[i + k * n] * conj(a[j + k * n]);
    }
    return end(a, p, info, 0);
}

/* (x, y) := (c x - conj(s) y, s x + c y) */
static void rotate(Wide *x, Wide *y, long n, long stride, double c, Wide s)
{
    for (long i = 0; i < n * stride; i += stride) {
        Wide held = x[i];
        x[i] = c * held - conj(s) * y[i];
        y[i] = s * held + c * y[i];
    }
}

/* One sweep of Jacobi's method, on the whole Hermitian matrix. Whether it rotated. */
static bool sweep(Wide *a, Wide *vectors, long n, double negligible)
{
    bool rotated = false;
    for (long q = 1; q < n; q++)
        for (long p = 0; p < q; p++) {
            double size = cabs(a[p + q * n]);
            if (size <= negligible) continue;
            double angle = atan(2 * size / creal(a[q + q * n] - a[p + p * n])) / 2;
            Wide s = sin(angle) * a[p + q * n] / size;
            rotate(a + p * n, a + q * n, n, 1, cos(angle), s);
            rotate(a + p, a + q, n, n, cos(angle), conj(s));
            rotate(vectors + p * n, vectors + q * n, n, 1, cos(angle), s);
            a[p + q * n] = a[q + p * n] = 0;
            rotated = true;
        }
    return rotated;
}

cusolverStatus_t cusolverDnXsyevd_bufferSize(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                             cusolverEigMode_t mode, cublasFillMode_t uplo,
                                             int64_t n, cudaDataType type, const void *data,
                                             int64_t ld, cudaDataType real_type, const void *w,
                                             cudaDataType compute_type, size_t *on_device,
                                             size_t *on_host)
{
    (void)mode, (void)real_type, (void)w;
    insist(uplo == CUBLAS_FILL_MODE_LOWER);
    if (cuda_double.largest_eigenproblem && n > cuda_double.largest_eigenproblem)
        return CUSOLVER_STATUS_INVALID_VALUE;
    return query((Problem){handle, options, {data, n, n, ld, type}, compute_type}, on_device,
                 on_host);
}

cusolverStatus_t cusolverDnXsyevd(cusolverDnHandle_t handle, cusolverDnParams_t options,
                                  cusolverEigMode_t mode, cublasFillMode_t uplo, int64_t n,
                                  cudaDataType type, void *data, int64_t ld, cudaDataType real_type,
                                  void *w, cudaDataType compute_type, void *work, size_t on_device,
                                  void *host_work, size_t on_host, int *info)
{
    if (fails()) return CUSOLVER_STATUS_EXECUTION_FAILED;
    insist(uplo == CUBLAS_FILL_MODE_LOWER);
    insist(real_type == (type == CUDA_R_32F || type == CUDA_C_32F ? CUDA_R_32F : CUDA_R_64F));
    Problem p = {handle, options, {data, n, n, ld, type}, compute_type};
    Wide *a = begin(p, ON_AND_BELOW, work, on_device, host_work, on_host);
    if (cuda_double.fails_to_converge) return end(a, p, info, 1);

    Wide *vectors = calloc(n * n, sizeof *vectors), *values = calloc(n, sizeof *values);
    double largest = 0;
    for (long j = 0; j < n; j++) {
        vectors[j + j * n] = 1;
        for (long i = j; i < n; i++) {
            a[j + i * n] = conj(a[i + j * n]);
            largest = fmax(largest, cabs(a[i + j * n]));
        }
    }
    for (long sweeps = 0; sweep(a, vectors, n, 1e-17 * largest); sweeps++)
        insist(sweeps < MOST_SWEEPS);

    for (long j = 0; j < n; j++) values[j] = creal(a[j + j * n]);
    for (long j = 0; j < n; j++) {
        long least = j;
        for (long k = j; k < n; k++)
            if (creal(values[k]) < creal(values[least])) least = k;
        exchange(&values[j], &values[least]);
        for (long i = 0; i < n; i++) {
            exchange(&vectors[i + j * n], &vectors[i + least * n]);
            if (mode == CUSOLVER_EIG_MODE_NOVECTOR) vectors[i + j * n] = NAN;
        }
    }
    store(values, (Stored){w, n, 1, n, real_type}, ALL);
    free(a);
    return end(vectors, p, info, 0);
}
