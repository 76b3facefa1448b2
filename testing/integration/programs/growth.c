/* growth ROUTINE N: prints the CPU seconds of one call of order N, and the most bytes of scratch
 * that it held, going by the heap after each of its requests. */
#include "expect.h"

#include <cblas.h>
#include <lapacke.h>

#include <malloc.h>
#include <time.h>

enum { BY_COLUMNS = LAPACK_COL_MAJOR, BAND = 30 };

static int n, found, *integers;
static double *a, *b, *c, *w;
static size_t peak;

static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

void *aligned_alloc(size_t alignment, size_t size)
{
    void *memory = memalign(alignment, size);
    if (heap_in_use() > peak) peak = heap_in_use();
    return memory;
}

static void gemm(void)
{
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
}
static void getrf(void) { expect(!LAPACKE_dgetrf(LAPACK_ROW_MAJOR, n, n, a, n, integers)); }
static void potrf(void) { expect(!LAPACKE_dpotrf(BY_COLUMNS, 'U', n, b, n)); }
static void sytrf(void) { expect(!LAPACKE_dsytrf(BY_COLUMNS, 'U', n, a, n, integers)); }
static void geqrf(void) { expect(!LAPACKE_dgeqrf(LAPACK_ROW_MAJOR, n, n, a, n, w)); }
static void gbtrf(void)
{
    expect(!LAPACKE_dgbtrf(BY_COLUMNS, n, n, BAND, BAND, a, 3 * BAND + 1, integers));
}
static void sterf(void) { expect(!LAPACKE_dsterf(n, a, a + n)); }
static void syev(void) { expect(!LAPACKE_dsyev(BY_COLUMNS, 'N', 'L', n, a, n, w)); }
static void syevd(void) { expect(!LAPACKE_dsyevd(BY_COLUMNS, 'V', 'L', n, a, n, w)); }
static void gesvd(void)
{
    expect(!LAPACKE_dgesvd(BY_COLUMNS, 'N', 'N', n, n, a, n, w, b, n, c, n, w + n));
}
static void geev(void)
{
    expect(!LAPACKE_dgeev(BY_COLUMNS, 'N', 'N', n, a, n, w, w + n, b, n, c, n));
}

static void syevr(void)
{
    expect(!LAPACKE_dsyevr(BY_COLUMNS, 'V', 'I', 'L', n, a, n, 0, 0, 1, 10, 0, &found, w, c, n,
                           integers));
}

int main(int argc, char **argv)
{
    static const Case cases[] = {CASE(gemm),  CASE(getrf), CASE(potrf), CASE(sytrf),
                                 CASE(geqrf), CASE(gbtrf), CASE(sterf), CASE(syev),
                                 CASE(syevd), CASE(syevr), CASE(gesvd), CASE(geev)};
    expect(argc == 3);
    n = (int)strtol(argv[2], NULL, 10);
    size_t size = (size_t)n * (size_t)n;
    a = calloc(3 * size + 2 * (size_t)n, sizeof *a), b = a + size, c = b + size, w = c + size;
    integers = calloc(2 * (size_t)n, sizeof *integers);
    for (size_t i = 0; i < size; i++) a[i] = drand48() - 0.5, b[i] = a[i] + (i % (n + 1) ? 0 : n);

    size_t before = peak = heap_in_use();
    clock_t start = clock();
    int status = run_named(cases, argv[1]);
    printf("%g %zu\n", (double)(clock() - start) / CLOCKS_PER_SEC, peak - before);
    return status;
}
