/* One bad call through each interface, heard by the default handlers or by this program's own. */
#include <cblas.h>
#include <lapacke.h>
#include <stdio.h>

#ifdef OWN_HANDLERS
void xerbla_(const char *routine, const lapack_int *position, size_t length)
{
    printf("own %.*s %d\n", (int)length, routine, *position);
}

void LAPACKE_xerbla(const char *routine, lapack_int info) { printf("own %s %d\n", routine, info); }

void cblas_xerbla(CBLAS_INT position, const char *routine, const char *format, ...)
{
    printf("own %s %d%s\n", routine, position, format);
}
#endif

int main(void)
{
    double a[4] = {4, 2, 2, 5};
    lapack_int n = 2, lda = 1, info;
    LAPACK_dpotrf("L", &n, a, &lda, &info);
    lapack_int c_info = LAPACKE_dpotrf(LAPACK_ROW_MAJOR, '?', n, a, n);
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, -1, 1, 1, a, 2, 0, a, 2);
    printf("%d %d: %g %g %g %g\n", info, c_info, a[0], a[1], a[2], a[3]);
    return 0;
}
