/* The C interface to LAPACK, for row-major and column-major matrices. */
#ifndef LAPACKE_H
#define LAPACKE_H

#include "lapack.h"

#define LAPACK_ROW_MAJOR 101
#define LAPACK_COL_MAJOR 102

#define LAPACK_WORK_MEMORY_ERROR (-1010)
#define LAPACK_TRANSPOSE_MEMORY_ERROR (-1011)

#ifndef LAPACKE_malloc
#define LAPACKE_malloc(size) malloc(size)
#endif
#ifndef LAPACKE_free
#define LAPACKE_free(pointer) free(pointer)
#endif

/* The answer to a workspace query, from the first element of a complex work array. */
#define LAPACK_C2INT(x) ((lapack_int)((float *)&(x))[0])
#define LAPACK_Z2INT(x) ((lapack_int)((double *)&(x))[0])

#ifdef __cplusplus
extern "C" {
#endif

lapack_complex_float lapack_make_complex_float(float re, float im);
lapack_complex_double lapack_make_complex_double(double re, double im);

/* Whether LAPACKE_x, unlike LAPACKE_x_work, refuses input that holds a NaN. It does unless the
 * environment has LAPACKE_NANCHECK=0. */
void LAPACKE_set_nancheck(int flag);
int LAPACKE_get_nancheck(void);

/* The version of LAPACK whose interface this is. */
void LAPACKE_ilaver(lapack_int *vers_major, lapack_int *vers_minor, lapack_int *vers_patch);

/* Called for a bad argument. Prints one line and returns; a program may define its own. */
void LAPACKE_xerbla(const char *routine, lapack_int info);

#include "generated/lapacke_prototypes.h"

#ifdef __cplusplus
}
#endif

#endif
