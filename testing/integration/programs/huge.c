/* Matrices of more than 2^31 elements, through the 32-bit interface. */
#include "expect.h"

#include <cblas.h>
#include <lapacke.h>

#include <math.h>
#include <sys/mman.h>

/* Zeros, which take no memory until they are written. */
static float *zeros(size_t count)
{
    size_t bytes = count * sizeof(float);
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    expect(pages != MAP_FAILED);
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

/* A is 2 in its first corner, 3 in its last, and 5 at the top of its last column. */
static void products(void)
{
    const int n = 46400, last = n - 1, k = 8;
    const size_t size = (size_t)n * n, panel = (size_t)n * k;
    float *a = zeros(size), *x = zeros(panel), *y = zeros(panel);
    a[0] = 2, a[size - 1] = 3, a[size - n] = 5;
    for (size_t i = 0; i < panel; i++) x[i] = 1;

    cblas_sgemv(CblasColMajor, CblasNoTrans, n, n, 1, a, n, x, 1, 0, y, 1);
    expect(y[0] == 7 && y[last] == 3 && cblas_sasum(n, y, 1) == 10);
    cblas_sgemv(CblasColMajor, CblasTrans, n, n, 1, a, n, x, 1, 0, y, 1);
    expect(y[0] == 2 && y[last] == 8 && cblas_sasum(n, y, 1) == 10);
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, k, n, 1, a, n, x, n, 0, y, n);
    expect(y[panel - n] == 7 && y[panel - 1] == 3 && cblas_sasum(n * k, y, 1) == 10 * k);
    cblas_sgemm(CblasColMajor, CblasTrans, CblasNoTrans, k, n, n, 1, x, n, a, n, 0, y, k);
    expect(y[0] == 2 && y[panel - 1] == 8 && cblas_sasum(n * k, y, 1) == 10 * k);
}

/* The matrix is a small one in its last rows, and zero above: 8.6 GB, which is all written. */
static void factorization(void)
{
    enum { M = 1 << 26, N = 33 };
    float *a = zeros((size_t)M * N), small[N * N];
    lapack_int pivots[N], small_pivots[N];
    for (size_t j = 0; j < N; j++)
        for (size_t i = 0; i < N; i++) a[M - N + i + j * M] = small[i + j * N] = (float)drand48();
    expect(LAPACKE_sgetrf_work(LAPACK_COL_MAJOR, M, N, a, M, pivots) == 0);
    expect(LAPACKE_sgetrf_work(LAPACK_COL_MAJOR, N, N, small, N, small_pivots) == 0);
    for (size_t j = 0; j < N; j++) {
        expect(pivots[j] > M - N && pivots[j] <= M);
        for (size_t i = 0; i < N; i++) expect(fabsf(a[i + j * M] - small[i + j * N]) < 1e-3F);
    }
}

int main(int argc, char **argv)
{
    static const Case cases[] = {CASE(products), CASE(factorization)};
    return argc == 2 ? run_named(cases, argv[1]) : 2;
}
