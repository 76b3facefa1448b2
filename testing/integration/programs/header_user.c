/* Uses what the headers define besides prototypes. Compiled as C and as C++, never run. */
#include <cblas.h>
#include <lapacke.h>
#include <lapacke_mangling.h>

void LAPACK_GLOBAL(own_routine, OWN_ROUTINE)(const lapack_int *n);

const char *const formats[] = {"%" LAPACK_IFMT, "%" CBLAS_IFMT};
const int errors[] = {LAPACK_WORK_MEMORY_ERROR, LAPACK_TRANSPOSE_MEMORY_ERROR};
LAPACK_D_SELECT2 real_choice;
LAPACK_Z_SELECT1 complex_choice;
CBLAS_LAYOUT layout = CblasRowMajor;
enum CBLAS_UPLO part = CblasLower;
lapack_logical flag;

lapack_int factor(lapack_complex_double *a, lapack_int n)
{
    lapack_int info;
    LAPACKE_set_nancheck(!LAPACKE_get_nancheck());
    LAPACK_zpotrf("U", &n, a, &n, &info);
    own_routine_(&n);
    return info + LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, 'U', n, a, n);
}
