/* Both integer widths in one process. With the headers' switch, both halves have 64 bits. */
#include <cblas_64.h>
#include <lapacke_64.h>
#include <stdio.h>

int main(void)
{
    double a[] = {1, 4, 2, 3}, b[] = {5, 10}, wide_a[] = {1, 4, 2, 3}, wide_b[] = {5, 10};
    lapack_int n = 2, one = 1, info, pivots[2];
    LAPACK_dgesv(&n, &one, a, &n, pivots, b, &n, &info);
    printf("%d bits: %" LAPACK_IFMT " %" LAPACK_IFMT " %g\n", (int)sizeof info * 8, info, pivots[1],
           cblas_ddot(n, b, 1, b, 1));

    int64_t wide_pivots[] = {-1, -1};
    int64_t wide_info = LAPACKE_dgesv_64(LAPACK_COL_MAJOR, 2, 1, wide_a, 2, wide_pivots, wide_b, 2);
    printf("64 bits: %" PRId64 " %" PRId64 " %g\n", wide_info, wide_pivots[1],
           cblas_ddot_64(2, wide_b, 1, wide_b, 1));

    /* Cut to 32 bits, this leading dimension would be 0, and this order 1. */
    const int64_t large = (int64_t)1 << 32;
    printf("%" PRId64, LAPACKE_dpotrf_work_64(LAPACK_COL_MAJOR, 'L', 1, a, large));
    printf(" %" PRId64 "\n", LAPACKE_dpotrf_work_64(LAPACK_COL_MAJOR, 'L', large + 1, a, 1));
    return 0;
}
